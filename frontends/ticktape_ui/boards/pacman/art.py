"""The artwork, painted from distances to an edge at the very size that it is shown.

Lengths are in cells, with y up. What is painted in greys takes its colour from its node. Each
public function is the `paint` of an `Art`.
"""

import math
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ticktape_ui import Colour, Point, theme

Field: TypeAlias = NDArray[np.float64]

SPAN = 1.75
"""The side of an actor's or a fruit's square."""
MOUTH_FRAMES = 40
"""From shut to so wide that nothing is left of him."""
HEM_FRAMES = 8

_BODY = 0.56
_WALL = 0.25
_FILLET = 0.3
_LEAF = theme.colour("#6fd66f")
_SHINE = theme.colour("#ffffff", 0.65)


class _Sheet:
    """A square to paint on, with (0, 0) in its middle."""

    def __init__(self, pixels: int, span: float = SPAN) -> None:
        self.pixel = span / pixels
        steps = (np.arange(pixels) + 0.5) * self.pixel - span / 2
        self.x, self.y = np.empty((2, pixels, pixels))
        self.x[:], self.y[:] = steps, -steps[:, None]
        self.rgba = np.zeros((pixels, pixels, 4))

    def disc(self, x: float, y: float, radius: float) -> Field:
        return np.hypot(self.x - x, self.y - y) - radius

    def stroke(self, start: Point, stop: Point, radius: float, taper: float = 0) -> Field:
        x, y = self.x - start[0], self.y - start[1]
        run, rise = stop[0] - start[0], stop[1] - start[1]
        along = np.clip((x * run + y * rise) / (run * run + rise * rise), 0, 1)
        return np.hypot(x - along * run, y - along * rise) - radius * (1 - taper * along)

    def inside(self, distance: Field) -> Field:
        return np.clip(0.5 - distance / self.pixel, 0, 1)

    def paint(self, distance: Field, tint: Colour = (1, 1, 1, 1), light: Field | float = 1) -> None:
        alpha = self.inside(distance) * tint[3]
        total = alpha + self.rgba[..., 3] * (1 - alpha)
        # Clear pixels take the colour too, or filtering would give the shape a dark fringe.
        share = np.divide(alpha, total, out=np.ones_like(alpha), where=total > 0)
        for channel in range(3):
            self.rgba[..., channel] += (tint[channel] * light - self.rgba[..., channel]) * share
        self.rgba[..., 3] = total

    def grey(self, distance: Field, light: Field) -> Field:
        """A picture of one shape. An actor's poses are painted in mid-game, so this is quick."""
        self.rgba[..., :3], self.rgba[..., 3] = light[..., None], self.inside(distance)
        return self.rgba

    def lit_from_above(self) -> Field:
        return np.clip(0.95 + 0.22 * self.y, 0, 1)


def pacman(pixels: int, _: int, mouth_frame: int) -> Field:
    """Facing right."""
    sheet = _Sheet(pixels)
    body = sheet.disc(0, 0, _BODY)
    light = 1 - 0.12 * np.square(np.square(np.minimum(1 + body / _BODY, 1)))
    if mouth_frame:
        opening = math.pi * mouth_frame / MOUTH_FRAMES
        x, y = sheet.x + 0.12 * max(math.cos(opening), 0), sheet.y
        into_mouth = np.clip(opening - np.abs(np.arctan2(y, x)), -math.pi / 2, math.pi / 2)
        body = _rounded_intersection(body, np.hypot(x, y) * np.sin(into_mouth), 0.05)
    return sheet.grey(body, light)


def _rounded_intersection(one: Field, other: Field, radius: float) -> Field:
    outside = np.hypot(np.maximum(one + radius, 0), np.maximum(other + radius, 0))
    return outside + np.minimum(np.maximum(one, other), -radius)


def ghost(pixels: int, _: int, kind: int, hem_frame: int) -> Field:
    sheet = _Sheet(pixels)
    cloak, crest, light = _still_parts(pixels, kind)
    hem = -0.5 + 0.065 * np.cos(2 * math.pi * (sheet.x[0] / 0.36 + hem_frame / HEM_FRAMES))
    body = _rounded_intersection(cloak, (hem - sheet.y) * 0.75, 0.05)
    return sheet.grey(np.minimum(body, crest), light)


@lru_cache(maxsize=4)
def _still_parts(pixels: int, kind: int) -> tuple[Field, Field, Field]:
    """A ghost's cloak, its crest, and the light on it. Each of the four kinds has its own crest."""
    sheet = _Sheet(pixels)
    match kind % 4:
        case 0:
            crest = [sheet.stroke((x * 0.27, 0.36), (x * 0.42, 0.68), 0.16, 0.8) for x in (-1, 1)]
        case 1:
            crest = [sheet.stroke((0, 0.5), (0.06, 0.68), 0.035), sheet.disc(0.08, 0.72, 0.1)]
        case 2:
            tips = [(x, (x * 1.35, 0.73 - abs(x) / 3)) for x in (-0.2, 0, 0.2)]
            crest = [sheet.stroke((x, 0.42), tip, 0.13, 0.7) for x, tip in tips]
        case _:
            crest = [sheet.disc(x * 0.37, 0.46, 0.17) for x in (-1, 1)]
    cloak = sheet.stroke((0, 0.02), (0, -1), _BODY - 0.03)
    return cloak, np.minimum.reduce(crest), sheet.lit_from_above()


def frightened_face(pixels: int, _: int) -> Field:
    sheet = _Sheet(pixels)
    for side in -1, 1:
        sheet.paint(sheet.disc(side * 0.19, 0.13, 0.085))
    wobble = np.abs(sheet.y + 0.17 - 0.045 * np.cos(sheet.x * 2 * math.pi / 0.22))
    sheet.paint(np.maximum(wobble * 0.75 - 0.03, np.abs(sheet.x) - 0.31))
    return sheet.rgba


def fruit(pixels: int, _: int, kind: int) -> Field:
    sheet = _Sheet(pixels)
    (_cherries, _orange, _plum)[kind % 3](sheet)
    return sheet.rgba


def _cherries(sheet: _Sheet) -> None:
    sheet.paint(sheet.stroke((0.1, 0.44), (0.42, 0.42), 0.1, 0.7), _LEAF)
    for x, y, shade in (0.24, -0.16, "#e0304e"), (-0.22, -0.24, "#ff4763"):
        sheet.paint(sheet.stroke((x, y), (0.08, 0.46), 0.035), _LEAF)
        sheet.paint(sheet.disc(x, y, 0.27), theme.colour(shade), sheet.lit_from_above())
        sheet.paint(sheet.disc(x - 0.09, y + 0.09, 0.06), _SHINE)


def _orange(sheet: _Sheet) -> None:
    sheet.paint(sheet.disc(0, -0.08, 0.42), theme.colour("#ff9226"), sheet.lit_from_above())
    sheet.paint(sheet.stroke((-0.24, 0), (-0.15, 0.13), 0.05), _SHINE)
    sheet.paint(sheet.stroke((0, 0.3), (-0.04, 0.5), 0.04), _LEAF)
    sheet.paint(sheet.stroke((0.1, 0.4), (0.42, 0.5), 0.11, 0.75), _LEAF)


def _plum(sheet: _Sheet) -> None:
    sheet.paint(sheet.stroke((0, 0.2), (0.08, 0.52), 0.04), _LEAF)
    for side, shade in (1, "#b03ad6"), (-1, "#cf58f0"):
        lobe = sheet.stroke((side * 0.1, 0), (side * 0.03, -0.2), 0.32, 0.08)
        sheet.paint(lobe, theme.colour(shade), sheet.lit_from_above())
    sheet.paint(sheet.stroke((-0.27, -0.04), (-0.2, 0.1), 0.05), _SHINE)
    sheet.paint(sheet.stroke((0, 0.42), (-0.32, 0.52), 0.1, 0.75), _LEAF)


def ring(pixels: int, _: int) -> Field:
    sheet = _Sheet(pixels, 1)
    sheet.paint(np.abs(sheet.disc(0, 0, 0.47)) - 0.02)
    return sheet.rgba


def block(pixels: int, _: int) -> Field:
    sheet = _Sheet(pixels, 1)
    x, y = (np.maximum(np.abs(along) - 0.3, 0) for along in (sheet.x, sheet.y))
    sheet.paint(np.hypot(x, y) - 0.17, light=sheet.lit_from_above() * 0.8)
    return sheet.rgba


def plan(width: int, height: int, outline: tuple[str, ...]) -> Field:
    """For a maze whose cells are too small for tiles: how much of each pixel is wall."""
    shares: Field = (np.array([list(row) for row in outline]) == "#").astype(np.float64)
    for pixels in height, width:
        firsts = np.arange(pixels) * len(shares) // pixels
        shares = np.add.reduceat(shares, firsts).T / np.diff(firsts, append=len(shares)).clip(1)
    return shares


def wall_tile(pixels: int, _: int, number: int) -> Field:
    """A tile lies between the middles of four cells. Its number says which of them are walls:
    1 top left, 2 top right, 4 bottom left, 8 bottom right."""
    sheet = _Sheet(pixels, 1)
    line = max(0.07, 1.8 * min(sheet.pixel, 0.25))
    distance = _wall_distance(sheet, number)
    filled = sheet.inside(distance + line)
    grey = 1 - filled * (0.76 - 0.14 * np.clip(1 + (distance + line) / 0.14, 0, 1) ** 2)
    glow = 0.2 * np.clip(1 - distance / 0.24, 0, 1) ** 2
    return np.dstack([grey, grey, grey, np.maximum(sheet.inside(distance), glow)])


def _wall_distance(sheet: _Sheet, number: int) -> Field:
    corners = ((-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5))
    walls = [corner for bit, corner in enumerate(corners) if number >> bit & 1]
    if len(walls) in (0, 4):
        return np.full_like(sheet.x, -1 if walls else 1)
    if len(walls) == 3:
        [(x, y)] = set(corners) - set(walls)
        across, along = np.abs(sheet.x - x), np.abs(sheet.y - y)
        return -_rounded_intersection(across - 1 + _WALL, along - 1 + _WALL, _FILLET)
    if len(walls) == 2 and math.dist(*walls) == 1:
        return sheet.stroke(walls[0], walls[1], _WALL)
    return np.asarray(np.minimum.reduce([sheet.disc(x, y, _WALL) for x, y in walls]))
