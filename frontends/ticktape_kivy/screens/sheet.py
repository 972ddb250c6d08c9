"""Any page: its parts one below the other, over its commands."""

from kivy.metrics import dp

from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.parts.thumbnails import Thumbnails
from ticktape_kivy.screens.base import Screen, primary_of
from ticktape_kivy.widgets import Column, Row, Scroll, Text
from ticktape_kivy.widgets.focus import Control
from ticktape_kivy.widgets.virtual_list import VirtualList
from ticktape_ui.pages.page import Page
from ticktape_ui.pages.parts import Command, fills

_WORDS_BESIDE_ICONS_FROM = 560
_NARROWEST_WORDED_BUTTON = 116
_WIDEST_REMARK = 220


class SheetScreen(Screen[Page]):
    def build(self) -> None:
        fill = fills(self.page.body())
        self._body = parts_in(Column(fill=fill))
        self._commands = parts_in(Row(), stretched=True)
        body = self._body.holder if fill else Scroll(self._body.holder)
        foot = [self._commands.holder] if self.page.commands() else []
        self._actions = self.lay_out(body, *foot)
        platform = self.app.platform
        self._thumbnails = Thumbnails(platform.home / "cache" / "pictures", platform.background)

    def refresh(self) -> None:
        self._actions.show(self.page.actions())
        self._body.show(self.page.body())
        self._commands.show(commands := self.page.commands())
        worded = (one for one in self._actions.views if isinstance(one.part, Command))
        is_wide = not self.narrower_than(_WORDS_BESIDE_ICONS_FROM)
        for view in (one for one in worded if not one.part.icon_only):
            view.widget.show_text(is_wide)
        all_fit = is_wide and not self.narrower_than(_NARROWEST_WORDED_BUTTON * len(commands))
        for at, view in enumerate(self._commands.views):
            view.widget.show_text(all_fit or at < self.page.worded_when_narrow(commands))
        for remark in (one for one in self._actions.holder.children if isinstance(one, Text)):
            remark.size_hint_x, remark.halign = None, "right"
            remark.width = min(dp(_WIDEST_REMARK), self.width / 5)
        lists = [one for one in self._body.holder.children if isinstance(one, VirtualList)]
        for shown in lists:
            rows = [shown.rows[index] for index in sorted(shown.rows)]
            self._thumbnails.fill(rows, work=not shown.moving)
        if lists:
            self.default = lists[0]
        elif self.default is None:
            self.default = self._first_control()

    def _first_control(self) -> Control | None:
        is_typing = self.page.opens_for_typing
        past_back = (one for one in self.focus.controls()[1:] if one.takes_text == is_typing)
        first = max(past_back, key=lambda one: one.is_primary, default=None)
        return (None if is_typing else primary_of(self._commands)) or first
