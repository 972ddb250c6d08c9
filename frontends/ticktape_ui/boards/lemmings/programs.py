"""The GLSL ES programs in shaders/, and the one texture that they share."""

from functools import cache
from importlib import resources

import numpy as np
from kivy.graphics import RenderContext
from kivy.graphics.texture import Texture

PROGRAMS = ("terrain", "solid", "lava", "sky", "water", "blob")
"""In the order drawn: the opaque ones, then the sky where nothing is, then the translucent."""

_NOISE_SIZE = 128


class ShaderError(RuntimeError):
    """Kivy only logs a shader that fails, and then draws nothing."""


def sources_of(name: str) -> tuple[str, str]:
    """The whole vertex and fragment source of a program."""
    common = _read("common.glsl")
    return common + _read("vertex.glsl") + _read(f"{name}.vert"), common + _read(f"{name}.frag")


def compile_program(name: str) -> RenderContext:
    vertex, fragment = sources_of(name)
    context = RenderContext(vs=vertex, fs=fragment)
    if not context.shader.success:
        raise ShaderError(f"this graphics driver cannot compile the {name} shader")
    return context


def noise_texture() -> Texture:
    """Seamless noise: ripple slopes in red and green, broad patches in blue, grain in alpha."""

    def fill(texture: Texture) -> None:
        texture.blit_buffer(_noise(), colorfmt="rgba")

    texture = Texture.create(size=(_NOISE_SIZE, _NOISE_SIZE), colorfmt="rgba")
    texture.wrap = "repeat"
    fill(texture)
    return texture


@cache
def _read(name: str) -> str:
    return (resources.files(__package__) / "shaders" / name).read_text(encoding="utf-8")


@cache
def _noise() -> bytes:
    white = np.fft.fft2(np.random.default_rng(5).normal(size=(3, _NOISE_SIZE, _NOISE_SIZE)))
    cycles = np.fft.fftfreq(_NOISE_SIZE) * _NOISE_SIZE
    frequency = np.hypot(cycles[:, None], cycles)
    filters = [np.exp(-((frequency / top) ** 2)) for top in (9, 6)] + [1 / (4 + frequency)]
    ripples, patches, grain = np.fft.ifft2(white * filters).real
    slopes = [np.roll(ripples, 1, axis) - np.roll(ripples, -1, axis) for axis in (0, 1)]
    channels = [0.5 + (one - one.mean()) / (6 * one.std()) for one in (*slopes, patches, grain)]
    return bytes((np.clip(np.dstack(channels), 0, 1) * 255).astype(np.uint8))
