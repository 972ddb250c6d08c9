"""Boulders roll down their runs again and again. Where one is follows from the tick alone."""

from collections.abc import Iterator, Sequence
from math import isqrt

import attrs

from ticktape.games.lemmings.things import Obstacle, Section, Thing, things_on
from ticktape.games.lemmings.units import towards_zero

_MEAN_SPEED = 210
REST_TICKS = 36
_STAGGER_TICKS = 53


@attrs.frozen
class Boulder:
    run: Thing
    x: int
    y: int
    rolled: int
    """How far it has come, of `length`. At 0 it waits at the top, and harms nobody."""
    length: int
    waited_ticks: int
    chocked: bool = False


def boulders_at(
    track: tuple[Section, ...], tick: int, obstacles: Sequence[Obstacle] = ()
) -> Iterator[Boulder]:
    for section, order, run in things_on(track, "boulder"):
        age_ticks = tick - section.laid_tick + order * _STAGGER_TICKS
        chocks = (one for one in obstacles if one.kind == "boulder" and one.span == run)
        held_ticks = max((_held_ticks(chock, tick) for chock in chocks), default=-1)
        yield _boulder(run, age_ticks, held_ticks)


def _held_ticks(chock: Obstacle, tick: int) -> int:
    return -1 if chock.opened_tick is None else tick - chock.opened_tick - chock.opening_ticks


def _boulder(run: Thing, age_ticks: int, held_ticks: int) -> Boulder:
    """One that was rolling when the chock went in finishes its run. The next stays put."""
    dx, dy = run.to_x - run.x, run.to_y - run.y
    length = isqrt(dx * dx + dy * dy)
    run_ticks = length // _MEAN_SPEED
    age_ticks %= REST_TICKS + run_ticks
    ticks = max(0, age_ticks - REST_TICKS)
    if held_ticks >= ticks:
        return Boulder(run, run.x, run.y, 0, length, REST_TICKS, chocked=True)
    rolled = length * ticks * (run_ticks + ticks) // (2 * run_ticks * run_ticks)  # It speeds up.
    x, y = run.x + towards_zero(dx * rolled, length), run.y + towards_zero(dy * rolled, length)
    return Boulder(run, x, y, rolled, length, age_ticks - ticks)
