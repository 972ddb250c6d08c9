"""Re-runs a log as a stream: every invariant after every event, and the stored checks."""

import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

import attrs

from ticktape.engine import AnyGame, Event, GameState, Status, Tick
from ticktape.replay.checks import check_of, describe, differing_parts, end_of
from ticktape.replay.format import Check, End, Entry, Expect, Header, Note, Run
from ticktape.replay.paths import unmet
from ticktape.replay.reader import Reader
from ticktape.replay.skimming import Batch, in_batches, skim

NONDETERMINISTIC = "nondeterministic"
_REMARKS = {"report": "text", "crash": "error"}
_PLAYING = Status.PLAYING
_MOST_REMARKS = 10
_REMARK_LENGTH = 2000


class FailureKind(StrEnum):
    INVARIANT = "invariant"
    EXCEPTION = "exception"
    CHECK = "check"
    EXPECTATION = "expectation"
    PURITY = "purity"
    BOT = "bot"


class ImpureError(Exception):
    """Raised by an audited game: the fault's name, what happened, and the parts of the state."""

    def __init__(self, name: str, message: str, parts: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.name, self.parts = name, parts


@attrs.frozen(kw_only=True)
class Failure:
    """The first thing that went wrong. `name` is the invariant, exception type or line's key."""

    kind: FailureKind
    name: str
    message: str
    position: int
    tick: int
    line: int
    event: Event | None = None
    last_good: int | None = None
    parts: tuple[str, ...] = ()
    traceback: str = ""
    raised_at: str = ""
    """The file and line that an exception came from."""

    def is_like(self, other: "Failure | None") -> bool:
        """Whether `other` is the same fault, wherever in a log it shows."""
        mine = (self.kind, self.name, self.raised_at)
        return other is not None and mine == (other.kind, other.name, other.raised_at)

    @property
    def headline(self) -> str:
        return _HEADLINES[self.kind].format(name=self.name, message=self.message)


_HEADLINES = {
    FailureKind.INVARIANT: "the invariant {name} fails: {message}",
    FailureKind.EXCEPTION: "the game raised {name}: {message}",
    FailureKind.CHECK: "{message}",
    FailureKind.EXPECTATION: "an expectation is not met: {message}",
    FailureKind.PURITY: "the game is not pure: {message}",
    FailureKind.BOT: "the bot {name} fails: {message}",
}


@attrs.frozen
class Remark:
    """What a bug report's note says: the user's words, or the error that stopped the app."""

    kind: str
    position: int
    text: str


@attrs.frozen
class Verdict:
    """`state` is the last one reached, which is None only if the game could not start."""

    header: Header
    state: GameState | None
    position: int
    checks: int
    failure: Failure | None
    warnings: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()


def verify(reader: Reader, progress: Callable[[int], None] | None = None) -> Verdict:
    """Raises ReplayError if the file is refused. `progress` is told the position line by line."""
    verifier = Verifier(reader.header)
    verifier.feed_all(reader, progress)
    return attrs.evolve(verifier.verdict(), warnings=tuple(reader.warnings))


def broken_invariant(game: AnyGame, state: GameState) -> tuple[str, str] | None:
    """The name and complaint of the first invariant that does not hold."""
    for invariant in game.invariants:
        if complaint := invariant(state):
            return invariant.__name__, complaint
    return None


class Verifier:
    """Takes a log's entries one by one, and stops at the first `failure`."""

    def __init__(self, header: Header, *, invariants: bool = True) -> None:
        self._header = header
        self._game = header.game if invariants else attrs.evolve(header.game, invariants=())
        self._checks = self._last_good = 0
        self._remarks: tuple[Remark, ...] = ()
        self.position = 0
        self.state: GameState | None = None
        self.failure: Failure | None = None
        try:
            self.state = header.start()
            if broken := broken_invariant(self._game, self.state):
                self.failure = self._failed(FailureKind.INVARIANT, *broken, line=1)
        except Exception as error:
            self.failure = self._raised(error, line=1)

    def verdict(self) -> Verdict:
        facts = (self._header, self.state, self.position, self._checks, self.failure)
        return Verdict(*facts, remarks=self._remarks)

    def feed_all(
        self, numbered: Iterable[tuple[int, Entry]], progress: Callable[[int], None] | None = None
    ) -> None:
        """Reads on past a failure, since a user's words come after the bug that they report."""
        played = self._without_notes(numbered, progress)
        if not self._game.next_busy_tick:  # Its states may be large, and its ticks slow.
            for line, entry in played:
                self.feed(entry, line)
            return
        for batch, is_small in in_batches(played):
            must_fail = False
            with suppress(MemoryError):
                if is_small and self._skim(batch):
                    continue
                must_fail = is_small
            for line, entry in batch:
                self.feed(entry, line)
            if must_fail and not self.failure:
                message = f"it failed from line {batch[0][0]} on, but not when that was run again"
                self.failure = self._failed(FailureKind.PURITY, NONDETERMINISTIC, message, line)

    def _without_notes(
        self, numbered: Iterable[tuple[int, Entry]], progress: Callable[[int], None] | None
    ) -> Iterator[tuple[int, Entry]]:
        read_to = 0
        for line, entry in numbered:
            if isinstance(entry, Note):
                self._heed(entry, read_to)
            else:
                yield line, entry
                read_to += entry.count if isinstance(entry, Run) else 0
            if progress:
                progress(read_to)

    def _skim(self, batch: Batch) -> bool:
        if self.failure or self.state is None:
            return False
        if skimmed := skim(self._game, self.state, self.position, batch):
            self.state, self.position, checked_at = skimmed
            self._checks += len(checked_at)
            self._last_good = max(checked_at, default=self._last_good)
        return skimmed is not None

    def _heed(self, note: Note, position: int) -> None:
        if note.kind in _REMARKS and len(self._remarks) < _MOST_REMARKS:
            text = str(note.details.get(_REMARKS[note.kind], ""))[:_REMARK_LENGTH]
            if note.details.get("in") == "view":
                text = f"the view raised {text}"
            self._remarks += (Remark(note.kind, position, text),)

    def feed(self, entry: Entry, line: int = 0) -> None:
        if self.failure or self.state is None:
            return
        if isinstance(entry, Run):
            state, left = self._leap(self.state, entry)
            if left:
                self._run(state, entry.event, left, line)
            return
        try:
            if isinstance(entry, Check | End):
                self._compare(self.state, entry, line)
            elif isinstance(entry, Expect):
                self._expect(self.state, entry, line)
        except Exception as error:
            self.failure = self._raised(error, line=line)

    def _leap(self, state: GameState, run: Run) -> tuple[GameState, int]:
        """Over quiet ticks, while all is well. What is left goes one by one, to place a fault."""
        game, left = self._game, run.count
        if game.next_busy_tick and type(run.event) is Tick:
            try:
                while left and state.status is _PLAYING:
                    after, taken = game.stride(state, left)
                    if broken_invariant(game, after):
                        break
                    state, left = after, left - taken
            except Exception:
                pass
            self.state, self.position = state, self.position + run.count - left
        return state, left

    def _run(self, state: GameState, event: Event, count: int, line: int) -> None:
        game = self._game
        start, stop, tick_before = self.position, self.position + count, state.tick
        try:
            while self.position < stop and not state.finished:
                self.position += 1
                self.state = after = game.apply(state, event)
                if after is not state and (broken := broken_invariant(game, state := after)):
                    self.failure = self._failed(FailureKind.INVARIANT, *broken, line, event)
                    return
        except Exception as error:
            tick = tick_before + (self.position - start) * isinstance(event, Tick)
            self.failure = attrs.evolve(self._raised(error, line, event), tick=tick)
        else:
            self.position = stop

    def _compare(self, state: GameState, stored: Check | End, line: int) -> None:
        found: Check | End
        if isinstance(stored, Check):
            name, found = "check", check_of(self._game, state, self.position)
        else:
            name, found = "end", end_of(state, self.position)
        if parts := differing_parts(stored, found):
            listed = ", ".join("the count of events" if part == "at" else part for part in parts)
            message = f"the game differs from its recording in {listed}"
            failure = self._failed(FailureKind.CHECK, name, message, line)
            self.failure = attrs.evolve(failure, last_good=self._last_good, parts=parts)
        else:
            self._checks += 1
            self._last_good = self.position

    def _expect(self, state: GameState, expected: Expect, line: int) -> None:
        if wrong := unmet(describe(self._game, state, self.position), expected.values):
            failure = self._failed(
                FailureKind.EXPECTATION, "expect", "; ".join(wrong.values()), line
            )
            self.failure = attrs.evolve(failure, parts=tuple(wrong))

    def _failed(
        self, kind: FailureKind, name: str, message: str, line: int, event: Event | None = None
    ) -> Failure:
        return Failure(
            kind=kind,
            name=name,
            message=message,
            position=self.position,
            tick=self.state.tick if self.state else 0,
            line=line,
            event=event,
        )

    def _raised(self, error: Exception, line: int, event: Event | None = None) -> Failure:
        if isinstance(error, ImpureError):
            failure = self._failed(FailureKind.PURITY, error.name, str(error), line, event)
            return attrs.evolve(failure, parts=error.parts)
        failure = self._failed(FailureKind.EXCEPTION, type(error).__name__, str(error), line, event)
        return with_traceback(failure, error)


def with_traceback(failure: Failure, error: Exception) -> Failure:
    """The blame goes to the last caller of a library, since two faults may end in the same one."""
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [step for step in frames if not _is_library(step[0].f_globals.get("__name__", ""))]
    frame, line = (own or frames)[-1]
    return attrs.evolve(
        failure,
        traceback="".join(traceback.format_exception(error)),
        raised_at=f"{Path(frame.f_code.co_filename).name}:{line}",
    )


def _is_library(module: str) -> bool:
    package = module.partition(".")[0]
    shared = package in sys.stdlib_module_names or package in ("attr", "numpy")
    return shared or module.startswith("ticktape.engine.")
