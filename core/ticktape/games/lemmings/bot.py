"""A shepherd: it takes the safest route, opens the way, fetches strays and waits for its moment."""

from collections.abc import Iterator, Sequence
from math import isqrt

from ticktape.engine import Event, KeyDown, KeyUp
from ticktape.games.lemmings import seesaw, taps
from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.ground import ground_of
from ticktape.games.lemmings.route import narrows
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Mood, Obstacle, things_on
from ticktape.games.lemmings.units import (
    FULL_TILT,
    HALF_WIDTH,
    METRE,
    ONE,
    RUN_SPEED,
    Point,
    towards_zero,
)
from ticktape.games.lemmings.vents import vents_at
from ticktape.games.lemmings.wayfinding import way_ahead

_THINKING_TICKS = 5
_TILT_NOTCH = 10
_PLANNED_METRES = 14
_LOOK_AHEAD_METRES = 5
_BRAKING_DISTANCE = 3 * METRE
_FORESIGHT_TICKS = range(0, 60, 5)
_NO_TIME_TO_WAIT = 2 * METRE
_USUAL_SPEED = RUN_SPEED * 7 // 8
_DODGES = ((0, 100), (-50, 90), (50, 90), (0, 50), (-80, 60), (80, 60), (0, 0), (-100, 0), (100, 0))
_MOST_URGENT_FIRST = ("raft", "drawbridge", "sluice", "stream", "predator", "seesaw")


def move(state: State, seat: int) -> Sequence[Event]:
    """It thinks only a few times a second, as a person does, which keeps logs small."""
    if state.tick % _THINKING_TICKS:
        return []
    way = way_ahead(state, _PLANNED_METRES)
    events: list[Event] = []
    if wanted := [one for one in state.obstacles if _wants_to_tap(state, one, way)]:
        events.append(Tap(min(wanted, key=_urgency).id))
    if state.rules > 1 and (formation := _formation(state, way)) is not state.formation:
        key = state.formation if formation is Formation.LOOSE else formation
        events += KeyDown(key.value), KeyUp(key.value)
    target = way[_LOOK_AHEAD_METRES - (state.formation is Formation.TIGHT)]
    tilt = (0, 0) if _must_wait(state, way) else _towards(state, target)
    if state.lava_gap > _NO_TIME_TO_WAIT:
        tilt = _dodging(state, tilt)
    return events if tilt == state.tilt else [*events, Tilt(*tilt)]


def _urgency(obstacle: Obstacle) -> int:
    return (*_MOST_URGENT_FIRST, obstacle.kind).index(obstacle.kind)


def _wants_to_tap(state: State, obstacle: Obstacle, way: list[Point]) -> bool:
    span, y = obstacle.span, state.heart[1]
    if not taps.in_reach(state, obstacle) or taps.refusal(state, obstacle):
        return False
    match span.kind:
        case "stream" if obstacle.open:
            return span.to_y < y - state.flock_radius - METRE
        case "stream" | "drawbridge":
            return any(abs(x - span.x) <= span.radius and span.y < y < span.to_y for x, y in way)
        case "raft":
            raft = next(one for one in state.rafts if one.span == span)
            aboard = taps.count_aboard(state, raft)
            return aboard == state.alive or state.lava_y > span.y - METRE
        case "seesaw":
            plank = next(one for one in state.seesaws if one.span == span)
            return y < span.to_y and 3 * seesaw.needed(plank) > 2 * state.alive
        case "predator":
            return state.formation is not Formation.TIGHT
        case "sluice":
            return -2 * METRE < span.y - y < 8 * METRE
        case "boulder":
            return y < span.y
    return True


def _formation(state: State, way: list[Point]) -> Formation:
    x, y = way[0]
    near = [(x, y - state.flock_radius), *way[:9:2]]
    if any(_is_narrow(state, *place) for place in near):
        return Formation.TIGHT
    patches = (
        thing for kind in ("mud", "thin_ice") for _, _, thing in things_on(state.track, kind)
    )
    if any(_distance(at, (one.x, one.y)) < one.radius for one in patches for at in near[:4]):
        return Formation.SPREAD
    hungry = (one for one in state.predators if one.meals < one.beat.size)
    threats = [one for one in hungry if one.mood is not Mood.FLEEING]
    if sum(_distance(way[3], (one.x, one.y)) < 11 * METRE for one in threats) > 1:
        return Formation.TIGHT
    return Formation.LOOSE


def _is_narrow(state: State, x: int, y: int) -> bool:
    section = state.section_at(y)
    inside = section.y <= y < section.end_y
    return inside and narrows(section.tile)[(y - section.y) // METRE, (x + HALF_WIDTH) // METRE]


def _must_wait(state: State, way: list[Point]) -> bool:
    x, y, _ = state.heart
    front = y + state.flock_radius + _BRAKING_DISTANCE
    for one in state.obstacles:
        span = one.span
        is_next = y < span.y < front and abs(x - span.x) < span.radius + 2 * METRE
        is_on_its_way = one.bears_weight(state.tick + 10)
        if span.kind in ("stream", "drawbridge") and is_next and not is_on_its_way:
            return True
        if span.kind == "sluice" and y < span.y < front - 2 * METRE and not is_on_its_way:
            return taps.in_reach(state, one)
    for plank in state.seesaws:
        is_high = plank.pivot_height * ONE + plank.lift + 20 * plank.swing > 2800 * ONE
        if is_high and seesaw.pivot_y(plank.span) < y < plank.span.to_y < front + METRE // 2:
            return True
    return any(one.y > one.span.y and y < one.span.y < front for one in state.rafts)


def _towards(state: State, target: Point) -> Point:
    dx, dy = target[0] - state.heart[0], target[1] - state.heart[1]
    notch = max(1, isqrt(dx * dx + dy * dy)) * _TILT_NOTCH
    across, forward = (towards_zero(part * (FULL_TILT + 9), notch) for part in (dx, dy))
    return across * _TILT_NOTCH, forward * _TILT_NOTCH


def _dangers(state: State) -> Iterator[tuple[int, Point, int]]:
    """When, where and how wide: boulders, and the vents that are seen to swell."""
    glowing = {vent.thing for vent in vents_at(state.track, state.tick) if vent.swell}
    for ticks in _FORESIGHT_TICKS:
        for boulder in boulders_at(state.track, state.tick + ticks, state.obstacles):
            if boulder.rolled:
                yield ticks, (boulder.x, boulder.y), boulder.run.radius
        for vent in vents_at(state.track, state.tick + ticks) if glowing else ():
            if vent.erupting and vent.thing in glowing:
                yield ticks, (vent.thing.x, vent.thing.y), vent.thing.radius


def _dodging(state: State, course: Point) -> Point:
    """The course, unless it is safer to swerve or to wait."""
    x, y, _ = state.heart
    dangers = [one for one in _dangers(state) if abs(one[1][1] - y) < 16 * METRE]
    ground, berth = ground_of(state.track), state.flock_radius + METRE * 2 // 3

    def risk(tilt: Point) -> int:
        total = 0
        for ticks, place, radius in dangers:
            dx, dy = (
                towards_zero(aim * min(ticks, 10) + part * max(ticks - 10, 0), FULL_TILT)
                * _USUAL_SPEED
                for aim, part in zip(state.aim, tilt, strict=True)
            )
            total += max(0, berth + radius - _distance((x + dx, y + dy), place))
        return total

    def is_clear(tilt: Point) -> bool:
        return all(ground.is_safe(x + tilt[0] * n, y + tilt[1] * n) for n in (20, 40, 60))

    return min((course, *filter(is_clear, _DODGES)), key=risk) if risk(course) else course


def _distance(one: Point, other: Point) -> int:
    return isqrt((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2)
