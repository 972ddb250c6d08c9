"""What covers the table until it is answered."""

from collections.abc import Iterator
from functools import partial

from ticktape.games.vatikan.describe import deal_phrase, outcome
from ticktape.games.vatikan.events import Draw, GiveUp, Reveal
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Area, Box, Group, Node, Rect, Text, button, theme
from ticktape_ui.boards.vatikan import wording
from ticktape_ui.boards.vatikan.controls import Controls
from ticktape_ui.boards.vatikan.faces import HEIGHT_PER_WIDTH, Look, still_card
from ticktape_ui.boards.vatikan.wording import LABELS

_SCORE_LINE = 30


def panel(state: VatikanState, area: Box, controls: Controls) -> Group:
    host, seat = controls.host, controls.seat(state)
    if seat is not None and state.pointers[seat].giving_up:
        nodes = _giving_up(area, controls)
    elif state.between_deals and controls.live:
        nodes = _scores(state, area, controls)
    elif seat == state.turn and state.looked_at:
        nodes = _drawn_card(state.looked_at, area, controls)
    elif controls.is_passed_on(state) and host.seat == state.turn:
        nodes = _curtain(state.player.name, area, controls)
    else:
        return Group(())
    return Group(tuple(nodes))


def _giving_up(area: Box, controls: Controls) -> Iterator[Node]:
    lead, keys = "You cannot come back to this game.", wording.giving_up_keys(controls)
    frame, middle, row = _frame(area, lead, 60, keys, "Give up?")
    stay, leave = row.side_by_side(2, theme.MARGIN)
    yield from (*frame, _headline("Give up?", middle))
    yield button(stay, LABELS["stay"], partial(controls.host.tap, "clear"), look="primary")
    yield button(leave, LABELS["confirm"], partial(controls.send, GiveUp()))


def _curtain(name: str, area: Box, controls: Controls) -> Iterator[Node]:
    frame, middle, row = _frame(area, wording.pass_it_to(controls), 60, _or("pick", controls), name)
    yield from (*frame, _headline(name, middle))
    yield button(row, LABELS["reveal"], partial(controls.send, Reveal()), look="primary")


def _drawn_card(card: str, area: Box, controls: Controls) -> Iterator[Node]:
    frame, middle, row = _frame(area, wording.you_drew(card), 128, _or("draw", controls))
    box = Box.around(middle.centre, middle.height / HEIGHT_PER_WIDTH, middle.height)
    yield from frame
    yield still_card(Look(card, colour_blind=controls.host.preferences.colour_blind), box)
    yield button(row, LABELS["hide"], partial(controls.send, Draw()), look="primary")


def _scores(state: VatikanState, area: Box, controls: Controls) -> Iterator[Node]:
    deals, totals = controls.host.seat == state.turn, state.totals
    keys = _or("put", controls) if deals else wording.who_deals(state)
    frame, rest, row = _frame(area, outcome(state), _SCORE_LINE * (len(totals) + 1), keys)
    yield from frame
    lines = [(deal_phrase(state), "Points", "Total", theme.MUTED)]
    for seat in sorted(range(len(totals)), key=lambda seat: -totals[seat]):
        ink = theme.ACCENT if totals[seat] == max(totals) else theme.TEXT
        points = f"{state.scores[-1][seat]:+}"
        lines.append((state.players[seat].name, points, str(totals[seat]), ink))
    height = rest.height / len(lines)
    for name, points, total, ink in lines:
        line, rest = rest.cut_top(height)
        size = theme.SMALL if ink == theme.MUTED else theme.HEADING
        for words in (total, points):
            cell, line = line.cut_right(72)
            yield Text(words, cell, size, ink, bold=True, align="right")
        yield Text(name, line, size, ink, align="left")
    deal = partial(controls.send, Draw()) if deals else None
    yield button(row, LABELS["deal"], deal, look="primary")


def _or(action: str, controls: Controls) -> str:
    return f"Or press {controls.host.key_label(action)}."


def _headline(words: str, box: Box) -> Text:
    return Text(words, box, theme.DISPLAY, theme.ACCENT, bold=True)


def _frame(
    area: Box, lead: str, height: float, keys: str, headline: str = ""
) -> tuple[list[Node], Box, Box]:
    """The nodes, a place of about that `height` for what it is about, and one for buttons."""
    room = area.inset(theme.GAP)
    box = Box.around(area.centre, min(460, room.width), min(height + 180, room.height))
    above, rest = box.inset(1.5 * theme.MARGIN).cut_top(28, theme.GAP)
    below, rest = rest.cut_bottom(20, theme.GAP * 1.5)
    row, middle = rest.cut_bottom(theme.TOUCH, theme.MARGIN)
    nodes: list[Node] = [
        Rect(area, theme.faded(theme.GROUND, 0.8)),
        Area(area, f"{lead} {headline}".strip()),
        Rect(box, theme.PANEL, theme.PANEL_RADIUS),
        Text(lead, above, theme.HEADING, theme.MUTED),
        Text(keys, below, theme.SMALL, theme.MUTED),
    ]
    return nodes, middle, row
