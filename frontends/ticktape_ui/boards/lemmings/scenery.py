"""What stands still on a section: its rocks and trees, and woods and flowers for the eye alone."""

from collections.abc import Iterator

import numpy as np

from ticktape.games.lemmings.state import Section
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings import models
from ticktape_ui.boards.lemmings.landscape import TRACK_EDGE, Relief, relief_of
from ticktape_ui.boards.lemmings.shapes import PLACE, SWAY, Floats, Shape, joined, repeated

_FLOWERS = ((1.1, 1.1, 1.05), (1.15, 0.95, 0.25), (0.85, 0.6, 1.1))
_TREE_LINE = 11


def scenery_mesh(section: Section) -> Shape:
    """A stride of 1 sinks it to where the plain was, from which a new section rises."""
    return joined([*_objects(section), *_woods(section), *_undergrowth(section)])


def _objects(section: Section) -> Iterator[Shape]:
    for order, thing in enumerate(section.things):
        if thing.kind == "rock":
            model, size = models.rock(order % 4), thing.size / 2
        elif thing.kind == "tree":
            model, size = models.leafy_tree(), 0.7 + 0.35 * thing.size
        else:
            continue
        x, y, sizes = np.array([[thing.x / METRE], [thing.y / METRE], [size]])
        yield _planted(model, relief_of(section), x, y, sizes, sink=3 * size)


def _woods(section: Section) -> Iterator[Shape]:
    """Placed by y alone, so that the same trees stand before and after a section is laid."""
    relief = relief_of(section)
    y = relief.ys[:-1]
    x = np.where(y % 2, 1, -1) * (TRACK_EDGE + 1.5 + 15 * _scatter(y, 1) ** 1.5)
    fit = (relief.at(relief.over_floor, x, y) < _TREE_LINE) & _is_dry(section, x, y)
    yield _planted(models.pine(), relief, x[fit], y[fit], 1 + 0.9 * _scatter(y[fit], 2), sink=0)


def _undergrowth(section: Section) -> Iterator[Shape]:
    relief = relief_of(section)
    for kind, model in enumerate((models.tuft(), *map(models.flower, _FLOWERS))):
        rows = relief.ys[:-1] if kind == 0 else np.repeat(relief.ys[kind:-2:6], 4)
        each = np.arange(len(rows)) + rows
        x = TRACK_EDGE * (2 * _scatter(rows, kind + 3) - 1) + 1.4 * _scatter(each, 8)
        y = rows + 1.4 * _scatter(each, 9)
        fit = (relief.at(relief.normals[..., 2], x, y) > 0.9) & _is_dry(section, x, y)
        for thing in section.things:
            if thing.kind in ("mud", "ice"):
                fit &= np.hypot(x - thing.x / METRE, y - thing.y / METRE) > thing.size / 2 + 0.5
        yield _planted(model, relief, x[fit], y[fit], 0.8 + 0.6 * _scatter(y[fit], 10), sink=0.5)


def _is_dry(section: Section, x: Floats, y: Floats) -> np.ndarray:
    relief = relief_of(section)
    above_water = relief.at(relief.heights, x, y) * METRE >= section.z + section.tile.water_height
    return above_water & (relief.at(relief.over_floor, x, y) > -0.6)


def _scatter(values: Floats, salt: int) -> Floats:
    """A number from 0 to 1 that looks random, for each value."""
    return np.sin(values * 12.9898 + salt * 78.233) * 43758.5453 % 1


def _planted(
    model: Shape, relief: Relief, x: Floats, y: Floats, sizes: Floats, sink: float
) -> Shape:
    copies, each = repeated(model, len(x)), len(model.vertices)
    roots = np.column_stack((x, y, relief.at(relief.heights, x, y)))
    copies.vertices[:, PLACE] *= np.repeat(sizes, each)[:, None]
    copies.vertices[:, PLACE] += np.repeat(roots, each, axis=0)
    copies.vertices[:, SWAY.stop - 1] = np.repeat(-relief.at(relief.over_plain, x, y) - sink, each)
    return copies
