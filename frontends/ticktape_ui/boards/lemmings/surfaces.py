"""The meshes of the ground, the water and the sky."""

import numpy as np
from numpy.typing import ArrayLike

from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.things import Section
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings.landscape import TRACK_EDGE, XS, Relief, relief_of
from ticktape_ui.boards.lemmings.looks import LOOKS, Soil
from ticktape_ui.boards.lemmings.shapes import Floats, Shape, grid_triangles
from ticktape_ui.boards.lemmings.thinning import thinned

TERRAIN = (("a_place", 3), ("a_normal", 3), ("a_over", 2), ("a_paint", 4), ("a_plain", 3))
WATER = (("a_place", 3), ("a_depth", 1))
SKY = (("a_direction", 3), ("a_skyline", 2))

_BORDER = 14
_SNOW, _ABYSS, _THIN_ICE = (0.97, 0.98, 1.0), (0.07, 0.07, 0.18), (0.30, 0.50, 0.74)
_SLATE = (0.52, 0.58, 0.60)
_SCORCHED = (0.16, 0.10, 0.10)
_TOLERANCES = np.array((0.07, 0.05, 0.05, 0.05, 0.12, 0.12))
"""In height, colour and normal, on the track. Its mountains may be far rougher."""
_ROUGHNESS = np.interp(np.abs(XS) - TRACK_EDGE, (0, 3, 12), (1, 3, 7))[:, None]


def terrain_mesh(section: Section, before: Land, *, colour_blind: bool = False) -> Shape:
    """The land `before` it runs on for a few metres."""
    relief = relief_of(section)
    x, y = np.meshgrid(XS, relief.ys)
    plain, colour = _painted(section, section.land, colour_blind)
    if before is not section.land:
        plain, earlier = _painted(section, before, colour_blind)
        colour = _mixed(earlier, colour, _eased(0, _BORDER, y - y[0]))
    # Brinks are lit and hollows shaded: from behind, a drop would look like level ground.
    bulge = np.pad(-np.diff(relief.heights, 2, axis=0), ((1, 1), (0, 0)))
    shade = (1 + np.clip(bulge * 0.7, -0.25, 0.3)) * (1 - 0.36 * _cover(section, "rock", "tree"))
    colour *= shade[..., None]
    gloss = 0.3 * _cover(section, "mud") + 0.16 * _cover(section, "ice", "thin_ice")
    overs = relief.over_plain, relief.over_floor
    grid = np.dstack((x, y, relief.heights, relief.normals, *overs, colour, gloss, plain))
    marks = np.dstack((relief.heights, colour, relief.normals[..., :2]))
    return thinned(grid, marks / (_TOLERANCES * _ROUGHNESS))


def _painted(section: Section, land: Land, colour_blind: bool) -> tuple[Floats, Floats]:
    """The colours of the ground if it were level and bare, and as it is."""
    relief, soil = relief_of(section), LOOKS[land].soil
    x, y = np.meshgrid(XS, relief.ys)
    patches = np.sin(x * 0.31 + 2 * np.sin(y * 0.17)) * np.sin(y * 0.23 + x * 0.1)
    plain = _mixed(soil.low, soil.patch, 0.5 + 0.5 * patches)
    colour = _mixed(plain, soil.high, 0.8 * _eased(0.8, 6, relief.over_floor + patches))
    if colour_blind and land is Land.VALE:  # Orange on green is one colour to many eyes.
        plain, colour = plain[..., 1:2] * _SLATE, colour[..., 1:2] * _SLATE
    colour = _with_rock(colour, section, soil, patches)
    if section.tile.water:
        over_water = relief.heights - (section.z + section.tile.water_height) / METRE
        colour = _mixed(colour, soil.shore, 1 - _eased(0.1, 0.42, over_water))
    covers = {"mud": soil.mud, "ice": soil.ice, "thin_ice": _THIN_ICE, "vent": _SCORCHED}
    # Ice that ran on down into a crevasse would hide it.
    exposed = np.maximum(_steep(relief), _sunken(relief))
    for kind in sorted(covers.keys() & {thing.kind for thing in section.things}):
        colour = _mixed(colour, covers[kind], _cover(section, kind) * (1 - exposed))
    return plain, colour


def _with_rock(colour: Floats, section: Section, soil: Soil, patches: Floats) -> Floats:
    relief = relief_of(section)
    height, slope = relief.over_floor, 1 - relief.normals[..., 2]
    rock = _mixed(soil.cliff, soil.peak, _eased(1, 11, height))
    rock *= 0.9 + soil.strata * np.sin(relief.heights * 2.1 + 2 * np.sin(XS * 0.9))[..., None]
    bare = _steep(relief) + _eased(9, 14, height + 2 * patches)
    snow = _eased(0, 3, height + 2.5 * patches - 14 * slope + 3 - soil.snow_line)
    colour = _mixed(_mixed(colour, rock, bare.clip(max=1)), _SNOW, snow)
    return _mixed(colour, _ABYSS, _sunken(relief))


def _steep(relief: Relief) -> Floats:
    return _eased(0.17, 0.3, 1 - relief.normals[..., 2])


def _sunken(relief: Relief) -> Floats:
    return _eased(1.8, 6, -relief.over_floor)


def _cover(section: Section, *kinds: str) -> Floats:
    """How far things of these kinds cover each vertex, from 0 to 1."""
    x, y = XS, relief_of(section).ys[:, None]
    cover: Floats = np.zeros((len(y), len(x)))
    for thing in section.things:
        if thing.kind in kinds:
            ragged = 0.35 * np.sin(1.3 * x + 2 * np.sin(0.9 * y))
            distance = np.hypot(x - thing.x / METRE, y - thing.y / METRE) + ragged
            cover = np.maximum(cover, 0.5 + (thing.radius / METRE - distance) / 1.3)
    return cover.clip(max=1)


def _eased(low: float, high: float, values: Floats) -> Floats:
    share = np.clip((values - low) / (high - low), 0, 1)
    eased: Floats = share * share * (3 - 2 * share)
    return eased


def _mixed(one: ArrayLike, other: ArrayLike, share: Floats) -> Floats:
    mixed: Floats = np.asarray(one) + np.subtract(other, one) * share[..., None]
    return mixed


def water_mesh(section: Section) -> Shape | None:
    if not section.tile.water:
        return None
    relief, level = relief_of(section), (section.z + section.tile.water_height) / METRE
    x, y = np.meshgrid(XS, relief.ys)
    depth = level - relief.heights
    grid = np.dstack((x, y, np.full_like(x, level), depth))
    whole = thinned(grid, depth[..., None] / (0.08 * _ROUGHNESS))
    wet = whole.triangles[(whole.vertices[whole.triangles, 3] > 0).any(axis=1)]
    return Shape(whole.vertices, wet) if len(wet) else None


def sky_mesh() -> Shape:
    pitch, yaw = np.meshgrid(
        np.radians([90, 30, 14, 7, 2, -4, -90]), np.linspace(0, 2 * np.pi, 97), indexing="ij"
    )
    directions = (np.cos(pitch) * np.cos(yaw), np.cos(pitch) * np.sin(yaw), np.sin(pitch))
    far = 0.1 - 0.06 * np.abs(np.sin(8 * yaw + 0.6)) + 0.014 * np.sin(29 * yaw)
    near = 0.048 - 0.036 * np.abs(np.sin(6 * yaw + 1.6)) + 0.008 * np.sin(37 * yaw)
    return Shape(np.dstack((*directions, far, near)).reshape(-1, 5), grid_triangles(*pitch.shape))
