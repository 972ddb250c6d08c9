"""The state of a game, and what one seat may know of it."""

from typing import Any, TypeVar

import attrs

from ticktape.engine import GameState, Rng, Seat, sender_of
from ticktape.engine.copying import evolve
from ticktape.games.vatikan.cards import HIDDEN, Card, Cards, Table
from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.felt import Felts
from ticktape.games.vatikan.legality import Turn
from ticktape.games.vatikan.settings import Player
from ticktape.games.vatikan.variants import Variant

T = TypeVar("T")


@attrs.frozen
class Layout:
    """Where the cards lie that the player to move can touch."""

    table: Table
    hand: Cards
    felts: Felts


@attrs.frozen
class PastTurn:
    """A seat's latest turn: the table that it left, and what it did. Doing neither is a pass."""

    table: Table
    laid: int = 0
    drawn: Card | None = None


@attrs.frozen
class Pointer:
    """What one seat is pointing at and has picked up. No other seat sees it."""

    cursor: Place = (HAND, 0)
    selected: tuple[Place, ...] = ()
    giving_up: bool = False
    """Whether the seat has asked to give up, and has yet to confirm that."""


@attrs.frozen(kw_only=True)
class VatikanState(GameState):
    rules: int
    variant: Variant
    players: tuple[Player, ...]
    grade: int | None
    """Of a puzzle: the fewest melds that must be broken up. None in a game against others."""

    deals: int
    deal: int = 1
    scores: tuple[tuple[int, ...], ...] = ()
    """Each seat's points in each deal that is over."""
    rng: Rng
    """It shuffles for the later deals."""

    table: Table
    """As it lies now, so that in the middle of a turn some rows may be no melds."""
    felts: Felts
    hands: tuple[Cards, ...]
    stock: Cards
    out_of_game: Cards
    opened: tuple[bool, ...]
    gave_up: tuple[bool, ...]

    turn: int = 0
    passes: int = 0
    first_table: Table
    past_turns: tuple[PastTurn | None, ...]
    winners: tuple[int, ...] = ()

    begun: Layout
    """As it was when this turn began."""
    undo: tuple[Layout, ...] = ()
    pointers: tuple[Pointer, ...]
    looked_at: Card | None = None
    """The top of the stock, once the mover has seen it."""

    holder: int | None
    """The person who has a shared device, or None while it is passed on.

    It holds back no event that names its seat, so with a device each it can be ignored.
    """

    @property
    def player(self) -> Player:
        return self.players[self.turn]

    @property
    def layout(self) -> Layout:
        return Layout(self.table, self.hands[self.turn], self.felts)

    @property
    def between_deals(self) -> bool:
        return len(self.scores) == self.deal and not self.finished

    @property
    def must_draw(self) -> bool:
        return self.between_deals or self.looked_at is not None

    @property
    def totals(self) -> list[int]:
        return [sum(points[seat] for points in self.scores) for seat in range(len(self.players))]

    @property
    def this_turn(self) -> Turn:
        begun, opened = self.begun, self.opened[self.turn]
        return Turn(self.variant, begun.table, begun.hand, opened, tells_twins_apart=self.rules > 1)

    @property
    def free_felt(self) -> int:
        """The row that stands for a new meld."""
        return len(self.table)

    @property
    def remaining(self) -> list[int]:
        """The seats that have not given up, in the order of play, from the one to move."""
        seats = [(self.turn + step) % len(self.players) for step in range(len(self.players))]
        return [seat for seat in seats if not self.gave_up[seat]]

    @property
    def refused_seat(self) -> int | None:
        """The seat that the notice is for."""
        if self.notice is None:
            return None
        sender = sender_of(self.notice)
        return self.turn if sender is None else sender

    def is_covered(self, seat: int) -> bool:
        """Whether a device that several people share must keep this seat's hand out of sight."""
        return self.holder != seat and not self.finished

    def row(self, row: int, seat: int) -> Cards:
        if row == HAND:
            return self.hands[seat]
        return self.table[row] if row < self.free_felt else ()

    def pointing(self, seat: int, **changes: Any) -> "VatikanState":
        """The state with these changes to the seat's pointer."""
        pointer = evolve(self.pointers[seat], **changes)
        if pointer == self.pointers[seat]:
            return self
        return evolve(self, pointers=replaced(self.pointers, seat, pointer))


def replaced(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])


def seats(state: VatikanState) -> list[Seat]:
    return [
        Seat(player.name, player.level, active=seat == state.turn and not state.finished)
        for seat, player in enumerate(state.players)
    ]


def view(state: VatikanState, seat: int) -> VatikanState:
    begun, moving = state.begun, seat == state.turn
    return evolve(
        state,
        hands=replaced(tuple(map(_face_down, state.hands)), seat, state.hands[seat]),
        stock=_face_down(state.stock),
        out_of_game=_face_down(state.out_of_game),
        past_turns=tuple(
            evolve(past, drawn=HIDDEN) if owner != seat and past and past.drawn else past
            for owner, past in enumerate(state.past_turns)
        ),
        begun=begun if moving else evolve(begun, hand=_face_down(begun.hand)),
        looked_at=state.looked_at if moving else state.looked_at and HIDDEN,
        rng=Rng(0),
        undo=state.undo if moving else (),
        pointers=replaced((Pointer(),) * len(state.players), seat, state.pointers[seat]),
        holder=seat if state.holder == seat else None,
        # A refusal may name cards that never left the hand.
        notice=state.notice if state.refused_seat == seat else None,
    )


def foresee(before: VatikanState, after: VatikanState) -> VatikanState:
    """Only a draw, a look at the stock and a new deal turn up a card."""
    old, new = ((len(state.stock), state.looked_at, state.deal) for state in (before, after))
    return after if new == old else before


def _face_down(cards: Cards) -> Cards:
    return (HIDDEN,) * len(cards)
