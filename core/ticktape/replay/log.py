"""A whole replay in memory, with its events found by position or by time."""

import heapq
import io
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat, takewhile
from pathlib import Path
from typing import Any, Self

from ticktape.engine import AnyGame, Event, Status, Tick
from ticktape.replay.format import Check, End, Entry, Expect, Header, Note, ReplayError, Run
from ticktape.replay.packed import PackedRows, Row
from ticktape.replay.reader import Reader, open_replay
from ticktape.replay.sources import Sources, only_log, source_of

_REMARK_KINDS = ("report", "crash")
_MOST_REMARKS = 100
_MOST_REMARK_TEXT = 2 << 20
_MOST_NOTES_AT_ONCE = 1000


class Log:
    """Position N is the state after N events, so `event_at(N)` is the event that led to it."""

    def __init__(
        self,
        header: Header,
        entries: Iterable[Entry],
        source: str = "",
        warnings: Sequence[str] = (),
    ) -> None:
        self.header = header
        self.source = source
        self.opens_at: int | None = None
        """The position that it was linked at, if it came as a link to a moment."""
        self.runs: list[Run] = []
        self.inputs: list[int] = []
        """The positions that an event other than a tick led to."""
        self.remarks: list[tuple[int, Note]] = []
        """The first hundred report and crash notes, each with its position."""
        self.last_record: Check | End | None = None
        """The last that the recorder wrote of the state."""
        self._positions = array("q", [0])  # Before each run, and after the last.
        self._ticks = array("q", [0])
        # A row is a position, the entry's index among all entries, and the entry's fields.
        self._notes, self._records, self._expectations = PackedRows(), PackedRows(), PackedRows()
        self._entry_count = self._remark_text = 0
        for entry in entries:
            self._add(entry)
        self._notes.pack()
        self._records.pack()
        self._expectations.pack()
        self.warnings = list(warnings)  # A reader adds to them until its last entry.

    @classmethod
    def read(cls, reader: Reader) -> Self:
        log = cls(reader.header, (entry for _, entry in reader), reader.source, reader.warnings)
        log.opens_at = None if reader.opens_at is None else min(reader.opens_at, log.length)
        return log

    @classmethod
    def load(
        cls, path: str | Path, *, latest_rules: bool = False, game: AnyGame | None = None
    ) -> Self:
        with open_replay(path, latest_rules=latest_rules, game=game) as reader:
            return cls.read(reader)

    @classmethod
    def parse(
        cls, data: bytes | bytearray, source: str = "the replay", *, game: AnyGame | None = None
    ) -> Self:
        return cls.read(Reader(only_log(io.BytesIO(data), source), source, game=game))

    @property
    def length(self) -> int:
        return self._positions[-1]

    def add(self, run: Run) -> None:
        """For a game that is still being played."""
        self._add(run)

    def event_at(self, position: int) -> Event:
        if not 1 <= position <= self.length:
            raise IndexError(f"no event leads to position {position}")
        return self.runs[self.run_at(position)].event

    def run_at(self, position: int) -> int:
        """The index in `runs` of the event that led to `position`, or -1 for the start."""
        return bisect_left(self._positions, position) - 1

    def events(self, start: int = 0, stop: int | None = None) -> Iterator[Event]:
        """The events that lead from position `start` to position `stop`."""
        for event, count in self.repeats(start, stop):
            yield from repeat(event, count)

    def repeats(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[Event, int]]:
        """The same events, each with how many times in a row it comes."""
        stop = self.length if stop is None else min(stop, self.length)
        index = bisect_right(self._positions, start) - 1
        while start < stop:
            reached = min(self._positions[index + 1], stop)
            yield self.runs[index].event, reached - start
            start, index = reached, index + 1

    def ticks_at(self, position: int) -> int:
        index = bisect_right(self._positions, position) - 1
        return self._ticks[index] + position - self._positions[index]

    def position_at(self, ticks: int) -> int:
        """The last position at that time: after that tick and the inputs that follow it."""
        index = bisect_right(self._ticks, max(ticks, 0)) - 1
        return min(self._positions[index] + max(ticks, 0) - self._ticks[index], self.length)

    def entries_until(self, position: int) -> Iterator[Entry]:
        """The log of the game so far, for one that goes on from `position`."""
        remaining = position
        for entry in self.entries:
            if isinstance(entry, Run):
                if entry.count > remaining:
                    yield from [Run(entry.event, remaining)] if remaining else []
                    return
                remaining -= entry.count
            if not isinstance(entry, End):
                yield entry

    @property
    def entries(self) -> Sequence[Entry]:
        """Every line but the header, unpacked as it is iterated over."""
        return _Entries(self)

    @property
    def notes(self) -> list[tuple[int, Note]]:
        """Every note with its position. A stranger's log may have too many: see `notes_between`."""
        return [(row[0], _note(row)) for row in self._notes.since()]

    def notes_between(self, first: int, last: int) -> Iterator[tuple[int, Note]]:
        """The notes from position `first` to `last`, each with its position: a thousand at most."""
        rows = takewhile(lambda row: row[0] <= last, self._notes.since(first))
        return ((row[0], _note(row)) for row in islice(rows, _MOST_NOTES_AT_ONCE))

    def records(self) -> Iterator[tuple[int, Check | End]]:
        """The checks and the result, each with its position."""
        return ((row[0], _record(row)) for row in self._records.since())

    def _each_entry(self) -> Iterator[Entry]:
        notes = ((row[1], _note(row)) for row in self._notes.since())
        records = ((row[1], _record(row)) for row in self._records.since())
        expectations = ((row[1], Expect(row[2])) for row in self._expectations.since())
        packed: Iterable[tuple[int, Entry]] = heapq.merge(notes, records, expectations)
        runs, given = iter(self.runs), 0
        for index, entry in packed:
            yield from islice(runs, index - given)
            yield entry
            given = index + 1
        yield from runs

    def _add(self, entry: Entry) -> None:
        index, self._entry_count = self._entry_count, self._entry_count + 1
        if type(entry) is Run:
            self._add_run(entry)
            return
        match entry:
            case Note():
                length = self._notes.add([self.length, index, entry.kind, dict(entry.details)])
                if entry.kind in _REMARK_KINDS and len(self.remarks) < _MOST_REMARKS:
                    self._remark_text += length
                    if self._remark_text <= _MOST_REMARK_TEXT:
                        self.remarks.append((self.length, entry))
            case Expect():
                self._expectations.add([self.length, index, dict(entry.values)])
            case Check():
                self._records.add([self.length, index, entry.at, dict(entry.parts)])
                self.last_record = entry
            case End():
                fields = (entry.at, entry.tick, entry.status, entry.score)
                self._records.add([self.length, index, *fields])
                self.last_record = entry

    def _add_run(self, run: Run) -> None:
        is_tick, position = type(run.event) is Tick, self._positions[-1] + run.count
        self.runs.append(run)
        self._positions.append(position)
        self._ticks.append(self._ticks[-1] + run.count * is_tick)
        if not is_tick:
            self.inputs.append(position)


class _Entries(Sequence[Entry]):
    def __init__(self, log: Log) -> None:
        self._log = log

    def __iter__(self) -> Iterator[Entry]:
        return self._log._each_entry()

    def __reversed__(self) -> Iterator[Entry]:
        return reversed(list(self))

    def __len__(self) -> int:
        return self._log._entry_count

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


def _note(row: Row) -> Note:
    return Note(row[2], row[3])


def _record(row: Row) -> Check | End:
    if isinstance(row[3], dict):
        return Check(row[2], row[3])
    return End(row[2], row[3], Status(row[4]), row[5])


def load_logs(path: Path) -> Iterator[Log | ReplayError]:
    """Each log in a file, a zip or a folder, or why it was refused. Its `source` names it."""
    with Sources() as sources:
        for name in sources.logs_in(str(path)):
            try:
                with sources.open(name) as stream:
                    found: Log | ReplayError = Log.read(Reader(stream, source_of(name)))
            except ReplayError as error:
                found = error
            yield found
