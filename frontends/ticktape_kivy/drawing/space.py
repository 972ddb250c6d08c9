"""The instructions for a 3D viewport."""

from ticktape_kivy.drawing.flat import Drawing
from ticktape_ui.scene.space import Viewport


class ViewportDrawing(Drawing):
    def show(self, old: Viewport | None, new: Viewport) -> None:
        raise NotImplementedError
