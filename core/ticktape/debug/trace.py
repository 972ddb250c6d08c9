"""What each event of a log changed."""

from collections.abc import Iterable, Iterator, Sequence

import attrs

from ticktape.engine import Event, GameState, JsonObject
from ticktape.replay.checks import describe
from ticktape.replay.format import Entry, Header, Run
from ticktape.replay.paths import ABSENT, Change, changes, value_at
from ticktape.replay.verify import Verifier


@attrs.frozen
class Step:
    """`event` led to position `at`."""

    at: int
    tick: int
    event: Event
    changes: tuple[Change, ...]


class Tracer:
    """With `watched` paths, only they count. A broken state is traced like any other."""

    def __init__(self, header: Header, watched: Sequence[str] = ()) -> None:
        self._game, self._watched = header.game, watched
        self.folder = Verifier(header, invariants=False)
        self.never_seen = set(watched)
        """The watched paths that have led nowhere so far."""
        self._facts: object = None
        self._shown: JsonObject = {}

    def steps(self, numbered: Iterable[tuple[int, Entry]], first: int, last: int) -> Iterator[Step]:
        """Those that lead to the positions from `first` to `last`, up to any exception."""
        folder = self.folder
        for line, run in numbered:
            if not isinstance(run, Run):
                continue
            stop = min(folder.position + run.count, last)
            folder.feed(Run(run.event, max(min(first - 1, stop) - folder.position, 0)), line)
            while folder.position < stop and (state := folder.state) and not folder.failure:
                before = self._shown or self._look(state)
                folder.feed(Run(run.event, stop - folder.position if state.finished else 1), line)
                if folder.state and (found := self._changes(before, self._look(folder.state))):
                    yield Step(folder.position, folder.state.tick, run.event, found)
            if folder.failure or folder.position >= last:
                return

    def _look(self, state: GameState) -> JsonObject:
        game, at = self._game, self.folder.position
        if self._watched:
            self._shown = {path: value_at(game, state, at, path) for path in self._watched}
            self.never_seen -= {path for path in self._shown if self._shown[path] is not ABSENT}
            return self._shown
        facts = (state.status, state.score, state.notice, game.summary(state))
        if facts != self._facts:  # Most ticks change nothing, and describing is what takes time.
            self._facts, self._shown = facts, describe(game, state, 0) | {"tick": 0}
        return self._shown

    def _changes(self, before: JsonObject, after: JsonObject) -> tuple[Change, ...]:
        if not self._watched:
            return () if before is after else tuple(changes(before, after))
        return tuple(Change(p, before[p], after[p]) for p in before if before[p] != after[p])
