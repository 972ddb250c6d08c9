"""The mark: a strip of punched tape."""

from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_ui import theme

# On a grid of 16: x, y and diameter. Large holes make a play sign; small ones feed the tape.
_HOLES = (
    *((5.4, y, 2.3) for y in (5, 8, 11)),
    *((8.2, y, 2.3) for y in (6.5, 9.5)),
    (11, 8, 2.3),
    *((x, y, 1) for x in (3.5, 6.5, 9.5, 12.5) for y in (1.8, 14.2)),
)
_GRID = 16
_CORNER = 3


class LogoMark(Widget):
    def __init__(self, side: float) -> None:
        super().__init__(size_hint=(None, None), size=(dp(side), dp(side)))
        with self.canvas:
            self._tape = RoundedBox(theme.ACCENT, dp(side) * _CORNER / _GRID)
            self._holes = [RoundedBox(theme.GROUND, dp(side)) for _ in _HOLES]
        self.bind(pos=self._place)
        self._place()

    def _place(self, *_: object) -> None:
        unit = self.width / _GRID
        self._tape.place(*self.pos, *self.size)
        for hole, (x, y, diameter) in zip(self._holes, _HOLES, strict=True):
            radius = round(diameter * unit / 2)
            hole.place(
                self.x + x * unit - radius, self.y + y * unit - radius, 2 * radius, 2 * radius
            )
