"""Rules 1: a tap opens any stream or drawbridge from anywhere, and the flock has one gait."""

import attrs

from ticktape.engine import Event, Rng, Status, Tick
from ticktape.games.lemmings import controls, fates, physics, predators, track
from ticktape.games.lemmings.flock import Flock, huddle
from ticktape.games.lemmings.flocking import Bearings
from ticktape.games.lemmings.ground import ground_of
from ticktape.games.lemmings.scoring import section_points
from ticktape.games.lemmings.settings import AnySettings
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import METRE, TICKS_PER_S

_HEAD_START = 16 * METRE
_LONGEST_LEAD = 30 * METRE


def start(settings: AnySettings, seed: int) -> State:
    """The flock stands on level ground before the first tile, with as much room as it needs."""
    places = huddle(settings.flock, (0, 0))
    places[1] -= places[1].max() + METRE
    flock = Flock.standing(0, places, 0)
    lava_y = int(flock.y.min()) - _HEAD_START
    return track.lay_opening(
        State(
            settings=settings, rng=Rng(seed), flock=flock.pack(), heart=flock.heart(), lava_y=lava_y
        )
    )


def reduce(state: State, event: Event) -> State:
    return _tick(state) if isinstance(event, Tick) else controls.take_input(state, event)


def lava_speed(state: State) -> int:
    """It gains speed for ever."""
    settings, ticks_per_minute = state.settings, 60 * TICKS_PER_S
    cm_s = settings.lava_cm_s + settings.lava_gain_cm_s * state.tick // ticks_per_minute
    return cm_s * 10 // TICKS_PER_S


def _tick(state: State) -> State:
    flock, ground = Flock.unpack(state.flock), ground_of(state.track)
    footing, seesaws = physics.run(flock, state, ground)
    bearings = Bearings(flock, state)
    physics.take_forces(flock, state, footing, bearings)
    hunters, caught = predators.hunt(flock, state, ground, bearings)
    flock, state = fates.part(flock, state, fates.fates_of(flock, state, footing, caught))
    if not len(flock):
        status = Status.WON if state.arrived else Status.LOST
        return attrs.evolve(state, flock=b"", predators=hunters, status=status)

    flock, state = fates.gather_strays(flock, state, ground)
    surge = max(0, state.lava_gap - _LONGEST_LEAD) // TICKS_PER_S
    state = attrs.evolve(
        state,
        flock=flock.pack(),
        heart=flock.heart(),
        aim=controls.eased_aim(state),
        lava_y=state.lava_y + lava_speed(state) + surge,
        seesaws=seesaws,
        predators=hunters,
    )
    if track.is_stepped_on(state, flock.box[3]):
        state = track.step_on(attrs.evolve(state, score=state.score + section_points(state)))
    return track.drop_buried(state)
