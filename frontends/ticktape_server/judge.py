"""From the bytes of a replay to a score that has been worked out here, or to a refusal."""

import gzip
import io
import zlib
from collections.abc import Mapping
from contextlib import suppress
from datetime import date

import attrs

from ticktape.engine import GameState, Tick
from ticktape.replay.checks import check_of, end_of
from ticktape.replay.format import Check, Entry, Expect, Header, Note, ReplayError, Run
from ticktape.replay.reader import Reader
from ticktape.replay.verify import Failure, FailureKind, Verifier
from ticktape.replay.writer import encode
from ticktape.scores.protocol import Code, RefusalError
from ticktape.scores.ranking import Levels, day_of, mode_in, why_unranked
from ticktape_server.boards import Leaderboard
from ticktape_server.limits import MIB, Limits
from ticktape_server.traces import Trace, Tracer


@attrs.frozen(kw_only=True)
class Proof:
    """A game that has been re-run. `replay` is gzipped, and holds nothing but the game."""

    id: str
    board: Leaderboard
    score: int
    length_ms: int
    status: str
    replay: bytes
    trace: Trace

    @property
    def seconds(self) -> int:
        return self.length_ms // 1000


def judge(data: bytes, levels: Mapping[str, Levels], today: date, limits: Limits) -> Proof:
    """Raises RefusalError. All that is cheap to check is checked before the game is re-run."""
    _limit_unpacked_size(data, limits)
    try:
        reader = Reader(io.BytesIO(data), "the replay")
        header = reader.header
        board = _board_for(header, levels.get(header.game.name, ()), today)
        lines = _lines_within(reader, limits)
    except ReplayError as error:
        raise RefusalError(Code.UNREADABLE, error.line_and_cause) from None
    rerun = _Rerun(header)
    for line, entry in lines:
        rerun.feed(entry, line)
    return rerun.proof(board)


def _limit_unpacked_size(data: bytes, limits: Limits) -> None:
    size = 0
    # Whatever else is wrong with the packing, the reader has the words for it.
    with suppress(OSError, EOFError, zlib.error), gzip.open(io.BytesIO(data)) as file:
        while chunk := file.read1(MIB):
            size += len(chunk)
            if size > limits.unpacked_mib * MIB:
                reason = f"the replay unpacks to more than the limit of {limits.unpacked_mib} MiB"
                raise RefusalError(Code.TOO_LARGE, reason)


def _board_for(header: Header, levels: Levels, today: date) -> Leaderboard:
    if reason := why_unranked(header, levels):
        raise RefusalError(Code.UNRANKED, reason)
    mode = mode_in(header)
    day = day_of(header.seed) if mode.daily else None
    if day and day > today:
        raise RefusalError(Code.TOO_EARLY, f"this is the game of {day}, which has not begun in UTC")
    return Leaderboard(header.game.name, mode.name, header.game.rules, day)


def _lines_within(reader: Reader, limits: Limits) -> list[tuple[int, Entry]]:
    most_ticks = limits.game_hours * 3600 * reader.header.game.ticks_per_s
    lines: list[tuple[int, Entry]] = []
    events = ticks = 0
    for line, entry in reader:
        if isinstance(entry, Run):
            events += entry.count
            ticks += entry.count * isinstance(entry.event, Tick)
            if events > limits.events:
                reason = f"the replay has more than the limit of {limits.events:,} events"
                raise RefusalError(Code.TOO_LARGE, reason)
            if ticks > most_ticks:
                reason = f"the replay lasts longer than the limit of {limits.game_hours} hours"
                raise RefusalError(Code.TOO_LARGE, reason)
        if not isinstance(entry, Note | Expect):
            lines.append((line, entry))
    return lines


class _Rerun:
    """Verifies a log, and keeps what it takes to store the game and to know it again."""

    def __init__(self, header: Header) -> None:
        self._header = attrs.evolve(header, meta={})
        self._verifier = Verifier(header)
        self._kept: list[Entry] = []
        self._length = 0
        self._tracer = Tracer(header, self._state())

    def feed(self, entry: Entry, line: int) -> None:
        if isinstance(entry, Run):
            self._run(entry, line)
            return
        self._verifier.feed(entry, line)
        if not self._state().finished and isinstance(entry, Check):
            self._kept.append(entry)

    def proof(self, board: Leaderboard) -> Proof:
        game, state = self._header.game, self._state()
        if not state.finished:
            reason = "the game is not finished, and only finished games are ranked"
            raise RefusalError(Code.UNRANKED, reason)
        ending = (check_of(game, state, self._length), end_of(state, self._length))
        trace = self._tracer.trace(board, state)
        return Proof(
            id=trace.id,
            trace=trace,
            board=board,
            score=state.score,
            length_ms=1000 * state.tick // game.ticks_per_s,
            status=state.status.value,
            replay=gzip.compress(encode(self._header, (*self._kept, *ending)), 6, mtime=0),
        )

    def _run(self, run: Run, line: int) -> None:
        step, state, played = Run(run.event), self._state(), 0
        while played < run.count and not state.finished:
            self._verifier.feed(step, line)
            before, state, played = state, self._state(), played + 1
            self._tracer.follow(run.event, before, state)
        if played:
            self._kept.append(Run(run.event, played))
            self._length += played
        if played < run.count:
            self._verifier.feed(Run(run.event, run.count - played), line)

    def _state(self) -> GameState:
        if failure := self._verifier.failure:
            raise _refusal_for(failure)
        assert self._verifier.state is not None, "only a failed start leaves no state"
        return self._verifier.state


def _refusal_for(failure: Failure) -> Exception:
    where = f"line {failure.line}"
    if failure.kind is FailureKind.CHECK:
        reason = f"{where}: {failure.message}, so the seed, the moves or the result were edited"
        return RefusalError(Code.MISMATCH, reason)
    if failure.name == MemoryError.__name__:
        return MemoryError()
    return RefusalError(Code.MISMATCH, f"{where}: the game broke down ({failure.name})")
