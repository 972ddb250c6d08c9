"""The track from above, in text: a character for each metre across and each two along."""

from collections import Counter
from collections.abc import Iterator

from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.describe import lemmings_of
from ticktape.games.lemmings.sluices import water_z
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Thing
from ticktape.games.lemmings.tiles import MAP_COLUMNS, MAP_SPACING
from ticktape.games.lemmings.units import HALF_WIDTH, METRE, Point
from ticktape.games.lemmings.vents import vents_at

_ROWS_AHEAD, _ROWS_BEHIND = 16, 7
_RELIEF = 2500
_PATCHES = {"mud": ",", "ice": "_", "rock": "#", "tree": "T", "thin_ice": "-", "vent": "v"}
_TO_TAP = {"ladder": "H", "cage": "C", "sluice": "W"}
_LEGEND = (
    "o O lemmings   s strays   F predator   @ boulder   # rock   T tree   , mud   _ ice\n"
    "~ water   ^ high   : low   ? closed   = open   / see-saw   % lava   * goal"
)
_LEGEND_2 = "H ladder   C cage   W sluice   R raft   - thin ice   v V vent"


def picture(state: State) -> str:
    marks = dict(_marks(state))
    middle = state.heart[1] // MAP_SPACING
    rows = (
        "".join(marks.get((column, row), mark) for column, mark in enumerate(_ground(state, row)))
        for row in range(middle + _ROWS_AHEAD, middle - _ROWS_BEHIND - 1, -1)
    )
    status = (
        f"flock {state.alive}   section {state.section + 1} ({state.laid[state.section]})   "
        f"lava {state.lava_gap // METRE} m behind"
    )
    lines = [*(f"|{row}|" for row in rows), status, _LEGEND]
    if state.rules > 1:
        lines[-2:] = f"{status}   ladders {state.ladders}   {state.formation}", _LEGEND, _LEGEND_2
    return "\n".join(lines)


def _square(x: int, y: int) -> Point:
    return (x + HALF_WIDTH) // METRE, y // MAP_SPACING


def _marks(state: State) -> Iterator[tuple[Point, str]]:
    for obstacle in state.obstacles:
        span = obstacle.span
        if span.kind in ("stream", "drawbridge"):
            yield from _deck(span, "=" if obstacle.open else "?")
        elif span.kind in _TO_TAP and not obstacle.open:
            yield _square(span.x, span.y), _TO_TAP[span.kind]
    for raft in state.rafts:
        yield from _deck(raft.deck, "R")
    for vent in vents_at(state.track, state.tick):
        if vent.swell:
            yield _square(vent.thing.x, vent.thing.y), "V"
    yield from ((_square(*hole), "~") for sheet in state.sheets for hole in sheet.holes)
    for seesaw in state.seesaws:
        yield from _deck(seesaw.span, "/")
    yield from ((_square(group.x, group.y), "s") for group in state.strays)
    crowds = Counter(_square(x, y) for x, y, _ in lemmings_of(state))
    yield from ((square, "O" if count > 2 else "o") for square, count in crowds.items())
    yield from ((_square(one.x, one.y), "F") for one in state.predators)
    yield from (
        (_square(one.x, one.y), "@")
        for one in boulders_at(state.track, state.tick, state.obstacles)
    )


def _deck(span: Thing, mark: str) -> Iterator[tuple[Point, str]]:
    for x in range(span.x - span.radius, span.x + span.radius, METRE):
        yield from ((_square(x, y), mark) for y in range(span.y, span.to_y, MAP_SPACING))


def _ground(state: State, row: int) -> list[str]:
    """A mark for each metre across."""
    xs, y = range(-HALF_WIDTH, HALF_WIDTH, METRE), row * MAP_SPACING
    section = state.section_at(y)
    if y <= state.lava_y:
        return ["%"] * len(xs)
    if not section.y <= y < section.end_y:
        return ["*" if state.goal_y is not None and y >= state.goal_y else " "] * len(xs)

    tile, map_row = section.tile, (section.end_y - y) // MAP_SPACING
    water, level = water_z(state, section), state.heart[2]
    heights = (section.z + tile.height_at((column, map_row)) for column in range(MAP_COLUMNS - 1))
    marks = [
        "~" if z < water else "^" if z > level + _RELIEF else ":" if z < level - _RELIEF else " "
        for z in heights
        for _ in range(MAP_SPACING // METRE)
    ]
    for thing in reversed(section.things):
        if thing.kind in _PATCHES and (room := thing.radius**2 - (thing.y - y) ** 2) > 0:
            patch = _PATCHES[thing.kind]
            marks = [
                patch if (thing.x - x) ** 2 < room else m for x, m in zip(xs, marks, strict=True)
            ]
    return marks
