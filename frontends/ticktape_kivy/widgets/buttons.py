"""Things to press."""

from collections.abc import Callable
from typing import Any

from kivy.animation import Animation
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout

from ticktape_kivy.audio.mixer import MIXER
from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_kivy.widgets.focus import Control
from ticktape_kivy.widgets.layout import Row, Unstyled, backdrop
from ticktape_kivy.widgets.text import Icon, Text
from ticktape_ui import theme
from ticktape_ui.scene.buttons import DISABLED_OPACITY, FILL_AND_INK, Look
from ticktape_ui.sound import cues
from ticktape_ui.theme import Colour

CANCELLED = "ticktape.cancelled"


def is_wheel(touch: Any) -> bool:
    return bool(touch.is_mouse_scrolling)


def is_cancelled(touch: Any) -> bool:
    """Whether the window lost the user's attention while it was down."""
    return CANCELLED in touch.ud


class Pressable(Control, AnchorLayout):
    """Runs `action` when tapped, or on Enter or Space, and answers with a flash and a click."""

    def __init__(
        self,
        action: Callable[[], object],
        tint: Colour = theme.RAISED,
        radius: float = theme.RADIUS,
        **options: Any,
    ) -> None:
        super().__init__(radius=radius, **options)
        self.action = action
        self.backdrop = backdrop(self, tint, radius)
        self._flash = backdrop(self, theme.faded(theme.TEXT, 0), radius)

    def on_disabled(self, _: object, disabled: bool) -> None:
        self.opacity = DISABLED_OPACITY if disabled else 1

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or is_wheel(touch):
            return False
        if not self.disabled and not super().on_touch_down(touch):
            touch.grab(self)
            Animation.cancel_all(self._flash.tint)
            self._flash.tint.a = 0.2
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return super().on_touch_up(touch)
        touch.ungrab(self)
        self._flash.tint.a = 0
        meant = self.collide_point(*touch.pos) and not is_cancelled(touch)
        if meant and self.get_root_window() and not self.disabled:
            self.press()
        return True

    def on_key(self, name: str) -> bool:
        if name in ("enter", "space"):
            self.press()
        return name in ("enter", "space")

    def press(self) -> None:
        self._flash.tint.a = 0.25
        Animation(a=0, duration=theme.TRANSITION_S).start(self._flash.tint)
        MIXER.play(cues.CLICK)
        self.action()


class Button(Unstyled, Pressable):
    """Text, an icon or both. It fills the width unless it has no text, or is to `fit` its text."""

    def __init__(
        self,
        text: str,
        action: Callable[[], object],
        *,
        icon: str | None = None,
        look: Look = "plain",
        fit: bool = False,
        points: float = theme.BODY,
        **options: Any,
    ) -> None:
        super().__init__(action, **{"size_hint_y": None, "height": dp(theme.TOUCH), **options})
        self.label = Text(text, points, fit=True, bold=True)
        self.name, self.icon_name = text, icon
        self._icon = Icon(icon, 22) if icon else None
        parts = [part for part in (self._icon, self.label if text else None) if part is not None]
        self._face = Row(*parts, tall=None, fit=True)
        self.add_widget(self._face)
        self._outline = backdrop(self, theme.CLEAR, theme.RADIUS, outline=1.5)
        if fit or not text:
            self.size_hint_x, self.width = None, dp(theme.TOUCH)
        if fit and text:
            self._face.bind(width=self._fit)
        self.restyle(look)

    def restyle(self, look: Look) -> None:
        self.is_primary = look == "primary"
        self.backdrop.tint.rgba, ink = FILL_AND_INK[look]
        self.label.color = self.label.disabled_color = ink
        self._outline.tint.rgba = theme.ACCENT if look == "chosen" else theme.CLEAR
        if self._icon:
            self._icon.tint.rgba = ink

    def show_icon(self, name: str) -> None:
        if self._icon and name != self.icon_name:
            self.icon_name = name
            self._icon.show(name)

    def show_text(self, shown: bool) -> None:
        """Where room is short, a button with an icon can do without its text."""
        if self._icon and shown != (self.label.parent is not None):
            self._face.hold(*([self._icon, self.label] if shown else [self._icon]))

    @property
    def fitting_width(self) -> float:
        return max(dp(theme.TOUCH), self._face.width + dp(2 * theme.MARGIN))

    def _fit(self, *_: object) -> None:
        self.width = self.fitting_width


class Switch(Unstyled, Pressable):
    """A line of text with a switch."""

    def __init__(self, text: str, flip: Callable[[], object]) -> None:
        super().__init__(flip, theme.CLEAR, size_hint_y=None, height=dp(theme.TOUCH))
        self.name, self.value = text, False
        self.label = Text(text, single_line=True)
        self._word = Text("", theme.SMALL, theme.MUTED, fit=True)
        self.add_widget(Row(self.label, self._word, padding=(dp(theme.GAP), 0, dp(68), 0)))
        with self.canvas:
            self._track = RoundedBox(theme.LINE, dp(14))
            self._knob = RoundedBox(theme.TEXT, dp(10))
        self.bind(pos=self._draw, size=self._draw)
        self._draw()

    def show(self, value: bool, word: str) -> None:
        self.value = value
        self._word.say(word)
        self._draw()

    def _draw(self, *_: object) -> None:
        left = self.x + self.width - dp(58)
        self._track.tint.rgba = theme.ACCENT if self.value else theme.LINE
        self._knob.tint.rgba = theme.ON_ACCENT if self.value else theme.TEXT
        self._track.place(left, self.y + self.height / 2 - dp(14), dp(50), dp(28))
        self._knob.place(
            left + dp(26 if self.value else 4), self.y + self.height / 2 - dp(10), dp(20), dp(20)
        )
