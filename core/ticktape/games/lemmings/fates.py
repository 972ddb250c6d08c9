"""Who leaves the flock, and who joins it."""

from collections.abc import Iterator
from typing import TypeAlias

import attrs
import numpy as np

from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.flock import Flock, huddle
from ticktape.games.lemmings.ground import Footing, Ground
from ticktape.games.lemmings.scoring import arrival_points
from ticktape.games.lemmings.state import CAUSES, Departure, Fate, State
from ticktape.games.lemmings.thin_ice import HOLE_RADIUS
from ticktape.games.lemmings.things import Thing
from ticktape.games.lemmings.units import DEADLY_DROP, HALF_WIDTH, LEMMING_RADIUS, MAX_FLOCK, METRE
from ticktape.games.lemmings.vectors import Ints, Mask, bounded, lengths, scalar
from ticktape.games.lemmings.vents import vents_at

Verdict: TypeAlias = tuple[Fate, Mask]

DEPARTURE_TICKS = 40

_MOST_DEPARTURES = 48
_ONE_BURNT_IN = 3
_STRAYING_DISTANCE = 13 * METRE
_CALL_FROM_A_CAGE = 20 * METRE


def fates_of(flock: Flock, state: State, footing: Footing, caught: list[int]) -> list[Verdict]:
    """Who meets which fate on this tick. Of several, the first counts."""
    _, back, _, front = flock.box
    fates = [
        (Fate.WATER, flock.z < footing.drowning_z),
        (Fate.FALL, flock.ledge - flock.z > scalar(DEADLY_DROP)),
    ]
    if back <= state.lava_y:
        fates.append((Fate.LAVA, flock.y <= state.lava_y))
    if back < (last_y := state.heart[1] - _STRAYING_DISTANCE - 3 * state.flock_radius):
        fates.append((Fate.STRAYED, flock.y < last_y))
    if caught:
        fates.append((Fate.EATEN, np.bincount(caught, minlength=len(flock)) > 0))
    for vent in vents_at(state.track, state.tick):
        disc = vent.thing
        if vent.erupting and flock.may_reach(disc.x, disc.y, disc.radius):
            unlucky = (flock.id + vent.eruptions) % _ONE_BURNT_IN == 0
            fates.append((Fate.LAVA, flock.within(disc.x, disc.y, disc.radius) & unlucky))
    for fate, x, y, radius in _deadly_spots(state):
        if flock.may_reach(x, y, radius):
            fates.append((fate, flock.within(x, y, radius)))
    if state.goal_y is not None and front >= state.goal_y:
        fates.append((Fate.ARRIVED, flock.y >= state.goal_y))
    return [(fate, met) for fate, met in fates if np.count_nonzero(met)]


def _deadly_spots(state: State) -> Iterator[tuple[Fate, int, int, int]]:
    for boulder in boulders_at(state.track, state.tick, state.obstacles):
        if boulder.rolled:
            yield Fate.CRUSHED, boulder.x, boulder.y, boulder.run.radius * 3 // 4
    for sheet in state.sheets:
        for x, y in sheet.holes:
            yield Fate.WATER, x, y, HOLE_RADIUS


def part(flock: Flock, state: State, fates: list[Verdict]) -> tuple[Flock, State]:
    """Take those who met a fate out of the flock, and count them."""
    if state.departures and state.departures[0].tick + DEPARTURE_TICKS <= state.tick:
        recent = (one for one in state.departures if one.tick + DEPARTURE_TICKS > state.tick)
        state = attrs.evolve(state, departures=tuple(recent))
    if not fates:
        return flock, state

    staying = np.ones(len(flock), np.bool_)
    counts = dict.fromkeys(Fate, 0)
    departures = list(state.departures)
    for fate, met in fates:
        leaving = flock.rows[:4, met & staying].T
        staying &= ~met
        counts[fate] += len(leaving)
        shown = leaving[: _MOST_DEPARTURES - len(departures)].tolist()
        departures += (Departure(state.tick, fate, *lemming) for lemming in shown)
    return flock.only(staying), attrs.evolve(
        state,
        losses=tuple(n + counts[cause] for n, cause in zip(state.losses, CAUSES, strict=True)),
        arrived=state.arrived + counts[Fate.ARRIVED],
        score=state.score + arrival_points(state, counts[Fate.ARRIVED]),
        departures=tuple(departures),
    )


def stray_places(group: Thing) -> Ints:
    places = huddle(group.size, (group.x, group.y))
    places[0] = bounded(places[0], LEMMING_RADIUS - HALF_WIDTH, HALF_WIDTH - LEMMING_RADIUS)
    return places


def gather_strays(flock: Flock, state: State, ground: Ground) -> tuple[Flock, State]:
    for group in state.strays:
        call = _CALL_FROM_A_CAGE if group.kind == "cage" else state.gait.call
        in_reach = flock.may_reach(group.x, group.y, call)
        if not in_reach or len(flock) + group.size > MAX_FLOCK or group.y <= state.lava_y:
            continue
        if lengths(flock.offsets_from(group.x, group.y)).min() < call:
            places = stray_places(group)
            first_id = state.settings.flock + state.joined
            flock = flock.joined_by(Flock.standing(first_id, places, ground.under(places).height))
            index = state.strays.index(group)
            waiting = state.strays[:index] + state.strays[index + 1 :]
            state = attrs.evolve(state, strays=waiting, joined=state.joined + group.size)
    return flock, state
