"""Poses for all that lives. Motion between ticks is carried on from each one's velocity."""

from functools import lru_cache
from math import atan2, pi, sin
from typing import NamedTuple

import numpy as np

from ticktape.games.lemmings.fates import stray_places
from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.ground import ground_of
from ticktape.games.lemmings.state import radius_of
from ticktape.games.lemmings.things import Mood, Predator, Section, Thing
from ticktape.games.lemmings.units import GRAVITY, METRE, ONE, RUN_SPEED
from ticktape_ui import Point
from ticktape_ui.boards.lemmings import animals, models
from ticktape_ui.boards.lemmings.landscape import footing_at
from ticktape_ui.boards.lemmings.poses import Poses, raised
from ticktape_ui.boards.lemmings.shapes import Vector

_MOST_IN_DETAIL, _MOST_WITH_SHADOWS = 90, 400
_STRIDES_PER_S = 19
_COATS = np.array([(1, 1, 1), (1.06, 1.1, 1.15), (0.92, 0.8, 0.72), (1.05, 0.92, 0.8), (1, 1.1, 1)])
_SIZES = np.array((1.05, 1.1, 1.15, 1.2))
_STRAY_COAT = (0.3, 0.85, 3.6)
_PENNANT = (1.0, 0.3, 0.75)
_ALARM, _SWEAT = (1.0, 0.2, 0.15), (0.7, 0.9, 1.0)
_BIRDS = 3


class Whereabouts(NamedTuple):
    """The flock's heart at this moment, and the corners of a box around all of it."""

    heart: Vector
    low: Vector
    high: Vector


def pose_flock(poses: Poses) -> Whereabouts:
    state, ahead = poses.state, poses.fraction / METRE
    x, y, z = (part / METRE for part in state.heart)
    if not state.alive:
        return Whereabouts((x, y, z), (x, y, z), (x, y, z))
    flock = Flock.unpack(state.flock)
    footing = ground_of(state.track).under(flock.place)
    slope = footing.slide * ((flock.z == footing.height) / (-GRAVITY * ONE))
    vx, vy = flock.velocity
    rise = slope[0] * vx + slope[1] * vy
    place = flock.rows[1:4].T / METRE + np.array((vx, vy, rise + flock.vz)).T * ahead
    model = animals.lemming() if state.alive <= _MOST_IN_DETAIL else animals.plain_lemming()
    if state.alive <= _MOST_WITH_SHADOWS:
        poses.shadows(place, 0.52 * (flock.vz == 0), slope)
    else:
        model = animals.distant_lemming()

    speed = np.hypot(vx, vy) + 1
    effort = 1 if state.frightened or state.work else np.minimum(speed / RUN_SPEED + 0.15, 1)
    stride = np.sin(poses.seconds * _STRIDES_PER_S + flock.id * 2.4) * effort
    place[:, 2] += (0.3 if state.frightened else 0.09) * np.abs(stride)
    poses.solids(
        model,
        place,
        size=_SIZES[flock.id % len(_SIZES)],
        yaw=np.arctan2(vx, vy + 6) + 0.14 * stride,
        pitch=np.arctan(rise / speed) + 0.12 + flock.vz / 250,
        roll=0.24 * stride,
        stride=stride,
        tint=_COATS[flock.id % len(_COATS)],
    )
    across, along = (flock.velocity.sum(axis=1) * (ahead / state.alive)).tolist()
    low, high = tuple(place.min(axis=0).tolist()), tuple(place.max(axis=0).tolist())
    return Whereabouts((x + across, y + along, z), low, raised(high, 0.7))


def pose_strays(poses: Poses) -> None:
    """Blue with cold, they hop under a pennant, or in a cage, until the flock comes by."""
    state = poses.state
    for group in state.strays:
        if poses.shows(group.y):
            middle, slope = _pose_huddle(poses, group)
            radius = 1.9 + 0.2 * poses.pulse(0.8)
            poses.blob(middle, radius, _PENNANT, 0.8, slope=slope, ring=True)
            poses.solid(models.pennant(), middle, size=1.8, yaw=0.4 * poses.pulse(0.6))
    for cage in state.obstacles:
        if cage.kind == "cage" and poses.shows(cage.span.y) and not cage.bears_weight(state.tick):
            middle, _ = _pose_huddle(poses, cage.span)
            lifted, size = poses.progress(cage), radius_of(cage.span.size) / METRE + 0.8
            rattle = 0.1 * sin(40 * lifted)
            poses.solid(models.bars(), raised(middle, 3 * lifted**3), size=size, roll=rattle)


def _pose_huddle(poses: Poses, group: Thing) -> tuple[Vector, Point]:
    (middle, lie), *strays = _stray_footing(group, poses.state.section_at(group.y))
    poses.shadow(middle, radius_of(group.size) / METRE + 0.7, lie)
    for each, (place, _) in enumerate(strays):
        hop = raised(place, 0.3 * max(sin(poses.seconds * 7 + each * 1.9), 0))
        yaw = pi + 0.7 * sin(each * 2.1 + poses.seconds)
        poses.solid(animals.plain_lemming(), hop, size=1.15, yaw=yaw, pitch=0.55, tint=_STRAY_COAT)
    return middle, lie


@lru_cache(maxsize=32)
def _stray_footing(group: Thing, section: Section) -> list[tuple[Vector, Point]]:
    """The middle of the group, and then each stray."""
    places = [(group.x, group.y), *stray_places(group).T.tolist()]
    return [footing_at((section,), x / METRE, y / METRE) for x, y in places]


def pose_predators(poses: Poses) -> None:
    for predator in poses.state.predators:
        if poses.shows(predator.y):
            _pose_predator(poses, predator)


def _pose_predator(poses: Poses, predator: Predator) -> None:
    dx, dy = predator.heading
    eating, chasing = predator.mood is Mood.EATING, predator.mood is Mood.CHASING
    free = ground_of(poses.state.track).is_safe(predator.x + dx, predator.y + dy)
    ahead = poses.fraction if free and not eating else 0
    place, slope = poses.footing(predator.x + dx * ahead, predator.y + dy * ahead)
    poses.shadow(place, 1.5, slope)
    stride = sin(poses.seconds * (7 if predator.mood is Mood.PROWLING else 17))
    if chasing:
        poses.blob(place, 1.9, _ALARM, 0.85, slope=slope, ring=True)
    elif predator.mood is Mood.FLEEING:
        place = raised(place, 0.4 * abs(stride))
        for side in (-1, 1):
            poses.blob(
                (place[0] + side * (0.6 + stride / 4), place[1], place[2] + 2), 0.2, _SWEAT, 1
            )
    poses.solid(
        animals.predator(poses.state.section_at(predator.beat.y).land),
        place,
        size=1.55,
        yaw=atan2(dx, dy),
        pitch=-0.4 + 0.07 * stride if eating else 0.12 * stride * chasing,
        stride=0 if eating else stride,
    )


def pose_birds(poses: Poses, heart: Vector) -> None:
    """They flee the lava too, weaving ahead of the flock."""
    model, seconds = animals.bird(poses.state.land), poses.seconds
    for each in range(0 if poses.calm else _BIRDS):
        turn = 0.45 * seconds + 0.5 * each
        place = 13 * sin(turn), heart[1] + 17 + 3 * each + 4 * sin(0.7 * turn), heart[2] + 8 + each
        beat = sin(9 * seconds + 2 * each)
        poses.solid(model, place, yaw=sin(turn + pi / 2), roll=-0.5 * sin(turn), stride=beat)
