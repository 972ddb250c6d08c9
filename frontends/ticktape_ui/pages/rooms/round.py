"""A game in a room. Its menu stops no clock, and it ends in Rematch."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from ticktape.rooms.remote_match import RemoteMatch
from ticktape_ui.pages.board_page import title_of
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.faults import error_text
from ticktape_ui.pages.game_page import GamePage, Phase
from ticktape_ui.pages.handing_over import sentence
from ticktape_ui.pages.parts import Action, Command, Note
from ticktape_ui.pages.result import Result
from ticktape_ui.pages.rooms import wording
from ticktape_ui.pages.rooms.room_menu import ask_to_leave, players_command
from ticktape_ui.pages.rooms.table import stand_ins
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.share import SharePage


class RoundPage(GamePage):
    corners: ClassVar = {
        Phase.RUNNING: ("Menu", "options"),
        Phase.PAUSED: ("Back to the game", "play"),
    }
    match: RemoteMatch

    def __init__(self, session: Session, visit: Visit, match: RemoteMatch) -> None:
        super().__init__(session, match, title_of(match.header))
        self.visit = visit
        self._menu_open = False
        if not match.running:
            self._skip_the_end()

    @property
    def phase(self) -> Phase:
        if not self.match.running:
            return Phase.ENDING if self.result is None else Phase.RESULT
        return Phase.PAUSED if self._menu_open else Phase.RUNNING

    @property
    def takes_game_keys(self) -> bool:
        return self.phase is Phase.RUNNING

    @property
    def needs_typing(self) -> bool:
        return super().needs_typing and self.match.seat is not None

    @property
    def heading(self) -> str:
        return self.result.headline if self.result else "Play goes on"

    @property
    def footnote(self) -> str:
        return wording.progress(self.visit).text or self.visit.replay_status

    def company(self) -> Note:
        return wording.company(self.visit)

    def frame(self, elapsed_s: float) -> None:
        super().frame(elapsed_s)
        while self.match.faults:
            self.session.warn(f"Play goes on after a fault: {error_text(self.match.faults.pop())}")
        if self._has_played_out(elapsed_s):
            self._show_result()

    def commands(self) -> Sequence[Command]:
        session = self.session
        players = players_command(session, self.visit)
        if self.phase is Phase.PAUSED:
            return (
                Command("Back to the game", self.back, "play", look="primary"),
                *stand_ins(self.visit).values(),
                players,
                *self._options_and_help(),
                Command("Leave", self._leave, "home"),
            )
        if self.phase is not Phase.RESULT:
            return ()
        log = self.visit.replay
        return (
            *filter(None, [self.visit.rematch()]),
            Command("Watch replay", partial(session.watch, log) if log else None, "replays"),
            Command(
                "Share", (lambda: session.open(SharePage(session, log))) if log else None, "share"
            ),
            players,
            Command("Leave", self._leave, "home"),
        )

    def shortcuts(self) -> Sequence[Command]:
        return *super().shortcuts(), self._keys()

    def suspend(self) -> None:
        self.let_go()

    def back(self) -> None:
        if self.phase is Phase.ENDING:
            self._skip_the_end()
        elif self.phase is Phase.RESULT:
            self._leave()
        else:
            self.let_go()
            self._menu_open = not self._menu_open

    def restart(self) -> None:
        if self.match.running:
            self.session.say("A new game must wait for the end of this one.")
        elif (rematch := self.visit.rematch()) and rematch.run:
            rematch.run()

    def _leave(self) -> None:
        ask_to_leave(self.session, self.visit, self._about_leaving if self.match.running else None)

    def _about_leaving(self, for_good: Action) -> Dialog:
        welcome = self.visit.client.welcome
        ways = [Answer("Let a computer play", for_good)] * bool(welcome and welcome.bots)
        ways += Answer("Leave for now", self.session.go_home), Answer("Stay")
        return Dialog("Leave the game?", "Your seat is kept, and the menu leads back to it.", ways)

    def _show_result(self) -> None:
        state, lobby = self.match.state, self.visit.client.lobby
        if not state.finished and lobby and lobby.trouble:
            self.session.warn(sentence(lobby.trouble))
        headline = self.board.outcome() or "Game over" if state.finished else "The game broke off"
        self.result = Result.of(headline, self.game, state, self.match.seat)
        self.session.be_wary()
