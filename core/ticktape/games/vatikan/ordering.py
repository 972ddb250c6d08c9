"""How dragged cards fall into place: runs order themselves, and part where they must."""

from collections.abc import Iterator

from ticktape.games.vatikan.cards import (
    ACE,
    JOKER,
    KING,
    SUITS,
    Cards,
    Table,
    in_order,
    rank_of,
    real_cards,
    suit_of,
    without,
)
from ticktape.games.vatikan.melds import Meld, meld_or_none, runs_of
from ticktape.games.vatikan.variants import Variant


def settle(cards: Cards, was: Cards, variant: Variant) -> Table:
    """What becomes of a row that held `was` and now holds `cards`: no row, one, or two runs."""
    if not cards:
        return ()
    if meld := meld_or_none(cards, variant):
        return (cards if meld.suit or len(real_cards(cards)) == 1 else in_order(cards, "suit"),)
    old = meld_or_none(was, variant)
    meanings = old.jokers if old else []

    def merit(runs: tuple[Meld, ...]) -> tuple[int, int]:
        """Jokers keep their meaning if they can, and else stay near where they were put."""
        kept = sum(meaning in meanings for run in runs for meaning in run.jokers)
        placed = [card for run in runs for card in run.cards]
        return kept, -abs(_joker_moment(placed) - _joker_moment(list(cards)))

    whole: list[tuple[Meld, ...]] = [(run,) for run in runs_of(cards, variant)]
    if ways := whole or list(_pairs_of_runs(cards, variant)):
        return tuple(run.cards for run in max(ways, key=merit))
    return (_unfinished(cards, variant),)


def in_table_order(table: Table, variant: Variant) -> Table:
    """Runs by suit and rank, then groups by rank, and last whatever is no meld yet."""

    def order(cards: Cards) -> tuple[int, int, Cards]:
        if (meld := meld_or_none(cards, variant)) is None:
            return len(SUITS) + 1, 0, cards
        return SUITS.index(meld.suit) if meld.suit else len(SUITS), meld.ranks[0], cards

    return tuple(sorted(table, key=order))


def _joker_moment(cards: list[str]) -> int:
    return sum(index for index, card in enumerate(cards) if card == JOKER)


def _pairs_of_runs(cards: Cards, variant: Variant) -> Iterator[tuple[Meld, ...]]:
    distinct = in_order(tuple(set(real_cards(cards))), "rank")
    if len({suit_of(card) for card in distinct}) != 1:
        return
    for ascending in (distinct, _aces_last(distinct)):
        for count in range(1, len(ascending) + 1):
            for jokers in range(cards.count(JOKER) + 1):
                lower = ascending[:count] + (JOKER,) * jokers
                for first in runs_of(lower, variant):
                    for second in runs_of(without(cards, lower), variant):
                        yield first, second


def _unfinished(cards: Cards, variant: Variant) -> Cards:
    """Cards that are no meld yet go by rank, around jokers that stay where they are."""
    real = in_order(tuple(real_cards(cards)), "rank")
    others = [rank_of(card) for card in real if rank_of(card) != ACE]
    if variant.top_rank > KING and others and others[0] > KING // 2:
        real = _aces_last(real)
    ordered = iter(real)
    return tuple(card if card == JOKER else next(ordered) for card in cards)


def _aces_last(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=lambda card: rank_of(card) == ACE))
