"""The rocks, trees and undergrowth of each land, in metres, with their roots at the origin."""

from functools import cache

from ticktape.games.lemmings.lands import Land
from ticktape_ui.boards.lemmings.shapes import Shape, Vector, ball, cone, joined, lathe

_BARK, _CHARRED, _SNOW = (0.42, 0.27, 0.16), (0.15, 0.11, 0.13), (1.05, 1.08, 1.12)
_ROCKS = {
    Land.VALE: ((0.62, 0.61, 0.62), (0.52, 0.62, 0.42)),
    Land.TUNDRA: ((0.36, 0.39, 0.5), _SNOW),
    Land.CINDERS: ((0.17, 0.15, 0.22), (0.3, 0.26, 0.36)),
}


@cache
def rock(land: Land, seed: int) -> Shape:
    sides, top = _ROCKS[land]
    lump = ball(1, 1, 0.85, 7, 3).roughened(0.13, seed).faceted().painted(sides, 0.12)
    return lump.topped(top, 0.85).moved(z=0.2)


@cache
def tree(land: Land) -> Shape:
    """One that stands on the track."""
    return _leafy_tree() if land is Land.VALE else hillside_tree(land)


@cache
def hillside_tree(land: Land) -> Shape:
    return _dead_tree() if land is Land.CINDERS else _pine(snowy=land is Land.TUNDRA)


@cache
def undergrowth(land: Land) -> tuple[Shape, ...]:
    """The first is scattered, and the others grow in patches."""
    if land is Land.VALE:
        flowers = ((1.1, 1.1, 1.05), (1.15, 0.95, 0.25), (0.85, 0.6, 1.1))
        petals = (cone(0.11, 0.05, 4).painted(colour).moved(z=0.16) for colour in flowers)
        return _tuft(0.05, (0.42, 0.72, 0.24)), *petals
    if land is Land.TUNDRA:
        return _tuft(0.03, (0.5, 0.42, 0.36)), _tuft(0.09, (0.6, 1.2, 1.4))
    return _tuft(0.04, _CHARRED), _tuft(0.09, (1.3, 1.1, 0.3)), _tuft(0.09, (0.9, 0.45, 1.2))


def _tuft(radius: float, colour: Vector) -> Shape:
    blades = (cone(radius, 0.34, 3).turned("y", lean).moved(x=lean / 6) for lean in (-0.4, 0.3))
    return joined(blades).painted(colour)


def _pine(*, snowy: bool) -> Shape:
    parts = [cone(0.2, 2, 3).painted(_BARK).moved(z=-0.6)]
    for n in range(3):
        tier = cone(0.95 - 0.22 * n, 1.35 - 0.1 * n, 5).painted((0.11, 0.38 + 0.06 * n, 0.25))
        if snowy:
            tier = tier.painted((0.1, 0.3, 0.3)).topped(_SNOW, 0.9)
        parts.append(tier.faceted().moved(z=0.55 + 0.62 * n))
    return joined(parts)


def _leafy_tree() -> Shape:
    def crown(radius: float, seed: int, colour: Vector) -> Shape:
        leaves = ball(radius, radius, radius * 0.85, 6, 2)
        return leaves.roughened(0.12, seed).faceted().painted(colour)

    return joined(
        [
            lathe([(0.2, -0.3), (0.11, 1.4)], -0.3, 1.5, 4).faceted().painted(_BARK),
            crown(0.85, 1, (0.33, 0.62, 0.22)).moved(z=1.9),
            crown(0.58, 2, (0.48, 0.72, 0.24)).moved(0.45, -0.25, 1.6),
            crown(0.53, 3, (0.26, 0.54, 0.24)).moved(-0.5, -0.1, 1.55),
        ]
    )


def _dead_tree() -> Shape:
    boughs = (
        cone(0.09, length, 3).turned("y", lean).moved(z=z)
        for length, lean, z in ((1.3, 0.8, 0.8), (1.1, -0.75, 1.2), (0.7, 0.6, 1.7))
    )
    return joined([cone(0.26, 3.5, 4).moved(z=-0.6), *boughs]).painted(_CHARRED)
