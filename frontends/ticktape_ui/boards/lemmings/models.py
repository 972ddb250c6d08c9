"""What is built, in metres, facing along y with its feet at the origin."""

from collections.abc import Iterator
from functools import cache
from math import pi

import numpy as np

from ticktape.games.lemmings.lands import Land
from ticktape_ui.boards.lemmings.shapes import (
    Shape,
    Vector,
    ball,
    box,
    cone,
    joined,
    lathe,
    patch,
    post,
)

_INK, _WHITE, _IRON = (0.06, 0.05, 0.07), (0.98, 0.97, 0.94), (0.25, 0.26, 0.31)
_WOOD, _DARK_WOOD, _PALE_WOOD = (0.72, 0.48, 0.26), (0.42, 0.27, 0.16), (0.93, 0.75, 0.44)
_STONE, _RED, _GOLD = (0.62, 0.61, 0.62), (0.88, 0.22, 0.18), (1.0, 0.80, 0.20)
_BUNTING = ((1.5, 0.35, 0.3), (1.5, 1.25, 0.3), (0.4, 0.95, 1.5), (1.5, 1.5, 1.5))
_BOULDERS = {
    Land.VALE: (0.56, 0.38, 0.31),
    Land.TUNDRA: (0.45, 0.75, 0.95),
    Land.CINDERS: (0.95, 0.32, 0.12),
}
_SIDES = (-1, 1)


@cache
def boulder(land: Land) -> Shape:
    lump = ball(1, 1, 1, 8, 5).roughened(0.07, 3).faceted()
    shades = np.random.default_rng(1).uniform(0.75, 1.15, (len(lump.triangles), 1))
    return lump.painted(np.repeat(shades, 3, axis=0) * _BOULDERS[land], 0.2)


@cache
def chock() -> Shape:
    """A wedge for a boulder of radius 1 that would roll along y."""
    return box(1.5, 0.75, 0.75).turned("x", pi / 4).painted(_PALE_WOOD).moved(y=0.95, z=0.1)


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
    return joined([*boards, joined(straps).painted(_IRON, 0.5)])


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
    """With its pivot at the origin. The half on which weight tips it is red."""
    near = joined(_boards(width, length / 2, (_PALE_WOOD, _WOOD)))
    return joined([near, joined(_boards(width, length / 2, (_WHITE, _RED))).moved(y=length / 2)])


@cache
def trestle(width: float, height: float) -> Shape:
    """Under a see-saw, with the origin at the level of its banks."""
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
def stone() -> Shape:
    """A see-saw's ballast."""
    return ball(0.6, 0.6, 0.55).roughened(0.08, 2).faceted().painted(_IRON, 0.3).moved(z=0.5)


@cache
def stakes(width: float, length: float) -> Shape:
    """Where a ladder may be laid: two stakes on each bank, and ropes between them."""
    stake = joined([post(0.14, 1, 4).painted(_WOOD), box(0.4, 0.4, 0.3).painted(_RED).moved(z=1)])
    rope = box(0.07, length, 0.07).painted(_WHITE).moved(y=-length / 2, z=0.7)
    side = joined([stake, stake.moved(y=-length), rope])
    return joined(side.moved(x=way * (width / 2 + 0.3)) for way in _SIDES)


@cache
def raft(width: float) -> Shape:
    """With the middle of its deck at the origin."""
    count = round(width / 0.7)
    log = post(0.38, width, 5).moved(z=-width / 2).lying()
    logs = (
        log.painted(_PALE_WOOD if n % 2 else _WOOD).moved(x=((n + 0.5) / count - 0.5) * width)
        for n in range(count)
    )
    rail = joined(
        [
            box(0.12, width, 0.12).moved(z=0.7),
            *(post(0.1, 0.9, 4).moved(y=end * width / 2) for end in _SIDES),
        ]
    ).painted(_DARK_WOOD)
    return joined([joined(logs).moved(z=-0.32), *(rail.moved(x=way * width / 2) for way in _SIDES)])


@cache
def bars() -> Shape:
    """A round cage of radius 1, which is lifted off."""
    angles = np.linspace(0, 2 * pi, 10, endpoint=False)
    rods = (post(0.04, 1.1, 3).moved(np.cos(angle), np.sin(angle)) for angle in angles)
    hoop = (box(0.66, 0.08, 0.08).moved(y=0.96, z=1.1).turned("z", angle) for angle in angles)
    ribs = (
        post(0.035, 1.12, 3).turned("y", -1.1).moved(x=1, z=1.1).turned("z", angle)
        for angle in angles[::2]
    )
    knob = ball(0.16, 0.16, 0.16, 4, 1).painted(_GOLD, 0.5).moved(z=1.7)
    return joined([joined([*rods, *hoop, *ribs]).painted(_DARK_WOOD, 0.3), knob])


@cache
def sluice() -> Shape:
    """The frame of a wheel whose hub is 1.7 m up."""
    posts = (post(0.16, 2, 4).painted(_DARK_WOOD).moved(side * 0.3, 0.3) for side in _SIDES)
    return joined([box(1.8, 1.2, 0.8).painted(_STONE).moved(y=0.3), *posts])


@cache
def wheel() -> Shape:
    angles = np.linspace(0, 2 * pi, 8, endpoint=False)
    rim = (box(0.78, 0.18, 0.18).moved(z=0.9).turned("y", angle + pi / 8) for angle in angles)
    spokes = (box(2.5, 0.12, 0.12).turned("y", angle) for angle in angles[:4])
    return joined([joined(rim).painted(_RED, 0.4), joined(spokes).painted(_PALE_WOOD)])


@cache
def cracks() -> Shape:
    """A star of radius 1 that lies on ice."""
    random, parts = np.random.default_rng(4), []
    for arm in range(9):
        place, angle = np.zeros(2), arm * 0.7
        for width in (0.022, 0.016, 0.01):
            angle += random.uniform(-0.5, 0.5)
            parts.append(patch(width, 0.34).moved(y=0.17).turned("z", angle).moved(*place))
            place += 0.33 * np.array((-np.sin(angle), np.cos(angle)))
    return joined(parts).painted((1.3, 1.3, 1.3))


@cache
def hole() -> Shape:
    """Open water of radius 1, in a rim of broken ice."""
    rim = cone(1.2, 0.01, 9).roughened(0.1, 1).faceted().painted((1.2, 1.25, 1.3))
    return joined([rim, cone(1, 0.01, 9).faceted().painted((0.02, 0.06, 0.18), 0.5).moved(z=0.03)])


@cache
def vent() -> Shape:
    """A low crater of radius 1."""
    rim = lathe([(1, 0), (0.72, 0.14)], -0.1, -0.02, 9).roughened(0.06, 5).faceted()
    fire = cone(0.52, 0.02, 7).faceted().painted((0.42, 0.08, 0.04)).moved(z=0.1)
    return joined([rim.painted((0.24, 0.17, 0.17)), fire])


@cache
def signpost(kind: str) -> Shape:
    """At a fork it points both ways, and before a cliff it warns."""
    arrow = joined([box(1.2, 0.1, 0.5), box(0.5, 0.1, 0.5).turned("y", pi / 4).moved(x=0.6)])
    diamond = box(1.1, 0.1, 1.1).turned("y", pi / 4).painted((1.4, 1.1, 0.2))
    mark = joined([box(0.16, 0.1, 0.55).moved(z=0.15), box(0.16, 0.1, 0.16).moved(z=-0.35)])
    boards = [diamond.moved(z=2.1), mark.painted(_INK).moved(y=-0.04, z=2.1)]
    if kind == "fork":
        arrow = arrow.painted(_PALE_WOOD).moved(x=0.55)
        boards = [arrow.moved(z=2.3), arrow.turned("z", pi).moved(z=1.6)]
    return joined([post(0.11, 2.6, 4).painted(_DARK_WOOD).moved(y=0.14), *boards])


@cache
def marker() -> Shape:
    """Stands in the water, at the edge of a causeway."""
    cap = box(0.36, 0.36, 0.5).painted((1.4, 1.1, 0.2)).moved(z=1.9)
    return joined([post(0.13, 1.8, 4).painted(_DARK_WOOD), cap])


@cache
def pennant() -> Shape:
    """Marks where strays wait."""
    flag = cone(0.3, 0.9, 4).scaled(1, 0.1, 1).turned("y", pi / 2).painted((1.6, 0.4, 1.0))
    return joined([post(0.04, 2.1, 4).painted(_WHITE), flag.moved(z=1.85).swaying(y=0.05)])


@cache
def goal(width: float, turf: Vector) -> Shape:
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
        mound = ball(2.1, 1.9, 1.7, 8, 5).faceted().painted(_WOOD).topped(turf, 0.55)
        door = post(0.7, 0.5, 8).lying().painted(_INK).moved(y=-2, z=0.3)
        parts.append(joined([mound, door]).moved(x, 5 + 2.5 * (n % 2)))
    return joined(parts)
