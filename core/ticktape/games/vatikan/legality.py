"""Whether a table is a legal end to a turn."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, permutations, product

import attrs

from ticktape.games.vatikan.cards import (
    ACE,
    JOKER,
    SUITS,
    Card,
    Cards,
    Table,
    card_of,
    count_cards,
    spelt,
)
from ticktape.games.vatikan.melds import SHORTEST_MELD, Meld, meld_or_none, read_meld
from ticktape.games.vatikan.refusals import JokerError, OpeningError, RuleError
from ticktape.games.vatikan.variants import Variant


@attrs.frozen
class Turn:
    """All that decides which plays are legal: what the player had when the turn began."""

    variant: Variant
    table: Table
    hand: Cards
    opened: bool = True
    tells_twins_apart: bool = True
    """False under rules 1, where a refusal may name the meld with the other copy of a card."""

    @property
    def melds(self) -> list[Meld]:
        return read_table(self.table, self.variant)


def read_table(table: Table, variant: Variant) -> list[Meld]:
    return [meld_or_none(cards, variant) or read_meld(cards, variant) for cards in table]


def added_cards(turn: Turn, table: Table) -> Counter[Card]:
    """What `table` takes from the hand. Raises RuleError if cards come or go in any other way."""
    before, after = count_cards(turn.table), count_cards(table)
    if unheld := after - before - Counter(turn.hand):
        card = next(iter(unheld))
        raise RuleError("not_held", spelt(_row_at_fault(turn, card, table, turn.table)), card)
    require_table_cards(turn, table, taken_from=turn.table)
    return after - before


def require_table_cards(turn: Turn, table: Table, taken_from: Table) -> None:
    """Raises RuleError if `table` lacks a card that was there when the turn began."""
    if missing := count_cards(turn.table) - count_cards(table):
        card = next(iter(missing))
        rows = taken_from if turn.tells_twins_apart else turn.table
        raise RuleError("left_the_table", spelt(_row_at_fault(turn, card, rows, table)), card)


def _row_at_fault(turn: Turn, card: Card, rows: Table, others: Table) -> Cards:
    """Of the `rows` that hold `card`, the one whose copy is not to be found in `others`."""
    holders = [cards for cards in rows if card in cards]
    if not turn.tells_twins_apart:
        return holders[0]
    counterparts = [cards for cards in others if card in cards]
    return min(holders, key=lambda cards: _likeness(cards, counterparts))


def _likeness(cards: Cards, others: Iterable[Cards]) -> tuple[int, int]:
    """How near the nearest of `others` comes: most cards in common, and then fewest besides."""
    own = set(cards)
    return max(((len(own & set(row)), -len(own ^ set(row))) for row in others), default=(0, 0))


def check_play(turn: Turn, table: Table) -> Counter[Card]:
    """The cards that a legal play adds. Raises RuleError for any other."""
    added = added_cards(turn, table)
    melds = read_table(table, turn.variant)
    if not added:
        raise RuleError("nothing_added")
    if turn.variant.binds_jokers:
        _check_jokers(turn, melds)
    if not turn.opened and turn.variant.opening_points:
        _check_opening_points(turn, melds)
    elif not turn.opened and not any(opening_runs(added, turn.variant)):
        raise OpeningError("opening_needs_a_run", spelt(added.elements()))
    return added


def is_legal(turn: Turn, table: Table) -> bool:
    try:
        check_play(turn, table)
    except RuleError:
        return False
    return True


def opening_runs(cards: Counter[Card], variant: Variant) -> Iterator[Cards]:
    """Each way to make a run of three out of `cards`."""
    for suit, low in product(SUITS, range(ACE, variant.top_rank - 1)):
        meant = [card_of(rank, suit) for rank in range(low, low + SHORTEST_MELD)]
        held = [card for card in meant if cards[card]]
        for jokers in range(min(cards[JOKER], SHORTEST_MELD - 1) + 1):
            for real in combinations(held, SHORTEST_MELD - jokers):
                yield tuple(card if card in real else JOKER for card in meant)


def bound_jokers(melds: Iterable[Meld], on_table: Collection[Card]) -> list[tuple[Meld, Cards]]:
    """Each joker that no real card `on_table` frees, as its meld and what it stands for."""
    return [
        (meld, meaning)
        for meld in melds
        for meaning in meld.jokers
        if not any(card in on_table for card in meaning)
    ]


def _check_jokers(turn: Turn, after: Sequence[Meld]) -> None:
    bound = bound_jokers(turn.melds, count_cards(meld.cards for meld in after))
    if turn.tells_twins_apart:  # Of two that stand for one card, the last is blamed.
        bound.sort(
            key=lambda joker: _likeness(joker[0].cards, _homes(joker[1], after)), reverse=True
        )
    suspects = [*([joker] for joker in bound), bound] if bound else []
    for jokers in suspects:  # Each alone first, so that the notice blames the right one.
        if not _still_stand_for([meaning for _, meaning in jokers], after):
            meld, meaning = jokers[-1]
            raise JokerError("joker_is_bound", spelt(meld.cards), " or ".join(meaning))


def _homes(meaning: Cards, melds: Sequence[Meld]) -> list[Cards]:
    """The melds in which a joker stands for one of these cards."""
    return [meld.cards for meld in melds if any(set(now) & set(meaning) for now in meld.jokers)]


def _still_stand_for(meanings: Sequence[Cards], melds: Sequence[Meld]) -> bool:
    """Whether each meaning has a joker of its own, and no two are the same card of one meld."""
    jokers = [(row, meaning) for row, meld in enumerate(melds) for meaning in meld.jokers]
    for chosen in permutations(jokers, len(meanings)):
        roles = (
            [(row, card) for card in now if card in then]
            for (row, now), then in zip(chosen, meanings, strict=True)
        )
        if any(len(set(cast)) == len(cast) for cast in product(*roles)):
            return True
    return False


def _check_opening_points(turn: Turn, melds: Sequence[Meld]) -> None:
    new = list(melds)
    for old in turn.melds:
        same = next((meld for meld in new if meld.identity == old.identity), None)
        if same is None:
            raise OpeningError("opening_from_hand_alone", spelt(old.cards))
        new.remove(same)
    points = sum(meld.points for meld in new)
    if points < turn.variant.opening_points:
        named = ", ".join(spelt(meld.cards) for meld in new)
        raise OpeningError("opening_too_low", named, points, turn.variant.opening_points)
