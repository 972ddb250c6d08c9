"""The on-screen pad. A thumb can slide from one arrow to the next."""

import math

from kivy.graphics import Canvas, Color, Rectangle
from kivy.metrics import dp

from ticktape.games.pacman.grid import DIRECTION_NAMES, STEPS
from ticktape_ui import theme
from ticktape_kivy.art import RoundedBox
from ticktape_ui.boards.pacman.sprites import Point
from ticktape_ui.boards.pacman.swipes import direction_of
from ticktape_kivy.icons import icon_texture
from ticktape_kivy.sketch import Box

_KEY_DP = 60
_ICONS = ("up", "back", "down", "next")


def split(area: Box) -> tuple[Box, Box]:
    """Room for the maze and for the pad: below it on an upright screen, or else to its right."""
    side = dp(3 * _KEY_DP + 2 * theme.MARGIN)
    if area.height > area.width:
        pad, maze = area.cut_bottom(max(side, (area.height - area.width) * 0.8))
        return maze, pad
    pad, maze = area.cut_right(side, 0)
    return maze, pad._replace(height=max(side, area.height / 2))


class Pad:
    def __init__(self, canvas: Canvas, area: Box) -> None:
        self.centre = area.centre
        self._keys: dict[str, tuple[RoundedBox, Color]] = {}
        side, icon_side = dp(_KEY_DP), round(dp(32))
        with canvas:
            for name, (dx, dy), icon in zip(DIRECTION_NAMES, STEPS, _ICONS, strict=True):
                x, y = self.centre[0] + dx * side, self.centre[1] - dy * side
                key = RoundedBox(theme.RAISED, dp(theme.PANEL_RADIUS))
                key.place(x - side / 2, y - side / 2, side, side)
                self._keys[name] = key, Color(*theme.TEXT)
                corner = round(x - icon_side / 2), round(y - icon_side / 2)
                Rectangle(texture=icon_texture(icon, icon_side), pos=corner, size=(icon_side,) * 2)

    def covers(self, point: Point) -> bool:
        return math.dist(point, self.centre) <= 1.8 * dp(_KEY_DP)

    def direction_at(self, point: Point) -> str | None:
        if math.dist(point, self.centre) < dp(_KEY_DP) / 4:
            return None
        return direction_of(point[0] - self.centre[0], point[1] - self.centre[1])

    def light(self, direction: str | None) -> None:
        for name, (key, ink) in self._keys.items():
            key.tint.rgba = theme.ACCENT if name == direction else theme.RAISED
            ink.rgba = theme.ON_ACCENT if name == direction else theme.TEXT
