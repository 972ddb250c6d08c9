"""What one tile's map means underfoot, for each square metre. Arrays are [row, column], with
row 0 where the flock enters. All of it is derived from the tile, and so is cached, not stored."""

from functools import lru_cache

import attrs
import numpy as np

from ticktape.games.lemmings import sluices
from ticktape.games.lemmings.formations import GAIT_1
from ticktape.games.lemmings.tiles import HEIGHT_MARKS, HEIGHT_STEP, SPANS, Tile, TileObject
from ticktape.games.lemmings.units import GRAVITY, HALF_WIDTH, METRE, ONE, RUN_SPEED, WADING_DEPTH
from ticktape.games.lemmings.vectors import Ints, Mask, bounded, lengths, limited, shrunk

COLUMNS = 2 * HALF_WIDTH // METRE

_STEEP_RISE = 850
_SHEER_RISE = 2500
_STEEP_GRIP = 24
_ICE_GRIP = 44
_BRINK_DROP = 1600
_BRINK_SIGHT = 2
_SHYNESS = RUN_SPEED * 2 // 3
_FUNNEL_LENGTH = 5 * METRE
_FUNNEL_MOUTH = 4 * METRE


@attrs.frozen(eq=False)
class Terrain:
    corners: Ints
    """Heights at the corners of the squares: one more row and column than the rest."""
    surface: Ints
    """The height in the middle of each square, with every span in place."""
    decked: Mask
    flooded: Mask
    """Too deep to wade, even with the sluice open."""
    steep: Mask
    grip: Ints
    pace: Ints
    slide: Ints
    """Gravity's pull along the slope, times ONE."""
    instinct: Ints
    """The velocity that a lemming adds of its own accord: back from a brink, in towards a span."""


@lru_cache(maxsize=8)
def terrain_of(tile: Tile) -> Terrain:
    marks = [[HEIGHT_MARKS.index(mark) for mark in row.lower()] for row in tile.heights[::-1]]
    corners = _doubled(_doubled(np.array(marks, np.int64) * HEIGHT_STEP).T).T
    near, far = corners[:-1], corners[1:]
    across, along = np.diff(near + far, axis=1), (far - near)[:, 1:] + (far - near)[:, :-1]
    rise = shrunk(np.stack((across, along)), 1)
    middle = ((near + far)[:, 1:] + (near + far)[:, :-1]) >> 2
    steep = lengths(rise) > _STEEP_RISE

    surface, decked = middle, np.zeros_like(steep)
    funnels = np.zeros_like(rise)
    for span in (thing for thing in tile.objects if thing.kind in SPANS):
        deck, funnel = deck_and_funnel(tile, span)
        surface, decked = np.where(deck, tile.height_at(span.at), surface), decked | deck
        funnels[0] += funnel
    drop = sluices.DROP if any(thing.kind == "sluice" for thing in tile.objects) else 0
    flooded = (middle < tile.water_height - drop - WADING_DEPTH) & ~decked
    grip = np.where(steep, _STEEP_GRIP, np.where(_patches(tile, "ice"), _ICE_GRIP, ONE))
    return Terrain(
        corners=corners,
        surface=surface,
        decked=decked,
        flooded=flooded,
        steep=steep,
        grip=grip.astype(np.int64),
        pace=np.where(_patches(tile, "mud"), GAIT_1.mud_pace, ONE).astype(np.int64),
        slide=shrunk(-limited(rise, _SHEER_RISE) * GRAVITY * ONE, 10),
        instinct=_shyness(surface, flooded) + funnels,
    )


def offsets_from(tile: Tile, thing: TileObject) -> Ints:
    """The vector from an object to the middle of each square."""
    x, y = tile.place_of(thing.at)
    rows, columns = np.mgrid[: tile.length // METRE, :COLUMNS].astype(np.int64) * METRE + METRE // 2
    return np.stack((columns - HALF_WIDTH - x, rows - y))


def covered_by(tile: Tile, thing: TileObject, margin: int = 0) -> Mask:
    squared: Ints = (offsets_from(tile, thing) ** 2).sum(axis=0)
    return squared <= (thing.size * METRE // 2 + margin) ** 2


def around(grid: Ints, reach: int) -> dict[tuple[int, int], Ints]:
    """For each step (dx, dy) within reach, what lies that step away from every square."""
    padded, (rows, columns) = np.pad(grid, reach, mode="edge"), grid.shape
    steps = range(2 * reach + 1)
    return {
        (x - reach, y - reach): padded[y : y + rows, x : x + columns] for x in steps for y in steps
    }


def _doubled(heights: Ints) -> Ints:
    """Put a row between each two, on a curve through four that never overshoots a cliff."""
    padded = np.pad(heights, ((1, 1), (0, 0)), mode="edge")
    before, after = heights[:-1], heights[1:]
    curve = (9 * (before + after) - padded[:-3] - padded[3:]) >> 4
    doubled = np.repeat(heights, 2, axis=0)[:-1]
    doubled[1::2] = np.clip(curve, np.minimum(before, after), np.maximum(before, after))
    return doubled


def _patches(tile: Tile, kind: str) -> Mask:
    covered = np.zeros((tile.length // METRE, COLUMNS), np.bool_)
    for thing in tile.objects:
        if thing.kind == kind:
            covered |= covered_by(tile, thing)
    return covered


def deck_and_funnel(tile: Tile, span: TileObject) -> tuple[Mask, Ints]:
    x, y = offsets_from(tile, span)
    reach = tile.place_of(span.to or span.at)[1] - tile.place_of(span.at)[1]
    near, far, half_width = min(0, reach), max(0, reach), span.size * METRE // 2
    deck = (np.abs(x) <= half_width) & (near < y) & (y < far)
    mouth = (np.abs(x) < half_width + _FUNNEL_MOUTH) & (near - _FUNNEL_LENGTH < y) & (y < far)
    outside = bounded(np.abs(x) - half_width + METRE, 0, 2 * METRE)
    return deck, -np.sign(x) * (mouth * outside * RUN_SPEED // (3 * METRE))


def _shyness(surface: Ints, flooded: Mask) -> Ints:
    away = np.zeros((2, *surface.shape), np.int64)
    depths = np.where(flooded, -_BRINK_DROP - 1, surface)
    for (dx, dy), there in around(depths, _BRINK_SIGHT).items():
        if dx or dy:
            perilous = there < surface - _BRINK_DROP
            weight = _SHYNESS // 3 // (dx * dx + dy * dy)
            away -= np.stack((perilous * dx * weight, perilous * dy * weight))
    away[0, :, 0] += _SHYNESS
    away[0, :, -1] -= _SHYNESS
    return limited(away, _SHYNESS)
