"""Draws off screen, and reads the pixels."""

from kivy.graphics import ClearBuffers, ClearColor, Fbo, InstructionGroup, Scale, Translate
from kivy.uix.widget import Widget

from ticktape_ui import theme
from ticktape_ui.theme import Colour


class Snapshot:
    """Of `size` pixels to the right of and below (0, 0), where a scene's renderer draws."""

    def __init__(
        self, instructions: InstructionGroup, size: tuple[int, int], ground: Colour = theme.GROUND
    ) -> None:
        self._fbo = Fbo(size=size, with_stencilbuffer=True)
        with self._fbo:
            ClearColor(*ground)
            ClearBuffers()
            Scale(1, -1, 1)
        self._fbo.add(instructions)

    @classmethod
    def of_widget(cls, widget: Widget, ground: Colour = theme.GROUND) -> "Snapshot":
        """One that is in no window, at (0, 0)."""
        lowered = InstructionGroup()
        lowered.add(Translate(0, -widget.height))
        lowered.add(widget.canvas)
        return cls(lowered, (int(widget.width), int(widget.height)), ground)

    def pixels(self) -> bytes:
        """RGBA, top row first."""
        self._fbo.draw()
        return self._fbo.pixels
