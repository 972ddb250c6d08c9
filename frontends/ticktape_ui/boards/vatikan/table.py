"""Everything but the cards: the felt, the seats, the stock, and the marks around melds."""

from collections.abc import Iterator, Sequence

from ticktape.games.vatikan.cards import HIDDEN
from ticktape.games.vatikan.changes import Changes
from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import Pointer, VatikanState
from ticktape_ui import GLOW, Box, Group, Image, Node, Rect, Text, icon, theme
from ticktape_ui.boards.vatikan import palette
from ticktape_ui.boards.vatikan.faces import CORNER, HEIGHT_PER_WIDTH, Look, raised, still_card
from ticktape_ui.boards.vatikan.layout import Plan, around
from ticktape_ui.boards.vatikan.wording import seat_facts

_PLATE_RIM = 0.07  # In widths of a card.
_LETTER_WIDTH = 0.5  # In sizes of the text, roughly.


def room(state: VatikanState, plan: Plan) -> Group:
    felt = plan.felt
    radius = min(theme.PANEL_RADIUS, felt.height / 12)
    nodes: list[Node] = [
        Rect(felt, palette.FELT, radius),
        Image(GLOW, felt, palette.FELT_LIGHT, resolution=64),
        Rect(felt, palette.FELT_EDGE, radius, max(1, radius / 9)),
    ]
    if not plan.is_picture:
        nodes.append(Rect(plan.tray, theme.PANEL, theme.RADIUS))
    if plan.chips and not state.grade:
        nodes.append(_stock(len(state.stock), plan.stock))
    nodes += (Group(tuple(_chip(state, seat, box))) for seat, box in enumerate(plan.chips))
    return Group(tuple(nodes))


def plates(state: VatikanState, plan: Plan, marks: Changes) -> Group:
    fills, outlines = [], []
    for row, cards in enumerate(state.table):
        width = plan.melds[row][0].width
        plate, radius = _plate(plan, row), width * (CORNER + _PLATE_RIM)
        fills.append(Rect(plate, palette.PLATE, radius))
        if not meld_or_none(cards, state.variant):
            outlines.append(Rect(plate, theme.BAD, radius, max(1, width / 18)))
        elif row in marks.rows:
            outlines.append(
                Rect(plate, theme.faded(theme.ACCENT, 0.85), radius, max(1, width / 36))
            )
    return Group((*fills, *outlines))


def warnings(state: VatikanState, plan: Plan) -> Group:
    """A badge on each row that is no meld, so that its outline's colour is not the only cue."""
    nodes: list[Node] = []
    for row, cards in enumerate(state.table):
        if not meld_or_none(cards, state.variant):
            plate, side = _plate(plan, row), plan.melds[row][0].width * 0.36
            badge = Box(plate.right - side * 0.7, plate.y - side * 0.3, side, side)
            sign = Text("!", badge, side * 0.85, theme.ON_ACCENT, bold=True)
            nodes += Rect(badge, theme.BAD, side), sign
    return Group(tuple(nodes))


def free_felt(plan: Plan, by_keys: bool) -> Group:
    """A finger may drop cards anywhere, so only the cursor needs a place to go to."""
    (box,) = plan.melds[-1]
    nodes: list[Node] = []
    if by_keys:
        nodes.append(Rect(box, palette.FELT_LINE, box.width * CORNER, max(1, box.width / 40)))
        nodes.append(Image(icon("plus"), Box.around(box.centre, box.width / 2), palette.FELT_LINE))
    elif len(plan.melds) == 1:
        words = "Drag cards onto the felt to make a meld"
        nodes.append(Text(words, plan.felt.inset(theme.MARGIN), theme.HEADING, palette.FELT_WORDS))
    return Group(tuple(nodes), key="free felt")


def cursor(plan: Plan, seat: int, pointer: Pointer) -> Group:
    row, index = pointer.cursor
    if not (boxes := plan.row(row, seat)):
        return Group(())
    box = raised(boxes[index]) if pointer.cursor in pointer.selected else boxes[index]
    lines_over_it = (one.y for one in boxes if one.y > boxes[index].y)
    box = box._replace(height=min([box.bottom, *lines_over_it]) - box.y)
    radius = box.width * CORNER
    rim = Rect(box.inset(-7), theme.WELL, radius + 7, 8)
    return Group((rim, Rect(box.inset(-6), theme.GOOD, radius + 6, 6)), key="cursor")


def coach_marks(plan: Plan, seat: int, pointer: Pointer, places: Sequence[Place]) -> Group:
    boxes = [
        plan.row(row, seat)[index] for row, index in places if (row, index) not in pointer.selected
    ]
    rings = (Rect(box.inset(-6), theme.ACCENT, box.width * CORNER + 6, 7) for box in boxes)
    return Group(tuple(rings), key="coach")


def target(plan: Plan, seat: int, gap: Place | None, landing: Box | None) -> Group:
    """Where the cards under the finger would go."""
    if gap is None:
        return Group(())
    if landing is not None:
        return Group((Rect(landing.inset(-3), palette.PICKED, theme.RADIUS, 3),))
    row, index = gap
    boxes = plan.row(row, seat)
    nodes = [Rect(plan.tray if row == HAND else _plate(plan, row), palette.PICKED, theme.RADIUS, 3)]
    if boxes:
        beside = boxes[min(index, len(boxes) - 1)]
        x = beside.right if index >= len(boxes) else beside.x
        nodes.append(Rect(Box(x, beside.y, 0, beside.height).inset(-4), palette.PICKED, 4))
    return Group(tuple(nodes))


def _plate(plan: Plan, row: int) -> Box:
    return around(plan.melds[row]).inset(-plan.melds[row][0].width * _PLATE_RIM)


def _stock(count: int, box: Box) -> Group:
    height = box.height * 0.8
    card = Box(box.x + 6, box.y + box.height * 0.14, height / HEIGHT_PER_WIDTH, height)
    shifts = [layer * height / 18 for layer in range(min(count, 3))]
    pile: list[Node] = [still_card(Look(HIDDEN), card.moved(by, -by)) for by in shifts]
    label, _ = box.cut_right(max(1, box.width - card.width - 18))
    number = Text(str(count), label, theme.HEADING, bold=True, align="left")
    return Group((*(pile or [Rect(card, theme.LINE, card.width * CORNER, 1.5)]), number))


def _chip(state: VatikanState, seat: int, box: Box) -> Iterator[Node]:
    player, out = state.players[seat], state.gave_up[seat]
    lit = seat in state.winners if state.finished else seat == state.turn
    tint = theme.ACCENT if lit else theme.MUTED if out else theme.TEXT
    yield Rect(box, theme.RAISED if lit else theme.PANEL, theme.RADIUS)
    if lit:
        yield Rect(box, theme.ACCENT, theme.RADIUS, 2)
    inside = Box(box.x + 10, box.y, max(1, box.width - 20), box.height)
    count, words = inside.cut_right(min(28, inside.width / 2), 2)
    yield Text(str(len(state.hands[seat])), count, theme.HEADING, tint, bold=True, align="right")
    letters = words.width / _LETTER_WIDTH
    if (details := seat_facts(state, seat, letters / 12)) and box.height >= 38:
        lower = Box(words.x, box.centre[1] + 1, words.width, 18)
        yield Text(details, lower, 12, theme.MUTED, align="left")
        words = lower.moved(0, -18)
    kept = max(2, int(letters / 15))
    name = player.name if len(player.name) <= kept else player.name[: kept - 1] + "…"
    yield Text(name, words, 15, tint, bold=True, align="left")
