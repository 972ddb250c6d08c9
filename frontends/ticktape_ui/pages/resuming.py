"""Continue: an unfinished game is folded, with progress, and goes on in its own file."""

from collections.abc import Sequence
from pathlib import Path

from ticktape.play.recording import Recording
from ticktape.replay.timeline import Timeline
from ticktape_ui.pages.duel import Duel
from ticktape_ui.pages.faults import report_failed_start
from ticktape_ui.pages.parts import Part, Placeholder
from ticktape_ui.pages.play import PlayPage
from ticktape_ui.pages.session import Session, SessionPage

_FOLD_PER_FRAME_S = 0.05


def resume_game(session: Session, path: Path) -> None:
    if log := session.load(path):
        try:
            timeline = Timeline(log, session.seek_cache)
        except Exception as error:
            report_failed_start(session, log.header, error)
        else:
            session.open(ResumingPage(session, timeline, path))


class ResumingPage(SessionPage):
    def __init__(self, session: Session, timeline: Timeline, path: Path) -> None:
        super().__init__(session, timeline.game.title)
        self._timeline, self._path = timeline, path
        self._duel = Duel.kept(session.platform.home, timeline.log.header)

    def body(self) -> Sequence[Part]:
        share = self._timeline.indexed / max(1, self._timeline.length)
        return [Placeholder("Winding the tape to where you stopped…", progress=share)]

    def frame(self, elapsed_s: float) -> None:
        timeline, duel = self._timeline, self._duel
        timeline.index(_FOLD_PER_FRAME_S)
        ticks = timeline.log.ticks_at(timeline.length)
        if timeline.complete and (duel is None or duel.catch_up(ticks, _FOLD_PER_FRAME_S)):
            self.go_on(timeline)

    def go_on(self, timeline: Timeline) -> None:
        session = self.session
        if timeline.state_at(timeline.length).finished:  # Its `end` line was lost in a crash.
            session.back()
            session.watch(timeline.log, timeline.length)
        else:
            session.replace(PlayPage(session, self.resumed(), duel=self._duel))

    def resumed(self) -> Recording:
        library, background = self.session.library, self.session.platform.background
        return Recording.resume(library, self._timeline, self._path, background=background)
