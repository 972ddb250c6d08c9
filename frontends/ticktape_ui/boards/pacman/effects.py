"""Brief flourishes over the maze: rising points, rings and sparks."""

import math
from collections.abc import Callable

import attrs
from kivy.graphics import Canvas, Color, InstructionGroup, Rectangle
from kivy.graphics.texture import Texture

from ticktape_kivy.art import disc_texture
from ticktape_ui.boards.pacman import sprites
from ticktape_ui.boards.pacman.layout import Layout
from ticktape_ui.boards.pacman.sprites import Point
from ticktape_ui.theme import Colour
from ticktape_kivy.widgets import text_texture

_Pose = Callable[[float], tuple[float, float, float]]
"""From how far along an effect is to its shift in x and y, and its height, all in cells."""


@attrs.define
class _Effect:
    group: InstructionGroup
    tint: Color
    image: Rectangle
    place: Point
    pose: _Pose
    length_s: float
    age_s: float = 0.0


class Effects:
    """When `calm`, words stand still and nothing else is shown."""

    def __init__(self, canvas: Canvas, layout: Layout, *, calm: bool) -> None:
        self._layout, self._calm = layout, calm
        self._group = InstructionGroup()
        canvas.add(self._group)
        self._live: list[_Effect] = []

    def words(self, text: str, place: Point, colour: Colour) -> None:
        texture = text_texture(text, 0.8 * self._layout.cell, bold=True)
        height, rise = texture.height / self._layout.cell, 0 if self._calm else 0.8
        self._add(texture, colour, place, 1.1, lambda done: (0, -0.8 - rise * done, height))

    def ring(self, place: Point, colour: Colour, cells: float = 5) -> None:
        if not self._calm:
            self._add(sprites.ring(), colour, place, 0.7, lambda done: (0, 0, 1 + cells * done))

    def sparks(self, place: Point, colour: Colour, count: int = 10, cells: float = 1.6) -> None:
        for spark in range(0 if self._calm else count):
            reach = cells * (0.7 if spark % 2 else 1)
            self._add(disc_texture(), colour, place, 0.6, _flying(math.tau * spark / count, reach))

    def advance(self, elapsed_s: float) -> None:
        for effect in list(self._live):
            effect.age_s += elapsed_s
            if effect.age_s < effect.length_s:
                self._draw(effect)
            else:
                self._live.remove(effect)
                self._group.remove(effect.group)

    def clear(self) -> None:
        self.advance(math.inf)

    def _add(
        self, texture: Texture, colour: Colour, place: Point, length_s: float, pose: _Pose
    ) -> None:
        group, tint, image = InstructionGroup(), Color(*colour), Rectangle(texture=texture)
        group.add(tint)
        group.add(image)
        self._group.add(group)
        self._live.append(_Effect(group, tint, image, place, pose, length_s))

    def _draw(self, effect: _Effect) -> None:
        share = effect.age_s / effect.length_s
        dx, dy, cells = effect.pose(1 - (1 - share) ** 3)
        x, y = self._layout.point((effect.place[0] + dx, effect.place[1] + dy))
        height = cells * self._layout.cell
        width = height * effect.image.texture.width / effect.image.texture.height
        effect.image.pos, effect.image.size = (x - width / 2, y - height / 2), (width, height)
        effect.tint.a = 1 - share**2


def _flying(angle: float, reach: float) -> _Pose:
    dx, dy = reach * math.cos(angle), reach * math.sin(angle)
    return lambda done: (dx * done, dy * done, 0.3 - 0.15 * done)
