"""The way into a race: at its start, or after a restart to where the racer had got."""

from pathlib import Path

import attrs

from ticktape.play.launch import new_meta
from ticktape.play.recording import Recording
from ticktape.replay.timeline import Timeline
from ticktape.rooms.race_recording import game_so_far
from ticktape.rooms.remote_race import RemoteRace
from ticktape_ui.pages.page import Page
from ticktape_ui.pages.resuming import ResumingPage
from ticktape_ui.pages.rooms.race_playing import RacePage
from ticktape_ui.pages.rooms.race_watching import RaceWatchingPage
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.pages.session import Session


def page_for_race(session: Session, visit: Visit, race: RemoteRace) -> Page | None:
    """None until the server's copy of the racer's own log has come."""
    if race.seat is None:
        return RaceWatchingPage(session, visit, race)
    if not race.has_whole_log(race.seat):
        return None
    racer, library = race.racers[race.seat], session.library
    header = attrs.evolve(race.header, meta={**new_meta(race.header.game), "players": [racer.name]})
    so_far = game_so_far(library, header, race.logs[race.seat])
    if racer.stopped:
        return RaceWatchingPage(session, visit, race)
    if so_far:
        return _RejoiningPage(session, visit, race, Timeline(so_far[0]), so_far[1])
    recording = Recording.start(library, header, background=session.platform.background)
    return RacePage(session, visit, race, recording)


class _RejoiningPage(ResumingPage):
    def __init__(
        self, session: Session, visit: Visit, race: RemoteRace, timeline: Timeline, path: Path
    ) -> None:
        super().__init__(session, timeline, path)
        self._visit, self._race = visit, race

    def go_on(self, timeline: Timeline) -> None:
        session, race = self.session, self._race
        if timeline.breakdown or timeline.state_at(timeline.length).finished:
            race.own, race.own_has_ended = timeline.log, True
            session.replace(RaceWatchingPage(session, self._visit, race))
        else:
            session.replace(RacePage(session, self._visit, race, self.resumed()))
