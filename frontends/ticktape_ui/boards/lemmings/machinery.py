"""Poses for vents, sluices, spare ladders, the lure and the goal."""

from math import cos, hypot, sin

from ticktape.games.lemmings import sluices
from ticktape.games.lemmings.things import Obstacle
from ticktape.games.lemmings.units import FULL_TILT, HALF_WIDTH, METRE, ONE
from ticktape.games.lemmings.vents import Vent, vents_at
from ticktape_ui.boards.lemmings import models
from ticktape_ui.boards.lemmings.looks import LOOKS
from ticktape_ui.boards.lemmings.poses import LEVEL, Poses, raised
from ticktape_ui.boards.lemmings.shapes import Vector

_GOLD, _ALARM, _SPRAY = (1.0, 0.85, 0.3), (1.0, 0.2, 0.1), (0.8, 0.95, 1.0)
_FLAMES = 12


def pose(poses: Poses, heart: Vector) -> None:
    state = poses.state
    for obstacle in state.obstacles:
        if obstacle.kind == "sluice" and poses.shows(obstacle.span.y):
            _pose_sluice(poses, obstacle)
        elif obstacle.kind == "ladder" and poses.shows(obstacle.span.y):
            _pose_spare_ladder(poses, obstacle, heart)
    for vent in vents_at(state.track, state.tick):
        if vent.swell and poses.shows(vent.thing.y):
            _pose_vent(poses, vent)
    _pose_lure(poses, heart)
    if state.goal_y is not None:
        model = models.goal(2 * HALF_WIDTH // METRE, LOOKS[state.track[-1].land].soil.patch)
        poses.solid(model, poses.footing(0, state.goal_y)[0])


def _pose_sluice(poses: Poses, sluice: Obstacle) -> None:
    """The wheel is wound open, and runs back as the water returns."""
    span, state = sluice.span, poses.state
    x, y, z = place = poses.footing(span.x, span.y)[0]
    drained = sluices.drop_in(state, state.section_at(span.y)) / sluices.DROP
    poses.solid(models.sluice(), place)
    poses.solid(models.wheel(), raised(place, 1.7), roll=6.28 * (poses.progress(sluice) + drained))
    for each in range(5 if drained else 0):
        age = (1.5 * poses.seconds + each / 5) % 1
        drop = x + (each - 2) * 0.5 * age, y + 1, z + 0.8 + 6 * age * (1 - age)
        poses.blob(drop, 0.3 + 0.4 * age, _SPRAY, drained * (1 - age))


def _pose_spare_ladder(poses: Poses, spare: Obstacle, heart: Vector) -> None:
    """It stands in the ground, and flies to the flock when it is taken."""
    if (taken := poses.progress(spare)) < 1:
        place, slope = poses.footing(spare.span.x, spare.span.y)
        poses.blob(place, 1.5, _GOLD, 0.8 * (1 - taken), slope=slope, ring=True)
        x, y, z = (at + (to - at) * taken for at, to in zip(place, heart, strict=True))
        flown = x, y, z + 8 * taken * (1 - taken)
        model, glow = models.ladder(1.2, 3.2), 0.25 * poses.pulse(1)
        poses.solid(model, flown, size=1 - taken**3, yaw=0.3, pitch=-1.4, roll=0.1, glow=glow)


def _pose_vent(poses: Poses, vent: Vent) -> None:
    (x, y, z), slope = poses.footing(vent.thing.x, vent.thing.y)
    radius, swell = vent.thing.radius / METRE, vent.swell / ONE
    poses.blob((x, y, z + 0.2), 1.15 * radius, _ALARM, 0.95, slope=slope, ring=True)
    poses.blob((x, y, z + 0.2), radius * (0.6 + 0.7 * swell), (1, 0.7, 0.15), 1, slope=slope)
    for each in range(_FLAMES if vent.erupting else 0):
        age = (2.2 * poses.seconds + each / _FLAMES) % 1
        out = 0.6 * radius * age
        flame = x + out * sin(2.4 * each), y + out * cos(2.4 * each), z + 0.4 + 6 * age
        poses.blob(
            flame, radius * (0.65 - 0.3 * age), (1, 0.9 - 0.7 * age, 0.4 - 0.4 * age), 1 - age**3
        )


def _pose_lure(poses: Poses, heart: Vector) -> None:
    """A will-o'-the-wisp at the point of interest."""
    state = poses.state
    urge = min(hypot(*state.aim) / FULL_TILT * 3, 1)
    if state.alive and urge:
        (x, y), (from_x, from_y, _) = state.lure, state.heart
        place, slope = poses.footing(heart[0] * METRE + x - from_x, heart[1] * METRE + y - from_y)
        if place[2] < heart[2] - 1:
            place, slope = (place[0], place[1], heart[2]), LEVEL
        poses.blob(place, 0.85, _GOLD, 0.8 * urge, slope=slope, ring=True)
        place = raised(place, 0.8 + 0.15 * poses.pulse(1))
        poses.blob(place, 0.7, _GOLD, 0.6 * urge)
        poses.blob(place, 0.28, (1, 1, 0.95), urge)
