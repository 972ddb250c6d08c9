"""One tick of motion: run, bump into rocks, land or fall, and take the forces for the next."""

from collections.abc import Sequence

import numpy as np

from ticktape.games.lemmings import seesaw, sluices
from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.flocking import Bearings, jostling, wanted_velocity
from ticktape.games.lemmings.ground import Footing, Ground
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Raft, Section, Seesaw, Thing
from ticktape.games.lemmings.units import (
    DEADLY_DROP,
    GRAVITY,
    LEMMING_RADIUS,
    ONE,
    RUN_SPEED,
    SPEED_LIMIT,
    towards_zero,
)
from ticktape.games.lemmings.vectors import (
    Ints,
    Mask,
    bounded,
    greatest,
    least,
    lengths,
    limited,
    scalar,
    shrunk,
)

DECK_THICKNESS = 120

_STEP_UP = 450
_STEP_DOWN = 220
_TRACTION_BITS = 3
"""A lemming goes an eighth of the way to its wanted velocity each tick. This is friction."""
_SHORE = 690
_SWIMMING_STEP = 80
_BALK_DISTANCE = 1500
_BALK_SPEED = RUN_SPEED * 3 // 4


def run(
    flock: Flock, state: State, ground: Ground, rafts: Sequence[Raft] = ()
) -> tuple[Footing, tuple[Seesaw, ...]]:
    """Move the flock in place. Returns what it now stands over, and the see-saws after it."""
    flock.move(flock.velocity)
    for x, y, radius in ground.solids:
        if flock.may_reach(x, y, radius + LEMMING_RADIUS):
            _bump(flock, flock.offsets_from(x, y), radius + LEMMING_RADIUS)
    _, back, _, front = flock.box

    def is_reached(span: Thing) -> bool:
        return span.y - _BALK_DISTANCE <= front and back <= span.to_y

    footing = ground.under(flock.place, on_track=True)
    for obstacle in state.obstacles:
        span = obstacle.span
        if span.kind in ("stream", "drawbridge") and is_reached(span):
            solid = obstacle.bears_weight(state.tick)
            _board(flock, footing, span, span.z + DECK_THICKNESS if solid else None)
    for section in ground.sluiced:
        if section.y <= front and back < section.end_y:
            _wade(flock, footing, section, sluices.drop_in(state, section))
    for raft in rafts:
        if is_reached(span := raft.span):
            _board(flock, footing, raft.deck, span.z + DECK_THICKNESS)
            if raft.y > span.y:
                _board(flock, footing, span, None)
    seesaws = tuple(
        _ride(flock, footing, one) if is_reached(one.span) else seesaw.tipped(one, ())
        for one in state.seesaws
    )
    return footing, seesaws


def take_forces(flock: Flock, state: State, footing: Footing, bearings: Bearings) -> None:
    """Land or fall, and speed up or slow down for the next tick."""
    standing = _settle(flock, footing)
    force = wanted_velocity(flock, state, bearings)
    force += footing.instinct
    force *= footing.pace
    force -= flock.velocity * scalar(ONE)
    force += jostling(flock, state.spacing) << scalar(_TRACTION_BITS)
    force *= footing.grip
    force += footing.slide * scalar(ONE << _TRACTION_BITS)
    if standing is not None:
        force *= standing
    velocity = shrunk(force, 16 + _TRACTION_BITS)
    velocity += flock.velocity
    flock.velocity[:] = limited(velocity, SPEED_LIMIT)


def _bump(flock: Flock, away: Ints, rim: int) -> None:
    """Put whoever ran into a rock back on its rim, without the speed that took them in."""
    distance = lengths(away)
    if least(distance) + 1 < rim:
        distance += scalar(1)
        depth = np.maximum(scalar(rim) - distance, scalar(0))
        shove = shrunk(away * (depth * scalar(ONE) // distance), 8)
        flock.move(shove)
        flock.velocity[:] = limited(flock.velocity + shove, SPEED_LIMIT)


def _board(flock: Flock, footing: Footing, span: Thing, deck_z: Ints | int | None) -> Mask:
    """Make a deck the footing of those over it, and return who they are.

    Those who come to its near end and find no deck within a step hang back.
    """
    in_line = np.abs(flock.x - span.x) <= span.radius
    missing = True if deck_z is None else flock.z < deck_z - _STEP_UP
    balking = in_line & missing & (np.abs(flock.y - span.y) < _BALK_DISTANCE)
    footing.instinct[1] -= balking * _BALK_SPEED
    over: Mask = in_line & (span.y <= flock.y) & (flock.y <= span.to_y) & np.logical_not(missing)
    if deck_z is not None:
        over &= deck_z >= footing.height
        np.copyto(footing.height, deck_z, where=over)
        for layer, value in ((footing.steep, 0), (footing.slide, 0), (footing.grip, ONE)):
            np.copyto(layer, value, where=over)
    return over


def _wade(flock: Flock, footing: Footing, section: Section, drop: int) -> None:
    """Water that a sluice lowers. Some swim better than others, and all hang back on its bank."""
    inside = (section.y <= flock.y) & (flock.y < section.end_y)
    if drop < sluices.DROP:
        bank = inside & (footing.height < footing.drowning_z + _SHORE) & (footing.slide[1] > 0)
        footing.instinct[1] -= bank * (_BALK_SPEED * (sluices.DROP - drop) // sluices.DROP)
    footing.drowning_z[:] -= inside * (drop + flock.id % 8 * _SWIMMING_STEP)


def _ride(flock: Flock, footing: Footing, plank: Seesaw) -> Seesaw:
    span = plank.span
    arms, half = flock.y - seesaw.pivot_y(span), seesaw.half_length(span)
    rise = bounded(arms, -half, half) * plank.lift // (half * ONE)
    over = _board(flock, footing, span, span.z + plank.pivot_height + DECK_THICKNESS + rise)
    footing.slide[1] -= over * towards_zero(GRAVITY * plank.lift, half)
    if plank.pivot_height + plank.lift // ONE + DECK_THICKNESS > DEADLY_DROP:
        footing.instinct[1] -= (over & (arms > half - _BALK_DISTANCE)) * (_BALK_SPEED // 3)
    riding = over & (flock.z <= footing.height + _STEP_DOWN)
    return seesaw.tipped(plank, arms[riding].tolist())


def _settle(flock: Flock, footing: Footing) -> Mask | None:
    """Keep the feet on the ground, or fall towards it. Returns who stands, unless all do."""
    clearance, standing = flock.z - footing.height, None
    if np.count_nonzero(flock.vz) or greatest(clearance) > _STEP_DOWN:
        falling_vz = np.maximum(flock.vz - GRAVITY, -SPEED_LIMIT)
        standing = clearance <= np.where(flock.vz == 0, _STEP_DOWN, -falling_vz)
        flock.vz[:] = np.where(standing, 0, falling_vz)
        flock.z[:] = np.where(standing, footing.height, flock.z + falling_vz)
    else:
        flock.z[:] = footing.height
    # A drop is judged before the ledge moves down, so that landing does not forgive it.
    firm = flock.ledge - flock.z <= scalar(DEADLY_DROP)
    if np.count_nonzero(footing.steep):
        firm &= footing.steep == 0
    np.copyto(flock.ledge, flock.z, where=firm if standing is None else firm & standing)
    return standing
