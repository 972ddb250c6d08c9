"""What differs between two tables, for front ends to mark."""

from collections import Counter

import attrs

from ticktape.games.vatikan.cards import Cards, Table, count_cards
from ticktape.games.vatikan.events import Place
from ticktape.games.vatikan.state import VatikanState


@attrs.frozen
class Changes:
    rows: frozenset[int]
    """The melds that were not there before."""
    added: frozenset[Place]
    """The cards that came from a hand."""


def changes_for(state: VatikanState, seat: int) -> Changes:
    """What has changed since `seat` last moved, or since it began to move cards in this turn."""
    if state.finished and state.remaining:  # The last play, to everyone.
        seat = state.remaining[-1]
    past = state.past_turns[seat]
    if seat == state.turn and state.table != state.begun.table:
        return changes(state.begun.table, state.table)
    return changes(past.table if past else state.first_table, state.table)


def drawn_index(state: VatikanState, seat: int) -> int | None:
    """Where in its hand the seat has the card that it drew in its last turn."""
    hand, past = state.hands[seat], state.past_turns[seat]
    return hand.index(past.drawn) if past and past.drawn and past.drawn in hand else None


def changes(before: Table, after: Table) -> Changes:
    gone = Counter(before)
    rows = []
    for row, cards in enumerate(after):
        if gone[cards]:
            gone[cards] -= 1
        else:
            rows.append(row)

    def old_company(place: Place) -> int:
        """Of two copies, the new one is that which has fewer of its old neighbours beside it."""
        cards: Cards = after[place[0]]
        homes = (old for old in gone.elements() if cards[place[1]] in old)
        return max((len(set(old) & set(cards)) for old in homes), default=0)

    unmarked = count_cards(after) - count_cards(before)
    places = [(row, index) for row in rows for index in range(len(after[row]))]
    added = []
    for row, index in sorted(places, key=old_company):
        if unmarked[after[row][index]]:
            unmarked[after[row][index]] -= 1
            added.append((row, index))
    return Changes(frozenset(rows), frozenset(added))
