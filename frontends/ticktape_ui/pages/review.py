"""After a game: the turns that the presenter finds wanting, to try again or to see shown."""

from collections.abc import Sequence
from functools import partial

import attrs

from ticktape.engine import TICK, sent_by
from ticktape.play.computers import Move, thinking
from ticktape.play.turns import Turn, turns_in
from ticktape.replay.format import Run
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape_ui.afterwards import Missed
from ticktape_ui.board import Board
from ticktape_ui.host import Host, Role
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.faults import error_text
from ticktape_ui.pages.parts import Note, Part, Placeholder, Row, Rows
from ticktape_ui.pages.play import play_from
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.viewer import ViewerPage


class ReviewPage(SessionPage):
    def __init__(self, session: Session, log: Log) -> None:
        super().__init__(session, "Review")
        self._log, self._game, self._timeline = (
            log,
            log.header.game,
            Timeline(log, session.seek_cache),
        )
        host, first = Host(log.header, Role.PICTURE, session.preferences), log.header.start()
        self._board = Board(session.presenter_of(self._game), host, first, self._failed)
        self._seats = self._game.seats(first)
        self._turns: list[Turn] | None = None
        self._judged = 0
        self.found: list[tuple[Turn, Missed]] = []

    @property
    def is_done(self) -> bool:
        return self._turns is not None and self._judged == len(self._turns)

    def enter(self) -> None:
        """Leaving cancels the work, so it goes on from where it was."""
        if self._turns is None:
            self.work(turns_in(self._log), self._begin)
        else:
            self._think(self._turns)

    def body(self) -> Sequence[Part]:
        count, found = len(self._turns or ()), len(self.found)
        looking = f"Looking at turn {self._judged + 1} of {count}…" if count else "Looking…"
        if not found and self.is_done:
            return [Placeholder("No turn could have been played better.", "trophy")]
        if not found:
            return [Placeholder(looking, progress=self._judged / max(1, count))]
        verdict = f"{found} of {count} turns could have gone better. Choose one."
        rows = Rows("Turns", found, found, self._row, self._ask, size="medium")
        return Note(verdict if self.is_done else looking, "muted"), rows

    def _begin(self, turns: list[Turn]) -> None:
        self._turns = turns
        self._think(turns)

    def _think(self, turns: list[Turn]) -> None:
        if not self.is_done:
            turn = turns[self._judged]
            thought = thinking(self._game, self._game.bot(), turn.before, turn.seat)
            self.work(thought, partial(self._judge, turns))

    def _judge(self, turns: list[Turn], best: Move) -> None:
        turn = turns[self._judged]
        self._board.host.seat = turn.seat
        before, after = (self._game.seen_by(one, turn.seat) for one in (turn.before, turn.after))
        if missed := self._board.ask(lambda one: one.review(before, after, best), None):
            self.found.append((turn, missed))
        self._judged += 1
        self._think(turns)

    def _failed(self, error: Exception) -> None:
        self.session.tell("The review has hit a bug", error_text(error))

    def _name_of(self, turn: Turn) -> str:
        several = sum(not seat.bot for seat in self._seats) > 1
        return f"Turn {turn.number}" + f" of {self._seats[turn.seat].name}" * several

    def _row(self, index: int) -> Row:
        turn, missed = self.found[index]
        return Row(missed.title, f"{self._name_of(turn)} · {missed.detail}", end_icon="next")

    def _ask(self, index: int) -> None:
        turn, missed = self.found[index]
        again = partial(play_from, self.session, self._timeline, turn.position)
        answers = (
            Answer("Back"),
            Answer("Show me", partial(self._show, turn, missed)),
            Answer("Try it again", again),
        )
        self.session.ask(Dialog(self._name_of(turn), f"{missed.title}\n{missed.detail}", answers))

    def _show(self, turn: Turn, missed: Missed) -> None:
        """As a replay that parts from the game there, with a second before each event."""
        second, entries = (
            Run(TICK, self._game.ticks_per_s),
            [*self._log.entries_until(turn.position)],
        )
        sender = turn.seat if len(self._seats) > 1 else None
        for event in missed.shown:
            entries += second, Run(sent_by(sender, event))
        header = self._log.header
        header = attrs.evolve(header, meta={**header.meta, "parent": {"at": turn.position}})
        timeline = Timeline(Log(header, [*entries, second], self._log.source))
        viewer = ViewerPage(self.session, timeline, turn.position)
        viewer.title = f"{self._name_of(turn)}: {missed.title}"
        viewer.board.host.seat, viewer.playback.playing = sender, True
        self.session.open(viewer)
