"""Help for each game: its pages with their pictures, then its keys."""

from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.boxlayout import BoxLayout

from ticktape.engine import AnyGame
from ticktape.engine.registry import GAMES
from ticktape_ui import theme
from ticktape_kivy.board import view_class
from ticktape_kivy.demo_board import DemoBoard
from ticktape_kivy.keyboard import key_labels
from ticktape_kivy.screens.base import Screen, table
from ticktape_kivy.screens.bindings import action_title
from ticktape_kivy.screens.lesson import LessonScreen
from ticktape_kivy.view import HelpPage
from ticktape_kivy.widgets import Button, Choice, Column, Panel, Row, Scroll, Text
from ticktape_kivy.widgets.layout import backdrop

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_APP_KEYS = (("Esc", "Pause"), ("F2", "New game"))
_WIDEST = 1500


class HelpScreen(Screen):
    def __init__(self, shell: "Shell", game: AnyGame | None = None) -> None:
        super().__init__(shell)
        self._games = GAMES.load_all()[0]
        titles = {name: one.title for name, one in self._games.items()}
        self._choice = Choice(titles, game.name if game else next(iter(titles)), self._open_game)
        self.page = 0
        self._demo: DemoBoard | None = None
        self._picture = AnchorLayout(padding=dp(theme.GAP))
        backdrop(self._picture, theme.WELL, theme.PANEL_RADIUS)
        self._words = Scroll(Column(gap=12))
        self._text = Text()
        self._counter = Text("", colour=theme.MUTED, single_line=True, halign="center")
        self._earlier = Button("", partial(self._turn, -1), icon="back")
        self.default = Button("Next", partial(self._turn, 1), look="primary", size_hint_x=None)
        self.default.width = dp(120)
        pager = Row(self._earlier, self._counter, self.default)
        self._body = BoxLayout(spacing=dp(theme.MARGIN))
        self._body.add_widget(self._picture)
        self._body.add_widget(Panel(self._words, pager, fill=True, margin=20, size_hint=(0.75, 1)))
        self._lesson = Button("How to play", self._learn, icon="play", fit=True)
        self.lay_out("Help", self._choice, self._body, actions=(self._lesson,), widest=_WIDEST)

    @property
    def game(self) -> AnyGame:
        return self._games[self._choice.value]

    def enter(self) -> None:
        super().enter()
        self._turn(0)

    def leave(self) -> None:
        self._clear_picture()

    def arrange(self) -> None:
        self._body.orientation = "vertical" if self.upright else "horizontal"
        roomy = min(self.size) >= dp(720)
        self._text.font_size = dp(theme.HEADING - 1 if roomy else theme.BODY)
        words_share = 1.6 if self.narrower_than(900) else 0.75
        self._body.children[0].size_hint = (1, 0.75) if self.upright else (words_share, 1)

    def frame(self, elapsed_s: float) -> None:
        if self._demo is not None:
            self._demo.frame(elapsed_s)

    def _open_game(self, _: str) -> None:
        self.page = 0
        self._turn(0)

    def _turn(self, way: int) -> None:
        game, kind = self.game, view_class(self.game)
        pages = [*(kind.help_pages or [HelpPage(game.title, game.about)]), HelpPage("Keys", "")]
        self.page = (self.page + way) % len(pages)
        page = pages[self.page]
        body = self._keys() if page is pages[-1] else self._text
        self._text.say(page.text)
        self._words.content.hold(Text(page.title, theme.TITLE - 4, bold=True), body)
        self._words.scroll_y = 1
        self._counter.say(f"{self.page + 1} of {len(pages)}")
        self._lesson.disabled = kind.lesson is None
        self._clear_picture()
        if page.picture is None:
            self._demo = DemoBoard(game, self.shell.preferences, page.at)
        self._picture.add_widget(self._demo if page.picture is None else page.picture())

    def _keys(self) -> Column:
        keys = self.shell.preferences.keys_of(self.game)
        return table([*((key_labels(key.bindings), action_title(key)) for key in keys), *_APP_KEYS])

    def _clear_picture(self) -> None:
        if self._demo is not None:
            self._demo.rebuild()
        self._demo = None
        self._picture.clear_widgets()

    def _learn(self) -> None:
        self.shell.open(LessonScreen(self.shell, self.game))
