"""Who plays, which variant, and from what position."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

import attrs

from ticktape.engine import Between, FixesTheDeal, Seat, from_json
from ticktape.games.vatikan.cards import COPIES, Card, WrittenCards, WrittenTable, count_cards
from ticktape.games.vatikan.legality import read_table
from ticktape.games.vatikan.levels import LEVELS, Level
from ticktape.games.vatikan.notices import explain_as_spelt
from ticktape.games.vatikan.puzzles import GRADES
from ticktape.games.vatikan.refusals import MeldError
from ticktape.games.vatikan.variants import VARIANTS

PLAYER_COUNT = Between(2, 5)
LONGEST_NAME = 40
PUZZLE_GRADES = {"puzzle": 2, "daily": 3}
"""The variants that are puzzles, with their usual grades."""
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
            raise ValueError(f"the computer {self.name} needs a level: {', '.join(LEVELS)}")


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


_Position: TypeAlias = Annotated[
    Position | None, FixesTheDeal(), "the table, hands and stock, in place of a deal"
]
_ABOUT_PLAYERS = "each one's name and kind, and a computer's level"
_USUAL_PLAYERS = Player("Player"), Player("Ada", "computer")


@attrs.frozen(kw_only=True)
class Settings1:
    """The settings of rules 1."""

    variant: Annotated[Literal["vatikan", "rummikub"], "the rules to play by"] = "vatikan"
    players: Annotated[tuple[Player, ...], PLAYER_COUNT, _ABOUT_PLAYERS] = _USUAL_PLAYERS
    position: _Position = None

    def __attrs_post_init__(self) -> None:
        self.in_full()

    def in_full(self) -> "Settings":
        return Settings(variant=self.variant, players=self.players, position=self.position)


@attrs.frozen(kw_only=True)
class Settings:
    variant: Annotated[
        Literal["vatikan", "rummikub", "puzzle", "daily"], "the rules to play by, or a puzzle"
    ] = "vatikan"
    players: Annotated[tuple[Player, ...], Between(1, PLAYER_COUNT.high), _ABOUT_PLAYERS] = (
        attrs.field()
    )
    position: _Position = None
    deals: Annotated[int, Between(1, 20), "how many deals make the match"] = 1
    grade: Annotated[
        int | None, Between(GRADES[0], GRADES[-1]), "how many melds a puzzle makes you break up"
    ] = attrs.field()
    hints: Annotated[bool, "whether the coach may be asked"] = True

    @players.default
    def _usual_players(self) -> tuple[Player, ...]:
        return _USUAL_PLAYERS[:1] if self.variant in PUZZLE_GRADES else _USUAL_PLAYERS

    @grade.default
    def _usual_grade(self) -> int | None:
        return PUZZLE_GRADES.get(self.variant)

    def __attrs_post_init__(self) -> None:
        if self.variant in PUZZLE_GRADES:
            self._check_puzzle()
        elif self.grade is not None:
            raise ValueError("only the variant 'puzzle' has a grade")
        elif len(self.players) < PLAYER_COUNT.low:
            raise ValueError(
                f"{self.variant} takes from {PLAYER_COUNT.low} to {PLAYER_COUNT.high} players"
            )
        elif self.position is not None:
            self._check_position(self.position)

    def _check_puzzle(self) -> None:
        if len(self.players) > 1:
            raise ValueError(f"a puzzle is for one player, not {len(self.players)}")
        if self.position is not None or self.deals > 1:
            raise ValueError("a puzzle is one deal, made from the seed")
        if self.grade is None:
            raise ValueError(f"a puzzle needs a grade from {GRADES[0]} to {GRADES[-1]}")
        if self.variant == "daily" and self.grade != PUZZLE_GRADES["daily"]:
            raise ValueError(f"the daily puzzle is of grade {PUZZLE_GRADES['daily']} for everyone")

    def _check_position(self, position: Position) -> None:
        hands = len(position.hands)
        if hands != len(self.players):
            raise ValueError(f"the position has {hands} hands for {len(self.players)} players")
        try:
            read_table(position.table, VARIANTS[self.variant])
        except MeldError as error:
            raise ValueError(f"the position's table: {explain_as_spelt(error.notice)}") from error


def seated(settings: Settings, seats: Sequence[Seat]) -> Settings:
    players = [
        {"name": seat.name, "kind": "computer" if seat.bot else "human", "level": seat.bot}
        for seat in seats
    ]
    return attrs.evolve(settings, players=from_json(players, tuple[Player, ...]))
