"""A few words over the maze, between lives and levels."""

from kivy.graphics import Canvas, Color, Rectangle

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.settings import TICKS_PER_S
from ticktape.games.pacman.state import Reason
from ticktape_ui import theme
from ticktape_kivy.art import RoundedBox
from ticktape_ui.boards.pacman.board import FOLDED_S
from ticktape_kivy.sketch import Box
from ticktape_kivy.widgets import text_texture

_FADE_S = 0.15


class Banner:
    def __init__(self, canvas: Canvas, area: Box) -> None:
        self._area, self._text = area, ""
        self._pixels = min(area.width, area.height) / 18
        with canvas:
            self._plate = RoundedBox(theme.faded(theme.PANEL, 0), self._pixels / 2)
            self._ink = Color(*theme.faded(theme.ACCENT, 0))
            self._image = Rectangle(size=(0, 0))

    def show(self, state: PacmanState) -> None:
        text, shown_s = _words(state)
        self._plate.tint.a = self._ink.a = min(1, max(0, shown_s / _FADE_S))
        if text and text != self._text:
            self._text = text
            self._image.texture = texture = text_texture(text, self._pixels, bold=True)
            (x, y), (width, height) = self._area.centre, texture.size
            self._image.pos = round(x - width / 2), round(y - height / 2)
            self._image.size = width, height
            width, height = width + 2 * self._pixels, height + self._pixels
            self._plate.place(x - width / 2, y - height / 2, width, height)


def _words(state: PacmanState) -> tuple[str, float]:
    """What to say, and for how long it has been said."""
    stage = state.stage
    if state.finished or not stage.halt:
        return "", 0
    halted_s = (state.tick - stage.halt_tick) / TICKS_PER_S
    if stage.halt is Reason.CLEARED:
        return f"On to level {stage.level + 1}", halted_s - 0.5
    lives = "Last life" if stage.lives == 1 else f"{stage.lives} lives left"
    return f"Out of time. {lives}" if stage.halt is Reason.TIME else lives, halted_s - FOLDED_S
