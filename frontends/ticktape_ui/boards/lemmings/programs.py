"""The GLSL ES programs in shaders/, and the one texture that they share."""

from functools import cache
from importlib import resources

import numpy as np

from ticktape_ui import Program, Texture

PROGRAMS = ("solid", "lava", "terrain", "sky", "water", "blob", "ghost")
"""In the order drawn: the opaque ones, each before what it hides, and then the translucent."""
TRANSLUCENT = ("water", "blob", "ghost")

_NOISE_SIZE = 128


@cache
def program(name: str) -> Program:
    vertex = _read("common.glsl", "vertex.glsl", f"{name}.vert".replace("ghost", "solid"))
    return Program(name, vertex, _read("common.glsl", f"{name}.frag"))


@cache
def noise_texture() -> Texture:
    """Seamless noise: ripple slopes in red and green, broad patches in blue, grain in alpha."""
    white = np.fft.fft2(np.random.default_rng(5).normal(size=(3, _NOISE_SIZE, _NOISE_SIZE)))
    cycles = np.fft.fftfreq(_NOISE_SIZE) * _NOISE_SIZE
    frequency = np.hypot(cycles[:, None], cycles)
    filters = [np.exp(-((frequency / top) ** 2)) for top in (9, 6)] + [1 / (4 + frequency)]
    ripples, patches, grain = np.fft.ifft2(white * filters).real
    slopes = [np.roll(ripples, 1, axis) - np.roll(ripples, -1, axis) for axis in (0, 1)]
    channels = [0.5 + (one - one.mean()) / (6 * one.std()) for one in (*slopes, patches, grain)]
    rgba = (np.clip(np.dstack(channels), 0, 1) * 255).astype(np.uint8).tobytes()
    return Texture(_NOISE_SIZE, _NOISE_SIZE, rgba, repeats=True)


def _read(*names: str) -> str:
    folder = resources.files(__package__) / "shaders"
    return "".join((folder / name).read_text(encoding="utf-8") for name in names)
