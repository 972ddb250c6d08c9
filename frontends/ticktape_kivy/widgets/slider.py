"""A share from 0 to 1, set by dragging or by Left and Right."""

from collections.abc import Callable
from typing import Any

from kivy.metrics import dp

from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_kivy.widgets.buttons import is_wheel
from ticktape_kivy.widgets.focus import Control
from ticktape_kivy.widgets.layout import Unstyled
from ticktape_ui import theme

_KEY_STEP = 0.05
_KNOB = 20
_TRACK = 6


class Slider(Unstyled, Control):
    """`moved` is called as it moves, and `settled` when the finger lifts."""

    def __init__(
        self,
        share: float,
        moved: Callable[[float], object],
        settled: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(size_hint_y=None, height=dp(theme.TOUCH))
        self.share = share
        self.dragging = False
        self._moved, self._settled = moved, settled
        with self.canvas:
            self._track = RoundedBox(theme.LINE, dp(_TRACK / 2))
            self._filled = RoundedBox(theme.ACCENT, dp(_TRACK / 2))
        with self.canvas.after:
            self._knob = RoundedBox(theme.TEXT, dp(_KNOB / 2))
        self.bind(pos=self.redraw, size=self.redraw)

    def show(self, share: float) -> None:
        if share != self.share:
            self.share = share
            self._place_knob()

    def x_of(self, share: float) -> float:
        return self.x + dp(_KNOB) + share * (self.width - 2 * dp(_KNOB))

    def place_on_track(self, box: RoundedBox, share: float) -> None:
        left = self.x_of(0)
        box.place(
            left, self.y + self.height / 2 - dp(_TRACK / 2), self.x_of(share) - left, dp(_TRACK)
        )

    def redraw(self, *_: object) -> None:
        self.place_on_track(self._track, 1)
        self._place_knob()

    def on_key(self, name: str) -> bool:
        if name in ("left", "right"):
            self._move_to(self.share + (_KEY_STEP if name == "right" else -_KEY_STEP))
            self._settled()
        return name in ("left", "right")

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or is_wheel(touch) or self.dragging:
            return False
        touch.grab(self)
        self.dragging = True
        self._follow(touch)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self:
            self._follow(touch)
        return touch.grab_current is self

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self.dragging = False
        self._settled()
        return True

    def _follow(self, touch: Any) -> None:
        self._move_to((touch.x - self.x_of(0)) / max(1, self.x_of(1) - self.x_of(0)))

    def _move_to(self, share: float) -> None:
        self.show(min(1.0, max(0.0, share)))
        self._moved(self.share)

    def _place_knob(self) -> None:
        self.place_on_track(self._filled, self.share)
        half = dp(_KNOB / 2)
        self._knob.place(
            self.x_of(self.share) - half, self.y + self.height / 2 - half, 2 * half, 2 * half
        )
