"""What an export shows: the board under its status line."""

from kivy.metrics import dp

from ticktape_kivy.widgets import Column, Row, Text
from ticktape_kivy.widgets.scenes import BoardWidget
from ticktape_kivy.widgets.status_line import StatusLine
from ticktape_ui import theme
from ticktape_ui.board import Board

SETTLING_FRAMES = 3


class ExportLayout(Column):
    def __init__(self, board: Board, size: tuple[int, int]) -> None:
        self._board, self._widget, self._status = board, BoardWidget(), StatusLine()
        title = board.host.game.title
        name = Text(title, theme.HEADING, theme.ACCENT, single_line=True, bold=True)
        bar = Row(name, self._status, padding=(dp(theme.MARGIN), 0, dp(theme.GAP), 0))
        super().__init__(bar, self._widget, fill=True, gap=0, size=size)

    def refresh(self) -> None:
        self._widget.show(self._board)
        self._status.show(self._board.status())
