"""The first screen: a card for each game."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

import attrs
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.gridlayout import GridLayout

from ticktape.engine import AnyGame
from ticktape.engine.registry import GAMES
from ticktape.play.catalogue import Listing, select
from ticktape.play.launch import Launch
from ticktape_ui import theme
from ticktape_kivy.board import view_class
from ticktape_kivy.demo_board import DemoBoard
from ticktape_kivy.logo import Logo
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.dialog import Answer, Dialog
from ticktape_kivy.widgets import Button, Column, Row, Scroll, Text
from ticktape_kivy.widgets.buttons import Pressable
from ticktape_kivy.widgets.layout import backdrop

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_NARROWEST_CARD = 215
_NARROWEST_BRIEF_CARD = 132
_CARD_WORDS = 128
_SHORTEST_CARD = 250
_PICTURES_FROM_FRAME = 3
# Screens are imported when opened, so that the first frame does not wait for them.
_PLACES = (
    ("Replays", "replays", "library.LibraryScreen"),
    ("Scores", "trophy", "scores.ScoresScreen"),
    ("Options", "options", "options.OptionsScreen"),
    ("Help", "help", "help.HelpScreen"),
    ("About", "info", "about.AboutScreen"),
)


class GameCard(Pressable):
    def __init__(self, game: AnyGame, action: Callable[[], object]) -> None:
        super().__init__(action, theme.PANEL, theme.PANEL_RADIUS)
        self.game = game
        self.picture: DemoBoard | None = None
        self.wants_picture = True
        self._well = AnchorLayout(padding=dp(4))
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

    def show_picture(self, picture: DemoBoard | None) -> None:
        if self.picture is not None:
            self.picture.rebuild()
        self._well.clear_widgets()
        self.picture = picture
        if picture is not None:
            self._well.add_widget(picture)


class MenuScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.cards: list[GameCard] = []
        self._frames = 0
        self._last_choices: dict[str, Launch] = {}

    def enter(self) -> None:
        if not self.children:
            self._build()
        self._frames = 0
        self._offer.hold()
        for card in self.cards:
            card.wants_picture = True
        super().enter()

    def leave(self) -> None:
        for card in self.cards:
            card.show_picture(None)

    def arrange(self) -> None:
        margin, gap = dp(24), dp(theme.MARGIN)
        # A small window shows all the games by their titles alone, and not some of them in full.
        brief = self.narrower_than(960) and self.height < dp(730)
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
        self._tagline.opacity = 0 if self.narrower_than(760) else 1
        for button in self._places:
            button.show_text(not self.narrower_than(620))

    def frame(self, elapsed_s: float) -> None:
        self._frames += 1
        if self._frames < _PICTURES_FROM_FRAME:
            return
        if self._frames == _PICTURES_FROM_FRAME:
            self.shell.later(
                partial(self.shell.library.listings, self._in_sight), self._offer_latest
            )
        for card in self.cards:
            if card.picture is not None:
                card.picture.frame(elapsed_s)
        for card in [card for card in self.cards if card.wants_picture][:1]:
            card.wants_picture = False
            view_class(card.game, self.shell.toast.warn)
            try:
                card.show_picture(DemoBoard(card.game, self.shell.preferences))
            except Exception as error:
                self.shell.toast.warn(f"{card.game.title} cannot start: {error!r}")

    def go_up(self) -> None:
        answers = Answer("Stay"), Answer("Quit", self.shell.quit)
        self.shell.ask(Dialog(self.shell, "Quit Ticktape?", answers=answers))

    def remember(self, launch: Launch) -> None:
        """Offer the same mode and players next time."""
        self._last_choices[launch.game.name] = launch.again()

    def choose(self, game: AnyGame) -> None:
        from ticktape_kivy.screens.lesson import LessonScreen

        shell, offered = self.shell, self.shell.preferences.lessons_offered
        play = partial(shell.get_ready, self._last_choices.get(game.name, Launch(game)))
        self.default = next(card for card in self.cards if card.game is game)
        if game.name in offered or view_class(game).lesson is None:
            play()
            return
        shell.save_preferences(
            attrs.evolve(shell.preferences, lessons_offered=(*offered, game.name))
        )
        learn = Answer("How to play", lambda: shell.open(LessonScreen(shell, game)))
        text = "A few steps show you how it goes. You can find them later under Help."
        shell.ask(Dialog(shell, f"New to {game.title}?", text, (learn, Answer("Just play", play))))

    def _build(self) -> None:
        games, broken = GAMES.load_all()
        if broken:
            self.shell.toast.warn(" ".join(f"Left out: {error}." for error in broken))
        self.cards = [GameCard(game, partial(self.choose, game)) for game in games.values()]
        self.default = next(iter(self.cards), None)
        self._grid = GridLayout(cols=1, spacing=dp(theme.MARGIN), size_hint_y=None)
        for card in self.cards:
            self._grid.add_widget(card)
        self._scroll = Scroll(self._grid)
        self._scroll.bind(height=lambda *_: self.arrange())
        self._offer = Row(fit=True)
        self._tagline = Text("Every move is on tape.", colour=theme.MUTED, single_line=True)
        name = Text("Ticktape", theme.DISPLAY - 4, fit=True, bold=True)
        self._places = [
            Button(title, partial(self._visit, screen), icon=icon)
            for title, icon, screen in _PLACES
        ]
        head = Row(Logo(56), name, self._tagline, self._offer, tall=64, gap=theme.MARGIN)
        foot = Row(*self._places, gap=12)
        self.add_widget(Column(head, self._scroll, foot, fill=True, margin=24, gap=theme.MARGIN))

    def _visit(self, screen: str) -> None:
        module, name = screen.split(".")
        self.shell.open(getattr(import_module(f"{__package__}.{module}"), name)(self.shell))

    def _in_sight(self, share: float) -> bool:
        return self.parent is not None and not self.shell.closed

    def _offer_latest(self, listings: list[Listing]) -> None:
        """The last game played, if it was left unfinished."""
        from ticktape_kivy.screens.resuming import carry_on

        played = select(listing for listing in listings if not listing.origin)
        if played and played[0].can_continue:
            text = f"Continue {played[0].facts.game_title}"
            resume = partial(carry_on, self.shell, played[0].path)
            self._offer.hold(Button(text, resume, icon="play", look="primary", fit=True))
