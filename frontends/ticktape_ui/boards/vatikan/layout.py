"""Where everything goes, for a view of any size. Plain arithmetic, in dp from the top left."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil

import attrs

from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Box, theme
from ticktape_ui.boards.vatikan.faces import HEIGHT_PER_WIDTH

NOWHERE = Box(0, 0, 0, 0)

_GAP, _TOUCH = theme.GAP, theme.TOUCH
_MESSAGE, _CHIP_WIDTH, _LEAST_CHIP_WIDTH, _NARROW = 30, 190, 110, 640
_BUTTON_SHARES = (0.56, 1, 1, 1, 1.45, 1, 1.2, 1.2)
_CARDS_ACROSS = 13.6  # At their largest.
_LARGEST_CARD = 104
_PITCH = 1.03  # From here on, in widths of a card.
_MELD_GAP, _LINE_GAP, _RIM = 0.36, 0.24, 0.17
_SHRINK = 0.98


@attrs.frozen
class Plan:
    felt: Box = NOWHERE
    melds: Sequence[Sequence[Box]] = ()
    """The cards of each meld, and last of all the place for a new one."""
    tray: Box = NOWHERE
    hands: Mapping[int, Sequence[Box]] = attrs.field(factory=dict)
    chips: Sequence[Box] = ()
    stock: Box = NOWHERE
    message: Box = NOWHERE
    buttons: Sequence[Box] = ()
    narrow: bool = False
    """As on a phone, where the message and the buttons take two lines."""

    def row(self, row: int, seat: int) -> Sequence[Box]:
        return self.hands.get(seat, ()) if row == HAND else self.melds[row]

    def card_at(self, x: float, y: float, seat: int) -> Place | None:
        for row in range(HAND, len(self.melds) - 1):
            for index, box in reversed(list(enumerate(self.row(row, seat)))):
                if box.inset(-box.width * (_PITCH - 1)).holds(x, y):
                    return row, index
        return None

    def gap_at(self, x: float, y: float, seat: int) -> Place | None:
        """Where cards that are dropped here would go."""
        if self.tray.holds(x, y):
            return HAND, _nearest_gap(self.row(HAND, seat), x, y)
        for row, boxes in enumerate(self.melds[:-1]):
            if around(boxes).inset(-boxes[0].width * _MELD_GAP / 2).holds(x, y):
                return row, _nearest_gap(boxes, x, y)
        return (len(self.melds) - 1, 0) if self.felt.holds(x, y) else None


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
    return Plan(felt=felt, melds=_melds(state, felt, largest), hands={seat: hand})


def one_hand_plan(state: VatikanState, area: Box, seat: int, *, buttons: bool) -> Plan:
    """Seats along the top, and a tray with the hand of `seat` below the table."""
    narrow, seats = area.width < _NARROW, len(state.players)
    rest = area.inset(_GAP)
    bar, rest = _buttons(rest, narrow) if buttons else ([], rest)
    rest = Box(rest.x, area.y, rest.width, rest.height + _GAP)
    stock = Box(rest.right - 2 * _TOUCH, rest.y, 2 * _TOUCH, _TOUCH)
    across = min(seats, max(2, int((rest.width - stock.width) // _LEAST_CHIP_WIDTH)))
    chips: list[Box] = []
    while len(chips) < seats:
        strip, rest = rest.cut_top(_TOUCH, _GAP)
        strip = strip if chips else strip.cut_right(stock.width, _GAP)[1]
        chips += strip.side_by_side(min(across + bool(chips), seats - len(chips)), _GAP)
    largest = _largest_card(area)
    for hand_width in (largest, min(largest, _TOUCH)):  # The hand makes way for a crowded table.
        hand, tray = _hand(len(state.hands[seat]), rest, hand_width)
        message, felt = rest.cut_bottom(tray.height)[1].cut_bottom(_MESSAGE * (1 + narrow / 2))
        melds = _melds(state, felt, largest)
        if melds[0][0].width * _PITCH >= _TOUCH:
            break
    return Plan(felt, melds, tray, {seat: hand}, chips, stock, message, bar, narrow)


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
    return Plan(felt, _melds(state, felt, largest), tray, hands, chips, stock, message, (), narrow)


def _buttons(room: Box, narrow: bool) -> tuple[list[Box], Box]:
    """Their boxes, and what is left above them."""
    bar, room = room.cut_bottom(_TOUCH, _GAP)
    if narrow:
        above, room = room.cut_bottom(_TOUCH, _GAP)
        return [
            *above.side_by_side(len(_BUTTON_SHARES) - 2, _GAP),
            *bar.side_by_side(2, _GAP),
        ], room
    unit = (bar.width - _GAP * (len(_BUTTON_SHARES) - 1)) / sum(_BUTTON_SHARES)
    lefts = accumulate((share * unit + _GAP for share in _BUTTON_SHARES), initial=bar.x)
    places = zip(lefts, _BUTTON_SHARES, strict=False)
    return [bar._replace(x=x, width=share * unit) for x, share in places], room


def _largest_card(area: Box) -> float:
    across = area.width / (_CARDS_ACROSS if area.width > area.height else 10) / _PITCH
    return max(1, min(_LARGEST_CARD, max(across * 0.96, _TOUCH), area.height / 9.5))


def _card(x: float, y: float, width: float) -> Box:
    width = max(1, int(width))
    return Box(round(x), round(y), width, round(width * HEIGHT_PER_WIDTH))


def _fan(count: int, room: Box, *, centred: bool) -> list[Box]:
    """One line of cards as tall as `room`, which overlap if they must."""
    width = min(room.width, room.height / HEIGHT_PER_WIDTH)
    pitch = min(width * _PITCH, (room.width - width) / max(1, count - 1))
    left = room.x + centred * (room.width - width - pitch * (count - 1)) / 2
    return [_card(left + pitch * at, room.y, width) for at in range(count)]


def _hand(count: int, room: Box, largest: float) -> tuple[list[Box], Box]:
    """The cards, in as few lines as leave each a finger wide, and their tray at the bottom."""
    across = max(1, room.width - 2 * _GAP)
    most_lines = max(1, int(room.height * 0.43 / (_TOUCH * HEIGHT_PER_WIDTH + _GAP)))
    lines = min(most_lines, max(1, ceil(count / max(1, across // _TOUCH))))
    per_line = max(1, ceil(count / lines))
    fitting = max(across / per_line / _PITCH, _TOUCH * 0.95)
    width = min(largest, fitting, largest if lines == 1 else max(_TOUCH, largest * 0.75))
    height = width * HEIGHT_PER_WIDTH
    tray, _ = room.cut_bottom(lines * (height + _GAP) + _GAP * 1.5)
    boxes = []
    for line in range(lines):
        top = tray.y + _GAP * 1.5 + line * (height + _GAP)
        boxes += _fan(per_line, Box(room.x + _GAP, top, across, height), centred=True)
    return boxes[:count], tray


def _melds(state: VatikanState, felt: Box, largest: float) -> list[list[Box]]:
    """Melds flow like words, in the largest cards with which they all fit."""
    sizes = [*map(len, state.table), 1]
    width = largest
    while True:
        room = felt.inset(width * _RIM)
        melds = _flow(sizes, room, max(1, int(width)))
        if melds[-1][0].bottom <= room.bottom + 1 or width < 2:
            return melds
        width *= _SHRINK


def _flow(sizes: Sequence[int], room: Box, width: int) -> list[list[Box]]:
    height = width * HEIGHT_PER_WIDTH
    x, y = room.x, room.y
    melds = []
    for size in sizes:
        pitch = min(width * _PITCH, max(0, room.width - width) / max(1, size - 1))
        length = width + pitch * (size - 1)
        if x > room.x and x + length > room.right:
            x, y = room.x, y + height + width * _LINE_GAP
        melds.append([_card(x + pitch * at, y, width) for at in range(size)])
        x += length + width * _MELD_GAP
    return melds
