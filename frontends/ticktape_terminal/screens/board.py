"""A page with a game's board on it. A fault in the view goes to the page's `Board`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from ticktape.engine import GameState
from ticktape_terminal import theme
from ticktape_terminal.canvas import Canvas, place
from ticktape_terminal.games.plain import PlainView
from ticktape_terminal.screens.base import Screen
from ticktape_terminal.seat_view import BoardHost
from ticktape_terminal.sheet.spans import Span, Spans, flowed, length
from ticktape_terminal.view import GameView
from ticktape_terminal.views import WithView
from ticktape_ui.pages.board_page import BoardPage
from ticktape_ui.pages.parts import Note

T = TypeVar("T")
PageT = TypeVar("PageT", bound=BoardPage)

BAR_ROWS = 3
_LEAST_COLUMNS, _LEAST_ROWS = 50, 14


def one_row(tips: list[Spans], pinned: list[Spans], width: int) -> Spans:
    """As many of `tips` as there is room for, and `pinned` at the right."""
    end = flowed(pinned, width)[0]
    room = width - length(end) - 1
    start = next((line for line in flowed(tips, room)[:1] if length(line) <= room), [])
    return [*start, Span(" " * (width - length(start + end))), *end]


class BoardScreen(Screen[PageT]):
    def ask(self, question: Callable[[GameView[Any], GameState], T], otherwise: T) -> T:
        board = self.page.board
        if isinstance(presenter := board.ask(lambda one: one, None), WithView):
            state = presenter.state_for_view(board.state)
            return board.ask(lambda _: question(presenter.view, state), otherwise)
        with suppress(Exception):  # This is the view of last resort.
            return question(PlainView(BoardHost(board.host)), board.state)
        return otherwise

    @property
    def host(self) -> BoardHost:
        return self.ask(lambda view, _: cast(BoardHost, view.host), BoardHost(self.page.board.host))

    def size_needed(self) -> tuple[int, int]:
        def with_bars(view: GameView[Any], state: GameState) -> tuple[int, int]:
            columns, rows = view.size(state)
            return max(columns, _LEAST_COLUMNS), max(rows + BAR_ROWS, _LEAST_ROWS)

        return self.ask(with_bars, (_LEAST_COLUMNS, _LEAST_ROWS))

    def facts(self) -> list[Spans]:
        status = self.page.status()
        return [[Span(f"{name} ", theme.MUTED), Span(value, bold=True)] for name, value in status]

    def message(self) -> Note:
        return Note(self.host.said, "accent") if self.host.said else self.page.message()

    def draw_body(self, canvas: Canvas, height: int) -> None:
        cells = Canvas(canvas.width, max(height, self.size_needed()[1] - BAR_ROWS))
        self.ask(lambda view, state: view.draw(cells, state), None)
        place(canvas, 1, cells, self._click)

    def _click(self, run: Callable[[], object]) -> None:
        self.host.said = ""
        self.ask(lambda view, state: run(), None)
