"""The side panel: the count, the deck, and a place for each set."""

from kivy.metrics import dp

from ticktape.games.set_puzzle.describe import counted, progress
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import theme
from ticktape_kivy.art import disc_texture
from ticktape_ui.boards.set_puzzle import palette
from ticktape_ui.boards.set_puzzle.card import corner_radius
from ticktape_ui.boards.set_puzzle.plan import Plan, listed_sets
from ticktape_kivy.sketch import Box, Sketch


def draw_panel(sketch: Sketch, state: SetState, plan: Plan) -> None:
    if plan.panel is None:
        return
    sketch.box(plan.panel.frame, theme.PANEL, dp(theme.PANEL_RADIUS))
    words = plan.panel.heading.cut_right(plan.deck.width, dp(theme.GAP))[1]
    title, rest = words._replace(x=words.x + dp(4)).cut_top(dp(28))
    sketch.text(progress(state), title, dp(24), theme.TEXT, bold=True, align="left")
    detail = rest.cut_top(dp(18))[0]
    sketch.text(_detail(state), detail, dp(theme.SMALL), theme.MUTED, align="left")
    if not state.is_puzzle:
        _draw_deck(sketch, plan.deck, len(state.deck))
    places = len(listed_sets(state)) if state.finished else len(plan.rows)
    for box in (box for row in plan.rows[:places] for box in row):
        _draw_empty_place(sketch, box.inset(1))


def draw_finders(sketch: Sketch, state: SetState, plan: Plan) -> None:
    """On each set of a shared game, the number of the player who took it."""
    if state.alone:
        return
    for found, row in zip(state.found, plan.rows, strict=False):
        side = round(min(dp(22), max(dp(14), 0.5 * row[0].width)))
        badge = Box(row[0].x - side / 3, row[0].y - side / 6, side, side)
        sketch.stamp(disc_texture(side), badge.centre, palette.SEATS[found.seat])
        sketch.text(str(found.seat + 1), badge, 0.72 * side, theme.ON_ACCENT, bold=True)


def _detail(state: SetState) -> str:
    if state.missed:
        return f"found, and {len(state.missed)} missed"
    if state.is_puzzle:
        return "sets found"
    return f"{counted(len(state.deck), 'card')} in the deck"


def _draw_empty_place(sketch: Sketch, box: Box) -> None:
    sketch.box(box, theme.GROUND, corner_radius(box))
    sketch.box(box, theme.LINE, corner_radius(box), outline=dp(1))


def _draw_deck(sketch: Sketch, box: Box, card_count: int) -> None:
    _draw_empty_place(sketch, box)
    for layer in range(-(-card_count // 24)):
        back = box._replace(x=box.x - layer * dp(2), y=box.y + layer * dp(1))
        sketch.box(back, palette.PAPER, dp(4))
        sketch.box(back.inset(dp(1.5)), theme.LINE, dp(3))
        sketch.box(back.inset(dp(7)), theme.ACCENT, dp(10), outline=dp(1.5))
