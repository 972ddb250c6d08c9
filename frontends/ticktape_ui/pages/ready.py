"""Before a game: its mode and set-up. The clock does not run yet."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import attrs

from ticktape.engine import DataError
from ticktape.play.launch import Launch
from ticktape.play.listing import Listing, Scan
from ticktape.play.racing import Finish, name_of_player
from ticktape.replay.format import End, Header
from ticktape_ui.board import Board
from ticktape_ui.demo import Demo
from ticktape_ui.host import Host, Role
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.board_page import title_of
from ticktape_ui.pages.campaign import CampaignPage, level_parts
from ticktape_ui.pages.faults import error_text
from ticktape_ui.pages.help import HelpPages
from ticktape_ui.pages.own_levels import OwnLevelsPage
from ticktape_ui.pages.parts import Command, Note, Part
from ticktape_ui.pages.play import start_game
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.setup.form import SetupForm
from ticktape_ui.pages.shelf import Shelf, shelf_of
from ticktape_ui.pages.stakes import stakes
from ticktape_ui.plain import PlainPresenter
from ticktape_ui.standings import finish_text

_DIRECTIONS = ("up", "down", "left", "right")
_SWIPE = 24


class ReadyPage(SessionPage):
    """`preview` is the real board where that gives nothing away, or else the game's demo."""

    toasts_on_top = True

    def __init__(self, session: Session, launch: Launch) -> None:
        super().__init__(session, f"{launch.game.title}: ready?")
        self._launch, self.game = launch, launch.game
        self._kind = kind = session.presenter_of(self.game)
        # Where the arrows only move a cursor, they are of more use here among the choices.
        in_sight = kind.shown_while_waiting or kind is PlainPresenter
        self._steered = self.game.clocked and in_sight and session.platform.graphics
        self._campaign = kind.campaign()
        self._shelf = None if self.is_race else shelf_of(session, self.game)
        self.preview: Board | None = None
        self.complaint = ""
        self._demo: Demo | None = None
        self._header: Header | None = None
        self._listings: Sequence[Listing] | None = None
        self._level: Sequence[Part] = ()
        self.stakes: Sequence[Part] = ()
        """The record to beat, or why the game will not count. It belongs beside Start."""
        offering = PlainPresenter if self.is_race else kind  # Older rules may lack what it offers.
        self.form = SetupForm(launch, offering, session.preferences, self._check, session.warn)

    def enter(self) -> None:
        if self._shelf:
            self.form.offer_too(self._shelf.editor.setting, self._shelf.options())
        self._check()
        self.session.once_shown(self._start_work)

    def leave(self) -> None:
        self.preview = self._demo = None

    def frame(self, elapsed_s: float) -> None:
        if self._demo is not None:
            self._demo.frame(elapsed_s)
        elif self.preview is not None:
            self.preview.show(self.preview.whole_state, elapsed_s=elapsed_s, paused=True)

    def actions(self) -> Sequence[Part]:
        def show_help() -> None:
            self.session.open(HelpPages(self.session, self.game))

        ways = [Command("Help", show_help, "help", ("f1",))]
        if (shelf := self._shelf) and self.session.platform.graphics:
            ways.insert(0, Command(shelf.title, partial(self._open, shelf), "rename", ("f3",)))
        return ways

    def body(self) -> Sequence[Part]:
        return *self.set_up(), *self.stakes

    def set_up(self) -> Sequence[Part]:
        about = [Note(self.game.about)] if self.game.about and not self._level else []
        return *about, *self.choices()

    @property
    def is_race(self) -> bool:
        """Then the replay has settled the settings."""
        return self._launch.rival is not None

    def choices(self) -> Sequence[Part]:
        if (rival := self._launch.rival) is None:
            return self._level or self.form.parts()[: 1 if self._leads_to_the_map else None]
        name, end = name_of_player(rival.header), rival.last_record
        about = f"{title_of(rival.header)}, with the seed and the settings of the replay."
        parts = [Note(f"Race against {name}", "accent", "title"), Note(about, "muted", "small")]
        if isinstance(end, End):
            finish = Finish(end.status, end.score, end.tick)
            parts.insert(1, Note(f"To beat: {finish_text(finish, self.game)}"))
        return parts

    def commands(self) -> Sequence[Command]:
        if self._leads_to_the_map:
            return [Command("Open the map", self.start, "flag", look="primary")]
        start = Command("Start", self.start if self._header else None, "play", look="primary")
        friends = Command("Play with friends", self._make_room if self._header else None)
        has_own_seed = self.is_race or self._is_daily(self.form.settings)  # A room deals anew.
        is_shareable = (self.game.has_seats or self.game.clocked) and not has_own_seed
        has_room = is_shareable and self.session.platform.open_socket is not None
        return [start, friends] if has_room else [start]

    @property
    def how_to_start(self) -> str:
        starters = "Enter, a direction or a tap" if self._steered else "Enter or a tap"
        return f"{starters} starts. Tab reaches the choices."

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        action = self.session.key_map(self.game).action_for(press)
        if self._steered and action in _DIRECTIONS and not (focused or press.repeat):
            self.start()
            return True
        return super().key_down(press, focused)

    def swiped(self, across: float, down: float) -> None:
        """A tap on the preview starts the game, and a swipe counts as that direction's key too."""
        lengths = dict(zip(_DIRECTIONS, (-down, down, -across, across), strict=True))
        way = max(lengths, key=lengths.__getitem__)
        is_key = self._steered and any(key.action == way for key in self.game.keys)
        self.start(way if is_key and lengths[way] > _SWIPE else None)

    def start(self, action: str | None = None) -> None:
        session = self.session
        if self._header is None or session.page is not self:
            return
        if not (self.is_race or self._is_daily(self._launch.settings, self.form.settings)):
            session.save_preferences(self.form.remembered_in(session.preferences))
        if self._leads_to_the_map:
            session.go_home()
            session.open(CampaignPage(session, self.game))
            return
        page = start_game(session, self._chosen(), self._header)
        if page is not None and action is not None:
            page.host.tap(action)

    @property
    def _leads_to_the_map(self) -> bool:
        """A campaign is chosen, but none of its levels."""
        campaign, chosen = self._campaign, self.form.settings
        in_it = campaign is not None and chosen.get(self.game.mode_setting) == campaign.mode
        return campaign is not None and in_it and campaign.setting not in chosen

    def _start_work(self) -> None:
        self.session.speaker.prepare([*self._kind.sounds, *filter(None, [self._kind.music])])
        if self.session.page is self:
            self.work(self.session.library.scan(), self._take, as_it_grows=True)

    def _take(self, scan: Scan) -> None:
        self._listings = scan.listings
        self._weigh()

    def _weigh(self) -> None:
        self.stakes = ()
        if self._header and not (self.complaint or self._leads_to_the_map):
            said = stakes(self.session, self._header, self._listings, in_a_race=self.is_race)
            self.stakes = list(said)

    def _open(self, shelf: Shelf) -> None:
        self.session.open(OwnLevelsPage(self.session, shelf, self.form.settings, self._header))

    def _make_room(self) -> None:
        from ticktape_ui.pages.rooms.new_room import NewRoomPage  # Rooms are slow to load.

        self.session.open(NewRoomPage(self.session, self._chosen()))

    def _chosen(self) -> Launch:
        """A day's seed does not go along to another mode, where it might show the puzzle."""
        launch = attrs.evolve(self._launch, settings=self.form.settings)
        has_left = self._is_daily(self._launch.settings) and not self._is_daily(launch.settings)
        return attrs.evolve(launch, seed=None) if has_left else launch

    def _is_daily(self, *settings: Mapping[str, Any]) -> bool:
        names = [mode.name for mode in self.game.modes if mode.daily]
        return all(one.get(self.game.mode_setting) in names for one in settings)

    def _check(self) -> None:
        self.stakes = self._level = ()
        try:
            self._header = header = self.session.scores.extended(self._chosen()).header()
        except DataError as error:
            self._header, self.complaint = None, error.cause[:1].upper() + error.cause[1:]
            return
        self.complaint = ""
        try:
            if self._campaign and not self._leads_to_the_map:
                self._level = level_parts(self.session, header)
            if self.session.platform.graphics:
                self._show_preview(header)
            self._weigh()
        except Exception as error:
            self.complaint = f"{self.game.title} cannot start: {error_text(error)}"

    def _show_preview(self, header: Header) -> None:
        preferences = self.session.preferences
        if self._kind.shown_while_waiting:
            host, state = Host(header, Role.PICTURE, preferences), header.start()
            seats = enumerate(self.game.seats(state))
            host.seat = next((number for number, seat in seats if seat.bot is None), None)
            self.preview = Board(self._kind, host, state)
        elif self._demo is None:
            self._demo = Demo(self.game, self._kind, preferences)
            self.preview = self._demo.board
