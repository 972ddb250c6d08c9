"""A canvas that is kept in step with a scene."""

from typing import Any

from pyodide.ffi import to_js
from ticktape_js import scenes

from ticktape_ui.scene.nodes import Group
from ticktape_web.browser.drawing.changes import SceneChanges
from ticktape_web.browser.drawing.gallery import Gallery

GALLERY = Gallery(
    lambda number, width, rgba: scenes.art.fill(number, width, to_js(rgba)), scenes.art.forget
)


class Surface:
    """`canvas` is a Surface of static/scene/canvas.js."""

    def __init__(self, canvas: Any, density: float = 1.0) -> None:
        self.canvas, self._update = canvas, canvas.update
        self.clear(density)

    @classmethod
    def off_screen(cls, width: int, height: int, density: float) -> "Surface":
        canvas = scenes.Surface.new()
        canvas.resize(width, height, density)
        return cls(canvas, density)

    def clear(self, density: float) -> None:
        self.density = density
        self._changes = SceneChanges(density, GALLERY, scenes.webgl.drawingSeconds)
        self.canvas.clear()

    def show(self, scene: Group, *, finished: bool = False) -> None:
        """Unless it must be `finished`, its art may take a few frames to become sharp."""
        try:
            message = self._changes.toward(scene)
            GALLERY.work(to_the_end=finished)
            if message:
                text, data = message
                self._update(text, to_js(data) if data else None)
        except Exception:
            self.clear(self.density)
            raise

    def close(self) -> None:
        self.canvas.close()
