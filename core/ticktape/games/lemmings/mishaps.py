"""What follows from a loss. The flock takes fright and the lava stalls, so that one mistake
seldom costs everyone."""

import attrs
import numpy as np

from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.ground import Footing
from ticktape.games.lemmings.state import BITE_TICKS, CAUSES, STALL_TICKS, Fate, Mishap, State
from ticktape.games.lemmings.units import DEADLY_DROP
from ticktape.games.lemmings.vectors import greatest, least

_PAUSE_TICKS = 60
_ROOTED_TICKS = 12
_CALM_AFTER_TICKS = 60
_SLIP = 700
_ENOUGH_TO_FRIGHTEN = 3


def flinched(flock: Flock, state: State, footing: Footing) -> State:
    """When some go over a brink or a bank, the rest stop dead. The flock is changed in place."""
    if state.tick < state.fright_tick + _CALM_AFTER_TICKS:
        return state
    drop, air = flock.ledge - footing.height, flock.z - footing.drowning_z
    if greatest(drop) <= _SLIP and least(air) >= 0:
        return state
    slipping = (drop > DEADLY_DROP) | ((drop > _SLIP) & (footing.steep > 0))
    slipping |= (air < 0) & footing.slide.any(axis=0)
    count = np.count_nonzero(slipping)
    if not count or count + (state.mishap.lost if state.mishap else 0) < _ENOUGH_TO_FRIGHTEN:
        return state
    flock.velocity *= slipping
    return attrs.evolve(state, fright_tick=state.tick)


def is_rooted(state: State) -> bool:
    return state.tick < state.fright_tick + _ROOTED_TICKS


def noted(before: State, state: State) -> State:
    """`state`, with what its losses since `before` bring about."""
    tick, mishap = state.tick, state.mishap
    if state.losses == before.losses:
        is_over = mishap and tick >= mishap.last_tick + _PAUSE_TICKS
        return attrs.evolve(state, mishap=None) if is_over else state

    lost = {
        cause: now - was
        for cause, was, now in zip(CAUSES, before.losses, state.losses, strict=True)
    }
    mishap = mishap or Mishap(tick, tick, (0,) * len(CAUSES))
    losses = tuple(n + lost[cause] for cause, n in zip(CAUSES, mishap.losses, strict=True))
    bites = lost[Fate.LAVA] and tick >= state.bite_tick + BITE_TICKS + STALL_TICKS
    return attrs.evolve(
        state,
        mishap=Mishap(mishap.began_tick, tick, losses),
        bite_tick=tick if bites else state.bite_tick,
    )
