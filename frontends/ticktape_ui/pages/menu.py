"""The first page: a card for each game, and the way to everything else."""

from collections.abc import Callable, Sequence
from functools import partial

import attrs

from ticktape.engine import AnyGame
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.listing import Listing, Scan
from ticktape.play.selection import select
from ticktape.rooms.tickets import Ticket, Tickets
from ticktape_ui.demo import Demo
from ticktape_ui.pages.about import AboutPage
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.faults import error_text
from ticktape_ui.pages.help import HelpPages
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.library import LibraryPage
from ticktape_ui.pages.options import OptionsPage
from ticktape_ui.pages.parts import Choice, Command, options_of
from ticktape_ui.pages.resuming import resume_game
from ticktape_ui.pages.rooms.join import JoinPage
from ticktape_ui.pages.rooms.lobby import enter_room
from ticktape_ui.pages.scores import ScoresPage
from ticktape_ui.pages.session import Session, SessionPage

_SLOW_WORK_FROM_FRAME = 3
_PLACES = (
    ("Join", "link", "j", JoinPage),
    ("Replays", "replays", "r", LibraryPage),
    ("Scores", "trophy", "s", ScoresPage),
    ("Options", "options", "o", OptionsPage),
    ("Help", "help", "h", HelpPages),
    ("About", "info", "a", AboutPage),
)


class MenuPage(SessionPage):
    tagline = "Every move is on tape."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Ticktape")
        self.games: list[AnyGame] = []
        self.demos: dict[AnyGame, Demo | None] = {}
        """The live pictures, which come one a frame."""
        self.last_chosen: AnyGame | None = None
        self._unfinished: Listing | None = None
        self._ticket: Ticket | None = None
        self._has_rooms = session.platform.open_socket is not None
        self._frames = 0

    def enter(self) -> None:
        self._frames, self._unfinished = 0, None
        self._ticket = Tickets(self.session.platform.home).latest() if self._has_rooms else None

    def leave(self) -> None:
        self.demos = {}

    def frame(self, elapsed_s: float) -> None:
        self._frames += 1
        if not self.games:  # Not before: a game that is started by name needs no other.
            self._find_games()
        if self._frames == _SLOW_WORK_FROM_FRAME:
            self.work(self.session.library.scan(), self._find_unfinished, as_it_grows=True)
        for demo in filter(None, self.demos.values()):
            demo.frame(elapsed_s)
        if self._frames >= _SLOW_WORK_FROM_FRAME and self.session.platform.graphics:
            for game in [game for game in self.games if game not in self.demos][:1]:
                self.demos[game] = self._demo(game)

    def actions(self) -> Sequence[Command]:
        if ticket := self._ticket:  # Others may be waiting, so it goes before any other game.
            enter = partial(enter_room, self.session, ticket.room, ticket)
            return [Command(f"Back to room {ticket.room.code}", enter, "play", ("c",), "primary")]
        if (left := self._unfinished) is None:
            return ()
        resume = partial(resume_game, self.session, left.path)
        return [Command(f"Continue {left.facts.game_title}", resume, "play", ("c",), "primary")]

    def commands(self) -> Sequence[Command]:
        return [
            Command(title, partial(self._visit, kind), icon, (key,))
            for title, icon, key, kind in _PLACES
            if self._has_rooms or kind is not JoinPage
        ]

    def back(self) -> None:
        if leave := self.session.platform.quit:
            answers = Answer("Stay"), Answer("Quit", leave)
            self.session.ask(Dialog("Quit Ticktape?", answers=answers))

    def modes(self, game: AnyGame) -> Choice:
        """The mode that Ready will open in, for a layout that offers it here."""

        def choose(mode: str) -> None:
            kept = session.preferences.choices_for(game.name, mode)
            session.save_preferences(session.preferences.with_choices(game.name, mode, kept))

        session, titles = self.session, {mode.name: mode.title for mode in game.modes}
        last, usual = session.preferences.last_mode(game.name), game.mode_of(game.settings())
        chosen = last if last in titles else usual and usual.name
        return Choice("Mode", options_of(titles), chosen, choose, bare=True)

    def choose(self, game: AnyGame) -> None:
        session, offered = self.session, self.session.preferences.lessons_offered
        self.last_chosen = game
        play = partial(session.get_ready, Launch(game))
        if game.name in offered or session.presenter_of(game).lesson is None:
            play()
            return
        session.save_preferences(
            attrs.evolve(session.preferences, lessons_offered=(*offered, game.name))
        )
        learn = Answer("How to play", lambda: session.open(LessonPage(session, game)))
        text = "A few steps show you how it goes. You can find them later under Help."
        session.ask(Dialog(f"New to {game.title}?", text, (learn, Answer("Just play", play))))

    def _find_games(self) -> None:
        games, broken = GAMES.load_all()
        self.games = list(games.values())
        if broken:
            self.session.warn(" ".join(f"Left out: {error}." for error in broken))

    def _demo(self, game: AnyGame) -> Demo | None:
        try:
            return Demo(game, self.session.presenter_of(game), self.session.preferences)
        except Exception as error:
            self.session.warn(f"{game.title} cannot start: {error_text(error)}")
            return None

    def _visit(self, kind: Callable[[Session], SessionPage]) -> None:
        self.session.open(kind(self.session))

    def _find_unfinished(self, scan: Scan) -> None:
        self._unfinished = next(
            iter(select(one for one in scan.listings if one.can_continue)), None
        )
