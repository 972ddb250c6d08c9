"""Getting cards from the deck to the table."""

from typing import TypeAlias

from ticktape.engine import Rng
from ticktape.games.set_puzzle.cards import DECK, Card, sets_among
from ticktape.games.set_puzzle.grid import ROWS, TABLE_SIZE
from ticktape.games.set_puzzle.settings import DAILY_SETS, ModeName, Settings1

Cards: TypeAlias = tuple[Card, ...]


def first_deal(settings: Settings1, seed: int) -> tuple[Cards, Cards]:
    """The table and the deck at the start."""
    order = settings.cards or _shuffle_for(settings.mode, Rng(seed))
    return _deal_until_a_set(order[:TABLE_SIZE], order[TABLE_SIZE:])


def take(table: Cards, deck: Cards, slots: tuple[int, ...]) -> tuple[Cards, Cards]:
    """The table and the deck after the cards in `slots` have gone.

    The deck fills the gaps, up to twelve cards. The last cards on the table close any others.
    """
    gaps = sorted(slots)
    fresh = deck[: len(gaps)] if len(table) <= TABLE_SIZE else ()
    cards = list(table)
    for slot, card in zip(gaps, fresh, strict=False):
        cards[slot] = card
    for slot in reversed(gaps[len(fresh) :]):
        cards[slot] = cards[-1]
        cards.pop()
    return _deal_until_a_set(tuple(cards), deck[len(fresh) :])


def _shuffle_for(mode: ModeName, rng: Rng) -> Cards:
    while True:
        order, rng = rng.shuffled(DECK)
        held = len(sets_among(order[:TABLE_SIZE]))
        if {"puzzle": held > 0, "daily": held == DAILY_SETS, "full": True}[mode]:
            return order


def _deal_until_a_set(table: Cards, deck: Cards) -> tuple[Cards, Cards]:
    while deck and not sets_among(table):
        table, deck = table + deck[:ROWS], deck[ROWS:]
    return table, deck
