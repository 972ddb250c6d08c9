"""Every creature, in metres, facing along y with its feet at the origin."""

from functools import cache

from ticktape.games.lemmings.lands import Land
from ticktape_ui.boards.lemmings.shapes import Shape, Vector, ball, box, cone, joined, lathe

_FUR, _BELLY, _SADDLE = (1.0, 0.66, 0.22), (1.0, 0.93, 0.76), (0.42, 0.22, 0.11)
_PINK, _INK, _WHITE = (1.0, 0.62, 0.58), (0.06, 0.05, 0.07), (0.98, 0.97, 0.94)
_TONGUE, _GLARE = (0.88, 0.22, 0.18), (2.0, 1.5, 0.1)
_SIDES = (-1, 1)


def _lemming_body(sides: int, rings: int) -> Shape:
    body = ball(0.235, 0.215, 0.31, sides, rings).lying().painted(_BELLY, 0.12)
    return body.topped(_FUR, -0.3).topped(_SADDLE, 0.9).moved(z=0.26)


@cache
def lemming() -> Shape:
    head = lathe([(0.17, -0.05), (0.145, 0.1)], -0.16, 0.24, 5).lying().painted(_BELLY, 0.12)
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
def plain_lemming() -> Shape:
    """For a large flock, from which the camera stands back."""
    head = ball(0.19, 0.19, 0.22, 4, 1).lying().painted(_FUR, 0.12).moved(y=0.27, z=0.43)
    ears = (cone(0.08, 0.17, 3).painted(_SADDLE).moved(side * 0.11, 0.22, 0.52) for side in _SIDES)
    return joined([_lemming_body(5, 2), head, *ears])


@cache
def distant_lemming() -> Shape:
    """For a flock of hundreds, in which each is a few pixels."""
    return joined([_lemming_body(4, 1), cone(0.17, 0.34, 3).painted(_FUR).moved(y=0.24, z=0.28)])


@cache
def predator(land: Land) -> Shape:
    if land is Land.VALE:
        return _dog((0.40, 0.41, 0.50), (0.19, 0.19, 0.27), brush=0.15, ears=0.32)
    if land is Land.TUNDRA:
        return _dog((1.1, 1.1, 1.05), (0.24, 0.28, 0.4), brush=0.25, ears=0.26).scaled(
            1.2, 1.1, 1.05
        )
    return _dog((1.05, 0.85, 0.55), (0.12, 0.09, 0.1), brush=0.11, ears=0.55).scaled(0.85, 1, 0.95)


def _dog(coat: Vector, back: Vector, brush: float, ears: float) -> Shape:
    def furred(shape: Shape) -> Shape:
        return shape.faceted().painted(_WHITE, 0.15).topped(coat, -0.5).topped(back, 0.7)

    trunk = lathe([(0.24, -0.55), (0.26, -0.1), (0.36, 0.4)], -0.72, 0.75, 6)
    head = lathe([(0.27, 0), (0.2, 0.2), (0.1, 0.3), (0.07, 0.56)], -0.2, 0.58, 6)
    tail = lathe([(brush, 0.4)], 0, 0.55 + 2 * brush, 5).turned("x", 1.15)
    parts = [
        furred(trunk.lying()).moved(z=0.8),
        furred(head.lying()).moved(y=0.78, z=1.08),
        furred(tail).moved(y=-0.6, z=0.86).swaying(x=0.06),
        ball(0.06, 0.06, 0.06, 4, 1).painted(_INK, 0.7).moved(y=1.36, z=1.1),
        box(0.13, 0.34, 0.05).turned("x", -0.45).painted(_TONGUE).moved(y=1.12, z=0.92),
    ]
    for side in _SIDES:
        parts += [
            cone(0.11, ears, 4).faceted().painted(back).moved(side * 0.15, 0.74, 1.25),
            ball(0.055, 0.05, 0.04, 4, 1).painted(_GLARE).moved(side * 0.13, 0.99, 1.2),
        ]
        for end in _SIDES:
            leg = lathe([(0.06, 0), (0.12, 0.7)], 0, 0.8, 4).faceted().painted(back)
            parts.append(leg.moved(side * 0.17, end * 0.42).swaying(y=side * end * 0.2))
    return joined(parts)


@cache
def grazer(land: Land) -> Shape:
    """A sheep, a reindeer or a goat, which stands on the hillside and looks across the valley."""
    coat, face, legs, horns = {
        Land.VALE: ((1.15, 1.12, 1.05), _INK, 0.3, 0.0),
        Land.TUNDRA: ((0.55, 0.38, 0.26), (0.8, 0.7, 0.58), 0.6, 0.7),
        Land.CINDERS: ((0.85, 0.78, 0.7), _SADDLE, 0.42, 0.35),
    }[land]
    top = legs + 0.55
    parts = [
        ball(0.34, 0.32, 0.56, 5, 2).lying().painted(coat).moved(z=legs + 0.22),
        ball(0.16, 0.17, 0.27, 4, 1).lying().painted(face).moved(y=0.48, z=top - 0.12),
    ]
    for side in _SIDES:
        leg = cone(0.11, legs + 0.5, 3).turned("x", 3.14).painted(face)
        parts.append(leg.moved(y=side * 0.27, z=legs + 0.1))
        if horns:
            horn = cone(0.06, horns, 3).turned("x", 0.3 + 0.4 * side).painted(_BELLY)
            parts.append(horn.moved(y=0.4, z=top - 0.04))
    return joined(parts).turned("z", 1.9)


@cache
def bird(land: Land) -> Shape:
    """A swallow, a snowy owl or a bat. A stride beats its wings."""
    colour = {Land.VALE: (0.16, 0.22, 0.45), Land.TUNDRA: (1.4, 1.4, 1.3), Land.CINDERS: _INK}[land]
    wings = (cone(0.26, 0.95, 3).scaled(0.25, 1, 1).turned("y", side * 1.5) for side in _SIDES)
    flapping = joined(wings)
    flapping.vertices[:, -1] = 0.6 * abs(flapping.vertices[:, 0])
    return joined([ball(0.13, 0.12, 0.42, 4, 1).lying(), flapping]).painted(colour)
