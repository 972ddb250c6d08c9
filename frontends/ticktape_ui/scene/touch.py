"""Fingers, and the areas of a scene that they land on."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ticktape_ui.scene.box import Box, Point
from ticktape_ui.scene.nodes import Area, Group, Node


class Touch(NamedTuple):
    """A finger or the mouse. It ends with "up", or with "cancel": then it must do nothing more."""

    finger: int
    phase: Literal["down", "move", "up", "cancel"]
    x: float
    y: float


def areas_in(nodes: Iterable[Node]) -> Iterator[Area]:
    """Every area, lowest first, with the box that it takes up in the whole scene."""
    for node in nodes:
        if type(node) is Area:
            yield node
        elif type(node) is Group and node.scale:
            for area in areas_in(node.children):
                yield area._replace(box=_bounds(node, area.box))


def area_at(nodes: Iterable[Node], x: float, y: float) -> Area | None:
    """The topmost one that takes fingers."""
    hit = [area for area in areas_in(nodes) if area.on != "never" and area.box.holds(x, y)]
    return hit[-1] if hit else None


def _bounds(group: Group, box: Box) -> Box:
    corners = [_placed(group, x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]
    xs, ys = zip(*corners, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _placed(group: Group, x: float, y: float) -> Point:
    cos, sin = math.cos(math.radians(group.degrees)), math.sin(math.radians(group.degrees))
    x, y = x * group.scale, y * group.scale * group.stretch
    return group.x + x * cos - y * sin, group.y + x * sin + y * cos
