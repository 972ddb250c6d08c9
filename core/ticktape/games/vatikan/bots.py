"""The computer players. Each plans from the start of the turn, whatever has been moved since."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

import attrs

from ticktape.engine import Bot, Event
from ticktape.games.vatikan.cards import JOKER, Table, real_cards, without
from ticktape.games.vatikan.events import Draw, Play
from ticktape.games.vatikan.legality import Turn, added_cards, is_legal
from ticktape.games.vatikan.melds import meld_or_none, read_meld
from ticktape.games.vatikan.solver import best_table
from ticktape.games.vatikan.state import VatikanState

THINKING_TICKS = 18


def lay_from_hand(turn: Turn) -> Table | None:
    new = best_table(attrs.evolve(turn, table=()))
    return new and turn.table + new


def lay_and_add(turn: Turn) -> Table | None:
    table = lay_from_hand(turn)
    if not turn.opened and (table is None or turn.variant.opening_points):
        return table
    while longer := next(_additions(turn, table or turn.table), None):
        table = longer
    return table


def _additions(turn: Turn, table: Table) -> Iterator[Table]:
    """Each legal way to add one more card. Runs come first, as they may then take another."""
    hand = without(turn.hand, added_cards(turn, table).elements())
    rows = sorted(range(len(table)), key=lambda row: not read_meld(table[row], turn.variant).suit)
    for cards in (real_cards(hand), {JOKER} & set(hand)):
        for row, card in product(rows, cards):
            for longer in ((*table[row], card), (card, *table[row])):
                after = (*table[:row], longer, *table[row + 1 :])
                if meld_or_none(longer, turn.variant) and is_legal(turn, after):
                    yield after


def _bot(name: str, about: str, choose: Callable[[Turn], Table | None]) -> Bot[VatikanState]:
    def move(state: VatikanState, seat: int) -> Sequence[Event]:
        if state.finished or seat != state.turn:
            return ()
        table = choose(state.this_turn)
        return (Play(table) if table else Draw(),)

    return Bot(name, move, about, THINKING_TICKS)


BOTS = (
    _bot("expert", "rearranges the whole table to lay the most cards", best_table),
    _bot("cunning", "rearranges the table", best_table),
    _bot("sharp", "rearranges the table", best_table),
    _bot("keen", "lays melds, and adds to those on the table", lay_and_add),
    _bot("normal", "lays melds, and adds to those on the table", lay_and_add),
    _bot("steady", "lays melds, and adds to those on the table", lay_and_add),
    _bot("casual", "lays melds from its hand", lay_from_hand),
    _bot("easy", "lays melds from its hand", lay_from_hand),
    _bot("beginner", "lays melds from its hand", lay_from_hand),
)
