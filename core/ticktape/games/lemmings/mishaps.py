"""What follows from a loss. The flock takes fright and the lava stalls, so that one mistake
seldom costs everyone."""

import attrs

from ticktape.games.lemmings.state import BITE_TICKS, CAUSES, STALL_TICKS, Fate, Mishap, State

_PAUSE_TICKS = 60


def noted(before: State, state: State) -> State:
    """`state`, with what its losses and arrivals since `before` bring about."""
    tick, mishap = state.tick, state.mishap
    if state.arrived and state.arrived_tick is None:
        state = attrs.evolve(state, arrived_tick=tick)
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
        fright_tick=tick if lost[Fate.WATER] or lost[Fate.FALL] else state.fright_tick,
        bite_tick=tick if bites else state.bite_tick,
    )
