"""The side panel: the count, the deck, a place for each set, and its time."""

from collections.abc import Iterator

from ticktape.games.set_puzzle.describe import progress
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import DISC, Box, Image, Node, Rect, Text, theme
from ticktape_ui.boards.set_puzzle import palette, wording
from ticktape_ui.boards.set_puzzle.card import corner_radius
from ticktape_ui.boards.set_puzzle.layout import Panel, Plan


def draw_panel(state: SetState, plan: Plan, panel: Panel) -> Iterator[Node]:
    yield Rect(panel.frame, theme.PANEL, theme.PANEL_RADIUS)
    title, rest = panel.heading.cut_right(plan.deck.width, theme.GAP)[1].moved(4, 0).cut_top(28)
    yield Text(progress(state), title, 24, bold=True, align="left")
    yield Text(
        wording.subtitle(state, len(plan.left)),
        rest.cut_top(18)[0],
        theme.SMALL,
        theme.MUTED,
        align="left",
    )
    rows = plan.rows[: len(state.found) + len(plan.left)] if state.finished else plan.rows
    places = [box.inset(1) for row in rows for box in row]
    for box in places if state.is_puzzle else [plan.deck, *places]:
        yield Rect(box, theme.GROUND, corner_radius(box))
        yield Rect(box, theme.LINE, corner_radius(box), outline=1)
    for ticks, box in zip(state.search_ticks, plan.times, strict=False):
        size = min(theme.BODY, max(10, 0.4 * box.width))
        yield Text(wording.duration(ticks), box, size, theme.TEXT)
    for layer in range(0 if state.is_puzzle else -(-len(state.deck) // 24)):
        back = plan.deck.moved(-2 * layer, -layer)
        yield Rect(back, palette.PAPER, 4)
        yield Rect(back.inset(1.5), theme.LINE, 3)
        yield Rect(back.inset(7), theme.ACCENT, 10, outline=1.5)


def draw_finders(state: SetState, plan: Plan) -> Iterator[Node]:
    """On each set of a shared game, the number of the player who took it."""
    for found, (first, *_) in zip(() if state.alone else state.found, plan.rows, strict=False):
        side = round(min(22, max(14, 0.5 * first.width)))
        badge = Box(first.x - side / 3, first.bottom - 5 * side / 6, side, side)
        yield Image(DISC, badge, palette.SEATS[found.seat])
        yield Text(str(found.seat + 1), badge, 0.72 * side, theme.ON_ACCENT, bold=True)
