"""The view of a game that has none of its own: its text picture."""

from ticktape.engine import GameState
from ticktape_terminal.canvas import width_of
from ticktape_terminal.seat_view import SeatView
from ticktape_terminal.view import Canvas


class PlainView(SeatView[GameState]):
    shown_while_waiting = True
    _width = _height = 0

    def size(self, state: GameState) -> tuple[int, int]:
        lines = self._lines(state)
        return max(map(width_of, lines), default=0), len(lines)

    def draw(self, canvas: Canvas, state: GameState) -> None:
        # It is centred by its largest size so far, or a changing last line would shake it.
        width, height = self.size(state)
        self._width, self._height = max(self._width, width), max(self._height, height)
        left, top = max(canvas.width - self._width, 0), max(canvas.height - self._height, 0)
        for y, line in enumerate(self._lines(state), top // 2):
            canvas.write(left // 2, y, line)

    def _lines(self, state: GameState) -> list[str]:
        return self.host.game.picture(state).expandtabs().splitlines()
