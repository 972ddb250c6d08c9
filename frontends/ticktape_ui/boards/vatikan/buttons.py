"""All that can be pressed: the buttons, the two questions, and the cards for a screen reader."""

from collections.abc import Callable
from functools import partial

from ticktape import Event
from ticktape.games.vatikan.cards import card_text
from ticktape.games.vatikan.describe import draw_word
from ticktape.games.vatikan.events import (
    HAND,
    Done,
    Draw,
    GiveUp,
    Move,
    Reset,
    Reveal,
    Select,
    Sort,
    Undo,
)
from ticktape.games.vatikan.legality import is_legal
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Area, Box, Group, Node, Rect, Text, button, theme
from ticktape_ui.boards.vatikan import wording
from ticktape_ui.boards.vatikan.controls import Controls
from ticktape_ui.boards.vatikan.layout import Plan, around

_ROOM_FOR_WORDS = 84


def bar(state: VatikanState, plan: Plan, controls: Controls) -> Group:
    if not plan.buttons:
        return Group(())
    seat = controls.seat(state)
    seated, moving = seat is not None, seat == state.turn
    moved = moving and state.table != state.begun.table

    def sending(event: Event, allowed: bool) -> Callable[[], None] | None:
        return partial(controls.send, event) if allowed else None

    may_give_up = seated and GiveUp in controls.host.game.events
    row = (
        ("Give up", "flag", partial(controls.host.tap, "give_up") if may_give_up else None),
        ("Suit", "sort", sending(Sort("suit"), seated)),
        ("Rank", "sort", sending(Sort("rank"), seated)),
        ("Undo", "undo", sending(Undo(), moving and bool(state.undo))),
        ("Reset turn", "again", sending(Reset(), moved)),
        ("Hint", "hint", partial(controls.ask_for_hint, state) if moving else None),
        # A stray tap must not throw a half-made play away: Reset comes first, and can be undone.
        (draw_word(state), "plus", sending(Draw(), moving and not moved)),
        ("Done", "check", sending(Done(), moved)),
    )
    next_step = draw_word(state) if isinstance(controls.advised(state), Draw) else None
    if moved and is_legal(state.this_turn, state.table):
        next_step = "Done"
    return Group(
        tuple(
            button(
                box,
                label,
                action,
                icon=None if box.width < _ROOM_FOR_WORDS and icon == "sort" else icon,
                icon_only=box.width < _ROOM_FOR_WORDS and icon != "sort",
                look="primary" if label == next_step else "plain",
            )
            for box, (label, icon, action) in zip(plan.buttons, row, strict=True)
        )
    )


def card_areas(state: VatikanState, plan: Plan, controls: Controls) -> Group:
    """Fingers pass through these, to become gestures."""
    if (seat := controls.seat(state)) is None:
        return Group(())
    selected, areas = state.pointers[seat].selected, []

    def add(box: Box, label: str, event: Event) -> None:
        areas.append(Area(box, label, partial(controls.send, event), "never"))

    for row in range(HAND, state.free_felt + 1):
        cards, boxes = state.row(row, seat), plan.row(row, seat)
        home = "your hand" if row == HAND else f"meld {row + 1}" if cards else "a new meld"
        if selected:
            box = plan.tray if row == HAND else around(boxes)
            add(box, f"Put in {home}", Move(selected, (row, len(cards))))
        for index, card in enumerate(cards):
            picked = ", picked" if (row, index) in selected else ""
            add(boxes[index], f"{card_text(card)} in {home}{picked}", Select((row, index)))
    return Group(tuple(areas))


def question(state: VatikanState, area: Box, controls: Controls) -> Group:
    """Whether to give up, or whether the next person is ready. Either covers the table."""
    host, seat = controls.host, controls.seat(state)
    if seat is not None and state.pointers[seat].giving_up:
        keys = wording.giving_up_keys(controls)
        panel, row = _panel(area, "You cannot come back to this game.", "Give up?", keys)
        stay, leave = row.side_by_side(2, theme.MARGIN)
        panel += [
            button(stay, "Keep playing", partial(host.tap, "clear"), look="primary"),
            button(leave, "Yes, give up", partial(controls.send, GiveUp())),
        ]
        return Group(tuple(panel))
    if controls.is_passed_on(state) and host.seat == state.turn:
        keys = f"Or press {host.key_label('pick')}."
        panel, row = _panel(area, wording.pass_it_to(controls), state.player.name, keys)
        show = partial(controls.send, Reveal())
        return Group((*panel, button(row, "Show my cards", show, look="primary")))
    return Group(())


def _panel(area: Box, lead: str, headline: str, keys: str) -> tuple[list[Node], Box]:
    """The nodes, and the place for buttons."""
    panel = Box.around(area.centre, min(460, area.inset(theme.MARGIN).width), 256)
    above, rest = panel.inset(2 * theme.MARGIN).cut_top(28, theme.GAP)
    middle, rest = rest.cut_top(60, theme.MARGIN)
    row, below = rest.cut_top(theme.TOUCH, theme.MARGIN)
    nodes: list[Node] = [
        Rect(area, theme.faded(theme.GROUND, 0.8)),
        Area(area, f"{lead} {headline}"),
        Rect(panel, theme.PANEL, theme.PANEL_RADIUS),
        Text(lead, above, theme.HEADING, theme.MUTED),
        Text(headline, middle, theme.DISPLAY, theme.ACCENT, bold=True),
        Text(keys, below, theme.SMALL, theme.MUTED),
    ]
    return nodes, row
