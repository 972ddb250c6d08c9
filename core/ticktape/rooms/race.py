"""A race as the fold of its rows. The logs are only kept here: no rule of the game is run."""

import json
from bisect import bisect_left
from collections.abc import Mapping
from datetime import datetime
from operator import itemgetter
from typing import Any

import attrs

from ticktape.replay.format import Header
from ticktape.rooms import rows
from ticktape.rooms.protocol import Racer, Stop
from ticktape.rooms.race_steps import length_of, ticks_in

_COUNTDOWN_S = 4
"""From a date in whole seconds, which leaves at least three."""
_FETCHED_BYTES = 16 * 1024


@attrs.frozen
class Lane:
    """One racer's log. Each batch is the position that it starts at, and its steps as JSON."""

    racer: Racer
    ticks: int = 0
    batches: tuple[tuple[int, str], ...] = ()

    def after(self, row: rows.Ran) -> "Lane":
        at, stopped = self.racer.length, Stop.ENDED if row.ends else None
        racer = attrs.evolve(self.racer, length=at + length_of(row.steps), stopped=stopped)
        batches = *self.batches, (at, json.dumps(row.steps, separators=(",", ":")))
        return Lane(racer, self.ticks + ticks_in(row.steps), batches)

    def steps(self) -> list[Any]:
        return [step for _, text in self.batches for step in json.loads(text)]

    def some_steps(self, at: int) -> tuple[int, tuple[Any, ...]]:
        """A message's worth, from the first batch that starts at `at` or later, and its start."""
        later = self.batches[bisect_left(self.batches, at, key=itemgetter(0)) :]
        steps, size = [], 0
        for _, text in later:
            steps += json.loads(text)
            if (size := size + len(text)) >= _FETCHED_BYTES:
                break
        return later[0][0] if later else self.racer.length, tuple(steps)


@attrs.frozen
class Race:
    header: Header
    lanes: Mapping[int, Lane]

    @classmethod
    def between(cls, header: Header, names: Mapping[int, str]) -> "Race":
        return cls(header, {seat: Lane(Racer(seat, name)) for seat, name in names.items()})

    @property
    def is_over(self) -> bool:
        return all(lane.racer.verdict for lane in self.lanes.values())

    @property
    def racers(self) -> tuple[Racer, ...]:
        """Once it is over they have their places, and equals share one."""
        racers = tuple(lane.racer for lane in self.lanes.values())
        if not self.is_over:
            return racers
        merits = list(map(_merit, racers))
        places = (1 + sum(other > merit for other in merits) for merit in merits)
        return tuple(attrs.evolve(a, place=b) for a, b in zip(racers, places, strict=True))

    def seconds_at(self, date: datetime) -> float:
        """Since the start, which is by the wall clock: the racers play on while no server runs."""
        called = datetime.fromisoformat(self.header.meta["date"])
        return (date - called).total_seconds() - _COUNTDOWN_S

    def is_running(self, seat: int) -> bool:
        return seat in self.lanes and self.lanes[seat].racer.stopped is None

    def after(self, row: rows.Row) -> "Race":
        match row:
            case rows.Ran(seat) if self.is_running(seat):
                return self._with(seat, self.lanes[seat].after(row))
            case rows.Stopped(seat, why) if self.is_running(seat):
                return self._changing(seat, stopped=why)
            case rows.Vacated(seat) if self.is_running(seat):
                return self._changing(seat, stopped=Stop.LEFT)
            case rows.Judged(seat, verdict):
                return self._changing(seat, verdict=verdict)
        return self

    def _changing(self, seat: int, **changes: Any) -> "Race":
        lane = self.lanes[seat]
        return self._with(seat, attrs.evolve(lane, racer=attrs.evolve(lane.racer, **changes)))

    def _with(self, seat: int, lane: Lane) -> "Race":
        return Race(self.header, {**self.lanes, seat: lane})


def _merit(racer: Racer) -> tuple[int, ...]:
    return racer.verdict.finish.merit if racer.verdict and racer.verdict.finish else ()
