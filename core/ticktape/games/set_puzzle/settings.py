"""What can be chosen before a game."""

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, Literal, TypeAlias

import attrs

from ticktape.engine import Between, FixesTheDeal, OneOf, Seat, from_json
from ticktape.games.set_puzzle.cards import DECK, Card, sets_among
from ticktape.games.set_puzzle.grid import TABLE_SIZE

TICKS_PER_S = 10
MOST_PLAYERS = 4
DAILY_SETS = 6
LONGEST_NAME = 40
_CONTROLS_AND_LINE_BREAKS = ("Cc", "Zl", "Zp")

ModeName: TypeAlias = Literal["puzzle", "daily", "full"]
SeatKind: TypeAlias = Literal["human", "slow", "medium", "fast"]


@attrs.frozen(kw_only=True)
class Settings1:
    """The settings of rules 1."""

    mode: Annotated[ModeName, "the way to play"] = "puzzle"
    players: Annotated[int, Between(1, MOST_PLAYERS), "how many share a full game"] = 1
    seats: Annotated[
        tuple[SeatKind, ...],
        Between(0, MOST_PLAYERS),
        "who sits in each seat: human, or a slow, medium or fast computer; the rest are human",
    ] = ()
    claim_s: Annotated[int, Between(2, 60), "seconds to pick three cards after a claim"] = 5
    cards: Annotated[
        tuple[Annotated[Card, OneOf(DECK, "card")], ...] | None,
        Between(3, len(DECK)),
        FixesTheDeal(),
        "the deck's order, in place of a shuffle",
    ] = None

    def __attrs_post_init__(self) -> None:
        if self.players > 1 and self.mode != "full":
            raise ValueError(f"{self.players} players need mode 'full': a puzzle is for one")
        if len(self.seats) > self.players:
            raise ValueError(f"seats names {len(self.seats)} seats, but players is {self.players}")
        if self.cards is not None:
            _check_cards(self.cards, self.mode)

    @property
    def every_seat(self) -> tuple[SeatKind, ...]:
        human: SeatKind = "human"
        return self.seats + (human,) * (self.players - len(self.seats))

    @property
    def every_name(self) -> tuple[str, ...]:
        kinds = ["Player" if kind == "human" else "Computer" for kind in self.every_seat]
        return tuple(f"{k} {n}" if self.players > 1 else k for n, k in enumerate(kinds, 1))


@attrs.frozen(kw_only=True)
class Settings(Settings1):
    names: Annotated[
        tuple[Annotated[str, Between(0, LONGEST_NAME)], ...],
        Between(0, MOST_PLAYERS),
        "what each seat is called; an empty name, and the rest, are Player 1, Computer 2 and so on",
    ] = ()

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if len(self.names) > self.players:
            raise ValueError(f"names has {len(self.names)} names, but players is {self.players}")
        if any(unicodedata.category(c) in _CONTROLS_AND_LINE_BREAKS for c in "".join(self.names)):
            raise ValueError("a name cannot hold a line break or a control character")
        folded = [name.casefold() for name in self.every_name]
        for name in self.every_name:
            if folded.count(name.casefold()) > 1:
                raise ValueError(f"two seats are called {name}: each needs a name of its own")

    @property
    def every_name(self) -> tuple[str, ...]:
        pairs = zip_longest(self.names, super().every_name, fillvalue="")
        return tuple(given.strip() or usual for given, usual in pairs)


def seated(settings: Settings, seats: Sequence[Seat]) -> Settings:
    kinds = from_json([seat.bot or "human" for seat in seats], tuple[SeatKind, ...])
    return attrs.evolve(settings, seats=kinds, names=tuple(seat.name for seat in seats))


def _check_cards(cards: tuple[Card, ...], mode: ModeName) -> None:
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise ValueError(f"cards has {card} twice: a deck has each card once")
    dealt = cards[:TABLE_SIZE]
    held = len(sets_among(dealt))
    these = f"the first {len(dealt)} cards" if dealt != cards else f"these {len(dealt)} cards"
    if mode == "puzzle" and not held:
        raise ValueError(f"a puzzle must hold a set, but {these} hold no set")
    if mode == "daily" and held != DAILY_SETS:
        raise ValueError(f"a daily puzzle must hold {DAILY_SETS} sets, but {these} hold {held}")
