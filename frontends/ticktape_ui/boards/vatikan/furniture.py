"""Everything under the cards: the felt, the seats, the stock, and the marks around melds."""

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp

from ticktape.games.vatikan.cards import HIDDEN
from ticktape.games.vatikan.changes import Changes
from ticktape.games.vatikan.describe import last_deed
from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import theme
from ticktape_kivy.art import glow_texture
from ticktape_ui.boards.vatikan import palette
from ticktape_ui.boards.vatikan.faces import CORNER, HEIGHT_PER_WIDTH, PICKED_RISE, Look, draw_card
from ticktape_ui.boards.vatikan.layout import Plan, around
from ticktape_kivy.icons import icon_texture
from ticktape_kivy.sketch import Box, Sketch
from ticktape_kivy.widgets import text_texture

_PLATE_RIM = 0.1  # In widths of a card.


def draw_room(sketch: Sketch, state: VatikanState, plan: Plan) -> None:
    felt = plan.felt
    radius = min(dp(theme.PANEL_RADIUS), felt.height / 12)
    sketch.box(felt, palette.FELT, radius)
    sketch.instructions.add(Color(*palette.FELT_LIGHT))
    sketch.instructions.add(Rectangle(texture=glow_texture(), pos=felt[:2], size=felt[2:]))
    sketch.box(felt, palette.FELT_EDGE, radius, max(1, radius / 9))
    if plan.chips:
        sketch.box(plan.tray, theme.PANEL, dp(theme.RADIUS))
        _draw_stock(sketch, len(state.stock), plan.stock)
    for seat, box in enumerate(plan.chips):
        _draw_chip(sketch, state, seat, box)


def draw_plates(sketch: Sketch, state: VatikanState, plan: Plan, marks: Changes) -> None:
    for row, cards in enumerate(state.table):
        width = plan.melds[row][0].width
        plate, radius = _plate(plan, row), width * (CORNER + _PLATE_RIM)
        sketch.box(plate, palette.PLATE, radius)
        if not meld_or_none(cards, state.variant):
            sketch.box(plate, theme.BAD, radius, max(1, width / 18))
        elif row in marks.rows:
            sketch.box(plate, theme.faded(theme.ACCENT, 0.85), radius, max(1, width / 36))


def draw_warnings(sketch: Sketch, state: VatikanState, plan: Plan) -> None:
    """A badge on each row that is no meld, so that its outline's colour is not the only cue."""
    for row, cards in enumerate(state.table):
        if not meld_or_none(cards, state.variant):
            plate, side = _plate(plan, row), plan.melds[row][0].width * 0.36
            badge = Box(
                plate.x + plate.width - side * 0.7, plate.y + plate.height - side * 0.7, side, side
            )
            sketch.box(badge, theme.BAD, side)
            sketch.text("!", badge, side * 0.85, theme.ON_ACCENT, bold=True)


def draw_free_felt(sketch: Sketch, plan: Plan, *, inviting: bool) -> None:
    (box,) = plan.melds[-1]
    sketch.box(box, palette.FELT_LINE, box.width * CORNER, max(1, box.width / 40))
    sketch.stamp(icon_texture("plus", max(2, round(box.width / 2))), box.centre, palette.FELT_LINE)
    if inviting and len(plan.melds) == 1:
        words = "Drag cards onto the felt to make a meld"
        sketch.text(words, plan.felt, dp(theme.HEADING), palette.FELT_WORDS)


def draw_cursor(sketch: Sketch, state: VatikanState, plan: Plan) -> None:
    row, index = state.cursor
    if boxes := plan.row(row, state.turn):
        box = boxes[index]
        rise = box.width * PICKED_RISE if state.cursor in state.selected else 0
        ring = box._replace(y=box.y + rise).inset(-dp(6))
        sketch.box(ring.inset(-dp(1)), theme.WELL, box.width * CORNER + dp(7), dp(8))
        sketch.box(ring, theme.GOOD, box.width * CORNER + dp(6), dp(6))


def draw_target(sketch: Sketch, plan: Plan, turn: int, gap: Place) -> None:
    """Show where the cards under the finger would go."""
    row, index = gap
    boxes = plan.row(row, turn)
    outline = plan.tray if row == HAND else _plate(plan, row)
    sketch.box(outline, palette.PICKED, dp(theme.RADIUS), dp(3))
    if boxes and row < len(plan.melds) - 1:
        beside = boxes[min(index, len(boxes) - 1)]
        x = beside.x + (beside.width if index >= len(boxes) else 0)
        sketch.box(Box(x, beside.y, 0, beside.height).inset(-dp(4)), palette.PICKED, dp(4))


def _plate(plan: Plan, row: int) -> Box:
    return around(plan.melds[row]).inset(-plan.melds[row][0].width * _PLATE_RIM)


def _draw_stock(sketch: Sketch, count: int, box: Box) -> None:
    height = box.height * 0.8
    card = Box(box.x + dp(6), box.y + box.height * 0.06, height / HEIGHT_PER_WIDTH, height)
    if not count:
        sketch.box(card, theme.LINE, card.width * CORNER, dp(1.5))
    for layer in range(min(count, 3)):
        shift = layer * height / 18
        draw_card(sketch, HIDDEN, card._replace(x=card.x + shift, y=card.y + shift), Look())
    label, _ = box.cut_right(max(1, box.width - card.width - dp(18)), 0)
    sketch.text(str(count), label, dp(theme.HEADING), theme.TEXT, bold=True, align="left")


def _draw_chip(sketch: Sketch, state: VatikanState, seat: int, box: Box) -> None:
    lit = seat in state.winners if state.finished else seat == state.turn
    sketch.box(box, theme.RAISED if lit else theme.PANEL, dp(theme.RADIUS))
    if lit:
        sketch.box(box, theme.ACCENT, dp(theme.RADIUS), dp(2))
    inside = Box(box.x + dp(10), box.y, max(1, box.width - dp(20)), box.height)
    count, words = inside.cut_right(min(dp(28), inside.width / 2), dp(2))
    tint = theme.ACCENT if lit else theme.TEXT
    sketch.text(
        str(len(state.hands[seat])), count, dp(theme.HEADING), tint, bold=True, align="right"
    )
    player = state.players[seat]
    facts = [player.level, last_deed(state, seat), "" if state.opened[seat] else "not opened"]
    details = [fact for fact in facts if fact]
    while len(details) > 1 and _width(" · ".join(details), dp(12)) > words.width:
        details.pop(0)
    if details and box.height >= dp(38):
        lower = Box(words.x, box.centre[1] - dp(19), words.width, dp(18))
        sketch.text(" · ".join(details), lower, dp(12), theme.MUTED, align="left")
        words = lower._replace(y=lower.y + dp(18))
    name = shortened(player.name, dp(15), words.width)
    sketch.text(name, words, dp(15), tint, bold=True, align="left")


def shortened(text: str, pixels: float, width: float) -> str:
    kept = len(text)
    while kept > 1 and _width(text, pixels, bold=True) > width:
        kept -= max(1, kept // 8)
        text = text[:kept] + "…"
    return text


def _width(text: str, pixels: float, *, bold: bool = False) -> float:
    return text_texture(text, pixels, bold=bold).width
