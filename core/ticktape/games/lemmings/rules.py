"""The start of a run, and what each event does to it."""

import attrs
import numpy as np

from ticktape.engine import Event, Status, Tick
from ticktape.games.lemmings import (
    controls,
    fates,
    mishaps,
    physics,
    predators,
    rafts,
    rules_1,
    seesaw,
    sluices,
    taps,
    thin_ice,
    track,
)
from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.flocking import Bearings
from ticktape.games.lemmings.ground import Footing, ground_of
from ticktape.games.lemmings.scoring import POINTS_PER_RESCUE, metre_points
from ticktape.games.lemmings.settings import Settings
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Seesaw
from ticktape.games.lemmings.units import METRE, ONE, clamp

_LONGEST_LEAD = 8 * METRE
_TAIL_PER_LEMMING = 6
"""A flock too large for the width of the track trails behind its own radius."""
_SURGE_TICKS = 12
_SPACING_PER_TICK = 30
_WORKING_PACE = ONE * 2 // 3
_FRIGHT = 3


def start(settings: Settings, seed: int) -> State:
    return attrs.evolve(rules_1.start(settings, seed), ladders=settings.ladders)


def reduce(state: State, event: Event) -> State:
    return _tick(state) if isinstance(event, Tick) else controls.take_input(state, event)


def _tick(before: State) -> State:
    state, flock, ground = before, Flock.unpack(before.flock), ground_of(before.track)
    if state.work and state.work.done_tick <= state.tick:
        state = taps.finish(state, state.work)
    state = controls.use_early_press(state)
    for sluice in sluices.spent(state):
        state = taps.opened(state, sluice, None)
    afloat = tuple(rafts.carry(flock, raft) for raft in state.rafts)
    footing, seesaws = physics.run(flock, state, ground, afloat)
    bearings = Bearings(flock, state)
    physics.take_forces(flock, state, _as_it_feels(footing, state), bearings)
    hunters, caught = predators.hunt(flock, state, ground, bearings)
    state = mishaps.flinched(flock, state, footing)
    sheets = tuple(thin_ice.strained(sheet, flock, state) for sheet in state.sheets)

    flock, state = fates.part(flock, state, fates.fates_of(flock, state, footing, caught))
    state = mishaps.noted(before, state)
    if not len(flock):
        status = Status.WON if state.arrived else Status.LOST
        return attrs.evolve(state, flock=b"", predators=hunters, status=status, work=None)

    flock, state = fates.gather_strays(flock, state, ground)
    heart = flock.heart()
    metres = max(0, heart[1] // METRE - state.furthest_m)
    rescues = state.joined - before.joined
    state = attrs.evolve(
        state,
        flock=flock.pack(),
        heart=heart,
        aim=(0, 0) if mishaps.is_rooted(state) else controls.eased_aim(state),
        spacing=state.spacing + clamp(state.gait.spacing - state.spacing, _SPACING_PER_TICK),
        lava_y=_lava_front(state),
        seesaws=seesaws,
        predators=hunters,
        rafts=afloat,
        sheets=sheets,
        furthest_m=state.furthest_m + metres,
        score=state.score + metres * metre_points(len(flock)) + rescues * POINTS_PER_RESCUE,
    )
    if track.is_stepped_on(state, flock.box[3]):
        state = track.step_on(state)
    return track.drop_buried(state)


def _as_it_feels(footing: Footing, state: State) -> Footing:
    """The footing of a flock in its formation, which may be busy, or frightened."""
    gait, share = state.gait, _WORKING_PACE if state.work else ONE
    pace = np.where(footing.pace < ONE, gait.mud_pace * share // ONE, gait.pace * share // ONE)
    instinct = footing.instinct * _FRIGHT if state.frightened else footing.instinct
    return footing._replace(pace=pace.astype(np.int64, copy=False), instinct=instinct)


def _is_waited_on(plank: Seesaw, state: State) -> bool:
    """A flock that is heavy enough stands on its far half, which is not yet down."""
    (x, y, _), span = state.heart, plank.span
    is_aboard = abs(x - span.x) <= span.radius and seesaw.pivot_y(span) < y < span.to_y
    return is_aboard and plank.lift > 0 and state.alive >= seesaw.needed(plank)


def _lava_front(state: State) -> int:
    """The lava surges to stay in sight, and stalls after each bite and while a see-saw tips."""
    if state.lava_stalled or any(_is_waited_on(plank, state) for plank in state.seesaws):
        return state.lava_y
    lead = max(_LONGEST_LEAD, state.alive * _TAIL_PER_LEMMING)
    surge = max(0, state.lava_gap - lead) // _SURGE_TICKS
    return state.lava_y + rules_1.lava_speed(state) + surge
