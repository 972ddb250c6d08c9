"""The layout for one state of a game."""

import attrs

from ticktape.games.set_puzzle.cards import Triple
from ticktape.games.set_puzzle.grid import TABLE_SIZE
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui.boards.set_puzzle import layout
from ticktape_ui.boards.set_puzzle.layout import CARD_ASPECT, Panel
from ticktape_kivy.sketch import Box

# The list of a full game grows in a few steps, so that it seldom moves. A deck makes 27 sets.
_LIST_LENGTHS = (6, 14, 20, 27)


@attrs.frozen
class Plan:
    slots: list[Box]
    deck: Box
    panel: Panel | None = None
    rows: list[list[Box]] = attrs.field(factory=list)
    seats: list[Box] = attrs.field(factory=list)


def listed_sets(state: SetState) -> tuple[Triple, ...]:
    return (*(found.cards for found in state.found), *state.missed)


def plan_for(state: SetState, table: Box, panel: Panel | None, dp: float) -> Plan:
    # A table that runs down in a full game keeps its shape to the end, so that no card jumps.
    room = max(len(state.table), 1 if state.finished else min(len(state.pack), TABLE_SIZE))
    slots = layout.slot_boxes(table, room)[: len(state.table)]
    if panel is None:
        return Plan(slots, deck=Box(*table.centre, 0, 0))
    height = panel.heading.height - 12 * dp
    deck, _ = panel.heading.cut_top(height)[0].cut_right(height * CARD_ASPECT, 0)
    rows = layout.found_boxes(panel.found, _row_count(state), dp)
    seats = [] if state.alone else panel.seats.side_by_side(len(state.seats), 8 * dp)
    return Plan(slots, deck, panel, rows, seats)


def _row_count(state: SetState) -> int:
    if state.is_puzzle:
        return len(state.sets)
    needed = len(listed_sets(state)) + (not state.finished)
    return next((length for length in _LIST_LENGTHS if length >= needed), needed)
