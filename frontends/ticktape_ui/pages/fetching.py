"""Waits for a score's replay from a server, and then opens it."""

from collections.abc import Sequence

from ticktape_ui.pages.parts import Part, Placeholder
from ticktape_ui.pages.session import Session, SessionPage


class FetchingPage(SessionPage):
    def __init__(self, session: Session, score_id: str, server: str = "") -> None:
        super().__init__(session, "Replay")
        self._job = session.scores.replay(score_id, server)

    def body(self) -> Sequence[Part]:
        return [Placeholder("Fetching the replay…", "replays")]

    def frame(self, elapsed_s: float) -> None:
        if self._job.done:
            self.session.back()
            if self._job.error is None:
                self.session.watch(self._job.result())
            else:
                self.session.tell("This replay cannot be opened", str(self._job.error))

    def close(self) -> None:
        self._job.cancel()
