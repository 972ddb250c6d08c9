"""What stands still on a section: its rocks, trees and signs, and much for the eye alone."""

from collections.abc import Iterator

import numpy as np

from ticktape.games.lemmings import sluices
from ticktape.games.lemmings.things import Section
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings import animals, models, plants
from ticktape_ui.boards.lemmings.landscape import TRACK_EDGE, XS, Relief, relief_of
from ticktape_ui.boards.lemmings.shapes import PLACE, SWAY, Floats, Shape, joined, repeated

_TREE_LINE = 11


def scenery_mesh(section: Section) -> Shape:
    """A stride of 1 sinks it to where the plain was, from which a new section rises."""
    return joined(
        [*_objects(section), *_markers(section), *_hillsides(section), *_undergrowth(section)]
    )


def _objects(section: Section) -> Iterator[Shape]:
    for order, thing in enumerate(section.things):
        if thing.kind == "rock":
            model, size = plants.rock(section.land, order % 4), thing.size / 2
        elif thing.kind == "tree":
            model, size = plants.tree(section.land), 0.7 + 0.35 * thing.size
        elif thing.kind == "vent":
            model, size = models.vent(), thing.size / 2
        elif thing.kind in ("fork", "cliff"):
            model, size = models.signpost(thing.kind), 1.1
        else:
            continue
        x, y, sizes = np.array([[thing.x / METRE], [thing.y / METRE], [size]])
        yield _planted(model, relief_of(section), x, y, sizes, sink=3 * size)


def _markers(section: Section) -> Iterator[Shape]:
    """Posts along both sides of the ground that a sluice lays bare."""
    if any(thing.kind == "sluice" for thing in section.things):
        relief = relief_of(section)
        depth = section.z + section.tile.water_height - relief.heights * METRE
        deep = depth > sluices.DROP
        edge = ~deep & (np.roll(deep, 1, axis=1) | np.roll(deep, -1, axis=1))
        mid_stream = (deep.mean(axis=1) > 0.5) & (relief.ys % 3 == 0)
        rows, columns = np.nonzero(edge & mid_stream[:, None] & (np.abs(XS) < TRACK_EDGE))
        yield _planted(models.marker(), relief, XS[columns], relief.ys[rows], np.ones(len(rows)), 3)


def _hillsides(section: Section) -> Iterator[Shape]:
    """Placed by y alone, so that the same trees stand before and after a section is laid."""
    relief = relief_of(section)
    rows = relief.ys[:-1]
    for model, y, spread in (
        (plants.hillside_tree(section.land), rows[rows % 5 < 3], 15),
        (animals.grazer(section.land), rows[rows % 15 == 3], 2),
    ):
        x = np.where(y % 2, 1, -1) * (TRACK_EDGE + 1.5 + spread * _scatter(y, 1) ** 1.5)
        fit = (relief.at(relief.over_floor, x, y) < _TREE_LINE) & _is_dry(section, x, y)
        yield _planted(model, relief, x[fit], y[fit], 1.1 + 0.8 * _scatter(y[fit], 2), sink=0)


def _undergrowth(section: Section) -> Iterator[Shape]:
    relief = relief_of(section)
    for kind, model in enumerate(plants.undergrowth(section.land)):
        rows = relief.ys[:-1:2] if kind == 0 else np.repeat(relief.ys[kind:-2:8], 3)
        each = np.arange(len(rows)) + rows
        x = TRACK_EDGE * (2 * _scatter(rows, kind + 3) - 1) + 1.4 * _scatter(each, 8)
        y = rows + 1.4 * _scatter(each, 9)
        fit = (relief.at(relief.normals[..., 2], x, y) > 0.9) & _is_dry(section, x, y)
        for thing in section.things:
            if thing.kind in ("mud", "ice", "thin_ice", "vent"):
                fit &= np.hypot(x - thing.x / METRE, y - thing.y / METRE) > thing.size / 2 + 0.5
        yield _planted(model, relief, x[fit], y[fit], 1 + 0.7 * _scatter(y[fit], 10), sink=0.8)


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
