"""The pause menu and the result."""

from typing import Any

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout

from ticktape_ui import theme
from ticktape_kivy.widgets import Button, Column, Icon, Panel, Row, Text
from ticktape_kivy.widgets.layout import centre_within


class PausePanel(AnchorLayout):
    """In the middle, or else `aside`, to leave the board in sight."""

    def __init__(self, *buttons: Button, aside: bool) -> None:
        super().__init__(anchor_x="left" if aside else "center", padding=dp(theme.MARGIN))
        title = Text("Paused", theme.TITLE, bold=True, halign="center")
        self._panel = Panel(title, *buttons, size_hint_x=None, width=dp(232 if aside else 320))
        self.add_widget(self._panel)

    def on_touch_down(self, touch: Any) -> bool:
        return super().on_touch_down(touch) or self._panel.collide_point(*touch.pos)


class ResultPanel(Column):
    """A strip below the board, which stays in sight."""

    def __init__(self, headline: str, score: int, *buttons: Button) -> None:
        self.headline = Text(headline, theme.TITLE - 2, single_line=True, bold=True)
        self.standing = Text("", colour=theme.MUTED, fit=True, bold=True)
        self._badge = Row(self.standing, fit=True, padding=(0, 0, dp(theme.GAP), 0))
        points = Text(f"{score:,}", theme.DISPLAY - 4, theme.ACCENT, fit=True, bold=True)
        unit = Text("point" if score == 1 else "points", colour=theme.MUTED, fit=True)
        top = Row(self.headline, self._badge, points, unit, padding=(dp(4), 0))
        self.world = Text("", theme.SMALL, theme.MUTED, padding=(dp(4), 0))
        super().__init__(Panel(Column(top, self.world, gap=0), Row(*buttons), gap=12))
        centre_within(self, theme.PAGE, top=theme.GAP, bottom=theme.MARGIN)
        self.bind(width=self._fit)

    def celebrate(self) -> None:
        self.standing.say("New best!")
        self.standing.color = theme.GOOD
        self._badge.hold(Icon("trophy", colour=theme.GOOD), self.standing)

    def _fit(self, _: object, width: float) -> None:
        self.headline.font_size = dp(theme.HEADING if width < dp(900) else theme.TITLE - 2)
