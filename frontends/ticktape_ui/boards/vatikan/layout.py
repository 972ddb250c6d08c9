"""Where everything goes, for a view of any size. Plain arithmetic, in dp from the top left."""

from collections.abc import Mapping, Sequence
from math import ceil, inf

import attrs

from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.felt import free_spot
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Box, theme
from ticktape_ui.boards.vatikan.faces import HEIGHT_PER_WIDTH
from ticktape_ui.boards.vatikan.grid import PITCH, Grid, card_box, picture_grid, playing_grid

NOWHERE = Box(0, 0, 0, 0)
CARRIED_PITCH = 0.55  # In widths of a card.

_GAP, _TOUCH = theme.GAP, theme.TOUCH
_MESSAGE, _CHIP_WIDTH, _LEAST_CHIP_WIDTH, _NARROW = 30, 190, 110, 640
_LOW = 420
_CARDS_ACROSS = 13.6  # At their largest.
_LARGEST_CARD = 104
_TWO_LINES, _THREE_LINES = 104, 146  # Heights for a hand.
_LINE_IN_SIGHT = 0.6  # Of a card's height, where a hand's lines overlap.
_JOINING_REACH = 0.65  # In widths of a card, beyond a meld's end.
_NO_GRID = Grid(NOWHERE)


@attrs.frozen
class Plan:
    felt: Box = NOWHERE
    grid: Grid = _NO_GRID
    melds: Sequence[Sequence[Box]] = ()
    """The cards of each meld, and last of all the place for a new one."""
    tray: Box = NOWHERE
    hands: Mapping[int, Sequence[Box]] = attrs.field(factory=dict)
    chips: Sequence[Box] = ()
    stock: Box = NOWHERE
    message: Box = NOWHERE
    buttons: Box | None = None
    narrow: bool = False
    """As on a phone, where the message and the buttons take two lines."""

    @property
    def is_picture(self) -> bool:
        return self.tray == NOWHERE

    def row(self, row: int, seat: int) -> Sequence[Box]:
        return self.hands.get(seat, ()) if row == HAND else self.melds[row]

    def card_at(self, x: float, y: float, seat: int) -> Place | None:
        for row in range(HAND, len(self.melds) - 1):
            for index, box in reversed(list(enumerate(self.row(row, seat)))):
                if box.inset(-box.width * (PITCH - 1)).holds(x, y):
                    return row, index
        return None

    def gap_at(self, x: float, y: float, seat: int, carried: Sequence[Place] = ()) -> Place | None:
        """Where cards that are dropped here would go. They join a meld that they almost touch."""
        if self.tray.holds(x, y):
            return HAND, _nearest_gap(self.row(HAND, seat), x, y)
        if not self.felt.holds(x, y):
            return None
        half_a_line = self.grid.box.height / self.grid.lines / 2 + 1
        distances = [
            (max(boxes[0].x - x, x - boxes[-1].right) / boxes[0].width, row)
            for row, boxes in enumerate(self.melds[:-1])
            if abs(boxes[0].centre[1] - y) <= half_a_line
            and not all((row, index) in carried for index in range(len(boxes)))
        ]
        distance, row = min(distances, default=(inf, 0))
        if distance > _JOINING_REACH + CARRIED_PITCH * len(carried[1:3]) / 2:
            return len(self.melds) - 1, 0
        return row, _nearest_gap(self.melds[row], x, y)


def around(boxes: Sequence[Box]) -> Box:
    first, last = boxes[0], boxes[-1]
    return first._replace(width=last.right - first.x)


def _nearest_gap(boxes: Sequence[Box], x: float, y: float) -> int:
    if not boxes:
        return 0
    index = min(
        range(len(boxes)),
        key=lambda at: (abs(boxes[at].centre[1] - y), abs(boxes[at].centre[0] - x)),
    )
    return index + (x > boxes[index].centre[0])


def picture_plan(state: VatikanState, area: Box, seat: int) -> Plan:
    """The table and one hand, with no words."""
    gap = min(area.width, area.height) / 40
    largest = min(area.width / 8, area.height / 6.5)
    tray, felt = area.inset(gap).cut_bottom(largest * HEIGHT_PER_WIDTH + gap, gap)
    hand = _fan(len(state.hands[seat]), tray.inset(gap / 2), centred=True)
    grid = picture_grid(state, felt, largest)
    return Plan(felt, grid, _melds(state, grid), hands={seat: hand})


def one_hand_plan(state: VatikanState, area: Box, seat: int, *, buttons: bool) -> Plan:
    """Seats along the top, and a tray with the hand of `seat` below the table."""
    narrow, seats = area.width < _NARROW, len(state.players)
    rest = area.inset(_GAP)
    bar, rest = (
        rest.cut_bottom(_TOUCH + narrow * (_TOUCH + _GAP), _GAP) if buttons else (None, rest)
    )
    rest = Box(rest.x, area.y, rest.width, rest.height + _GAP)
    stock = Box(rest.right - 2 * _TOUCH, rest.y, 2 * _TOUCH, _TOUCH)
    across = min(seats, max(2, int((rest.width - stock.width) // _LEAST_CHIP_WIDTH)))
    chips: list[Box] = []
    has_chips = not (state.grade and area.height < _LOW)  # A puzzle's one seat says little.
    while has_chips and len(chips) < seats:
        strip, rest = rest.cut_top(_TOUCH, _GAP)
        strip = strip if chips or state.grade else strip.cut_right(stock.width, _GAP)[1]
        chips += strip.side_by_side(min(across + bool(chips), seats - len(chips)), _GAP)
    # The tray is as high for any hand, or the felt would shift as the hand grows.
    largest = _largest_card(area)
    height = max(
        largest * HEIGHT_PER_WIDTH, _TWO_LINES if area.width > area.height else _THREE_LINES
    )
    tray, rest = rest.cut_bottom(min(height, rest.height * 0.3) + 2 * _GAP)
    hand = _hand(len(state.hands[seat]), tray.inset(_GAP), largest)
    message, felt = rest.cut_bottom(_MESSAGE * (1 + narrow / 2))
    grid = playing_grid(state, felt)
    melds = _melds(state, grid)
    return Plan(felt, grid, melds, tray, {seat: hand}, chips, stock, message, bar, narrow)


def all_hands_plan(state: VatikanState, area: Box) -> Plan:
    """A line for each seat below the table."""
    narrow, seats, largest = area.width < _NARROW, len(state.players), _largest_card(area)
    line = min(largest * HEIGHT_PER_WIDTH * 0.8 + _GAP, area.height * 0.42 / seats)
    tray, rest = area.inset(_GAP).cut_bottom(line * seats + _GAP)
    message, felt = rest.cut_bottom(_MESSAGE * (1 + narrow / 2))
    stock, message = message.cut_right(_TOUCH * 2, _GAP)
    chips, hands, lines = [], {}, tray.inset(_GAP / 2)
    for seat, hand in enumerate(state.hands):
        row, lines = lines.cut_top(line)
        row = row.inset(_GAP / 2)
        chips.append(row._replace(width=min(_CHIP_WIDTH, row.width / (3.2 if narrow else 4))))
        cards, _ = row.cut_right(max(0, row.width - chips[-1].width - _GAP))
        hands[seat] = _fan(len(hand), cards, centred=False)
    grid = playing_grid(state, felt)
    return Plan(felt, grid, _melds(state, grid), tray, hands, chips, stock, message, None, narrow)


def _largest_card(area: Box) -> float:
    across = area.width / (_CARDS_ACROSS if area.width > area.height else 10) / PITCH
    return max(1, min(_LARGEST_CARD, max(across * 0.96, _TOUCH), area.height / 9.5))


def _fan(count: int, room: Box, *, centred: bool) -> list[Box]:
    """One line of cards as tall as `room`, which overlap if they must."""
    width = min(room.width, room.height / HEIGHT_PER_WIDTH)
    pitch = min(width * PITCH, (room.width - width) / max(1, count - 1))
    left = room.x + centred * (room.width - width - pitch * (count - 1)) / 2
    return [card_box(left + pitch * at, room.y, width) for at in range(count)]


def _hand(count: int, room: Box, largest: float) -> list[Box]:
    """In more lines, the lower covering the feet of the upper, before cards get too narrow."""
    most_lines = 1 + round((room.height / (_TOUCH * HEIGHT_PER_WIDTH) - 1) / _LINE_IN_SIGHT)
    lines = max(1, min(most_lines, ceil(count / max(1, room.width // _TOUCH))))
    per_line = max(1, ceil(count / lines))
    width = min(largest, max(room.width / per_line / PITCH, _TOUCH * 0.95))
    height = min(width * HEIGHT_PER_WIDTH, room.height / (1 + _LINE_IN_SIGHT * (lines - 1)))
    step = min(height + _GAP / 2, (room.height - height) / max(1, lines - 1))
    first = Box.around(room.centre, room.width, height).moved(0, -step * (lines - 1) / 2)
    fans = (_fan(per_line, first.moved(0, step * line), centred=True) for line in range(lines))
    return [box for fan in fans for box in fan][:count]


def _melds(state: VatikanState, grid: Grid) -> list[list[Box]]:
    felt = grid.felt_in(state)
    line, left, width = free_spot(felt, felt.spots, 1)
    in_sight = min(line, grid.lines - 1), min(left, grid.width - width), width
    return list(map(grid.cards, (*felt.spots, in_sight), (*map(len, state.table), 1)))
