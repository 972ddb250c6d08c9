"""What can be tapped, from where, and what comes of it."""

from collections.abc import Iterator

import attrs

from ticktape.engine import Notice
from ticktape.games.lemmings.describe import lemmings_of
from ticktape.games.lemmings.lands import name_of
from ticktape.games.lemmings.sight import is_behind_a_ridge
from ticktape.games.lemmings.state import State, Work, radius_of
from ticktape.games.lemmings.things import Mood, Obstacle, Predator, Raft, Seesaw, Thing
from ticktape.games.lemmings.tiles import SPANS
from ticktape.games.lemmings.units import METRE, Point

_REACH = 11 * METRE
_PASSED = 4 * METRE
_PICKING_UP_TICKS = 15
_FLIGHT_TICKS = 100
_RAFT_SPEED = 150
_VERBS = {
    "stream": "Lay a ladder",
    "drawbridge": "Lower the drawbridge",
    "ladder": "Take the ladder",
    "cage": "Open the cage",
    "predator": "Scare the {}",
    "boulder": "Chock the {}",
    "sluice": "Open the sluice",
    "raft": "Cast off",
    "seesaw": "Heave a stone off",
}


def reach(state: State) -> int | None:
    """How far from the flock's heart a tap works. Under rules 1, anywhere."""
    return None if state.rules == 1 else _REACH + radius_of(state.alive)


def handle_of(state: State, obstacle: Obstacle) -> Point:
    """The place that must be within reach."""
    span = obstacle.span
    if span.kind == "predator" and (predator := _predator_on(state, span)):
        return predator.x, predator.y
    if span.kind == "raft":
        return span.x, _raft_on(state, span).y + span.radius
    if span.kind in SPANS:
        return span.x, min(max(state.heart[1], span.y), span.to_y)
    return span.x, span.y


def in_reach(state: State, obstacle: Obstacle) -> bool:
    limit = reach(state)
    return limit is None or _distance_squared(state, obstacle) <= limit * limit


def tappable(state: State) -> Iterator[Obstacle]:
    """Those on which a tap would do something, once they are in reach."""
    return (one for one in state.obstacles if _is_of_use(state, one))


def key_target(state: State) -> Obstacle | None:
    """The nearest thing in reach that the flock has not passed, or a ladder that it has.

    What bars the way comes before such a ladder.
    """
    x, y, _ = state.heart
    if state.rules == 1:
        ahead = (one for one in tappable(state) if one.span.to_y > y)
        return min(
            ahead, key=lambda one: (one.span.x - x) ** 2 + (one.span.y - y) ** 2, default=None
        )

    def is_wanted(one: Obstacle) -> bool:
        if one.kind == "stream":
            return (one.span.to_y < y) == one.open
        if one.kind == "predator":
            return not is_behind_a_ridge(state, handle_of(state, one))
        if one.kind == "boulder":
            return max(one.span.y, one.span.to_y) > y
        worth_going_back = one.kind in ("cage", "ladder")
        return worth_going_back or handle_of(state, one)[1] > y - _PASSED

    near = [one for one in tappable(state) if in_reach(state, one) and is_wanted(one)]
    if any(one.kind in ("sluice", "drawbridge") for one in near):
        near = [one for one in near if not one.open]
    return min(
        near,
        key=lambda one: (refusal(state, one) is not None, _distance_squared(state, one)),
        default=None,
    )


def verb(state: State, obstacle: Obstacle) -> str:
    if obstacle.kind == "stream" and obstacle.bears_weight(state.tick):
        return "Pick up the ladder"
    land = state.section_at(obstacle.span.y).land
    return _VERBS[obstacle.kind].format(name_of(obstacle.kind, land))


def refusal(state: State, obstacle: Obstacle) -> Notice | None:
    """Why a tap on it would do nothing now."""
    if state.rules == 1:
        return Notice("already_open", (obstacle.kind,)) if obstacle.open else None
    name = name_of(obstacle.kind, state.section_at(obstacle.span.y).land)
    if state.work:
        return Notice("busy")
    if not _is_of_use(state, obstacle):
        return Notice("no_use", (name,))
    if not in_reach(state, obstacle):
        return Notice("too_far", (name,))
    if obstacle.kind == "stream" and not obstacle.open and not state.ladders:
        return Notice("no_ladder")
    if obstacle.kind == "raft" and not count_aboard(state, _raft_on(state, obstacle.span)):
        return Notice("nobody_aboard")
    return None


def count_aboard(state: State, raft: Raft) -> int:
    return sum(
        abs(x - raft.span.x) <= raft.span.radius and 0 <= y - raft.y <= raft.length
        for x, y, _ in lemmings_of(state)
    )


def begin(state: State, obstacle: Obstacle) -> State:
    if notice := refusal(state, obstacle):
        return attrs.evolve(state, notice=notice)
    if state.rules == 1:
        return opened(attrs.evolve(state, notice=None), obstacle, state.tick)
    ticks = _PICKING_UP_TICKS if obstacle.open else obstacle.opening_ticks
    state = attrs.evolve(state, work=Work(obstacle.id, state.tick, state.tick + ticks), notice=None)
    if obstacle.open:
        return state
    state = _with_ladders(state, -1) if obstacle.kind == "stream" else state
    return opened(state, obstacle, state.tick)


def finish(state: State, work: Work) -> State:
    """What a tap does when its time is up. Decks, chocks and sluices go by the clock instead."""
    state = attrs.evolve(state, work=None)
    obstacle = next((one for one in state.obstacles if one.id == work.target), None)
    if obstacle is None:
        return state
    span = obstacle.span
    match span.kind:
        case "stream" if obstacle.opened_tick != work.began_tick:
            return opened(_with_ladders(state, 1), obstacle, None)
        case "ladder":
            return _with_ladders(state, 1)
        case "cage":
            return attrs.evolve(state, strays=(*state.strays, span))
        case "predator":
            hunters = (
                _scared(one, state.tick) if one.beat == span else one for one in state.predators
            )
            state = attrs.evolve(state, predators=tuple(hunters))
        case "seesaw":
            planks = (_lightened(one) if one.span == span else one for one in state.seesaws)
            state = attrs.evolve(state, seesaws=tuple(planks))
        case "raft":
            rafts = (
                Raft(span, one.y, _RAFT_SPEED) if one.span == span else one for one in state.rafts
            )
            state = attrs.evolve(state, rafts=tuple(rafts))
        case _:
            return state
    return opened(state, obstacle, None)


def opened(state: State, obstacle: Obstacle, tick: int | None) -> State:
    """With that obstacle opened at `tick`, or else closed again."""
    changed = attrs.evolve(obstacle, opened_tick=tick)
    obstacles = tuple(changed if one.id == obstacle.id else one for one in state.obstacles)
    return attrs.evolve(state, obstacles=obstacles)


def _is_of_use(state: State, obstacle: Obstacle) -> bool:
    span = obstacle.span
    if state.rules == 1:
        return not obstacle.open
    if handle_of(state, obstacle)[1] <= state.lava_y:
        return False
    if obstacle.open:
        return span.kind == "stream" and obstacle.bears_weight(state.tick)
    match span.kind:
        case "predator":
            predator = _predator_on(state, span)
            return bool(predator and predator.mood != Mood.FLEEING and predator.meals < span.size)
        case "seesaw":
            return any(one.span == span and one.ballast and one.lift > 0 for one in state.seesaws)
        case "raft":
            return _raft_on(state, span) == Raft(span, span.y)
    return True


def _distance_squared(state: State, obstacle: Obstacle) -> int:
    x, y = handle_of(state, obstacle)
    return (x - state.heart[0]) ** 2 + (y - state.heart[1]) ** 2


def _predator_on(state: State, beat: Thing) -> Predator | None:
    return next((one for one in state.predators if one.beat == beat), None)


def _raft_on(state: State, span: Thing) -> Raft:
    return next(one for one in state.rafts if one.span == span)


def _with_ladders(state: State, more: int) -> State:
    return attrs.evolve(state, ladders=(state.ladders or 0) + more)


def _scared(predator: Predator, tick: int) -> Predator:
    return attrs.evolve(predator, mood=Mood.FLEEING, busy_until_tick=tick + _FLIGHT_TICKS)


def _lightened(plank: Seesaw) -> Seesaw:
    return attrs.evolve(plank, ballast=plank.ballast - 1)
