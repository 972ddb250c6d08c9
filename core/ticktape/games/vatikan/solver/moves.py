"""A play as a person would make it: a few cards at a time, from one row to another."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from typing import TypeAlias

import attrs

from ticktape.games.vatikan.cards import (
    JOKER,
    Card,
    Cards,
    Table,
    count_cards,
    real_cards,
    suit_of,
    without,
)
from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.melds import SHORTEST_MELD

_Rows: TypeAlias = dict[int, Cards]
"""Each row keeps its number, even when one before it is emptied."""


@attrs.frozen
class SingleMove:
    cards: Cards
    places: tuple[Place, ...]
    """Where the cards lie before the move, all in one row."""
    to: Place
    table: Table
    """After the move. A new row goes last, and an emptied one is dropped."""


def single_moves(table: Table, hand: Cards, goal: Table) -> list[SingleMove]:
    """The moves that turn `table`, whose rows need not be melds, into the melds of `goal`."""
    places = pair_rows(table, goal)
    new_rows = [meld for row, meld in enumerate(goal) if row not in places]
    aims = {place: goal[row] for row, place in places.items()}
    aims |= dict(enumerate(new_rows, len(table)))
    rows, moves = {**dict(enumerate(table)), HAND: hand}, []
    while useful := next(_useful_moves(rows, aims), None):
        source, cards, target = useful
        moves.append(_make(rows, source, cards, target, aims.get(target, ())))
    return moves


def pair_rows(table: Table, goal: Table) -> dict[int, int]:
    """For rows of `goal`, the row of `table` that is most like each, if one is left for it."""
    likeness = sorted(
        (was != now, -len(shared), row, place)
        for place, was in enumerate(table)
        if (cards := set(was))
        for row, now in enumerate(goal)
        if (shared := cards.intersection(now))
    )
    places: dict[int, int] = {}
    for _, _, row, place in likeness:
        if row not in places and place not in places.values():
            places[row] = place
    return places


def _useful_moves(rows: _Rows, aims: _Rows) -> Iterator[tuple[int, Counter[Card], int]]:
    """A source, cards and a target, the most natural first: a meld that is begun is finished."""
    spare = {at: Counter(cards) - Counter(aims.get(at, ())) for at, cards in rows.items()}
    on_table = count_cards(rows.values()) - spare[HAND]
    spare[HAND] = count_cards(aims.values()) - on_table
    fetches = []
    for target, meld in sorted(aims.items()):
        held = rows.get(target, ())
        if lacking := Counter(meld) - Counter(held):
            is_crowded, is_begun = bool(spare.get(target)), 0 < len(held) < SHORTEST_MELD
            for source in rows:
                if cards := lacking & spare[source]:
                    merit = is_crowded, not is_begun, lacking != cards, target, -cards.total()
                    fetches.append((merit, (source, cards, target)))
    yield from (fetch for _, fetch in sorted(fetches, key=itemgetter(0)))
    for at, held in rows.items():
        if at != HAND and spare[at]:
            yield at, spare[at], HAND
        elif at in aims and held != aims[at] and _order_matters(held):
            jokers = Counter(card for card in held if card == JOKER)
            yield at, jokers or Counter(held), at


def _order_matters(meld: Cards) -> bool:
    """It does in a run, and in what would read as a run in another order."""
    return len({suit_of(card) for card in real_cards(meld)}) == 1


def _make(rows: _Rows, source: int, cards: Counter[Card], target: int, aim: Cards) -> SingleMove:
    """Changes `rows`."""
    on_table = [at for at in rows if at != HAND and rows[at]]
    shown = {at: row for row, at in enumerate(on_table)} | {HAND: HAND}
    was = rows[source]
    lifted = [at for at, card in enumerate(was) if was[:at].count(card) < cards[card]]
    moved = tuple(was[at] for at in lifted)
    rows[source] = without(was, moved)
    rows[target] = now = _in_order_of(aim, rows.get(target, ()) + moved)
    index = min(map(now.index, moved)) if aim else len(now) - len(moved)
    return SingleMove(
        moved,
        tuple((shown[source], at) for at in lifted),
        (shown.get(target, len(on_table)), index),
        tuple(row for at, row in rows.items() if row and at != HAND),
    )


def _in_order_of(meld: Cards, cards: Cards) -> Cards:
    """Any that do not belong to `meld` go last."""
    left, ordered = list(cards), []
    for card in meld:
        if card in left:
            left.remove(card)
            ordered.append(card)
    return (*ordered, *left)
