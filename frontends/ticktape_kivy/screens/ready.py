"""Ready: a preview beside the form."""

from collections.abc import Callable
from math import inf
from typing import Any

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.boxlayout import BoxLayout

from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.screens.base import Screen, primary_of
from ticktape_kivy.widgets import Column, Panel, Row, Scroll, Text
from ticktape_kivy.widgets.buttons import is_cancelled, is_wheel
from ticktape_kivy.widgets.layout import backdrop
from ticktape_kivy.widgets.scenes import BoardWidget
from ticktape_ui import theme
from ticktape_ui.pages.ready import ReadyPage

_PANEL_WIDTH = 392
_WORDS_BESIDE_ICONS_FROM = 560
_TALLEST_PANEL_SHARE = 0.62


class _Preview(AnchorLayout):
    def __init__(self, swiped: Callable[[float, float], object]) -> None:
        super().__init__(padding=dp(theme.GAP))
        self._swiped, self.board = swiped, BoardWidget()
        self.add_widget(self.board)
        backdrop(self, theme.WELL, theme.PANEL_RADIUS)

    def on_touch_down(self, touch: Any) -> bool:
        if self.collide_point(*touch.pos) and not is_wheel(touch):
            touch.grab(self)
        return self.collide_point(*touch.pos)

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if not is_cancelled(touch):
            self._swiped((touch.x - touch.ox) / dp(1), (touch.oy - touch.y) / dp(1))
        return True


class ReadyScreen(Screen[ReadyPage]):
    def build(self) -> None:
        self._preview = _Preview(self.page.swiped)
        self._form, self._start = parts_in(Column(gap=18)), parts_in(Row(), stretched=True)
        self._form.holder.bind(height=lambda *_: self.arrange())
        self._complaint = Text("", theme.SMALL + 1, theme.BAD)
        how = Text(self.page.how_to_start, theme.SMALL, theme.MUTED, halign="center")
        self._stakes = parts_in(Column(gap=4))
        foot = self._stakes.holder, self._complaint, self._start.holder, how
        self._panel = Panel(Scroll(self._form.holder), *foot, fill=True)
        self._panel.bind(minimum_height=lambda *_: self.arrange())
        self._body = BoxLayout(spacing=dp(theme.MARGIN))
        self._body.add_widget(self._preview)
        self._body.add_widget(self._panel)
        self._actions = self.lay_out(self._body, widest=inf)

    def arrange(self) -> None:
        self._body.orientation = "vertical" if self.upright else "horizontal"
        self._panel.size_hint = (1, 0.85) if self.upright else (None, 1)
        if not self.upright:  # Or else the words would wrap anew, and call for this again.
            self._panel.width = min(dp(_PANEL_WIDTH), 0.6 * self.width)
        needed = self._panel.minimum_height + self._form.holder.height
        room = _TALLEST_PANEL_SHARE * self.height
        self._panel.size_hint_min_y = min(needed, room) if self.upright else None

    def refresh(self) -> None:
        page = self.page
        self._actions.show(page.actions())
        for view in self._actions.views:
            view.widget.show_text(not self.narrower_than(_WORDS_BESIDE_ICONS_FROM))
        self._form.show(page.set_up())
        self._stakes.show(page.stakes)
        self._start.show(page.commands())
        self._complaint.say(page.complaint)
        self._preview.board.show(page.preview)
        self.default = primary_of(self._start)
