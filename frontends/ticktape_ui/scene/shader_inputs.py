"""Holds a pass to what its program declares, so that every renderer refuses the same mistakes."""

from array import array
from collections.abc import Iterable, Mapping
from typing import Any

from ticktape_ui.scene.space import NUMBERS_IN, Mesh, Pass, Program, ShaderError, Texture, Value


def common_uniforms(shown: Pass, shared: Mapping[str, Value]) -> dict[str, Value]:
    """Those of the viewport's that the program takes. Each call must give all the others."""
    declared = shown.program.uniforms
    common = {name: shared[name] for name in declared if name in shared}
    wanted = declared.keys() - common.keys()
    for call in shown.calls:
        if call.uniforms.keys() != wanted:
            raise ShaderError(
                f"each call of the program {shown.program.name!r} must give the uniforms "
                f"{sorted(wanted)}, and one gives {sorted(call.uniforms)}"
            )
    return common


def check_attributes(program: Program, meshes: Iterable[Mesh]) -> None:
    for names in ([name for name, _ in layout] for layout in {one.layout for one in meshes}):
        if missing := program.attributes.keys() - names:
            raise ShaderError(
                f"the program {program.name!r} needs the attribute {min(missing)}, "
                f"and is given a mesh that has {names}"
            )


def as_texture(program: Program, name: str, value: Value) -> Texture:
    if not isinstance(value, Texture):
        raise _wrong_type(program, name, value)
    return value


def as_float32(program: Program, name: str, value: Value) -> bytes:
    kind, is_array = program.uniforms[name]
    numbers: Any = value if is_array or isinstance(value, tuple) else (value,)
    try:
        packed = value if isinstance(value, bytes) else array("f", numbers).tobytes()
    except TypeError:
        raise _wrong_type(program, name, value) from None
    rows, rest = divmod(len(packed), 4 * NUMBERS_IN[kind])
    if rest or not rows or (rows > 1 and not is_array):
        raise _wrong_type(program, name, value)
    return packed


def _wrong_type(program: Program, name: str, value: object) -> ShaderError:
    kind, is_array = program.uniforms[name]
    return ShaderError(
        f"the uniform {name} of the program {program.name!r} is "
        f"{'an array of' if is_array else 'a'} {kind}, and cannot be {value!r:.80}"
    )
