"""A dialog over the screen."""

from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp

from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.screens.base import Screen, primary_of
from ticktape_kivy.widgets import Column, Panel, Row, Scroll, Text, TextField
from ticktape_kivy.widgets.layout import backdrop
from ticktape_ui import theme
from ticktape_ui.pages.dialogs import Dialog

_WIDTH = 500


class DialogScreen(Screen[Dialog]):
    def build(self) -> None:
        self._body, self._answers = parts_in(Column(gap=12)), parts_in(Row(), stretched=True)
        content = Column(Text(self.page.title, theme.HEADING, bold=True), self._body.holder, gap=12)
        self._scroll = Scroll(content, size_hint_y=None)
        self._panel = Panel(self._scroll, self._answers.holder, margin=24, gap=20, size_hint_x=None)
        self._panel.pos_hint = {"center_x": 0.5, "center_y": 0.5}
        backdrop(self._panel, theme.LINE, theme.PANEL_RADIUS, outline=1)
        with self.canvas:
            Color(*theme.faded(theme.WELL, 0.78))
            self._shade = Rectangle()
        self.add_widget(self._panel)
        content.bind(height=lambda *_: self.arrange())

    def arrange(self) -> None:
        self._shade.size = self.size
        self._panel.width = min(dp(_WIDTH), self.width - dp(2 * theme.MARGIN))
        self._scroll.height = min(self._scroll.content.height, max(0, self.height - dp(140)))

    def refresh(self) -> None:
        self._body.show(self.page.body())
        self._answers.show(self.page.commands())
        fields = (one for one in self._body.holder.children if isinstance(one, TextField))
        self.default = next(fields, None) or primary_of(self._answers)

    def focus_default(self) -> None:
        super().focus_default()
        if isinstance(self.default, TextField):
            self.default.select_all()

    def on_touch_down(self, touch: Any) -> bool:
        super().on_touch_down(touch)
        return True
