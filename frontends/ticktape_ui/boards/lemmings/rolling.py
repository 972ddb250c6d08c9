"""Boulders, with the lanes down which they roll."""

from functools import lru_cache
from math import atan2

from ticktape.games.lemmings.boulders import REST_TICKS, Boulder, boulders_at
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle, Section, Thing
from ticktape.games.lemmings.units import METRE
from ticktape_ui import Point
from ticktape_ui.boards.lemmings import models
from ticktape_ui.boards.lemmings.crossings import DUST
from ticktape_ui.boards.lemmings.landscape import footing_at
from ticktape_ui.boards.lemmings.poses import Poses, raised
from ticktape_ui.boards.lemmings.shapes import Vector

_ALARM = (1.0, 0.2, 0.1)
_LANE_MARKS = 7
_DUST_TRAIL = 5 * METRE


def boulders_of(state: State, tick: int) -> list[Boulder]:
    chocks = tuple(one for one in state.obstacles if one.open and one.kind == "boulder")
    return _boulders(state.track, tick, chocks)


@lru_cache(maxsize=4)
def _boulders(track: tuple[Section, ...], tick: int, chocks: tuple[Obstacle, ...]) -> list[Boulder]:
    """The picture and the sound each ask for every tick twice."""
    return list(boulders_at(track, tick, chocks))


def pose(poses: Poses) -> None:
    state = poses.state
    for now, then in zip(*(boulders_of(state, state.tick + on) for on in (0, 1)), strict=True):
        if poses.shows(now.run.y):
            _pose_boulder(
                poses, now, now.rolled + max(then.rolled - now.rolled, 0) * poses.fraction
            )


def _pose_boulder(poses: Poses, boulder: Boulder, rolled: float) -> None:
    run, radius = boulder.run, boulder.run.radius / METRE
    section = poses.state.section_at(run.y)
    dx, dy = (run.to_x - run.x) / boulder.length, (run.to_y - run.y) / boulder.length
    place, slope = poses.footing(run.x + dx * rolled, run.y + dy * rolled)
    size = radius * min(1, (boulder.length - rolled) / 1500)  # It crumbles at the end of its run.
    poses.shadow(place, size * 1.3, slope)
    if boulder.chocked:
        poses.solid(models.chock(), place, size=radius, yaw=atan2(dx, dy))
    else:
        size *= min(1, 3 * boulder.waited_ticks / REST_TICKS)
        urgency = 0.35 + 0.55 * boulder.waited_ticks / REST_TICKS
        for share, (at, lie) in _lane(run, section):
            if (behind := rolled - share * boulder.length) < 0:
                poses.blob(at, 0.95 * radius, _ALARM, urgency, slope=lie)
            elif (age := behind / _DUST_TRAIL) < 1:
                poses.blob(raised(at, 0.5), 0.8 + age, DUST, 0.6 * (1 - age))
    middle, spin = raised(place, size * 0.92), -rolled / run.radius
    poses.solid(models.boulder(section.land), middle, size=size, yaw=atan2(dx, dy), pitch=spin)


@lru_cache(maxsize=32)
def _lane(run: Thing, section: Section) -> list[tuple[float, tuple[Vector, Point]]]:
    """Marks along the run, each with its share of the way."""
    x, y = run.x / METRE, run.y / METRE
    dx, dy = run.to_x / METRE - x, run.to_y / METRE - y
    shares = ((mark + 0.5) / _LANE_MARKS for mark in range(_LANE_MARKS))
    return [(share, footing_at((section,), x + dx * share, y + dy * share)) for share in shares]
