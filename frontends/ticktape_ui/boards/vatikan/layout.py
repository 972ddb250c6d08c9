"""Where everything goes, for a view of any size. Plain arithmetic, in pixels from bottom left."""

from collections.abc import Mapping, Sequence
from math import ceil

import attrs

from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui.boards.vatikan.faces import HEIGHT_PER_WIDTH
from ticktape_kivy.sketch import Box

NOWHERE = Box(0, 0, 0, 0)

_GAP_DP, _TOUCH_DP, _MESSAGE_DP, _CHIP_WIDTH_DP = 8, 48, 30, 190
_CARDS_ACROSS = 13.6  # At their largest.
_LARGEST_CARD_DP = 104
_PITCH = 1.03  # From here on, in widths of a card.
_MELD_GAP, _LINE_GAP, _RIM = 0.36, 0.24, 0.17
_SHRINK = 0.98


@attrs.frozen(kw_only=True)
class Plan:
    felt: Box = NOWHERE
    melds: Sequence[Sequence[Box]] = ()
    """The cards of each meld, and last of all the place for a new one."""
    tray: Box = NOWHERE
    hands: Mapping[int, Sequence[Box]] = attrs.field(factory=dict)
    chips: Sequence[Box] = ()
    stock: Box = NOWHERE
    message: Box = NOWHERE
    buttons: Box = NOWHERE

    def row(self, row: int, turn: int) -> Sequence[Box]:
        return self.hands.get(turn, ()) if row == HAND else self.melds[row]

    def card_at(self, x: float, y: float, turn: int) -> Place | None:
        for row in range(HAND, len(self.melds) - 1):
            for index, box in reversed(list(enumerate(self.row(row, turn)))):
                if box.inset(-box.width * (_PITCH - 1)).holds(x, y):
                    return row, index
        return None

    def gap_at(self, x: float, y: float, turn: int) -> Place | None:
        """Where cards that are dropped here would go."""
        if self.tray.holds(x, y):
            return HAND, _nearest_gap(self.row(HAND, turn), x, y)
        for row, boxes in enumerate(self.melds[:-1]):
            if around(boxes).inset(-boxes[0].width * _MELD_GAP / 2).holds(x, y):
                return row, _nearest_gap(boxes, x, y)
        return (len(self.melds) - 1, 0) if self.felt.holds(x, y) else None


def around(boxes: Sequence[Box]) -> Box:
    first, last = boxes[0], boxes[-1]
    return first._replace(width=last.x + last.width - first.x)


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


def one_hand_plan(state: VatikanState, area: Box, dp: float, seat: int, *, buttons: bool) -> Plan:
    """Seats along the top, and a tray with the hand of `seat` below the table."""
    gap, touch = _GAP_DP * dp, _TOUCH_DP * dp
    rest = area.inset(gap)
    bar, rest = rest.cut_bottom(touch, gap) if buttons else (NOWHERE, rest)
    strip, rest = rest._replace(height=rest.height + gap).cut_top(touch)
    stock, strip = strip.cut_right(touch * 2, gap)
    largest = _largest_card(area, dp)
    room = rest._replace(height=rest.height * 0.42)
    for hand_width in (largest, min(largest, touch)):  # The hand makes way for a crowded table.
        hand, tray_height = _hand(len(state.hands[seat]), room, hand_width, touch, gap)
        tray, above = rest._replace(height=max(0, rest.height - gap)).cut_bottom(tray_height)
        message, felt = above.cut_bottom(_MESSAGE_DP * dp)
        melds = _melds(state, felt, largest)
        if melds[0][0].width * _PITCH >= touch:
            break
    return Plan(
        felt=felt,
        melds=melds,
        tray=tray,
        hands={seat: hand},
        chips=strip.side_by_side(len(state.players), gap),
        stock=stock,
        message=message,
        buttons=bar,
    )


def all_hands_plan(state: VatikanState, area: Box, dp: float) -> Plan:
    """A line for each seat below the table."""
    gap, seats = _GAP_DP * dp, len(state.players)
    largest = _largest_card(area, dp)
    line = min(largest * HEIGHT_PER_WIDTH * 0.8 + gap, area.height * 0.42 / seats)
    tray, rest = area.inset(gap).cut_bottom(line * seats + gap)
    message, felt = rest.cut_bottom(_MESSAGE_DP * dp)
    stock, message = message.cut_right(_TOUCH_DP * 2 * dp, gap)
    chips, hands, lines = [], {}, tray.inset(gap / 2)
    for seat, hand in enumerate(state.hands):
        row, lines = lines.cut_top(line)
        row = row.inset(gap / 2)
        chips.append(row._replace(width=min(_CHIP_WIDTH_DP * dp, row.width / 4)))
        cards, _ = row.cut_right(max(0, row.width - chips[-1].width - gap), 0)
        hands[seat] = _fan(len(hand), cards, centred=False)
    melds = _melds(state, felt, largest)
    return Plan(
        felt=felt, melds=melds, tray=tray, hands=hands, chips=chips, stock=stock, message=message
    )


def _largest_card(area: Box, dp: float) -> float:
    across = area.width / (_CARDS_ACROSS if area.width > area.height else 10) / _PITCH
    return max(1, min(_LARGEST_CARD_DP * dp, across * 0.96, area.height / 9.5))


def _card(x: float, y: float, width: float) -> Box:
    width = max(1, int(width))
    return Box(round(x), round(y), width, round(width * HEIGHT_PER_WIDTH))


def _fan(count: int, room: Box, *, centred: bool) -> list[Box]:
    """One line of cards as tall as `room`, which overlap if they must."""
    width = min(room.width, room.height / HEIGHT_PER_WIDTH)
    pitch = min(width * _PITCH, (room.width - width) / max(1, count - 1))
    left = room.x + centred * (room.width - width - pitch * (count - 1)) / 2
    return [_card(left + pitch * at, room.y, width) for at in range(count)]


def _hand(
    count: int, room: Box, largest: float, touch: float, rim: float
) -> tuple[list[Box], float]:
    """The cards, in as few lines as leave each a finger wide, and the height of their tray."""
    across = max(1, room.width - 2 * rim)
    most_lines = max(1, int(room.height / (touch * HEIGHT_PER_WIDTH + rim)))
    lines = min(most_lines, max(1, ceil(count / max(1, across // touch))))
    per_line = max(1, ceil(count / lines))
    fitting = max(across / per_line / _PITCH, touch * 0.95)
    width = min(largest, fitting, largest if lines == 1 else max(touch, largest * 0.75))
    height = width * HEIGHT_PER_WIDTH
    boxes = []
    for line in range(lines):
        strip = Box(
            room.x + rim, room.y + rim + (lines - 1 - line) * (height + rim), across, height
        )
        boxes += _fan(per_line, strip, centred=True)
    return boxes[:count], lines * (height + rim) + rim * 1.5


def _melds(state: VatikanState, felt: Box, largest: float) -> list[list[Box]]:
    """Melds flow like words, in the largest cards with which they all fit."""
    sizes = [*map(len, state.table), 1]
    width = largest
    while True:
        room = felt.inset(width * _RIM)
        melds = _flow(sizes, room, max(1, int(width)))
        if melds[-1][0].y >= room.y - 1 or width < 2:
            return melds
        width *= _SHRINK


def _flow(sizes: Sequence[int], room: Box, width: int) -> list[list[Box]]:
    height = width * HEIGHT_PER_WIDTH
    x, y = room.x, room.y + room.height - height
    melds = []
    for size in sizes:
        pitch = min(width * _PITCH, max(0, room.width - width) / max(1, size - 1))
        length = width + pitch * (size - 1)
        if x > room.x and x + length > room.x + room.width:
            x, y = room.x, y - height - width * _LINE_GAP
        melds.append([_card(x + pitch * at, y, width) for at in range(size)])
        x += length + width * _MELD_GAP
    return melds
