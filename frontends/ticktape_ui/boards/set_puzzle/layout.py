"""Where everything goes, on a board of any size."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ticktape.games.set_puzzle.cards import Triple
from ticktape.games.set_puzzle.grid import ROWS, TABLE_SIZE, column_and_row, columns_for
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Box, theme

CARD_ASPECT = 0.7
"""Width over height."""

_SIDES = _BOTTOM, _TOP, _LEFT, _RIGHT = 0, 180, 90, 270
"""Each edge is known by the degrees that turn a button to face it."""

# The list of a full game grows in a few steps, so that it seldom moves. A deck makes 27 sets.
_LIST_LENGTHS = (6, 14, 20, 27)
# Among the sets found, in widths of a small card.
_CARD_GAP, _ROW_GAP, _COLUMN_GAP, _TIME_WIDTH = 0.08, 0.2, 0.45, 1.2
_USUALLY_LEFT = 4


class Panel(NamedTuple):
    frame: Box
    heading: Box
    buttons: list[Box]
    message: Box


class Plan(NamedTuple):
    slots: list[Box]
    deck: Box
    panel: Panel | None = None
    rows: Sequence[list[Box]] = ()
    seats: Sequence[tuple[Box, int]] = ()
    """The place of each seat's button, and the degrees by which it is turned."""
    left: Sequence[Triple] = ()
    """The sets that are still on the table and may be seen. Their rows follow those found."""
    times: Sequence[Box] = ()
    """Beside each row, if the time that its set took is shown."""


def table_alone(state: SetState, area: Box) -> Plan:
    return Plan(_slots(state, area.inset(min(area[2:]) / 20)), Box(*area.centre, 0, 0))


def plan_for(state: SetState, area: Box, buttons: int, *, around: bool, revealing: bool) -> Plan:
    """With `around`, each human has an edge. Computers sit beside the first.

    With `revealing`, the list has the sets that are left, and the time that each other one took.
    """
    edges = dict(zip(state.humans, _SIDES, strict=False)) if around else {}
    sides = [] if state.alone else [edges.get(seat, _BOTTOM) for seat in range(len(state.seats))]
    wide, small = area.width >= area.height, min(area.width, area.height) < 500
    area = area.inset(theme.GAP if small and around else theme.MARGIN)
    strips: dict[int, Box] = {}

    def without(box: Box, *wanted: int) -> Box:
        for side in set(wanted) & set(sides):
            strips[side], box = _cut(box, side, 52 if small else 64 if around else 72)
        return box

    if wide:
        widest = area.width if around else min(area.width, 1.75 * area.height)
        area = without(Box.around(area.centre, widest, area.height), _LEFT, _RIGHT)
        narrowest = 232 if buttons and not small else min(232, 0.36 * area.width)
        frame, table = area.cut_right(max(narrowest, 0.28 * area.width), theme.MARGIN)
        table = without(table, _TOP, _BOTTOM)
    else:
        area = without(area, _TOP, _BOTTOM) if around else area
        frame, table = area.cut_bottom(max(208, (0.22 if around else 0.28) * area.height), 8)
        table = without(table, _LEFT, _RIGHT) if around else without(table, _BOTTOM)
    message, table = table.cut_bottom(36 if table.width > 640 else 46, 4)
    heading, found = frame.inset(12).cut_top(56)
    bar: list[Box] = []
    if buttons:
        # Where a claim button lies below the panel, the list keeps the other buttons away from it.
        cut = found.cut_top if around and not wide else found.cut_bottom
        row, rest = cut(theme.TOUCH, 12)
        if around and frame.width > 600 and not wide:
            row = Box.around(heading.cut_top(theme.TOUCH)[0].centre, 300, theme.TOUCH).moved(50, 0)
        else:
            found = rest
        bar = row.side_by_side(buttons, theme.GAP)
        if buttons == 3 and wide:
            first, found = found.moved(0, 4).cut_bottom(theme.TOUCH, theme.MARGIN)
            bar = [first, *row.side_by_side(2, theme.GAP)]
    deck, _ = heading.cut_top(44)[0].cut_right(44 * CARD_ASPECT)
    seats = [
        (_share(strips[side], side, sides.count(side))[sides[:seat].count(side)], side)
        for seat, side in enumerate(sides)
    ]
    panel = Panel(frame, heading, bar, message)
    left = state.unfound if revealing else ()
    rows = _rows(state, found, len(left), revealing)
    times = [Box(box.right, box.y, _TIME_WIDTH * box.width, box.height) for *_, box in rows]
    return Plan(_slots(state, table), deck, panel, rows, seats, left, times * revealing)


def _cut(area: Box, side: int, depth: float) -> tuple[Box, Box]:
    if side != _LEFT:
        cut = {_BOTTOM: area.cut_bottom, _TOP: area.cut_top, _RIGHT: area.cut_right}[side]
        return cut(depth, 12)
    return area._replace(width=depth), area.cut_right(max(0, area.width - depth - 12))[0]


def _share(strip: Box, side: int, count: int) -> list[Box]:
    """A button on the left or right keeps to the middle, away from the panel's buttons."""
    if side in (_LEFT, _RIGHT):
        return [Box.around(strip.centre, strip.width, max(0.38 * strip.height, 156))]
    row = Box.around(strip.centre, min(strip.width, 420 * count), strip.height)
    return row.side_by_side(count, theme.GAP)


def _slots(state: SetState, table: Box) -> list[Box]:
    # A table that runs down in a full game keeps its shape to the end, so that no card jumps.
    room = max(len(state.table), 1 if state.finished else min(len(state.pack), TABLE_SIZE))
    columns = columns_for(room)
    gap = min(table.width / columns, table.height / ROWS * CARD_ASPECT) / 11
    room_down = (table.height - gap * (ROWS - 1)) / ROWS
    width = min((table.width - gap * (columns - 1)) / columns, room_down * CARD_ASPECT)
    height = min(room_down, width / CARD_ASPECT * 1.1)
    grid = Box.around(table.centre, columns * (width + gap) - gap, ROWS * (height + gap) - gap)
    return [
        Box(grid.x + column * (width + gap), grid.y + row * (height + gap), width, height)
        for column, row in map(column_and_row, range(len(state.table)))
    ]


def _rows(state: SetState, area: Box, sets_left: int, timed: bool) -> list[list[Box]]:
    """Rows of three small cards, in however many columns make the cards largest."""
    spare = 0 if state.finished else _USUALLY_LEFT if timed else 1
    needed = len(state.found) + max(sets_left, spare)
    count = next((length for length in _LIST_LENGTHS if length >= needed), needed)
    count = len(state.sets) if state.is_puzzle else count
    gap = 0.15 if timed and state.alone else _COLUMN_GAP
    step_across = 3 + 2 * _CARD_GAP + timed * _TIME_WIDTH + gap
    step_down = 1 / CARD_ASPECT + _ROW_GAP

    def card_width(columns: int) -> float:
        across = area.width / (columns * step_across - gap)
        return min(across, area.height / (ceil(count / columns) * step_down - _ROW_GAP), 92)

    columns = max(range(1, count + 1), key=card_width)
    width = card_width(columns)
    left = area.centre[0] - (columns * step_across - gap) * width / 2
    first = Box(left, area.y, (3 + 2 * _CARD_GAP) * width, width / CARD_ASPECT)
    places = (divmod(row, columns) for row in range(count))
    strips = (first.moved(x * step_across * width, y * step_down * width) for y, x in places)
    return [strip.side_by_side(3, _CARD_GAP * width) for strip in strips]
