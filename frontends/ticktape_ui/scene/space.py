"""3D as a part of a scene: meshes, GLSL ES 1.00 programs and the values of their uniforms.

A program, a mesh or a texture is equal only to itself. A renderer uploads it when it first comes,
and frees it when it is gone: so make it once, and keep it. Numbers in `bytes` are in the machine's
own order, as `array` and NumPy give them.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

import attrs

from ticktape_ui import theme
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.render_scale import Quality
from ticktape_ui.theme import Colour

NUMBERS_IN = {"float": 1, "vec2": 2, "vec3": 3, "vec4": 4, "mat4": 16, "sampler2D": 0}
"""The types that a uniform may have. There may be arrays of the vectors, too."""

NO_3D = (
    "This game is drawn in 3D, and this browser gives no WebGL. "
    "Turn on graphics acceleration in its settings, or use another browser."
)

_MOST_INDICES = 65_535
_PRECISION = """#if !defined(GL_ES)
#define lowp
#define mediump
#define highp
#elif defined(GL_FRAGMENT_PRECISION_HIGH)
precision highp float;
#else
precision mediump float;
#endif
#line 1
"""
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_DECLARATION = re.compile(r"\b(uniform|attribute)\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+([^;]+);")


class ShaderError(Exception):
    """A program does not compile, or is not given the inputs that it declares."""


class Declared(NamedTuple):
    type: str
    is_array: bool


@attrs.frozen(eq=False, slots=False)
class Program:
    """Two shaders, with no `#version` or `precision` lines. `name` is for errors."""

    name: str
    vertex: str = attrs.field(repr=False)
    fragment: str = attrs.field(repr=False)

    @property
    def sources(self) -> tuple[str, str]:
        """What a renderer compiles."""
        return _PRECISION + self.vertex, _PRECISION + self.fragment

    @cached_property
    def uniforms(self) -> Mapping[str, Declared]:
        found = _declarations("uniform", f"{self.vertex}\n{self.fragment}")
        for name, (kind, is_array) in found.items():
            if kind not in NUMBERS_IN or (is_array and not kind.startswith("vec")):
                raise ShaderError(
                    f"the uniform {name} of the program {self.name!r} must be an array of "
                    f"vectors, or one of {', '.join(NUMBERS_IN)}"
                )
        return found

    @cached_property
    def attributes(self) -> Mapping[str, Declared]:
        return _declarations("attribute", self.vertex)


@attrs.frozen(eq=False)
class Mesh:
    """Triangles, which are seen only from the side on which their corners go anticlockwise.

    `layout` has the name and size of each attribute. `vertices` has float32 rows of those, and
    `triangles` has three uint16 row numbers for each, 65,535 at most.
    """

    layout: tuple[tuple[str, int], ...]
    vertices: bytes = attrs.field(repr=False)
    triangles: bytes = attrs.field(repr=False)

    def __attrs_post_init__(self) -> None:
        if not all(1 <= size <= 4 for _, size in self.layout):
            raise ValueError(f"each attribute in {self.layout} must have 1 to 4 numbers")
        width = sum(size for _, size in self.layout)
        if not width or len(self.vertices) % (4 * width):
            raise ValueError(f"{len(self.vertices)} bytes are not rows of {width} float32")
        if len(self.triangles) % 6 or len(self.triangles) > 2 * _MOST_INDICES:
            raise ValueError(
                f"{len(self.triangles)} bytes are not up to {_MOST_INDICES:,} uint16 in threes"
            )
        rows = len(self.vertices) // (4 * width)
        if (last := max(memoryview(self.triangles).cast("H"), default=-1)) >= rows:
            raise ValueError(f"a triangle has the vertex {last}, in a mesh of {rows} vertices")


@attrs.frozen(eq=False)
class Texture:
    """RGBA bytes, from the row at t = 0. One that `repeats` has sides that are powers of two."""

    width: int
    height: int
    rgba: bytes = attrs.field(repr=False)
    repeats: bool = False

    def __attrs_post_init__(self) -> None:
        size = f"{self.width} x {self.height}"
        if min(self.width, self.height) < 1 or len(self.rgba) != 4 * self.width * self.height:
            raise ValueError(f"{len(self.rgba)} bytes are not a texture of {size} RGBA pixels")
        if self.repeats and (self.width * self.height).bit_count() != 1:
            raise ValueError(f"a texture of {size} cannot repeat: its sides are not powers of two")


Value: TypeAlias = float | tuple[float, ...] | bytes | Texture
"""A uniform's numbers, flat, or else as float32 in bytes. A matrix goes column by column."""


class DrawCall(NamedTuple):
    """`uniforms` are all those of the pass's program that the viewport does not give."""

    mesh: Mesh
    uniforms: Mapping[str, Value] = {}


class Pass(NamedTuple):
    """Meshes drawn by one program, where nothing nearer has been drawn.

    An opaque pass must write an opacity of 1. A `translucent` one is blended, and hides nothing
    that is drawn later. A pass with no calls costs nothing, and keeps its program compiled.
    """

    program: Program
    calls: tuple[DrawCall, ...]
    translucent: bool = False


class Viewport(NamedTuple):
    """`passes`, in order, into a picture with a depth buffer of its own that fills `box`.

    Each program takes those of the `uniforms` that it declares. `quality` is how many pixels the
    picture has. Only "auto" depends on the speed of the machine.
    """

    box: Box
    passes: tuple[Pass, ...]
    uniforms: Mapping[str, Value] = {}
    background: Colour = theme.GROUND
    quality: Quality = "medium"


def _declarations(qualifier: str, source: str) -> dict[str, Declared]:
    return {
        name.strip(): Declared(kind, bool(bracket))
        for found, kind, names in _DECLARATION.findall(_COMMENT.sub("", source))
        if found == qualifier
        for name, bracket, _ in (one.partition("[") for one in names.split(","))
    }
