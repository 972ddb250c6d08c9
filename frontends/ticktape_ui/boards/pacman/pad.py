"""The on-screen pad. A thumb can slide from one arrow to the next."""

import math
from collections.abc import Iterator

from ticktape.games.pacman.grid import DIRECTION_NAMES, STEPS
from ticktape_ui import Box, Image, Node, Point, Rect, icon, theme
from ticktape_ui.boards.pacman.swipes import direction_of

_KEY_SIDE = 60
_ICONS = dict(zip(DIRECTION_NAMES, ("up", "back", "down", "next"), strict=True))


def split(area: Box) -> tuple[Box, Point]:
    """Room for the maze, and the pad's middle: below on an upright screen, or else to the right."""
    side = 3 * _KEY_SIDE + 2 * theme.MARGIN
    if area.height > area.width:
        pad, maze = area.cut_bottom(max(side, (area.height - area.width) * 0.8))
        return maze, pad.centre
    pad, maze = area.cut_right(side)
    return maze, pad.cut_bottom(max(side, area.height / 2))[0].centre


def keys(centre: Point) -> Iterator[tuple[str, Box]]:
    for name, (dx, dy) in zip(DIRECTION_NAMES, STEPS, strict=True):
        yield name, Box.around(centre, _KEY_SIDE).moved(dx * _KEY_SIDE, dy * _KEY_SIDE)


def draw(centre: Point, lit: str | None) -> Iterator[Node]:
    for name, box in keys(centre):
        fill, ink = (theme.ACCENT, theme.ON_ACCENT) if name == lit else (theme.RAISED, theme.TEXT)
        yield Rect(box, fill, theme.PANEL_RADIUS)
        yield Image(icon(_ICONS[name]), Box.around(box.centre, 32), ink)


def covers(centre: Point, point: Point) -> bool:
    return math.dist(point, centre) <= 1.8 * _KEY_SIDE


def direction_at(centre: Point, point: Point) -> str | None:
    if math.dist(point, centre) < _KEY_SIDE / 4:
        return None
    return direction_of(point[0] - centre[0], point[1] - centre[1])
