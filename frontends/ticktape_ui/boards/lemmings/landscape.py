"""The shape of the land: the rules' own heights, with mountains added on both sides."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

import attrs
import numpy as np

from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.terrain import terrain_of
from ticktape.games.lemmings.things import Section
from ticktape.games.lemmings.tiles import MAP_COLUMNS, Tile
from ticktape.games.lemmings.units import HALF_WIDTH, METRE
from ticktape_ui import Point
from ticktape_ui.boards.lemmings.shapes import Floats, Vector, unit

TRACK_EDGE = HALF_WIDTH / METRE
_FLANK = np.array([1, 2.2, 3.6, 5.4, 7.5, 10, 13, 16.5, 20.5, 25, 30, 36, 44, 56])
XS = np.concatenate(
    (-TRACK_EDGE - _FLANK[::-1], np.arange(-TRACK_EDGE, TRACK_EDGE + 1), TRACK_EDGE + _FLANK)
)
_COLUMNS: list[float] = XS.tolist()
_PLAIN = Tile(name="plain", difficulty=0, next=("plain",), heights=("0" * MAP_COLUMNS,) * 21)


@attrs.frozen(eq=False)
class Relief:
    """A section's heights in metres, on a grid of `XS` by `ys`."""

    ys: Floats
    heights: Floats
    over_plain: Floats
    """How far each vertex is above the plain that stood here before the section was laid."""
    over_floor: Floats
    normals: Floats

    def at(self, layer: Floats, x: Floats, y: Floats) -> Floats:
        """Interpolate one of this relief's layers."""
        column, across = np.divmod(np.interp(x, XS, np.arange(len(XS)) * 0.99999), 1)
        row, along = np.divmod(np.interp(y, self.ys, np.arange(len(self.ys)) * 0.99999), 1)
        i, j = row.astype(int), column.astype(int)
        near = layer[i, j] + (layer[i, j + 1] - layer[i, j]) * across
        far = layer[i + 1, j] + (layer[i + 1, j + 1] - layer[i + 1, j]) * across
        between: Floats = near + (far - near) * along
        return between


def sections_between(track: tuple[Section, ...], back: float, front: float) -> Iterator[Section]:
    """The sections over a range of y, with plains before and after the laid track."""
    first, last, length = track[0], track[-1], _PLAIN.length
    low, high = int(back * METRE), int(front * METRE)
    entry_z, exit_z = first.z + first.tile.entry_height, last.z + last.tile.exit_height
    before = (_plain(y - length, entry_z, first.land) for y in range(first.y, low, -length))
    after = (_plain(y, exit_z, last.land) for y in range(last.end_y, high, length))
    return (one for one in (*before, *track, *after) if one.end_y > low and one.y < high)


def footing_at(track: tuple[Section, ...], x: float, y: float) -> tuple[Vector, Point]:
    """A point of the land as it is drawn, mountains included, and the slopes there."""
    for section in track:
        if section.y <= y * METRE < section.end_y:
            break
    else:
        section = next(sections_between(track, y - 0.01, y + 0.01))
    heights = relief_of(section).heights
    row, along = divmod(min(max(y - section.y / METRE, 0), len(heights) - 1.001), 1)
    within = min(max(x, _COLUMNS[0]), _COLUMNS[-1])
    i, j = int(row), min(bisect(_COLUMNS, within), len(_COLUMNS) - 1) - 1
    width = _COLUMNS[j + 1] - _COLUMNS[j]
    across = (within - _COLUMNS[j]) / width
    (a, b), (c, d) = heights[i : i + 2, j : j + 2].tolist()
    near, far = a + (b - a) * across, c + (d - c) * across
    return (x, y, near + (far - near) * along), ((b - a + d - c) / 2 / width, far - near)


def height_at(track: tuple[Section, ...], x: float, y: float) -> float:
    return footing_at(track, x, y)[0][2]


@lru_cache(maxsize=32)
def _plain(y: int, z: int, land: Land) -> Section:
    return Section(
        index=-1, tile=_PLAIN, mirrored=False, y=y, z=z, laid_tick=0, things=(), land=land
    )


@lru_cache(maxsize=16)
def relief_of(section: Section) -> Relief:
    tile = section.tile
    # A mirrored row beyond each end gives both sides of a seam the same normals.
    track = np.pad((terrain_of(tile).corners + section.z) / METRE, ((1, 1), (0, 0)), "reflect")
    ys = section.y / METRE + np.arange(-1, len(track) - 1)
    entry_z, exit_z = track[1, 0], track[-2, 0]
    floor = np.pad(np.linspace(entry_z, exit_z, len(ys) - 2), 1, "reflect")[:, None]

    heights = np.pad(track, ((0, 0), (len(_FLANK), len(_FLANK))), "edge")
    out = np.maximum(np.abs(XS) - TRACK_EDGE, 0)
    mountains = _mountains(out, ys)
    # A stream or a chasm runs on into the mountains as a gorge, and a hill merges with them.
    sunk = np.clip((floor - heights) / 1.5, 0, 1) * np.clip(1.5 - out / 8, 0, 1)
    heights += (floor - heights) * np.clip(out / 12 - 0.5, 0, 1) + mountains * (1 - sunk)

    along, across = np.gradient(heights, ys, XS)
    normals = unit(np.dstack((-across, -along, np.ones_like(heights))))
    layers = (ys, heights, heights - entry_z - mountains, heights - floor, normals)
    return Relief(*(layer[1:-1] for layer in layers))


def _mountains(out: Floats, ys: Floats) -> Floats:
    x, y = XS, ys[:, None]
    peaks = 1 - np.abs(np.sin(y * 0.052 + x * 0.043 + np.sin(x * 0.11)))
    spurs = np.sin(y * 0.21 + 1.5 * np.sin(x * 0.17)) * np.cos(x * 0.19 + y * 0.07)
    crags = np.sin(y * 0.71 + x * 1.3) * np.sin(y * 0.37 - x * 0.9)
    rise = np.interp(out, (0, 2.2, 7.5, 16, 30, 56), (0, 1.5, 3.6, 9, 19, 15))
    heights: Floats = rise * (0.7 + 0.7 * peaks + 0.2 * spurs)
    heights += np.minimum(out / 9, 1) * 0.8 * crags
    return heights
