"""The instructions for a 3D viewport: an Fbo with a depth buffer, shown on a rectangle."""

import time
from collections import Counter

from kivy.graphics import Callback, ClearBuffers, ClearColor, Color, Fbo, Rectangle, opengl

from ticktape_kivy.drawing.flat import Drawing
from ticktape_kivy.drawing.passes import PassDrawing
from ticktape_ui.scene.render_scale import RenderScale
from ticktape_ui.scene.space import Program, Viewport

_DRAWINGS_PER_TIMING = 10


class ViewportDrawing(Drawing):
    def __init__(self, density: float) -> None:
        super().__init__(density)
        self.fbo = Fbo(size=(16, 16), with_depthbuffer=True)
        self._picture = Rectangle()
        self._background = ClearColor(0, 0, 0, 1)
        self._passes: dict[tuple[Program, int], PassDrawing] = {}
        self._drawn: list[PassDrawing] | None = None
        self._timer = _Timer(RenderScale("medium"))
        self.hold(self.fbo, Color(), self._picture)

    def show(self, old: Viewport | None, new: Viewport) -> None:
        if new.quality != self._timer.scale.quality:
            self._timer.scale = RenderScale(new.quality)
        left, bottom, width, height = self.edges(new.box)
        if old is None or old.box != new.box:
            self._picture.pos, self._picture.size = (left, bottom), (width, height)
        size = self._timer.scale.size_for(width, height)
        if old is None or size != self.fbo.size:
            self.fbo.size = size
            self._picture.texture = self.fbo.texture
        elif old[1:] == new[1:]:
            return
        self._background.rgba = (*new.background[:3], 1)
        self._show_passes(new)
        self.fbo.ask_update()

    def _show_passes(self, viewport: Viewport) -> None:
        passes, uses = {}, Counter[Program]()
        for one in viewport.passes:
            uses[one.program] += 1
            key = one.program, uses[one.program]
            passes[key] = self._passes.get(key) or PassDrawing(one.program)
            passes[key].show(one, viewport.uniforms)
        drawn = [
            each for each, one in zip(passes.values(), viewport.passes, strict=True) if one.calls
        ]
        if drawn != self._drawn:
            self.fbo.clear()
            for instruction in (
                Callback(self._timer.start),
                self._background,
                ClearBuffers(clear_depth=True),
                Callback(_begin_3d),
                *(each.context for each in drawn),
                Callback(_end_3d),
                Callback(self._timer.stop),
            ):
                self.fbo.add(instruction)
        self._passes, self._drawn = passes, drawn


class _Timer:
    """Tells an automatic render scale how often the Fbo is drawn, and how long that takes."""

    def __init__(self, scale: RenderScale) -> None:
        self.scale = scale
        self._began_s = self._frame_s = self._drawing_s = 0.0
        self._drawings = 0

    def start(self, _: Callback) -> None:
        now_s = time.perf_counter()
        self._began_s, self._frame_s = now_s, now_s - self._began_s

    def stop(self, _: Callback) -> None:
        if self.scale.quality != "auto":
            return
        self._drawings += 1
        if self._drawings % _DRAWINGS_PER_TIMING == 0:  # Waiting for the GPU stalls it.
            opengl.glFinish()
            self._drawing_s = time.perf_counter() - self._began_s
        self.scale.note_frame(self._frame_s, self._drawing_s)


def _begin_3d(_: Callback) -> None:
    opengl.glEnable(opengl.GL_DEPTH_TEST)
    opengl.glEnable(opengl.GL_CULL_FACE)


def _end_3d(_: Callback) -> None:
    opengl.glDisable(opengl.GL_DEPTH_TEST)
    opengl.glDisable(opengl.GL_CULL_FACE)
    opengl.glEnable(opengl.GL_BLEND)
    opengl.glDepthMask(True)
