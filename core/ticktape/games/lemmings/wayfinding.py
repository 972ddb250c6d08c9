"""The bot's way ahead: along the safest route, by way of any strays that are worth it."""

from ticktape.games.lemmings.route import Signpost, can_be_crossed, signposts
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Section, Thing
from ticktape.games.lemmings.units import HALF_WIDTH, METRE, Point, towards_zero

_DETOUR_PER_STRAY = 450
_DETOUR_FOR_A_LADDER = 9000
_BESIDE = 8 * METRE
_NEAREST_FIRST = sorted(
    ((dx, dy) for dx in range(-4, 5) for dy in range(-4, 5)),
    key=lambda step: step[0] ** 2 + step[1] ** 2,
)


def way_ahead(state: State, metres: int) -> list[Point]:
    """A place about every metre, from the flock's heart on."""
    way = [state.heart[:2]]
    section, posts, errand = None, {}, None
    for _ in range(metres):
        x, y = way[-1]
        if not state.track[0].y <= y < state.track[-1].end_y:
            way.append((x - towards_zero(x, 16), y + METRE))
            continue
        if section is None or not section.y <= y < section.end_y:
            section = state.section_at(y)
            errand = _errand(state, section, (x, y))
        if errand == _square(section, x, y):
            errand = None
        posts = signposts(section.tile, _has_ladders(state, section), errand)
        post = _nearest_post(posts, _square(section, x, y))
        way.append(_middle(section, post.onward) if post else (x, y + METRE))
    return way


def _has_ladders(state: State, section: Section) -> bool:
    """Without any, it takes a ford. If there is none, it may yet pick one up."""
    laid = any(
        one.kind == "stream" and one.open
        for one in state.obstacles
        if one.span.to_y > state.heart[1] - _BESIDE
    )
    return state.ladders != 0 or laid or not can_be_crossed(section.tile, False)


def _errand(state: State, section: Section, place: Point) -> Point | None:
    """The square of the nearest thing in this section that is worth going out of the way for."""
    ladders, here = _has_ladders(state, section), _square(section, *place)
    to_the_end = signposts(section.tile, ladders, None)
    direct = _nearest_post(to_the_end, here)
    for thing, worth in sorted(_wanted(state), key=lambda wanted: wanted[0].y):
        if direct is None or not max(section.y, place[1] - METRE) <= thing.y < section.end_y:
            continue
        nearer = 0 if thing.kind == "strays" else max(-_BESIDE, min(thing.x, _BESIDE))
        goal = _square(section, thing.x - nearer, thing.y)
        there = _nearest_post(signposts(section.tile, ladders, goal), here)
        onward = to_the_end.get(goal)
        if there and onward and there.cost + onward.cost - direct.cost <= worth:
            return goal
    return None


def _wanted(state: State) -> list[tuple[Thing, int]]:
    shut = [one.span for one in state.obstacles if not one.open]
    groups = [*state.strays, *(thing for thing in shut if thing.kind == "cage")]
    spares = [thing for thing in shut if thing.kind == "ladder" and state.ladders == 0]
    return [(group, group.size * _DETOUR_PER_STRAY) for group in groups] + [
        (spare, _DETOUR_FOR_A_LADDER) for spare in spares
    ]


def _nearest_post(posts: dict[Point, Signpost], square: Point) -> Signpost | None:
    for dx, dy in _NEAREST_FIRST:
        if post := posts.get((square[0] + dx, square[1] + dy)):
            return post
    return None


def _square(section: Section, x: int, y: int) -> Point:
    return (x + HALF_WIDTH) // METRE, (y - section.y) // METRE


def _middle(section: Section, square: Point) -> Point:
    return square[0] * METRE + METRE // 2 - HALF_WIDTH, section.y + square[1] * METRE + METRE // 2
