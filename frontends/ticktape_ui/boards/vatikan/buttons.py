"""All that can be pressed: the buttons, and the cards for a screen reader."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ticktape import Event
from ticktape.games.vatikan.cards import card_text
from ticktape.games.vatikan.describe import draw_word
from ticktape.games.vatikan.events import (
    HAND,
    Done,
    GiveUp,
    Move,
    Reset,
    Select,
    Sort,
    Tidy,
    Undo,
)
from ticktape.games.vatikan.legality import is_legal
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Area, Box, Group, button, theme
from ticktape_ui.boards.vatikan.coach import NoPlay
from ticktape_ui.boards.vatikan.controls import Controls
from ticktape_ui.boards.vatikan.layout import Plan, around
from ticktape_ui.boards.vatikan.wording import LABELS

_ROOM_FOR_WORDS = 74


class _Button(NamedTuple):
    label: str
    icon: str | None
    action: Callable[[], None] | None
    share: float = 1
    """Of the width, where all are in one line."""


def bar(state: VatikanState, plan: Plan, controls: Controls) -> Group:
    if plan.buttons is None:
        return Group(())
    host, seat = controls.host, controls.seat(state)
    seated, moving = seat is not None, seat == state.turn and not state.must_draw
    moved = moving and state.table != state.begun.table

    def sending(event: Event, allowed: bool) -> Callable[[], None] | None:
        in_the_rules = type(event) in host.game.events
        return partial(controls.send, event) if allowed and in_the_rules else None

    give_up = partial(host.tap, "give_up") if seated and GiveUp in host.game.events else None
    tools = [
        _Button("Give up", "flag", give_up, 0.6),
        _Button("Suit", None if plan.narrow else "sort", sending(Sort("suit"), seated)),
        _Button("Rank", None if plan.narrow else "sort", sending(Sort("rank"), seated)),
        _Button(LABELS["tidy"], None, sending(Tidy(), moving and bool(state.table)), 0.85),
        _Button(LABELS["undo"], "undo", sending(Undo(), moving and bool(state.undo))),
        _Button(LABELS["reset"], "again", sending(Reset(), moved), 1.45),
    ]
    ask = partial(controls.ask_for_hint, state) if moving else None
    # A stray tap must not throw a half-made play away: Reset comes first, and can be undone.
    draw = sending(controls.drawing(state), moving and not moved)
    steps = [
        *[_Button(LABELS["hint"], "hint", ask)] * controls.gives_hints,
        *[_Button(draw_word(state), "plus", draw, 1.15)] * (not state.grade),
        _Button(LABELS["done"], "check", sending(Done(), moved), 1.15),
    ]
    next_step = draw_word(state) if isinstance(controls.coach.advice(state), NoPlay) else None
    if moved and is_legal(state.this_turn, state.table) and not (state.grade and state.layout.hand):
        next_step = LABELS["done"]
    boxes = _boxes(plan, plan.buttons, tools, steps)
    return Group(
        tuple(
            button(
                box,
                label,
                action,
                icon=icon,
                icon_only=box.width < _ROOM_FOR_WORDS and icon is not None,
                look="primary" if label == next_step else "plain",
            )
            for box, (label, icon, action, _) in zip(boxes, tools + steps, strict=True)
        )
    )


def _boxes(plan: Plan, room: Box, tools: Sequence[_Button], steps: Sequence[_Button]) -> list[Box]:
    if plan.narrow:
        above, below = room.cut_top(theme.TOUCH, theme.GAP)
        return above.side_by_side(len(tools), theme.GAP) + below.side_by_side(len(steps), theme.GAP)
    shares = [one.share for one in (*tools, *steps)]
    unit = (room.width - theme.GAP * (len(shares) - 1)) / sum(shares)
    lefts = accumulate((share * unit + theme.GAP for share in shares), initial=room.x)
    return [room._replace(x=x, width=share * unit) for x, share in zip(lefts, shares, strict=False)]


def card_areas(state: VatikanState, plan: Plan, controls: Controls) -> Group:
    """Fingers pass through these, to become gestures."""
    if (seat := controls.seat(state)) is None or state.must_draw:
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
