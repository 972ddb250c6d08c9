"""Help for each game: its pages with their pictures, then its keys."""

from collections.abc import Sequence
from functools import partial

from ticktape.engine import AnyGame
from ticktape.engine.registry import GAMES
from ticktape_ui.board import Board
from ticktape_ui.demo import Demo
from ticktape_ui.keys import KeyMap, action_title
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.parts import Choice, Command, Facts, Note, Part, options_of
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.teaching import HelpPage

_KEYS = HelpPage("Keys", "")


def keys_table(key_map: KeyMap) -> Facts:
    own = ((key_map.labels(key), action_title(key)) for key in key_map.keys)
    return Facts((*own, ("Esc", "Pause"), ("F1", "These keys"), ("F2", "New game")))


class HelpPages(SessionPage):
    """`shown` is beside its own picture, or else beside `demo`."""

    def __init__(self, session: Session, game: AnyGame | None = None) -> None:
        super().__init__(session, "Help")
        self._games = {one: one.title for one in GAMES.load_all()[0].values()}
        self.game = GAMES.get(game.name) if game else next(iter(self._games))
        self.number = 0

    def enter(self) -> None:
        self._turn(0)

    def frame(self, elapsed_s: float) -> None:
        if self.demo is not None:
            self.demo.frame(elapsed_s)

    def demo_board(self) -> Board | None:
        return self.demo.board if self.demo else None

    def actions(self) -> Sequence[Part]:
        learn = self._learn if self._kind.lesson else None
        return [Command("How to play", learn, "play", ("l",))]

    def chooser(self) -> Choice:
        return Choice("Game", options_of(self._games), self.game, self._open_game, bare=True)

    def words(self) -> Sequence[Part]:
        is_keys = self.shown is _KEYS
        text = keys_table(self.session.key_map(self.game)) if is_keys else Note(self.shown.text)
        return Note(self.shown.title, size="title"), text

    def body(self) -> Sequence[Part]:
        return self.chooser(), *self.words(), self.counter()

    def counter(self) -> Note:
        return Note(f"{self.number + 1} of {len(self._pages)}", "muted", centred=True)

    def commands(self) -> Sequence[Command]:
        return (
            Command("Previous", partial(self._turn, -1), "back", ("p",), icon_only=True),
            Command("Next", partial(self._turn, 1), keys=("n",), look="primary"),
        )

    def _open_game(self, game: AnyGame) -> None:
        self.game, self.number = game, 0
        self._turn(0)

    def _turn(self, way: int) -> None:
        session, game = self.session, self.game
        self._kind = session.presenter_of(game)
        self._pages = [*(self._kind.help_pages or [HelpPage(game.title, game.about)]), _KEYS]
        self.number = (self.number + way) % len(self._pages)
        self.shown = self._pages[self.number]
        self.demo: Demo | None = None
        if self.shown.picture is None and session.platform.graphics:
            self.demo = Demo(game, self._kind, session.preferences, self.shown.at)

    def _learn(self) -> None:
        self.session.open(LessonPage(self.session, self.game))
