"""From a search's steps back to a table."""

from collections.abc import Sequence
from itertools import permutations

import attrs

from ticktape.games.vatikan.cards import JOKER, Cards, Table, in_order
from ticktape.games.vatikan.melds import LONGEST_RUN, SHORTEST_MELD, Meld, meld_or_none
from ticktape.games.vatikan.solver.heaps import BELOW, CELLS, LAST, Ends
from ticktape.games.vatikan.solver.moves import pair_rows
from ticktape.games.vatikan.solver.search import Search
from ticktape.games.vatikan.variants import Variant


@attrs.define
class _Row:
    cards: Cards
    is_group: bool
    ends: Ends
    place: int | None = None
    added_above: int = 0


def assemble(search: Search, old: Sequence[Meld], bound: Cards, variant: Variant) -> Table:
    """The search's latest solution. A new meld lies where the broken one most like it lay."""
    rows: list[_Row] = []
    for placing, kept, kept_ends, wild in reversed(search.steps):
        cards = tuple(
            JOKER if CELLS[card] & wild or card in bound else card for card in placing.cards
        )
        if not placing.end:
            rows.append(_Row(cards, placing.is_group, placing.change))
            continue
        if kept:
            place = kept.bit_length() - 1
            rows.append(_Row(old[place].cards, not old[place].suit, kept_ends, place))
        row = next(row for row in reversed(rows) if row.ends & placing.end)
        row.ends += placing.change
        if placing.end >> BELOW and (not placing.end >> LAST or placing.cards[0][0] == "2"):
            row.cards = cards + row.cards
        else:
            row.cards += cards
            row.added_above += len(cards)
    whole = {place: meld.cards for place, meld in enumerate(old) if search.untouched >> place & 1}
    new: list[Cards] = []
    for row in rows:
        melds = [_as_group(row.cards, variant)] if row.is_group else _as_runs(row)
        if row.place is not None:
            whole[row.place] = melds.pop(0)
        new += melds
    broken = tuple(() if place in whole else meld.cards for place, meld in enumerate(old))
    places = pair_rows(broken, tuple(new))
    whole |= {places.get(row, len(old) + row): cards for row, cards in enumerate(new)}
    return tuple(whole[place] for place in sorted(whole))


def _as_group(cards: Cards, variant: Variant) -> Cards:
    """In an order that does not read as a run, if there is one."""
    ordered = in_order(cards, "suit")
    if cards.count(JOKER) < SHORTEST_MELD - 1:
        return ordered
    readings = (meld_or_none(order, variant) for order in permutations(ordered))
    return next((meld.cards for meld in readings if meld and not meld.suit), ordered)


def _as_runs(run: _Row) -> list[Cards]:
    """One from ace to ace is cut in two, where that leaves an old meld within it whole."""
    if len(run.cards) <= LONGEST_RUN:
        return [run.cards]
    cut = -SHORTEST_MELD if run.added_above >= SHORTEST_MELD else SHORTEST_MELD
    return [run.cards[:cut], run.cards[cut:]]
