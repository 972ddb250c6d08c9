"""A racer's own game: played and recorded like any other, with the others as its ghosts."""

from collections.abc import Sequence

import attrs

from ticktape.play.recording import Recording
from ticktape.rooms.race_recording import send_as_played
from ticktape.rooms.remote_race import RemoteRace
from ticktape_ui.pages.game_page import Phase
from ticktape_ui.pages.parts import Command, Note
from ticktape_ui.pages.play import PlayPage
from ticktape_ui.pages.rooms import race_wording
from ticktape_ui.pages.rooms.race_watching import RaceWatchingPage
from ticktape_ui.pages.rooms.room_menu import ask_to_leave_race, race_commands
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.pages.session import Session


class RacePage(PlayPage):
    def __init__(self, session: Session, visit: Visit, race: RemoteRace, recording: Recording):
        super().__init__(session, recording)
        self.visit, self._race = visit, race
        send_as_played(race, recording)
        self.race([ghost for seat, ghost in race.ghosts.items() if seat != race.seat])
        if not self.match.state.tick:
            self.hold_s = 0

    @property
    def board_hidden(self) -> bool:
        is_early = self._race.starts_in_s > 0 and not self.board.kind.shown_while_waiting
        return is_early or super().board_hidden

    @property
    def heading(self) -> str:
        return self.result.headline if self.result else "They race on"

    @property
    def footnote(self) -> str:
        return race_wording.results(self.visit, self._race)

    def company(self) -> Note:
        return race_wording.company(self.visit, self._race, super().company())

    def banner(self) -> str:
        return race_wording.countdown(self._race) or super().banner()

    def keep_up(self, elapsed_s: float) -> None:
        self._race.own_has_ended = bool(self.match.crash) or self.match.state.finished

    def frame(self, elapsed_s: float) -> None:
        race = self._race
        was_stopped = race.seat is not None and race.racers[race.seat].stopped
        if (was_stopped or race.is_played_elsewhere) and not race.own_has_ended:
            if race.is_played_elsewhere:
                self.session.warn("Your seat is being played on another device.")
            self._watch_the_others()
            return
        if race.starts_in_s:
            self.hold_s = race.starts_in_s + elapsed_s
        super().frame(elapsed_s)
        if self.result and race.is_over:
            self.result = attrs.evolve(self.result, headline=race_wording.headline(race))

    def commands(self) -> Sequence[Command]:
        session, visit = self.session, self.visit
        if self.phase is Phase.PAUSED:
            return (
                Command("Resume", self.resume, "play", ("p", "pause"), "primary"),
                *self._options_and_help(),
                *race_commands(session, visit),
            )
        if self.phase is not Phase.RESULT:
            return ()
        others = Command("Watch the others", self._watch_the_others, "play", look="primary")
        return (
            (self._race.is_over and visit.rematch()) or others,
            Command("Watch replay", lambda: session.watch(self.recording.log()), "replays"),
            Command("Share", self._share, "share"),
            *race_commands(session, visit),
        )

    def back(self) -> None:
        if self.phase is Phase.RESULT:
            ask_to_leave_race(self.session, self.visit)
        else:
            super().back()

    def restart(self) -> None:
        if not self._race.is_over:
            self.session.say("A new game must wait for the end of this race.")
        elif (rematch := self.visit.rematch()) and rematch.run:
            rematch.run()

    def start_again(self) -> None:
        """After a crash, the way to a new game is through the end of this race."""
        self._watch_the_others()

    def _watch_the_others(self) -> None:
        self.session.replace(RaceWatchingPage(self.session, self.visit, self._race))
