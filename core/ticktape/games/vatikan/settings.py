"""Who plays, which variant, and from what position."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

import attrs

from ticktape.engine import Between, FixesTheDeal, Seat, from_json
from ticktape.games.vatikan.cards import COPIES, Card, WrittenCards, WrittenTable, count_cards
from ticktape.games.vatikan.legality import read_table
from ticktape.games.vatikan.notices import explain_as_spelt
from ticktape.games.vatikan.refusals import MeldError
from ticktape.games.vatikan.variants import VARIANTS

Level: TypeAlias = Literal["easy", "normal", "expert"]

PLAYER_COUNT = Between(2, 5)
LONGEST_NAME = 40
_CONTROLS_AND_LINE_BREAKS = ("Cc", "Zl", "Zp")


@attrs.frozen
class Player:
    name: Annotated[str, Between(0, LONGEST_NAME)]
    kind: Literal["human", "computer"] = "human"
    level: Level | None = attrs.field()

    @level.default
    def _usual_level(self) -> Level | None:
        return "normal" if self.kind == "computer" else None

    def __attrs_post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("a name cannot be blank")
        if any(unicodedata.category(char) in _CONTROLS_AND_LINE_BREAKS for char in self.name):
            raise ValueError("a name cannot hold a line break or a control character")
        if self.kind == "human" and self.level:
            raise ValueError(f"{self.name} is human, and only a computer has a level")
        if self.kind == "computer" and not self.level:
            raise ValueError(f"the computer {self.name} needs a level: easy, normal or expert")


@attrs.frozen(kw_only=True)
class Position:
    """A prepared start, with seat 0 to move. The stock is drawn from its first card on."""

    table: WrittenTable = ()
    hands: Annotated[tuple[WrittenCards, ...], PLAYER_COUNT]
    opened: Annotated[tuple[bool, ...] | None, PLAYER_COUNT] = None
    stock: WrittenCards | None = None

    def __attrs_post_init__(self) -> None:
        for card, count in self.named_cards().items():
            if count > COPIES:
                raise ValueError(f"the card {card} is named {count} times, but there are only two")
        if not all(self.hands):
            raise ValueError(f"the hand of seat {self.hands.index(())} is empty")
        if self.opened is not None and len(self.opened) != len(self.hands):
            raise ValueError(f"opened has {len(self.opened)} entries for {len(self.hands)} hands")

    def named_cards(self) -> Counter[Card]:
        return count_cards((*self.table, *self.hands, self.stock or ()))


@attrs.frozen(kw_only=True)
class Settings:
    variant: Annotated[Literal["vatikan", "rummikub"], "the rules to play by"] = "vatikan"
    players: Annotated[
        tuple[Player, ...], PLAYER_COUNT, "each one's name and kind, and a computer's level"
    ] = (Player("Player"), Player("Ada", "computer"))
    position: Annotated[
        Position | None, FixesTheDeal(), "the table, hands and stock, in place of a deal"
    ] = None

    def __attrs_post_init__(self) -> None:
        if self.position is None:
            return
        hands = len(self.position.hands)
        if hands != len(self.players):
            raise ValueError(f"the position has {hands} hands for {len(self.players)} players")
        try:
            read_table(self.position.table, VARIANTS[self.variant])
        except MeldError as error:
            raise ValueError(f"the position's table: {explain_as_spelt(error.notice)}") from error


def seated(settings: Settings, seats: Sequence[Seat]) -> Settings:
    players = [
        {"name": seat.name, "kind": "computer" if seat.bot else "human", "level": seat.bot}
        for seat in seats
    ]
    return attrs.evolve(settings, players=from_json(players, tuple[Player, ...]))
