"""A 3D viewport's passes, with the programs, meshes and textures that are new to the page."""

import time
from collections.abc import Callable, Mapping
from itertools import count
from typing import TypeAlias

from ticktape_ui.scene.render_scale import RenderScale
from ticktape_ui.scene.shader_inputs import (
    as_float32,
    as_texture,
    check_attributes,
    common_uniforms,
)
from ticktape_ui.scene.space import NO_3D, Mesh, Pass, Program, Texture, Value, Viewport

_Thing: TypeAlias = Program | Mesh | Texture
_Span: TypeAlias = tuple[int, int]


class ViewportChanges:
    def __init__(self, density: float, drawing_s: Callable[[], float]) -> None:
        self._density, self._drawing_s = density, drawing_s
        self._scale = RenderScale("medium")
        self._shown_s = time.perf_counter()
        self._numbers = count()
        self._sent: dict[_Thing, int] = {}
        self._used: dict[_Thing, int] = {}
        self._added: list[object] = []
        self._bytes = bytearray()

    def toward(self, viewport: Viewport, data: bytearray) -> object:
        """What static/scene/space.js calls a Viewport. Its numbers are added to `data`."""
        self._sent, self._used, self._added, self._bytes = self._used, {}, [], data
        passes = [self._pass(one, viewport.uniforms) for one in viewport.passes]
        return {
            "box": viewport.box,
            "pixels": self._pixels(viewport),
            "background": viewport.background,
            "passes": passes,
            "added": self._added,
            "gone": [number for thing, number in self._sent.items() if thing not in self._used],
            "otherwise": NO_3D,
        }

    def _pixels(self, viewport: Viewport) -> tuple[int, int]:
        if viewport.quality != self._scale.quality:
            self._scale = RenderScale(viewport.quality, self._density)
        if viewport.quality == "auto":
            last_s, self._shown_s = self._shown_s, time.perf_counter()
            self._scale.note_frame(self._shown_s - last_s, self._drawing_s())
        box = viewport.box
        return self._scale.size_for(box.width * self._density, box.height * self._density)

    def _pass(self, shown: Pass, shared: Mapping[str, Value]) -> object:
        program, common = shown.program, common_uniforms(shown, shared)
        check_attributes(program, (call.mesh for call in shown.calls))
        calls = [(self._id_of(mesh), self._values(program, own)) for mesh, own in shown.calls]
        values = self._values(program, common) if calls else {}
        return self._id_of(program), shown.translucent, values, calls

    def _values(self, program: Program, values: Mapping[str, Value]) -> dict[str, int | _Span]:
        declared = program.uniforms
        return {
            name: self._id_of(as_texture(program, name, value))
            if declared[name].type == "sampler2D"
            else self._span(as_float32(program, name, value))
            for name, value in values.items()
        }

    def _id_of(self, thing: _Thing) -> int:
        number = self._used.get(thing, self._sent.get(thing))
        if number is None:
            number = next(self._numbers)
            self._added.append((number, *self._described(thing)))
        self._used[thing] = number
        return number

    def _described(self, thing: _Thing) -> tuple[object, dict[str, _Span]]:
        if isinstance(thing, Program):
            return {"name": thing.name, "sources": thing.sources}, {}
        if isinstance(thing, Mesh):
            vertices, triangles = self._span(thing.vertices), self._span(thing.triangles)
            return {"layout": thing.layout}, {"vertices": vertices, "triangles": triangles}
        facts = {"width": thing.width, "height": thing.height, "repeats": thing.repeats}
        return facts, {"rgba": self._span(thing.rgba)}

    def _span(self, data: bytes) -> _Span:
        """Each begins at a multiple of four, as an array of floats must."""
        start = len(self._bytes)
        self._bytes += data
        self._bytes += bytes(-len(data) % 4)
        return start, len(data)
