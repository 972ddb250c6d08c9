"""Help: a picture beside its words."""

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.boxlayout import BoxLayout

from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.widgets import Column, Panel, Row, Scroll, Text
from ticktape_kivy.widgets.layout import backdrop
from ticktape_kivy.widgets.scenes import BoardWidget, PictureWidget
from ticktape_ui import theme
from ticktape_ui.pages.help import HelpPages

_WIDEST = 1500


class HelpScreen(Screen[HelpPages]):
    def build(self) -> None:
        self._chooser, self._words = parts_in(Column()), parts_in(Column(gap=12))
        self._pager = parts_in(Row())
        self._scroll = Scroll(self._words.holder)
        self._well = AnchorLayout(padding=dp(theme.GAP))
        backdrop(self._well, theme.WELL, theme.PANEL_RADIUS)
        self._panel = Panel(self._scroll, self._pager.holder, fill=True, margin=20)
        self._body = BoxLayout(spacing=dp(theme.MARGIN))
        self._body.add_widget(self._well)
        self._body.add_widget(self._panel)
        self._actions = self.lay_out(self._chooser.holder, self._body, widest=_WIDEST)
        self._shown: object = None

    def arrange(self) -> None:
        self._body.orientation = "vertical" if self.upright else "horizontal"
        words_share = 1.6 if self.narrower_than(900) else 0.75
        self._panel.size_hint = (1, 0.75) if self.upright else (words_share, 1)

    def refresh(self) -> None:
        page = self.page
        earlier, later = page.commands()
        self._actions.show(page.actions())
        self._chooser.show([page.chooser()])
        self._words.show(page.words())
        self._pager.show([earlier, page.counter(), later])
        self.default = self._pager.views[-1].widget
        self.default.width = dp(120)
        if isinstance(text := self._words.views[-1].widget, Text):
            text.font_size = dp(theme.HEADING - 1 if min(self.size) >= dp(720) else theme.BODY)
        if (page.game, page.shown) != self._shown:
            self._shown, self._scroll.scroll_y = (page.game, page.shown), 1
            self._picture = (
                PictureWidget(page.shown.picture) if page.shown.picture else BoardWidget()
            )
            self._well.clear_widgets()
            self._well.add_widget(self._picture)
        if isinstance(self._picture, BoardWidget):
            self._picture.show(page.demo_board())
        else:
            self._picture.refresh()
