"""Every game that can be continued."""

from collections.abc import Sequence

from ticktape.play.listing import Listing, Scan
from ticktape.play.selection import select
from ticktape_ui.pages.parts import Part, Placeholder, Rows
from ticktape_ui.pages.replay_rows import ReplayRows
from ticktape_ui.pages.resuming import resume_game
from ticktape_ui.pages.session import Session, SessionPage


def unfinished_in(scan: Scan) -> list[Listing]:
    return select(one for one in scan.listings if one.can_continue)


class UnfinishedPage(SessionPage):
    def __init__(self, session: Session, games: Sequence[Listing]) -> None:
        super().__init__(session, "Continue")
        self._games, self._rows = tuple(games), ReplayRows(session)

    def enter(self) -> None:
        self.work(self.session.library.scan(), self._take)

    def body(self) -> Sequence[Part]:
        if not (games := self._games):
            return [Placeholder("Every game is finished.", "check")]
        return [
            Rows(
                "Unfinished games",
                len(games),
                games,
                lambda at: self._rows.row(games[at]),
                lambda at: resume_game(self.session, games[at].path),
                size="large",
            )
        ]

    def _take(self, scan: Scan) -> None:
        self._games = tuple(unfinished_in(scan))
