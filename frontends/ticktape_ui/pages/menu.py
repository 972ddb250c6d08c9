"""The first page: a card for each game, and the way to everything else."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import attrs

from ticktape.engine import AnyGame
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.listing import Listing, Scan
from ticktape.scores.dailies import today
from ticktape_ui.board import Board
from ticktape_ui.demo import Demo
from ticktape_ui.pages.about import AboutPage
from ticktape_ui.pages.campaign import CampaignPage
from ticktape_ui.pages.dailies import DailiesPage
from ticktape_ui.pages.daily_puzzles import DailyPuzzles, PuzzleStatus
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.faults import error_text
from ticktape_ui.pages.help import HelpPages
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.library import LibraryPage
from ticktape_ui.pages.options import OptionsPage
from ticktape_ui.pages.parts import Choice, Command, options_of
from ticktape_ui.pages.record_words import streak_text
from ticktape_ui.pages.resuming import resume_game
from ticktape_ui.pages.scores import ScoresPage
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.unfinished import UnfinishedPage, unfinished_in

if TYPE_CHECKING:  # Rooms are slow to load, and a game that is started by name needs none.
    from ticktape.rooms.tickets import Ticket


def _join_page(session: Session) -> SessionPage:
    from ticktape_ui.pages.rooms.join import JoinPage

    return JoinPage(session)


_SLOW_WORK_FROM_FRAME = 3
_PLACES = (
    ("Join", "link", "j", _join_page),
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
        self._unfinished: list[Listing] = []
        self._puzzles = DailyPuzzles(session, ())
        self._ticket: Ticket | None = None
        self._has_rooms = session.platform.open_socket is not None
        self._frames = 0

    def enter(self) -> None:
        self._frames, self._unfinished, self._ticket = 0, [], None

    def leave(self) -> None:
        self.demos = {}

    def frame(self, elapsed_s: float) -> None:
        self._frames += 1
        if not self.games:  # Not before: a game that is started by name needs no other.
            self._find_games()
        if self._frames == 1 and self._has_rooms:
            from ticktape.rooms.tickets import Tickets

            self._ticket = Tickets(self.session.platform.home).latest()
        if self._frames == _SLOW_WORK_FROM_FRAME:
            self.work(self.session.library.scan(), self._take, as_it_grows=True)
        for demo in filter(None, self.demos.values()):
            demo.frame(elapsed_s)
        if self._frames >= _SLOW_WORK_FROM_FRAME and self.session.platform.graphics:
            for game in [game for game in self.games if game not in self.demos][:1]:
                self.demos[game] = self._demo(game)

    @property
    def suggested(self) -> AnyGame | None:
        """The game whose card the focus starts at."""
        return self.last_chosen or next(iter(self.games), None)

    def picture_of(self, game: AnyGame) -> Board | None:
        return demo.board if (demo := self.demos.get(game)) else None

    def actions(self) -> Sequence[Command]:
        session, left, ways = self.session, self._unfinished, list[Command]()
        if ticket := self._ticket:  # Others may be waiting, so it goes before any other game.
            enter = partial(self._enter_room, ticket)
            ways.append(Command(f"Back to room {ticket.room.code}", enter, "play"))
        elif left:
            resume = partial(resume_game, session, left[0].path)
            ways.append(Command(f"Continue {left[0].facts.game_title}", resume, "play"))
        ways = [attrs.evolve(first, keys=("c",), look="primary") for first in ways]
        if len(left) > (0 if ticket else 1):
            label = f"{len(left):,} unfinished"
            ways.append(Command(label, self._list_unfinished, "replays", ("u",)))
        return ways

    def body(self) -> Sequence[Command]:
        """Today's puzzles, and their calendar. One that is done leads to its result."""
        session, puzzles = self.session, self._puzzles.of(today())
        ways = []
        for number, one in enumerate(puzzles, 1):
            if one.status is PuzzleStatus.DONE:
                way = Command(f"{one.title}: done", self._open_calendar)
            else:
                way = Command(f"Daily {one.title}", partial(one.play, session))
            ways.append(attrs.evolve(way, icon=one.status.value, keys=(str(number),)))
        streak = streak_text(self._puzzles.streak) or "Calendar"
        return [*ways, Command(streak, self._open_calendar, "calendar", ("d",))] if ways else []

    def shortcuts(self) -> Sequence[Command]:
        return *super().shortcuts(), *self.body()

    def commands(self) -> Sequence[Command]:
        return [
            Command(title, partial(self._visit, kind), icon, (key,))
            for title, icon, key, kind in _PLACES
            if self._has_rooms or kind is not _join_page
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
        play = partial(self._set_up, game)
        if game.name in offered or session.presenter_of(game).lesson is None:
            play()
            return
        session.save_preferences(
            attrs.evolve(session.preferences, lessons_offered=(*offered, game.name))
        )
        learn = Answer("How to play", lambda: session.open(LessonPage(session, game)))
        text = "A few steps show you how it goes. You can find them later under Help."
        session.ask(Dialog(f"New to {game.title}?", text, (learn, Answer("Just play", play))))

    def _set_up(self, game: AnyGame) -> None:
        session, last = self.session, self.session.preferences.last_mode(game.name)
        if (campaign := session.presenter_of(game).campaign()) and last in (None, campaign.mode):
            session.open(CampaignPage(session, game))
        else:
            session.get_ready(Launch(game))

    def _find_games(self) -> None:
        games, broken = GAMES.load_all()
        self.games = list(games.values())
        self._puzzles = DailyPuzzles(self.session, self.games)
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

    def _enter_room(self, ticket: "Ticket") -> None:
        from ticktape_ui.pages.rooms.lobby import enter_room

        enter_room(self.session, ticket.room, ticket)

    def _list_unfinished(self) -> None:
        self.session.open(UnfinishedPage(self.session, self._unfinished))

    def _open_calendar(self) -> None:
        self.session.open(DailiesPage(self.session, self._puzzles))

    def _take(self, scan: Scan) -> None:
        self._unfinished = unfinished_in(scan)
        self._puzzles = DailyPuzzles(self.session, self.games, scan.listings)
