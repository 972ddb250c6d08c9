"""Every creature and object, in metres, facing along y with its feet at the origin."""

from collections.abc import Iterator
from functools import cache
from math import pi

import numpy as np

from ticktape.games.lemmings.seesaw import PIVOT_HEIGHT
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings.shapes import Shape, Vector, ball, box, cone, joined, lathe, post

_FUR, _BELLY, _SADDLE = (1.0, 0.66, 0.22), (1.0, 0.93, 0.76), (0.42, 0.22, 0.11)
_PINK, _INK, _WHITE = (1.0, 0.62, 0.58), (0.06, 0.05, 0.07), (0.98, 0.97, 0.94)
_WOLF, _WOLF_BACK = (0.40, 0.41, 0.50), (0.19, 0.19, 0.27)
_WOOD, _DARK_WOOD, _PALE_WOOD = (0.72, 0.48, 0.26), (0.42, 0.27, 0.16), (0.93, 0.75, 0.44)
_STONE, _RED, _GOLD = (0.62, 0.61, 0.62), (0.88, 0.22, 0.18), (1.0, 0.80, 0.20)
_BUNTING = ((1.5, 0.35, 0.3), (1.5, 1.25, 0.3), (0.4, 0.95, 1.5), (1.5, 1.5, 1.5))
_SIDES = (-1, 1)


def _lying(shape: Shape) -> Shape:
    """Point a shape that was made along z forward."""
    return shape.turned("x", -pi / 2)


def _lemming_body(sides: int, rings: int) -> Shape:
    body = _lying(ball(0.235, 0.215, 0.31, sides, rings)).painted(_BELLY, 0.12)
    return body.topped(_FUR, -0.3).topped(_SADDLE, 0.9).moved(z=0.26)


@cache
def lemming() -> Shape:
    head = _lying(lathe([(0.17, -0.05), (0.145, 0.1)], -0.16, 0.24, 5)).painted(_BELLY, 0.12)
    parts = [
        _lemming_body(6, 3),
        head.topped(_FUR, -0.2).moved(y=0.25, z=0.42),
        cone(0.04, 0.05, 3).painted(_INK, 0.6).moved(y=0.48, z=0.41),
        cone(0.06, 0.17, 3).turned("x", 1.0).painted(_BELLY).moved(y=-0.28, z=0.28).swaying(x=0.04),
    ]
    for side in _SIDES:
        ear = ball(0.085, 0.03, 0.095, 4, 1).turned("y", side * 0.5).painted(_SADDLE)
        foot = cone(0.1, 0.1, 3).painted(_PINK).swaying(y=side * 0.13)
        eye = cone(0.036, 0.04, 3).turned("y", side * 0.9).painted(_INK, 0.8)
        parts += [
            ear.moved(side * 0.125, 0.21, 0.59),
            foot.moved(side * 0.15, -0.06),
            eye.moved(side * 0.088, 0.36, 0.5),
        ]
    return joined(parts)


@cache
def distant_lemming() -> Shape:
    """For a flock of hundreds, in which each is a few pixels."""
    return joined([_lemming_body(4, 1), cone(0.17, 0.34, 3).painted(_FUR).moved(y=0.24, z=0.28)])


@cache
def predator() -> Shape:
    def furred(shape: Shape) -> Shape:
        return shape.faceted().painted(_WHITE, 0.15).topped(_WOLF, -0.5).topped(_WOLF_BACK, 0.7)

    trunk = lathe([(0.24, -0.55), (0.26, -0.1), (0.36, 0.4)], -0.72, 0.75, 6)
    head = lathe([(0.27, 0), (0.2, 0.2), (0.1, 0.3), (0.07, 0.56)], -0.2, 0.58, 6)
    tail = lathe([(0.15, 0.4)], 0, 0.85, 5).turned("x", 1.15)
    parts = [
        furred(_lying(trunk)).moved(z=0.8),
        furred(_lying(head)).moved(y=0.78, z=1.08),
        furred(tail).moved(y=-0.6, z=0.86).swaying(x=0.06),
        ball(0.06, 0.06, 0.06, 4, 1).painted(_INK, 0.7).moved(y=1.36, z=1.1),
        box(0.13, 0.34, 0.05).turned("x", -0.45).painted(_RED).moved(y=1.12, z=0.92),
    ]
    for side in _SIDES:
        parts += [
            cone(0.11, 0.32, 4).faceted().painted(_WOLF_BACK).moved(side * 0.15, 0.74, 1.25),
            ball(0.055, 0.05, 0.04, 4, 1).painted((2.0, 1.5, 0.1)).moved(side * 0.13, 0.99, 1.2),
        ]
        for end in _SIDES:
            leg = lathe([(0.06, 0), (0.12, 0.7)], 0, 0.8, 4).faceted().painted(_WOLF_BACK)
            parts.append(leg.moved(side * 0.17, end * 0.42).swaying(y=side * end * 0.2))
    return joined(parts)


@cache
def rock(seed: int) -> Shape:
    lump = ball(1, 1, 0.85, 7, 3).roughened(0.13, seed).faceted().painted(_STONE, 0.12)
    return lump.topped((0.52, 0.62, 0.42), 0.88).moved(z=0.2)


@cache
def boulder() -> Shape:
    lump = ball(1, 1, 1, 8, 5).roughened(0.07, 3).faceted()
    shades = np.random.default_rng(1).uniform(0.75, 1.15, (len(lump.triangles), 1))
    return lump.painted(np.repeat(shades, 3, axis=0) * (0.56, 0.38, 0.31), 0.2)


@cache
def pine() -> Shape:
    tiers = [
        cone(0.95 - 0.22 * tier, 1.35 - 0.1 * tier, 6).faceted().moved(z=0.55 + 0.62 * tier)
        for tier in range(3)
    ]
    needles = [
        tier.painted((0.11 + 0.035 * n, 0.38 + 0.06 * n, 0.25)) for n, tier in enumerate(tiers)
    ]
    return joined([cone(0.2, 2, 4).painted(_DARK_WOOD).moved(z=-0.4), *needles])


@cache
def leafy_tree() -> Shape:
    def crown(radius: float, seed: int, colour: Vector) -> Shape:
        return ball(radius, radius, radius * 0.85).roughened(0.12, seed).faceted().painted(colour)

    return joined(
        [
            lathe([(0.2, -0.3), (0.11, 1.4)], -0.3, 1.5, 5).faceted().painted(_DARK_WOOD),
            crown(0.8, 1, (0.33, 0.62, 0.22)).moved(z=1.9),
            crown(0.55, 2, (0.48, 0.72, 0.24)).moved(0.45, -0.25, 1.6),
            crown(0.5, 3, (0.26, 0.54, 0.24)).moved(-0.5, -0.1, 1.55),
        ]
    )


@cache
def tuft() -> Shape:
    blades = (cone(0.05, 0.34, 3).turned("y", lean).moved(x=lean / 6) for lean in (-0.5, 0, 0.5))
    return joined(blades).painted((0.42, 0.72, 0.24))


@cache
def flower(colour: Vector) -> Shape:
    return cone(0.11, 0.05, 5).painted(colour).moved(z=0.16)


@cache
def ladder(width: float, length: float) -> Shape:
    """Hinged at the origin, and lying back from it."""
    rails = (box(0.22, length, 0.24).moved(side * width / 2, -length / 2) for side in _SIDES)
    rungs = (box(width, 0.3, 0.1).moved(y=-y) for y in np.arange(0.35, length, 0.62))
    return joined([joined(rails).painted(_WOOD, 0.15), joined(rungs).painted(_PALE_WOOD, 0.15)])


def _boards(width: float, length: float, colours: tuple[Vector, Vector]) -> Iterator[Shape]:
    count = round(length / 0.7)
    for n in range(count):
        board = box(width, length / count - 0.05, 0.16).painted(colours[n % 2], 0.12)
        yield board.moved(y=-(n + 0.5) * length / count)
    for side in _SIDES:
        yield box(0.24, length, 0.36).painted(_DARK_WOOD).moved(side * width / 2, -length / 2)


@cache
def drawbridge(width: float, length: float) -> Shape:
    """Hinged at the origin, and lying back from it."""
    straps = (box(width, 0.22, 0.24).moved(y=-length * share) for share in (0.15, 0.85))
    boards = _boards(width, length, (_WOOD, (0.64, 0.41, 0.22)))
    return joined([*boards, joined(straps).painted((0.25, 0.26, 0.31), 0.5)])


@cache
def gatehouse(width: float) -> Shape:
    parts = []
    for side in _SIDES:
        tower = lathe([(0.95, -1), (0.8, 4.2), (1.05, 4.4), (1.05, 5)], -1, 5, 8).faceted()
        roof = cone(1.25, 1.8, 8).faceted().painted(_RED, 0.25).moved(z=5)
        window = box(0.3, 0.2, 0.7).painted(_INK).moved(y=-0.72, z=3.2)
        whole = joined([tower.painted((1.25, 1.14, 0.96)), roof, window])
        parts.append(whole.moved(x=side * (width / 2 + 1.05)))
    return joined(parts)


@cache
def seesaw(width: float, length: float) -> Shape:
    """With its pivot at the origin."""
    return joined(_boards(width, length, (_WHITE, _RED))).moved(y=length / 2)


@cache
def trestle(width: float) -> Shape:
    """Under a see-saw, with the origin at the level of its banks."""
    height = PIVOT_HEIGHT / METRE
    pillar = lathe([(1.5, -9), (1, -1.4)], -9, -1.4, 6).scaled(width / 2 + 0.6, 1, 1).faceted()
    wedges = (cone(1.1, height + 2.1, 4).scaled(0.4, 1.3, 1).moved(x=side) for side in _SIDES)
    return joined(
        [
            pillar.painted(_STONE),
            *(
                wedge.moved(side * (width / 2 - 0.6), 0, -1.4).faceted().painted(_GOLD, 0.3)
                for side, wedge in zip(_SIDES, wedges, strict=True)
            ),
        ]
    )


@cache
def pointer() -> Shape:
    """An arrow that points down at the origin."""
    arrow = lathe([(0.6, 0.8), (0.24, 0.8), (0.24, 1.5)], 0, 1.5, 6)
    return arrow.faceted().painted(_GOLD, 0.5)


@cache
def pennant() -> Shape:
    """Marks where strays wait."""
    flag = cone(0.3, 0.9, 4).scaled(1, 0.1, 1).turned("y", pi / 2).painted((0.3, 0.8, 1.2))
    return joined([post(0.04, 2.1, 4).painted(_WHITE), flag.moved(z=1.85).swaying(y=0.05)])


@cache
def goal(width: float) -> Shape:
    """Bunting over a chequered line, with burrows beyond."""
    parts = [post(0.25, 5.4).painted(_GOLD, 0.4).moved(x=side * width / 2) for side in _SIDES]
    for column in range(round(width)):
        x = column + 0.5 - width / 2
        for row in range(2):
            colour = _WHITE if (column + row) % 2 else _INK
            parts.append(box(1, 1, 0.06).painted(colour).moved(x, row - 1.5, 0.02))
        flag = cone(0.5, 0.9, 4).scaled(1, 0.1, 1).turned("y", pi).painted(_BUNTING[column % 4])
        parts.append(flag.moved(x, 0, 4.2 + 4.4 * (x / width) ** 2))
    for n, x in enumerate(np.linspace(-width / 2 + 3, width / 2 - 3, 6)):
        mound = ball(2.1, 1.9, 1.7, 8, 5).faceted().painted(_WOOD).topped((0.4, 0.68, 0.25), 0.55)
        door = _lying(post(0.7, 0.5, 8)).painted(_INK).moved(y=-2, z=0.3)
        parts.append(joined([mound, door]).moved(x, 5 + 2.5 * (n % 2)))
    return joined(parts)
