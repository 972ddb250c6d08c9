"""What must hold after every event."""

from collections import Counter
from itertools import pairwise

from ticktape.games.vatikan.cards import DECK, count_cards, spelt
from ticktape.games.vatikan.events import HAND
from ticktape.games.vatikan.felt import GAP
from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import VatikanState

_SORTED_DECK = sorted(DECK)


def every_card_is_in_one_place(state: VatikanState) -> str | None:
    rows = (*state.table, *state.hands, state.stock, state.out_of_game)
    if sorted(card for row in rows for card in row) == _SORTED_DECK:
        return None
    found, deck = count_cards(rows), Counter(DECK)
    missing, extra = spelt((deck - found).elements()), spelt((found - deck).elements())
    return f"missing: {missing or 'none'}; too many: {extra or 'none'}"


def melds_are_valid_between_turns(state: VatikanState) -> str | None:
    between_turns = state.finished or not state.undo
    for cards in state.begun.table + (state.table if between_turns else ()):
        if not meld_or_none(cards, state.variant):
            return f"{spelt(cards)} is no meld"
    return None


def no_table_card_returns(state: VatikanState) -> str | None:
    now = count_cards(state.table)
    earlier = [
        state.first_table,
        state.begun.table,
        *(past.table for past in state.past_turns if past),
    ]
    for table in earlier:
        if table != state.table and (gone := count_cards(table) - now):
            return f"{spelt(gone.elements())} left the table"
    return None


def cursor_and_selection_are_on_cards(state: VatikanState) -> str | None:
    for seat, pointer in enumerate(state.pointers):
        row, index = pointer.cursor
        if row > state.free_felt or index >= max(1, len(state.row(row, seat))):
            return f"the cursor of seat {seat} is at {pointer.cursor}, where there is no card"
        for row, index in pointer.selected:
            if index >= len(state.row(row, seat)) or (row != HAND and seat != state.turn):
                return f"seat {seat} has selected {(row, index)}, where it has no card"
    return None


def who_gave_up_neither_moves_nor_wins(state: VatikanState) -> str | None:
    for seat in state.winners if state.finished else (state.turn,):
        if state.gave_up[seat]:
            return f"seat {seat} has given up"
    return None


def each_meld_has_a_spot_of_its_own(state: VatikanState) -> str | None:
    for felt in state.felts:
        if len(felt.spots) != len(state.table):
            return f"the {felt.shape} felt has {len(felt.spots)} spots for {len(state.table)} melds"
        if any(left < 0 or left + width > felt.width for _, left, width in felt.spots):
            return f"a meld lies off the {felt.shape} felt"
        for (line, left, width), after in pairwise(sorted(felt.spots)):
            if after[:2] < (line, left + width + GAP):
                return f"two melds touch on line {line} of the {felt.shape} felt"
    return None


def a_card_that_was_seen_is_drawn_next(state: VatikanState) -> str | None:
    if state.looked_at and state.stock[:1] != (state.looked_at,):
        return f"{state.looked_at} was seen, but is not on top of the stock"
    return None


INVARIANTS = (
    every_card_is_in_one_place,
    melds_are_valid_between_turns,
    no_table_card_returns,
    cursor_and_selection_are_on_cards,
    who_gave_up_neither_moves_nor_wins,
    each_meld_has_a_spot_of_its_own,
    a_card_that_was_seen_is_drawn_next,
)
