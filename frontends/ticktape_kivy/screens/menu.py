"""The menu: a row of large cards, each with a live picture of its game."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from ticktape.engine import AnyGame
from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.widgets import Column, Row, Scroll, Text
from ticktape_kivy.widgets.buttons import Pressable
from ticktape_kivy.widgets.layout import backdrop
from ticktape_kivy.widgets.logo import LogoMark
from ticktape_kivy.widgets.scenes import BoardWidget
from ticktape_ui import theme
from ticktape_ui.pages.menu import MenuPage

_NARROWEST_CARD = 215
_NARROWEST_BRIEF_CARD = 132
_NARROWEST_DAILY = 165
_WORDS_FROM = 680
_CARD_WORDS = 128
_SHORTEST_CARD = 236


class GameCard(Pressable):
    def __init__(self, game: AnyGame, action: Callable[[], object]) -> None:
        super().__init__(action, theme.PANEL, theme.PANEL_RADIUS)
        self.game, self.name = game, game.title
        self.picture = BoardWidget()
        self._well = AnchorLayout(padding=dp(4))
        self._well.add_widget(self.picture)
        backdrop(self._well, theme.WELL, theme.RADIUS)
        self._title = Text(game.title, bold=True)
        self._about = Text(game.about, theme.SMALL + 1, theme.MUTED, max_lines=4)
        self._words = Column(gap=4)
        self._holder = AnchorLayout(anchor_y="top", size_hint_y=None)
        self._holder.padding = dp(theme.GAP), dp(4), dp(theme.GAP), 0
        self._holder.add_widget(self._words)
        self.add_widget(Column(self._well, self._holder, fill=True, margin=theme.GAP))

    def show_words(self, *, brief: bool) -> None:
        self._words.hold(self._title, *([] if brief else [self._about]))
        self._title.font_size = dp(theme.BODY + 2 if brief else theme.HEADING + 2)
        self._holder.height = dp(32 if brief else _CARD_WORDS - 16)


class _Strip(GridLayout):
    """Buttons that keep their words: in one row where there is room, or else in several."""

    def __init__(self) -> None:
        super().__init__(cols=1, spacing=dp(12), size_hint_y=None, height=0)
        self.bind(minimum_height=self.setter("height"), width=lambda *_: self._arrange())

    def hold(self, *buttons: Widget) -> None:
        self.clear_widgets()
        for button in buttons:
            self.add_widget(button)
        self._arrange()

    def _arrange(self) -> None:
        count = max(1, len(self.children))
        rows = -(-count // max(1, int(self.width // dp(_NARROWEST_DAILY))))
        self.cols = -(-count // rows)


class MenuScreen(Screen[MenuPage]):
    def build(self) -> None:
        page = self.page
        self.cards = [GameCard(game, partial(page.choose, game)) for game in page.games]
        self._grid = GridLayout(cols=1, spacing=dp(theme.MARGIN), size_hint_y=None)
        for card in self.cards:
            self._grid.add_widget(card)
        self._scroll = Scroll(self._grid)
        self._scroll.bind(height=lambda *_: self.arrange())
        self._offer, self._places = parts_in(Row(fit=True)), parts_in(Row(gap=12), stretched=True)
        self._tagline = Text(page.tagline, colour=theme.MUTED, single_line=True)
        name = Text(page.title, theme.DISPLAY - 4, fit=True, bold=True)
        head = Row(LogoMark(56), name, self._tagline, self._offer.holder, tall=64, gap=theme.MARGIN)
        self._strip = parts_in(_Strip(), stretched=True)
        parts = head, self._scroll, self._strip.holder, self._places.holder
        self.add_widget(Column(*parts, fill=True, margin=24, gap=theme.MARGIN))

    def arrange(self) -> None:
        margin, gap = dp(24), dp(theme.MARGIN)
        # A small window shows all the games by their titles alone, and not some of them in full.
        brief = self.narrower_than(510) or (self.narrower_than(960) and self.height < dp(800))
        for card in self.cards:
            card.show_words(brief=brief)
        narrowest = dp(_NARROWEST_BRIEF_CARD if brief else _NARROWEST_CARD)
        fitting = max(1, int((self.width - 2 * margin + gap) // (narrowest + gap)))
        count = max(1, len(self.cards))
        rows = -(-count // min(fitting, 2 if self.upright else count))
        columns = self._grid.cols = -(-count // rows)
        width = (self.width - 2 * margin + gap) / columns - gap
        room = self._scroll.height
        tall = min((room + gap) / rows - gap, 1.3 * width + dp(48 if brief else _CARD_WORDS))
        cards_height = rows * (max(tall, narrowest if brief else dp(_SHORTEST_CARD)) + gap) - gap
        spare = max(0, room - cards_height)
        self._grid.padding, self._grid.height = (0, spare / 2), int(cards_height + spare)

    def refresh(self) -> None:
        page = self.page
        narrow = self.narrower_than(_WORDS_FROM)
        self._offer.show(() if narrow else page.actions())
        self._strip.show([*page.actions(), *page.body()] if narrow else page.body())
        self._places.show(places := page.commands())
        self._tagline.opacity = 0 if self.narrower_than(640 + 160 * len(self._offer.views)) else 1
        for at, view in enumerate(self._places.views):
            view.widget.show_text(not narrow or at < page.worded_when_narrow(places))
        for card in self.cards:
            card.picture.show(page.picture_of(card.game))
        self.default = next((card for card in self.cards if card.game is page.suggested), None)
