"""Brief flourishes over the maze: rising points, rings and sparks."""

import math
from collections.abc import Callable

import attrs

from ticktape_ui import DISC, Box, Colour, Group, Image, Node, Point, Text, theme
from ticktape_ui.boards.pacman import figures

_Draw = Callable[[float, Colour, float], tuple[Node, ...]]
"""From how far along an effect is, its colour and the side of a cell to nodes around (0, 0)."""


@attrs.define(eq=False)
class _Effect:
    draw: _Draw
    place: Point
    colour: Colour
    length_s: float
    age_s: float = 0.0


class Effects:
    """When `calm`, words stand still and nothing else is shown."""

    def __init__(self, *, calm: bool) -> None:
        self._calm = calm
        self._live: list[_Effect] = []

    def words(self, text: str, place: Point, colour: Colour) -> None:
        def draw(done: float, tint: Colour, cell: float) -> tuple[Node, ...]:
            words = Text(text, Box.around((0, -0.8 * cell), 4 * cell), 0.8 * cell, tint, bold=True)
            return (Group((words,), y=0 if self._calm else -0.8 * done * cell, sharp=False),)

        self._live.append(_Effect(draw, place, colour, 1.1))

    def ring(self, place: Point, colour: Colour, cells: float = 5) -> None:
        def draw(done: float, tint: Colour, cell: float) -> tuple[Node, ...]:
            return (figures.ring((0, 0), (1 + cells * done) * cell, tint),)

        if not self._calm:
            self._live.append(_Effect(draw, place, colour, 0.7))

    def sparks(self, place: Point, colour: Colour, count: int = 10, cells: float = 1.6) -> None:
        def spark(number: int, done: float, cell: float) -> Box:
            angle, far = math.tau * number / count, cells * done * cell * (0.7 if number % 2 else 1)
            centre = far * math.cos(angle), far * math.sin(angle)
            return Box.around(centre, (0.3 - 0.15 * done) * cell)

        def draw(done: float, tint: Colour, cell: float) -> tuple[Node, ...]:
            return tuple(Image(DISC, spark(n, done, cell), tint, 32) for n in range(count))

        if not self._calm:
            self._live.append(_Effect(draw, place, colour, 0.6))

    def advance(self, elapsed_s: float, cell: float) -> list[Group]:
        drawn = []
        for effect in tuple(self._live):
            effect.age_s += elapsed_s
            share, (x, y) = effect.age_s / effect.length_s, effect.place
            if share >= 1:
                self._live.remove(effect)
                continue
            nodes = effect.draw(
                1 - (1 - share) ** 3, theme.faded(effect.colour, 1 - share**2), cell
            )
            drawn.append(figures.placed(nodes, x * cell, y * cell, 0, id(effect)))
        return drawn
