"""The instructions for one pass of a viewport: its program, meshes, textures and uniforms."""

from array import array
from collections.abc import Mapping
from functools import cache
from typing import Any

from kivy import graphics
from kivy.graphics import BindTexture, Callback, ChangeState, RenderContext, opengl
from kivy.graphics.transformation import Matrix

from ticktape_kivy.drawing.textures import texture_of
from ticktape_ui.scene.shader_inputs import (
    as_float32,
    as_texture,
    check_attributes,
    common_uniforms,
)
from ticktape_ui.scene.space import (
    NUMBERS_IN,
    Declared,
    Mesh,
    Pass,
    Program,
    ShaderError,
    Texture,
    Value,
)

_LONGEST_LOG = 2000


class PassDrawing:
    """It holds only what the last pass shown uses, and Kivy frees the rest."""

    def __init__(self, program: Program) -> None:
        self._program, self._declared = program, program.uniforms
        self.context = _compiled(program)
        samplers = [name for name, one in self._declared.items() if one.type == "sampler2D"]
        # Unit 0 is left to Kivy, whose meshes each bind a texture there.
        self._units = {name: unit for unit, name in enumerate(samplers, 1)}
        self._meshes: dict[Mesh, Any] = {}
        self._textures: dict[Texture, Any] = {}
        self._settings: list[Any] = []
        self._values: list[Mapping[str, Value]] = []
        self._arrangement: object = None

    def show(self, shown: Pass, shared: Mapping[str, Value]) -> None:
        common = common_uniforms(shown, shared)
        meshes = [call.mesh for call in shown.calls]
        values = [common, *(call.uniforms for call in shown.calls)] if meshes else []
        textures = [
            (at, name, as_texture(self._program, name, one[name]))
            for name in self._units
            for at, one in enumerate(values)
            if name in one
        ]
        if (meshes, textures, shown.translucent) != self._arrangement:
            self._arrange(meshes, textures, translucent=shown.translucent)
        for setting, old, new in zip(self._settings, self._values, values, strict=True):
            if old != new:
                setting.changes = self._for_kivy(new)
        self._values = values
        self.context.ask_update()

    def _arrange(
        self, meshes: list[Mesh], textures: list[tuple[int, str, Texture]], *, translucent: bool
    ) -> None:
        """Setting 0 is for all calls, and each mesh follows its own. `textures` say whose."""
        check_attributes(self._program, meshes)
        self._arrangement = meshes, textures, translucent
        self._meshes = {one: self._meshes.get(one) or _uploaded(one) for one in set(meshes)}
        used = {texture for _, _, texture in textures}
        self._textures = {one: self._textures.get(one) or _filled(one) for one in used}
        self._settings = [ChangeState() for _ in range(len(meshes) + 1 if meshes else 0)]
        self._values = [{}] * len(self._settings)
        self.context.clear()
        self.context.add(Callback(_blend if translucent else _cover))
        for at, setting in enumerate(self._settings):
            for _, name, texture in (one for one in textures if one[0] == at):
                unit, filled = self._units[name], self._textures[texture]
                self.context.add(BindTexture(texture=filled, index=unit))
            self.context.add(setting)
            if at:
                self.context.add(self._meshes[meshes[at - 1]])

    def _for_kivy(self, values: Mapping[str, Value]) -> dict[str, object]:
        return {
            name: self._units.get(name)
            or _shaped(self._declared[name], as_float32(self._program, name, value))
            for name, value in values.items()
        }


def _shaped(declared: Declared, packed: bytes) -> object:
    """Kivy chooses the GL call by the value's Python type."""
    width = NUMBERS_IN[declared.type]
    if declared.is_array:
        return memoryview(packed).cast("f", (len(packed) // (4 * width), width)).tolist()
    numbers = memoryview(packed).cast("f").tolist()
    if declared.type == "mat4":
        matrix = Matrix()
        matrix.set(flat=numbers)
        return matrix
    return numbers if width > 1 else numbers[0]


def _compiled(program: Program) -> RenderContext:
    """Kivy only logs a shader that does not compile, and then draws nothing."""
    vertex, fragment = program.sources
    try:
        context = RenderContext(vs=vertex, fs=fragment)
        if context.shader.success:
            return context
    except Exception as error:  # It has no narrower type for shaders that do not link.
        raise ShaderError(_why_not(program)) from error
    raise ShaderError(_why_not(program))


def _why_not(program: Program) -> str:
    stages = {"vertex": opengl.GL_VERTEX_SHADER, "fragment": opengl.GL_FRAGMENT_SHADER}
    for (stage, kind), source in zip(stages.items(), program.sources, strict=True):
        shader = opengl.glCreateShader(kind)
        opengl.glShaderSource(shader, source.encode())
        opengl.glCompileShader(shader)
        compiled = opengl.glGetShaderiv(shader, opengl.GL_COMPILE_STATUS)
        log = opengl.glGetShaderInfoLog(shader, _LONGEST_LOG).decode(errors="replace").strip()
        opengl.glDeleteShader(shader)
        if not compiled:
            return f"the {stage} shader of the program {program.name!r} does not compile: {log}"
    return f"the shaders of the program {program.name!r} do not link"


def _uploaded(mesh: Mesh) -> Any:
    return graphics.Mesh(
        fmt=[(_lasting(name), size, "float") for name, size in mesh.layout],
        mode="triangles",
        vertices=array("f", mesh.vertices) or [],
        indices=array("H", mesh.triangles) or [],
    )


@cache
def _lasting(name: str) -> bytes:
    """Kivy points into an attribute's name without holding it."""
    return name.encode()


def _filled(texture: Texture) -> Any:
    filled = texture_of(texture.width, texture.height, texture.rgba)
    filled.wrap = "repeat" if texture.repeats else "clamp_to_edge"
    return filled


def _cover(_: Callback) -> None:
    opengl.glDisable(opengl.GL_BLEND)
    opengl.glDepthMask(True)


def _blend(_: Callback) -> None:
    opengl.glEnable(opengl.GL_BLEND)
    opengl.glDepthMask(False)
