"""Snake's board, for the window."""

from collections.abc import Iterator
from functools import partial

from ticktape_snake import STEPS, State

from ticktape_ui import Area, Box, Clip, Frame, Node, Presenter, Rect, melody, theme

BITE = Clip(melody("E5 A5", 0.06))


class SnakePresenter(Presenter[State]):
    sounds = (BITE,)
    shown_while_waiting = True

    def draw(self, frame: Frame[State]) -> Iterator[Node]:
        state = frame.state
        field = Box.around(frame.area.centre, min(frame.area.width, frame.area.height)).inset(8)
        side, third = field.width / state.size, field.width / 3
        yield Rect(field, theme.PANEL, theme.RADIUS)
        for x, y in filter(None, (*state.snake, state.apple)):
            cell = Box(field.x + x * side, field.y + y * side, side, side).inset(1)
            is_apple = (x, y) == state.apple
            yield Rect(cell, theme.BAD if is_apple else theme.GOOD, side / (2 if is_apple else 5))
        for way, (dx, dy) in STEPS.items():
            edge = Box.around(field.centre, third).moved(dx * third, dy * third)
            yield Area(edge, f"Turn {way}", partial(self.host.tap, way), on="landing")
        if frame.before and state.score > frame.before.score:
            self.host.sound(BITE)
