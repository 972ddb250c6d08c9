"""Cards are known by name, "TH" or "JK". The two copies of a card are alike in every way."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Literal, TypeAlias

from ticktape.engine import Between, OneOf

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
Table: TypeAlias = tuple[Cards, ...]
Order: TypeAlias = Literal["suit", "rank"]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
JOKER = "JK"
HIDDEN = "??"
ACE, KING, HIGH_ACE = 1, 13, 14
COPIES = 2

PACK: Cards = (*(rank + suit for suit in SUITS for rank in RANKS), JOKER)
DECK: Cards = PACK * COPIES

WrittenCard: TypeAlias = Annotated[
    Card, OneOf(PACK, "card", {f"10{suit}": f"T{suit}" for suit in SUITS})
]
WrittenCards: TypeAlias = Annotated[tuple[WrittenCard, ...], Between(0, len(DECK))]
WrittenTable: TypeAlias = Annotated[tuple[WrittenCards, ...], Between(0, len(DECK))]


def card_of(rank: int, suit: str) -> Card:
    return RANKS[(rank - 1) % KING] + suit


def rank_of(card: Card) -> int:
    """From 1 for an ace to 13 for a king. A joker has no rank."""
    return RANKS.index(card[0]) + 1


def suit_of(card: Card) -> str:
    return card[1]


def real_cards(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card != JOKER]


def count_cards(rows: Iterable[Cards]) -> Counter[Card]:
    return Counter(chain.from_iterable(rows))


def without(cards: Cards, taken: Iterable[Card]) -> Cards:
    """`cards` in their order, less one copy of each that is `taken`."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def spelt(cards: Iterable[Card]) -> str:
    """As in a file: "TH JK"."""
    return " ".join(cards)


def card_text(card: Card) -> str:
    """As people read it: "10♥", "A♣" or "Joker"."""
    return "Joker" if card == JOKER else rank_text(card) + SUIT_SIGNS[suit_of(card)]


def rank_text(card: Card) -> str:
    return card[0].replace("T", "10")


def in_order(cards: Cards, by: Order) -> Cards:
    """Sorted, with the jokers last."""
    real = sorted(real_cards(cards), key=PACK.index)
    if by == "rank":
        real.sort(key=rank_of)
    return (*real, *[JOKER] * (len(cards) - len(real)))
