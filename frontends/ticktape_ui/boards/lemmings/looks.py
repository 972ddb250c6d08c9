"""How each land looks: the colours of its sky, light, water and ground."""

from functools import lru_cache

import attrs
import numpy as np

from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings.shapes import Vector

_BORDER = 24 * METRE
_BORDER_STEPS = 48


@attrs.frozen
class Air:
    """In the order of the rows of `world` in shaders/common.glsl."""

    sun: Vector
    sunlight: Vector
    skylight: Vector
    haze: Vector
    sun_haze: Vector
    zenith: Vector
    cloud: Vector
    water: Vector
    forms: Vector
    """How much there is of night, of volcanoes and of cloud."""


@attrs.frozen
class Soil:
    low: Vector
    patch: Vector
    high: Vector
    cliff: Vector
    peak: Vector
    shore: Vector
    mud: Vector
    ice: Vector
    strata: float
    snow_line: float


@attrs.frozen
class Look:
    air: Air
    soil: Soil


_VALE = Look(
    Air(
        sun=(-0.46, 0.56, 0.69),
        sunlight=(0.50, 0.44, 0.32),
        skylight=(0.72, 0.75, 0.80),
        haze=(0.72, 0.85, 0.95),
        sun_haze=(1.0, 0.94, 0.82),
        zenith=(0.30, 0.56, 0.90),
        cloud=(1.0, 1.0, 1.0),
        water=(0.06, 0.36, 0.66),
        forms=(0, 0, 0.8),
    ),
    Soil(
        low=(0.27, 0.56, 0.22),
        patch=(0.44, 0.67, 0.24),
        high=(0.62, 0.66, 0.29),
        cliff=(0.80, 0.62, 0.45),
        peak=(0.62, 0.60, 0.64),
        shore=(0.84, 0.76, 0.53),
        mud=(0.33, 0.21, 0.12),
        ice=(0.60, 0.77, 0.88),
        strata=0.1,
        snow_line=15,
    ),
)
_TUNDRA = Look(
    Air(
        sun=(-0.42, 0.62, 0.66),
        sunlight=(0.30, 0.32, 0.34),
        skylight=(0.60, 0.66, 0.84),
        haze=(0.15, 0.22, 0.42),
        sun_haze=(0.22, 0.38, 0.54),
        zenith=(0.03, 0.05, 0.17),
        cloud=(0.56, 0.66, 0.88),
        water=(0.02, 0.10, 0.28),
        forms=(1, 0, 0),
    ),
    Soil(
        low=(0.88, 0.92, 0.98),
        patch=(0.76, 0.84, 0.95),
        high=(0.94, 0.96, 1.0),
        cliff=(0.34, 0.37, 0.48),
        peak=(0.42, 0.45, 0.56),
        shore=(0.50, 0.58, 0.66),
        mud=(0.36, 0.28, 0.24),
        ice=(0.30, 0.76, 0.90),
        strata=0.14,
        snow_line=7,
    ),
)
_CINDERS = Look(
    Air(
        sun=(0.42, 0.80, 0.43),
        sunlight=(0.80, 0.50, 0.26),
        skylight=(0.74, 0.68, 0.78),
        haze=(0.62, 0.33, 0.36),
        sun_haze=(0.98, 0.58, 0.34),
        zenith=(0.24, 0.13, 0.30),
        cloud=(0.25, 0.14, 0.20),
        water=(0.03, 0.40, 0.42),
        forms=(0, 1, 0.75),
    ),
    Soil(
        low=(0.36, 0.34, 0.39),
        patch=(0.47, 0.44, 0.46),
        high=(0.44, 0.33, 0.36),
        cliff=(0.58, 0.30, 0.24),
        peak=(0.22, 0.18, 0.24),
        shore=(0.80, 0.74, 0.34),
        mud=(0.17, 0.11, 0.08),
        ice=(0.56, 0.74, 0.84),
        strata=0.22,
        snow_line=99,
    ),
)
LOOKS = {Land.VALE: _VALE, Land.TUNDRA: _TUNDRA, Land.CINDERS: _CINDERS}


def air_around(state: State, y: int) -> bytes:
    """The rows of `Air`. One land's sky turns into the next one's beyond their border."""
    behind, here = state.section_at(y - _BORDER).land, state.section_at(y).land
    if behind is here:
        return _blended(here, here, 0)
    border = max(one.y for one in state.track if one.y <= y)
    return _blended(behind, here, round((y - border) / _BORDER * _BORDER_STEPS))


@lru_cache(maxsize=8)
def _blended(one: Land, other: Land, step: int) -> bytes:
    first, second = (np.array(attrs.astuple(LOOKS[land].air)) for land in (one, other))
    rows = first + (second - first) * step / _BORDER_STEPS
    return np.pad(rows, ((0, 0), (0, 1))).astype(np.float32).tobytes()
