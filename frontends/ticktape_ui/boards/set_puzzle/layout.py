"""Where everything goes, for a view of any size. Plain arithmetic, in pixels from bottom left."""

from math import ceil
from typing import NamedTuple

from ticktape.games.set_puzzle.grid import ROWS, column_and_row, columns_for
from ticktape_kivy.sketch import Box

CARD_ASPECT = 0.7
"""Width over height."""

_GAP_DP = 16
_BUTTON_DP = 48
_BUTTON_WIDTH_DP = 150
_SEAT_DP = 72
_LINE_DP = 36
_HEADING_DP = 56

# Among the sets found, in widths of a small card.
_CARD_GAP, _ROW_GAP, _COLUMN_GAP = 0.08, 0.2, 0.45
_WIDEST_DP = 92


class Panel(NamedTuple):
    frame: Box
    heading: Box
    found: Box
    buttons: list[Box]
    message: Box
    seats: Box


def arrange(area: Box, dp: float, *, seated: bool, buttons: int) -> tuple[Box, Panel]:
    """Room for the table, and for all the rest."""
    gap, seat_height = _GAP_DP * dp, _SEAT_DP * dp if seated else 0
    area = area.inset(gap)
    if area.width >= area.height:
        area = _no_wider_than(area, 1.75 * area.height)
        seats, area = area.cut_bottom(seat_height, gap / 2 if seated else 0)
        narrowest = 232 * dp if buttons else min(232 * dp, 0.36 * area.width)
        frame, table = area.cut_right(max(narrowest, 0.28 * area.width), gap)
    else:
        frame, table = area.cut_bottom(max(208 * dp, 0.28 * area.height), gap / 2)
        seats, table = table.cut_bottom(seat_height)
    message, table = table.cut_bottom(_LINE_DP * dp, gap / 4)
    heading, inside = frame.inset(0.75 * gap).cut_top(_HEADING_DP * dp)
    bar, found = _button_boxes(inside, buttons, dp)
    return table, Panel(frame, heading, found, bar, message, seats)


def _button_boxes(area: Box, count: int, dp: float) -> tuple[list[Box], Box]:
    """In one row, or where that would be cramped with the first above the others."""
    if not count:
        return [], area
    height, gap = _BUTTON_DP * dp, _GAP_DP * dp / 2
    row, rest = area.cut_bottom(height, gap)
    if count < 3 or area.width / count >= _BUTTON_WIDTH_DP * dp:
        return row.side_by_side(count, gap), rest.cut_bottom(gap / 2)[1]
    first, rest = rest.cut_bottom(height, 1.5 * gap)
    return [first, *row.side_by_side(count - 1, gap)], rest


def slot_boxes(table: Box, card_count: int) -> list[Box]:
    columns = columns_for(card_count)
    gap = min(table.width / columns, table.height / ROWS * CARD_ASPECT) / 11
    room_across = (table.width - gap * (columns - 1)) / columns
    room_up = (table.height - gap * (ROWS - 1)) / ROWS
    width = min(room_across, room_up * CARD_ASPECT)
    height = min(room_up, width / CARD_ASPECT * 1.1)
    left = table.centre[0] - (columns * (width + gap) - gap) / 2
    top = table.centre[1] + (ROWS * (height + gap) - gap) / 2
    return [
        Box(left + column * (width + gap), top - row * (height + gap) - height, width, height)
        for column, row in map(column_and_row, range(card_count))
    ]


def found_boxes(area: Box, row_count: int, dp: float) -> list[list[Box]]:
    """Rows of three small cards, in however many columns make the cards largest."""
    step_across, step_up = 3 + 2 * _CARD_GAP + _COLUMN_GAP, 1 / CARD_ASPECT + _ROW_GAP

    def card_width(columns: int) -> float:
        across = area.width / (columns * step_across - _COLUMN_GAP)
        return min(
            across, area.height / (ceil(row_count / columns) * step_up - _ROW_GAP), _WIDEST_DP * dp
        )

    columns = max(range(1, row_count + 1), key=card_width)
    width = max(0, card_width(columns))
    left = area.centre[0] - (columns * step_across - _COLUMN_GAP) * width / 2
    top = area.y + area.height - width / CARD_ASPECT
    rows = []
    for down, across in (divmod(row, columns) for row in range(row_count)):
        x, y = left + across * step_across * width, top - down * step_up * width
        strip = Box(x, y, (3 + 2 * _CARD_GAP) * width, width / CARD_ASPECT)
        rows.append(strip.side_by_side(3, _CARD_GAP * width))
    return rows


def _no_wider_than(area: Box, width: float) -> Box:
    width = min(width, area.width)
    return area._replace(x=area.centre[0] - width / 2, width=width)
