"""What an export shows: the board under its bar."""

from functools import partial

from kivy.metrics import dp

from ticktape_kivy.widgets import Column
from ticktape_kivy.widgets.scenes import BoardWidget, PictureWidget
from ticktape_ui.board import Board
from ticktape_ui.film_frame import BAR_HEIGHT, bar

SETTLING_FRAMES = 3


class ExportLayout(Column):
    def __init__(self, board: Board, size: tuple[int, int]) -> None:
        self._board, self._widget = board, BoardWidget()
        self._bar = PictureWidget(
            partial(bar, board), moves=True, size_hint_y=None, height=dp(BAR_HEIGHT)
        )
        super().__init__(self._bar, self._widget, fill=True, gap=0, size=size)

    def refresh(self) -> None:
        self._widget.show(self._board)
        self._bar.refresh()
