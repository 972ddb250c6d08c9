"""What an export shows: the board under its status line."""

from collections.abc import Callable

from kivy.metrics import dp

from ticktape.play.playback import Playback
from ticktape_ui import theme
from ticktape_kivy.board import Board
from ticktape_kivy.status_line import StatusLine
from ticktape_kivy.view import Host
from ticktape_kivy.widgets import Column, Row, Text


class Stage(Column):
    def __init__(
        self, host: Host, failed: Callable[[Exception], object], size: tuple[int, int]
    ) -> None:
        self._board, self._status = Board(host, failed), StatusLine()
        title = Text(host.game.title, theme.HEADING, theme.ACCENT, single_line=True, bold=True)
        bar = Row(title, self._status, padding=(dp(theme.MARGIN), 0, dp(theme.GAP), 0))
        super().__init__(bar, self._board, fill=True, gap=0, size=size)

    def follow(self, playback: Playback, elapsed_s: float) -> None:
        self._board.follow(playback, elapsed_s)
        if self._board.view is not None:
            self._status.show(self._board.view.status(playback.state))
