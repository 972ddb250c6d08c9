"""Poses for ladders, bridges, see-saws, boulders, the lure and the goal."""

from math import atan2, hypot

import numpy as np

from ticktape.games.lemmings import seesaw
from ticktape.games.lemmings.boulders import REST_TICKS, boulders_at
from ticktape.games.lemmings.state import Obstacle, Thing
from ticktape.games.lemmings.units import FULL_TILT, HALF_WIDTH, METRE, ONE
from ticktape_ui.boards.lemmings import models
from ticktape_ui.boards.lemmings.poses import Poses, ground_at
from ticktape_ui.boards.lemmings.shapes import Floats

RAISED_ANGLE = 1.35
_GOLD = (1.0, 0.85, 0.3)
_DUST = (0.78, 0.70, 0.58)
_LEVEL = np.zeros(2)


def length_of(span: Thing) -> float:
    return (span.to_y - span.y) / METRE


def middle_of(span: Thing) -> Floats:
    middle: Floats = np.array((span.x, (span.y + span.to_y) / 2, span.z)) / METRE
    return middle


def pose_obstacles(poses: Poses) -> None:
    for obstacle in poses.state.obstacles:
        span, size = obstacle.span, poses.risen_at(obstacle.span.y)
        hinge = np.array((span.x, span.to_y, span.z + 20)) / METRE
        if obstacle.kind == "drawbridge":
            model = models.drawbridge(span.size, length_of(span))
            poses.solid(models.gatehouse(span.size), hinge, size=size)
        else:
            model = models.ladder(span.size, length_of(span))
        glow = 0 if obstacle.open else 0.06 + 0.3 * poses.pulse(1.4)
        pitch = -RAISED_ANGLE * (1 - _lowered(obstacle, poses.tick) ** 2)
        poses.solid(model, hinge, size=size, pitch=pitch, glow=glow)
        _beckon(poses, obstacle, size)


def _lowered(obstacle: Obstacle, tick: float) -> float:
    if obstacle.opened_tick is None:
        return 0
    return min((tick - obstacle.opened_tick) / obstacle.opening_ticks, 1)


def _beckon(poses: Poses, obstacle: Obstacle, size: float) -> None:
    """An arrow and a ring until it is tapped, and dust when it comes down."""
    span, middle = obstacle.span, middle_of(obstacle.span)
    if obstacle.opened_tick is None:
        beat = poses.pulse(1.4)
        above = middle + np.array((0, 0, 0.7 + 0.6 * beat))
        poses.solid(models.pointer(), above, size=1.3 * size, yaw=beat, glow=0.25)
        poses.blob(middle, (2.2 + 0.6 * beat) * size, _GOLD, 0.9, slope=_LEVEL, ring=True)
    elif 0 < (age := (poses.tick - obstacle.opened_tick - obstacle.opening_ticks) / 18) < 1:
        across = np.linspace(-1, 1, 7) * (span.size / 2 + age)
        places = np.column_stack((across, np.full(7, -length_of(span) / 2), np.full(7, age / 2)))
        poses.blob(middle + places, 0.4 + 0.6 * age, _DUST, 0.7 * (1 - age))


def pose_seesaws(poses: Poses) -> None:
    for plank in poses.state.seesaws:
        span, size = plank.span, poses.risen_at(plank.span.y)
        pivot = middle_of(span) + np.array((0, 0, seesaw.PIVOT_HEIGHT / METRE * size))
        pitch = atan2(plank.lift / ONE, seesaw.half_length(span))
        poses.solid(models.trestle(span.size), middle_of(span), size=size)
        poses.solid(models.seesaw(span.size, length_of(span)), pivot, size=size, pitch=pitch)


def pose_boulders(poses: Poses) -> None:
    track, tick = poses.state.track, poses.state.tick
    for now, then in zip(boulders_at(track, tick), boulders_at(track, tick + 1), strict=True):
        run, radius = now.run, now.run.radius / METRE
        if poses.risen_at(run.y) < 1:
            continue
        rolled = now.rolled + max(then.rolled - now.rolled, 0) * poses.fraction
        heading = np.array((run.to_x - run.x, run.to_y - run.y)) / now.length
        behind = np.arange(6)
        along = np.maximum(rolled - behind * 700, 0)
        place, slope = ground_at(track, run.x + heading[0] * along, run.y + heading[1] * along)
        size = radius * min(1, (now.length - rolled) / 1500)  # It crumbles at the end of its run.
        poses.shadow(place[0], size * 1.3, slope[0])
        if rolled:
            puffs = place[1:] + np.array((0, 0, 0.4))
            poses.blob(puffs, 0.6 + 0.16 * behind[1:], _DUST, 0.55 - 0.09 * behind[1:])
        else:
            size *= min(1, 3 * now.waited_ticks / REST_TICKS)
        middle = place[0] + np.array((0, 0, size * 0.92))
        spin = -rolled / METRE / radius
        poses.solid(models.boulder(), middle, size=size, yaw=atan2(*heading), pitch=spin)


def pose_lure(poses: Poses, heart: Floats) -> None:
    """A will-o'-the-wisp at the point of interest."""
    state = poses.state
    urge = min(hypot(*state.aim) / FULL_TILT * 3, 1)
    if state.alive and urge:
        x, y = heart[:2] * METRE + state.lure - state.heart[:2]
        place, slope = ground_at(state.track, x, y)
        if place[0, 2] < heart[2] - 1:
            place[0, 2], slope = heart[2], _LEVEL
        poses.blob(place, 0.75, (1, 1, 0.9), 0.75 * urge, slope=slope, ring=True)
        place[0, 2] += 0.8 + 0.15 * poses.pulse(1)
        poses.blob(place, 0.55, _GOLD, 0.5 * urge)
        poses.blob(place, 0.22, (1, 1, 0.95), urge)


def pose_goal(poses: Poses) -> None:
    if poses.state.goal_y is not None:
        place, _ = ground_at(poses.state.track, 0, poses.state.goal_y)
        poses.solid(models.goal(2 * HALF_WIDTH // METRE), place)
