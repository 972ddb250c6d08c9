"""Poses for all that lives. Motion between ticks is carried on from each one's velocity."""

from functools import lru_cache
from math import atan2, sin

import numpy as np

from ticktape.games.lemmings.fates import stray_places
from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.ground import ground_of
from ticktape.games.lemmings.state import Mood, Predator, Section, Thing
from ticktape.games.lemmings.units import METRE, RUN_SPEED
from ticktape_ui.boards.lemmings import models
from ticktape_ui.boards.lemmings.poses import Poses, ground_at
from ticktape_ui.boards.lemmings.shapes import Floats

_MOST_IN_DETAIL = 400
_STRIDES_PER_S = 19
_COATS = np.array([(1, 1, 1), (1.06, 1.1, 1.15), (0.92, 0.8, 0.72), (1.05, 0.92, 0.8), (1, 1.1, 1)])
_STRAY_COAT = (0.72, 1.15, 2.6)
_STRAY_BLUE = (0.45, 0.85, 1.0)
_ALARM = (1.0, 0.2, 0.15)


def pose_flock(poses: Poses) -> Floats:
    """Returns the flock's heart at this moment, for the camera."""
    state = poses.state
    heart: Floats = np.array(state.heart) / METRE
    if not state.alive:
        return heart
    flock = Flock.unpack(state.flock)
    on_ground = flock.z == ground_of(state.track).under(flock.place).height
    place, slope = ground_at(state.track, *(flock.place + flock.velocity * poses.fraction))
    place[:, 2] = np.where(on_ground, place[:, 2], (flock.z + flock.vz * poses.fraction) / METRE)
    slope *= on_ground[:, None]
    standing = flock.vz == 0
    detailed = state.alive <= _MOST_IN_DETAIL
    if detailed:
        poses.shadow(place[standing], 0.46, slope[standing])

    vx, vy = flock.velocity
    yaw = np.arctan2(vx, vy + 6)
    effort = np.minimum(np.hypot(vx, vy) / RUN_SPEED + 0.15, 1)
    stride = np.sin(poses.seconds * _STRIDES_PER_S + flock.id * 2.4) * effort
    place[:, 2] += 0.09 * np.abs(stride)
    climb = slope[:, 0] * np.sin(yaw) + slope[:, 1] * np.cos(yaw)
    poses.solid(
        models.lemming() if detailed else models.distant_lemming(),
        place,
        size=(0.9 if detailed else 1.2) + flock.id % 4 * 0.05,
        yaw=yaw + 0.14 * stride,
        pitch=np.arctan(climb) + 0.12 + flock.vz / 250,
        roll=0.24 * stride,
        stride=stride,
        tint=_COATS[flock.id % len(_COATS)],
    )
    heart += np.array((vx.mean(), vy.mean(), 0)) * poses.fraction / METRE
    return heart


def pose_strays(poses: Poses) -> None:
    """Blue with cold, they hop under a pennant until the flock comes by."""
    for group in poses.state.strays:
        if group.y <= poses.state.lava_y or poses.risen_at(group.y) < 1:
            continue
        places, slopes = _stray_footing(group, poses.state.track)
        (middle, place), (lie, slope) = (places[0], places[1:].copy()), (slopes[0], slopes[1:])
        poses.shadow(place, 0.46, slope)
        poses.blob(middle, 1.9 + 0.2 * poses.pulse(0.8), _STRAY_BLUE, 0.8, slope=lie, ring=True)
        poses.solid(models.pennant(), middle, yaw=0.4 * poses.pulse(0.6))
        each = np.arange(group.size)
        place[:, 2] += 0.3 * np.maximum(np.sin(poses.seconds * 7 + each * 1.9), 0)
        yaw = np.pi + 0.7 * np.sin(each * 2.1 + poses.seconds)
        poses.solid(models.lemming(), place, yaw=yaw, pitch=0.55, tint=_STRAY_COAT)


@lru_cache(maxsize=32)
def _stray_footing(group: Thing, track: tuple[Section, ...]) -> tuple[Floats, Floats]:
    """The middle of the group, and then each stray."""
    return ground_at(track, *np.column_stack(((group.x, group.y), stray_places(group))))


def pose_predators(poses: Poses) -> None:
    for predator in poses.state.predators:
        if poses.risen_at(predator.y) == 1:
            _pose_predator(poses, predator)


def _pose_predator(poses: Poses, predator: Predator) -> None:
    dx, dy = predator.heading
    eating, chasing = predator.mood is Mood.EATING, predator.mood is Mood.CHASING
    free = ground_of(poses.state.track).is_safe(predator.x + dx, predator.y + dy)
    ahead = poses.fraction if free and not eating else 0
    place, slope = ground_at(poses.state.track, predator.x + dx * ahead, predator.y + dy * ahead)
    poses.shadow(place, 1.4, slope)
    if chasing:
        poses.blob(place, 1.8, _ALARM, 0.85, slope=slope, ring=True)
    stride = sin(poses.seconds * (17 if chasing or eating else 7))
    pitch = -0.4 + 0.07 * stride if eating else 0.12 * stride * chasing
    poses.solid(
        models.predator(),
        place,
        size=1.4,
        yaw=atan2(dx, dy),
        pitch=pitch,
        stride=0 if eating else stride,
    )
