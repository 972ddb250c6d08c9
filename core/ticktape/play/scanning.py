"""Lists replays in the background: all headers first, then recorded results, then folded ones."""

import stat
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import TypeAlias

import attrs

from ticktape.play.background import Steps
from ticktape.play.catalogue import Catalogue
from ticktape.play.facts import Reading, from_header, from_playing, from_records
from ticktape.play.listing import Facts, Listing, Origin, Scan
from ticktape.replay.format import ReplayError

_Way: TypeAlias = Callable[[Path, Facts], Reading]

STEP_S = 0.004
SHOW_EVERY_S = 0.1

_STORE_EVERY_S = 2.0
_FILES_PER_INTERVAL = 500
"""To show or store a list takes time for each file, so both intervals grow with the library."""
_FILES_AT_ONCE = 8
"""These take turns, so that a huge log holds up no small one."""
_EARLIEST_DATE, _LATEST_DATE = 2 * 86_400, 32_000_000_000
"""Windows cannot show a date outside these."""


@attrs.define
class _File:
    key: str
    modified: float
    listing: Listing

    @property
    def path(self) -> Path:
        return self.listing.path

    @property
    def facts(self) -> Facts:
        return self.listing.facts

    @facts.setter
    def facts(self, facts: Facts) -> None:
        self.listing = attrs.evolve(self.listing, facts=facts)


class Scanner:
    """One pass over the library. What it learns stays in the catalogue, also if it is cancelled."""

    def __init__(self, catalogue: Catalogue, favourites: Set[Path]) -> None:
        self._catalogue, self._favourites = catalogue, favourites
        self._files: list[_File] = []
        self._has_news = False
        self._stored_at = perf_counter()
        self._next_show_at = perf_counter() + SHOW_EVERY_S
        self._step_ends_at = perf_counter() + STEP_S

    def run(self, paths: Mapping[Path, Origin]) -> Steps[Scan]:
        found = []
        for path in paths:
            with suppress(OSError):
                if stat.S_ISREG((status := path.stat()).st_mode):
                    key = f"{status.st_size} {status.st_mtime_ns} {path.name}"
                    found.append((path, key, status.st_mtime))
            yield from self._pause_if_due()
        self._catalogue.open_for({key for _, key, _ in found})
        for path, key, modified in sorted(found, key=lambda one: -one[2]):
            self._add(path, paths[path], key, modified)
            yield from self._pause_if_due()
        try:
            for file in self._files:
                self._read_header(file)
                yield from self._pause_if_due()
            yield self._scan()
            yield from self._read_results()
        finally:
            self._catalogue.store()
        return self._scan()

    def _add(self, path: Path, origin: Origin, key: str, modified: float) -> None:
        date = min(max(modified, _EARLIEST_DATE), _LATEST_DATE)
        facts = self._catalogue.get(key) or Facts(date=date, pending=True)
        self._files.append(_File(key, date, Listing(path, origin, facts, path in self._favourites)))

    def _read_header(self, file: _File) -> None:
        facts = self._facts_of(file)
        if facts.game or facts.damage:
            return
        try:
            self._learn(file, from_header(file.path, file.modified))
        except Exception as error:
            self._learn_failure(file, error)

    def _read_results(self) -> Iterator[Scan | None]:
        """A file that records no result goes to the back of the queue, to be played."""
        waiting: deque[tuple[_File, _Way]] = deque(
            (file, from_records) for file in self._files if self._facts_of(file).pending
        )
        active: deque[tuple[_File, _Way, Reading]] = deque()
        try:
            while waiting or active:
                if waiting and len(active) < _FILES_AT_ONCE:
                    file, way = waiting.popleft()
                    begun = self._catalogue.take_up(file.key, way)
                    active.appendleft((file, way, begun or way(file.path, file.facts)))
                file, way, reading = active.popleft()
                if self._read_on(file, reading):
                    active.append((file, way, reading))
                elif self._facts_of(file).pending:
                    waiting.append((file, from_playing))
                yield from self._pause_if_due()
        finally:
            for file, way, reading in active:
                self._catalogue.put_aside(file.key, way, reading)

    def _read_on(self, file: _File, reading: Reading) -> bool:
        """Read until the step is over, and return whether there is more to read."""
        if not self._facts_of(file).pending:
            return False
        try:
            next(reading)
            while perf_counter() < self._step_ends_at:
                next(reading)
        except StopIteration as end:
            self._learn(file, end.value)
        except Exception as error:
            self._learn_failure(file, error)
        else:
            return True
        return False

    def _learn(self, file: _File, facts: Facts) -> None:
        file.facts, self._has_news = facts, True
        self._catalogue.learn(file.key, facts)

    def _learn_failure(self, file: _File, error: Exception) -> None:
        if isinstance(error, OSError):  # This may pass, so the catalogue is not told.
            damage = f"cannot be read ({error.strerror})"
            file.facts, self._has_news = Facts(date=file.modified, damage=damage), True
        elif isinstance(error, ReplayError):
            self._learn(file, Facts(date=file.modified, damage=error.line_and_cause))
        else:
            damage = f"the game raised {type(error).__name__}: {error}"
            self._learn(file, Facts(date=file.modified, damage=damage))

    def _facts_of(self, file: _File) -> Facts:
        """Another scan may have learnt more."""
        known = self._catalogue.get(file.key) if file.facts.pending else None
        if known is not None and known is not file.facts:
            file.facts, self._has_news = known, True
        return file.facts

    @property
    def _rarity(self) -> float:
        return max(1, len(self._files) / _FILES_PER_INTERVAL)

    def _pause_if_due(self) -> Iterator[Scan | None]:
        now = perf_counter()
        if now < self._step_ends_at:
            return
        if self._has_news and now - self._stored_at >= _STORE_EVERY_S * self._rarity:
            self._catalogue.store()  # The app may end without waiting for this job.
            self._stored_at = now
        yield self._scan() if self._has_news and now >= self._next_show_at else None
        self._step_ends_at = perf_counter() + STEP_S

    def _scan(self) -> Scan:
        listings = [file.listing for file in self._files if not file.listing.is_dropped]
        known = sum(not listing.facts.pending for listing in listings)
        self._has_news, self._next_show_at = False, perf_counter() + SHOW_EVERY_S * self._rarity
        return Scan(listings, known / len(listings) if listings else 1.0)
