"""The screen between two humans' turns."""

from collections.abc import Callable
from typing import Any

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout

from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import theme
from ticktape_kivy.widgets import Button, Panel, Text
from ticktape_kivy.widgets.layout import backdrop


class Curtain(AnchorLayout):
    def __init__(self, state: VatikanState, key: str, reveal: Callable[[], object]) -> None:
        super().__init__(padding=dp(theme.MARGIN))
        self.seat = state.turn
        backdrop(self, theme.faded(theme.GROUND, 0.8), 1)
        panel = Panel(
            Text("Pass the tablet to", theme.HEADING, theme.MUTED, halign="center"),
            Text(state.player.name, theme.DISPLAY, theme.ACCENT, halign="center", bold=True),
            Button("Show my cards", reveal, look="primary"),
            Text(f"Or press {key}.", theme.SMALL, theme.MUTED, halign="center"),
            margin=2 * theme.MARGIN,
            gap=theme.MARGIN,
            size_hint_max_x=dp(460),
        )
        self.add_widget(panel)

    def on_touch_down(self, touch: Any) -> bool:
        return super().on_touch_down(touch) or self.collide_point(*touch.pos)
