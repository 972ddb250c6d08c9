"""A passing message near the bottom of the window."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.floatlayout import FloatLayout

from ticktape_kivy.widgets.buttons import Button
from ticktape_kivy.widgets.layout import Row, backdrop
from ticktape_kivy.widgets.text import Icon, Text
from ticktape_ui import theme

_WIDEST = 620
_ABOVE_BOTTOM = 84


class Toast(FloatLayout):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._urgent = False
        self._undo: Callable[[], object] | None = None
        self._expiry = Clock.create_trigger(lambda _: self.hide())

    def say(self, text: str, undo: Callable[[], object] | None = None) -> None:
        self._show(text, "info", 8 if undo else 3.5, undo)

    def warn(self, text: str) -> None:
        self._show(text, "warning", 10, None)
        self._urgent = True

    def undo(self) -> bool:
        if undo := self._undo:
            self.hide()
            undo()
        return undo is not None

    def hide(self) -> None:
        self.text, self._urgent, self._undo = "", False, None
        self._expiry.cancel()
        self.clear_widgets()

    def hide_unless_urgent(self) -> None:
        if not self._urgent:
            self.hide()

    def _show(self, text: str, icon: str, for_s: float, undo: Callable[[], object] | None) -> None:
        self.hide()
        self.text, self._undo = text, undo
        words = Text(text)
        box = Row(
            Icon(icon, colour=theme.ACCENT),
            words,
            *([Button("Undo", self.undo, icon="undo", look="primary", fit=True)] if undo else []),
            gap=12,
            padding=(dp(theme.MARGIN), 0, dp(theme.GAP), 0),
            size_hint_max_x=dp(_WIDEST),
            size_hint_x=0.9,
            pos_hint={"center_x": 0.5},
            y=dp(_ABOVE_BOTTOM),
        )
        words.bind(height=lambda _, tall: setattr(box, "height", max(dp(64), tall + dp(24))))
        backdrop(box, theme.WELL, theme.PANEL_RADIUS)
        backdrop(box, theme.LINE, theme.PANEL_RADIUS, outline=1.5)
        self.add_widget(box)
        self._expiry.timeout = for_s
        self._expiry()
