"""A whole replay in memory, with its events found by position or by time."""

import io
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import Self

from ticktape.engine import AnyGame, Event, Tick
from ticktape.replay.format import Check, End, Entry, Header, Note, ReplayError, Run
from ticktape.replay.reader import Reader, open_replay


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
        self.entries = list(entries)
        self.warnings = list(warnings)
        self.runs: list[Run] = []
        self.inputs: list[int] = []
        """The positions that an event other than a tick led to."""
        self.notes: list[tuple[int, Note]] = []
        self._positions, self._ticks = [0], [0]  # Before each run, and after the last.
        for entry in self.entries:
            if isinstance(entry, Run):
                self._add(entry)
            elif isinstance(entry, Note):
                self.notes.append((self.length, entry))

    @classmethod
    def read(cls, reader: Reader) -> Self:
        entries = [entry for _, entry in reader]
        return cls(reader.header, entries, reader.source, reader.warnings)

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
        return cls.read(Reader(io.BytesIO(data), source, game=game))

    @property
    def length(self) -> int:
        return self._positions[-1]

    def event_at(self, position: int) -> Event:
        if not 1 <= position <= self.length:
            raise IndexError(f"no event leads to position {position}")
        return self.runs[self.run_at(position)].event

    def run_at(self, position: int) -> int:
        """The index in `runs` of the event that led to `position`, or -1 for the start."""
        return bisect_left(self._positions, position) - 1

    def events(self, start: int = 0, stop: int | None = None) -> Iterator[Event]:
        """The events that lead from position `start` to position `stop`."""
        stop = self.length if stop is None else min(stop, self.length)
        index = bisect_right(self._positions, start) - 1
        while start < stop:
            reached = min(self._positions[index + 1], stop)
            yield from repeat(self.runs[index].event, reached - start)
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

    def notes_between(self, first: int, last: int) -> Iterator[tuple[int, Note]]:
        """The notes from position `first` to position `last`, each with its position."""
        return ((at, note) for at, note in self.notes if first <= at <= last)

    @property
    def remarks(self) -> list[tuple[int, Note]]:
        """The report and crash notes, each with its position."""
        return [(at, note) for at, note in self.notes if note.kind in ("report", "crash")]

    @property
    def last_record(self) -> Check | End | None:
        """The last that the recorder wrote of the state."""
        return next((e for e in reversed(self.entries) if isinstance(e, Check | End)), None)

    def _add(self, run: Run) -> None:
        is_tick = isinstance(run.event, Tick)
        self.runs.append(run)
        self._positions.append(self.length + run.count)
        self._ticks.append(self._ticks[-1] + run.count * is_tick)
        if not is_tick:
            self.inputs.append(self.length)


def load_logs(path: Path) -> Iterator[Log | ReplayError]:
    """Each log in a file or a zip, or why it was refused."""
    try:
        yield Log.load(path)
    except ReplayError as error:
        yield error
