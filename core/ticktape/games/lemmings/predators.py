"""Predators walk their beat until lemmings come in sight, then run down the one furthest out."""

from math import isqrt

import attrs
import numpy as np

from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.flocking import Bearings
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.ground import Ground
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Mood, Predator
from ticktape.games.lemmings.units import METRE, Point, towards_zero
from ticktape.games.lemmings.vectors import scalar

_PROWL_SPEED = 55
_CHASE_SPEED = {1: 200, 2: 270}
_FLIGHT_SPEED = 200
_TERRITORY = 18 * METRE
_BITE = 650
_HUDDLE_RIM = 1500


def hunt(
    flock: Flock, state: State, ground: Ground, bearings: Bearings
) -> tuple[tuple[Predator, ...], list[int]]:
    """Move each predator that the lava has spared. Returns them, and the indexes of their prey."""
    predators: list[Predator] = []
    caught: list[int] = []
    for predator in state.predators:
        if predator.y <= state.lava_y:
            continue
        if state.tick < predator.busy_until_tick:
            fleeing = predator.mood is Mood.FLEEING
            predators.append(_flee(predator, state, ground) if fleeing else predator)
        elif (prey := _straggler(predator, flock, state, bearings)) is None or prey in caught:
            predators.append(_prowl(predator, ground))
        else:
            predators.append(_chase(predator, flock, prey, ground, state))
            if predators[-1].mood is Mood.EATING:
                caught.append(prey)
    return tuple(predators), caught


def _straggler(predator: Predator, flock: Flock, state: State, bearings: Bearings) -> int | None:
    beat, distance = predator.beat, bearings.to_predator_at(predator.x, predator.y)
    if predator.meals >= beat.size or distance is None:
        return None
    in_sight = distance < scalar(state.gait.seen_from)
    _, back, _, front = flock.box
    if max(front - beat.y, beat.y - back) >= _TERRITORY:
        in_sight &= np.abs(flock.y - beat.y) < _TERRITORY
    if state.formation is Formation.TIGHT:
        in_sight &= bearings.to_heart > state.flock_radius + _HUDDLE_RIM
    seen = in_sight.nonzero()[0]
    if not len(seen):
        return None
    appeal = bearings.to_heart * scalar(3) - distance - distance
    return int(seen[appeal.take(seen).argmax()])


def _chase(predator: Predator, flock: Flock, prey: int, ground: Ground, state: State) -> Predator:
    x, y = flock.x.item(prey), flock.y.item(prey)
    if (x - predator.x) ** 2 + (y - predator.y) ** 2 > _BITE**2:
        return _step(predator, (x, y), _CHASE_SPEED[state.rules], Mood.CHASING, ground)
    meals, until = predator.meals + 1, state.tick + state.gait.meal_ticks
    return attrs.evolve(predator, mood=Mood.EATING, meals=meals, busy_until_tick=until)


def _flee(predator: Predator, state: State, ground: Ground) -> Predator:
    away = (2 * predator.x - state.heart[0], 2 * predator.y - state.heart[1] - 8 * METRE)
    return _step(predator, away, _FLIGHT_SPEED, Mood.FLEEING, ground)


def _prowl(predator: Predator, ground: Ground) -> Predator:
    beat = predator.beat
    end = (beat.to_x, beat.to_y) if predator.outbound else (beat.x, beat.y)
    moved = _step(predator, end, _PROWL_SPEED, Mood.PROWLING, ground)
    if (moved.x, moved.y) in (end, (predator.x, predator.y)):
        return attrs.evolve(moved, outbound=not moved.outbound)
    return moved


def _step(predator: Predator, target: Point, speed: int, mood: Mood, ground: Ground) -> Predator:
    """Head for `target`, along the edge of any water or cliff that is in the way."""
    dx, dy = target[0] - predator.x, target[1] - predator.y
    distance = max(isqrt(dx * dx + dy * dy), speed)
    dx, dy = towards_zero(dx * speed, distance), towards_zero(dy * speed, distance)
    for step in ((dx, dy), (dx, 0), (0, dy)):
        x, y = predator.x + step[0], predator.y + step[1]
        if step != (0, 0) and ground.is_safe(x, y):
            return Predator(
                predator.beat,
                x,
                y,
                step,
                mood,
                predator.outbound,
                predator.meals,
                predator.busy_until_tick,
            )
    return attrs.evolve(predator, mood=mood)
