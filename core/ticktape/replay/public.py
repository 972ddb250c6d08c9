"""A log as scripts and front end plug-ins know it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from operator import index
from pathlib import Path
from typing import Annotated, Any, Self

import attrs

from ticktape.engine import AnyGame, Between, DataError, GameState, Tick, from_json, to_json
from ticktape.engine.registry import GAMES
from ticktape.engine.written import WrittenEvent, as_read
from ticktape.replay import writer
from ticktape.replay.format import MAX_EVENTS, Header, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape.replay.verify import Failure, Verifier

_COUNT: Any = Annotated[int, Between(1, MAX_EVENTS)]


class Replay(Log):
    """A recorded game. Of what it inherits, only `load`, `length` and `events` are public."""

    @classmethod
    def from_events(
        cls,
        game: AnyGame | str,
        events: Iterable[WrittenEvent],
        *,
        seed: int,
        settings: Mapping[str, Any] | None = None,
    ) -> Self:
        """Nothing is played yet. Raises DataError for what a file could not hold."""
        rules = GAMES.get(game) if isinstance(game, str) else game
        header = Header(rules, from_json(seed, int), rules.read_settings(settings or {}))
        runs = merged(_runs(rules, events))
        writer.encode(header, runs)
        return cls(header, runs, f"a game of {rules.name}")

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the states that seeking has kept."""
        return type(self), (self.header, list(self.entries), self.source, self.warnings)

    @property
    def game(self) -> AnyGame:
        """The game under the rules that the replay was recorded with."""
        return self.header.game

    @property
    def seed(self) -> int:
        return self.header.seed

    @property
    def settings(self) -> dict[str, Any]:
        """All of them, as written in a file."""
        return dict(to_json(self.header.settings))

    @property
    def meta(self) -> Mapping[str, Any]:
        return self.header.meta

    def states(self) -> Iterator[GameState]:
        """The state at each position from 0 to `length`."""
        return accumulate(self.events(), self.game.apply, initial=self.header.start())

    def state_at(self, position: int) -> GameState:
        """The state after that many events. Seeks after the first are quick."""
        position = index(position)
        if not 0 <= position <= self.length:
            raise IndexError(f"position {position} is not from 0 to {self.length}")
        self._timeline.index(until=position)
        if (breakdown := self._timeline.breakdown) and breakdown.position <= position:
            raise breakdown.error
        return self._timeline.state_at(position)

    def save(self, path: str | Path) -> None:
        """Write a file, gzipped if its name ends in .gz."""
        writer.save(Path(path), writer.encode(self.header, self.entries))

    @cached_property
    def _timeline(self) -> Timeline:
        return Timeline(self)


@attrs.frozen
class Verification:
    """It is true if the replay is `ok`."""

    failure: Failure | None

    @property
    def ok(self) -> bool:
        return self.failure is None

    def __bool__(self) -> bool:
        return self.ok


def verify(replay: Replay | str | Path) -> Verification:
    """Re-run a replay or a file: every invariant after every event, and the stored checks."""
    log = replay if isinstance(replay, Log) else Log.load(replay)
    verifier = Verifier(log.header)
    verifier.feed_all(enumerate(log.entries, start=2))
    return Verification(verifier.failure)


def _runs(game: AnyGame, events: Iterable[WrittenEvent]) -> Iterator[Run]:
    length = 0
    for number, event in enumerate(events):
        try:
            run = Run(event) if type(event) is Tick else _run(game, event)
        except DataError as error:
            raise DataError(error.cause, ("events", number, *error.path)) from None
        if (length := length + run.count) > MAX_EVENTS:
            raise DataError(f"there are more than the limit of {MAX_EVENTS:,} events")
        yield run


def _run(game: AnyGame, event: WrittenEvent) -> Run:
    if isinstance(event, Mapping) and str(event.get("event")).lower() == "tick":
        line = dict(event)
        count = from_json(line.pop("count", 1), _COUNT)
        return Run(as_read(game, line), count)
    return Run(as_read(game, event))
