"""A sluice drains its section's water for a while. The level follows from the tick alone."""

from collections.abc import Iterator

from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle, Section

DROP = 1200

_DRAINING_TICKS = 30
_DRY_TICKS = 195
_FILLING_TICKS = 150


def water_z(state: State, section: Section) -> int:
    return section.z + section.tile.water_height - drop_in(state, section)


def drop_in(state: State, section: Section) -> int:
    sluices = (one for one in state.obstacles if one.kind == "sluice")
    return max((_drop(one, state.tick) for one in sluices if one.span in section.things), default=0)


def spent(state: State) -> Iterator[Obstacle]:
    """Those that have just filled up again."""
    for one in state.obstacles:
        if one.kind == "sluice" and _age(one, state.tick) >= _DRY_TICKS + _FILLING_TICKS:
            yield one


def _age(sluice: Obstacle, tick: int) -> int:
    """Ticks since the water began to fall."""
    return 0 if sluice.opened_tick is None else tick - sluice.opened_tick - sluice.opening_ticks


def _drop(sluice: Obstacle, tick: int) -> int:
    age = _age(sluice, tick)
    draining = DROP * age // _DRAINING_TICKS
    filling = DROP * (_DRY_TICKS + _FILLING_TICKS - age) // _FILLING_TICKS
    return max(0, min(DROP, draining, filling))
