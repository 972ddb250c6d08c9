"""A game of SET at one moment."""

from itertools import pairwise
from typing import Literal, TypeAlias, TypeVar

import attrs

from ticktape.engine import GameState, Seat
from ticktape.engine.copying import evolve
from ticktape.games.set_puzzle.cards import Card, Triple, sets_among
from ticktape.games.set_puzzle.settings import TICKS_PER_S, ModeName, SeatKind

T = TypeVar("T")

Outcome: TypeAlias = Literal["set", "again", "miss", "late"]


@attrs.frozen
class Found:
    cards: Triple
    seat: int
    tick: int


@attrs.frozen
class Turn:
    """The time that a seat has won by claiming."""

    seat: int
    from_tick: int
    until_tick: int


@attrs.frozen
class Verdict:
    """How an attempt ended. `number` counts attempts, so that two alike can be told apart."""

    number: int
    outcome: Outcome
    cards: tuple[Card, ...]
    seat: int
    points: int


@attrs.frozen
class Request:
    """A seat has asked to give up, and has yet to confirm it."""

    seat: int
    tick: int


@attrs.frozen(kw_only=True)
class SetState(GameState):
    mode: ModeName
    seats: tuple[SeatKind, ...]
    names: tuple[str, ...]
    claim_ticks: int
    pack: tuple[Card, ...]
    """Every card of this game, in ascending order."""

    table: tuple[Card, ...]
    deck: tuple[Card, ...]
    found: tuple[Found, ...] = ()
    points: tuple[int, ...]

    selected: tuple[int, ...] = ()
    """The selection of the claimant, or of the only seat. No other seat can have one."""
    cursors: tuple[int | None, ...]
    """Each seat's slot: None until it uses the arrows or the space bar."""
    hinted: tuple[Card, ...] = ()
    turn: Turn | None = None
    verdict: Verdict | None = None
    giving_up: tuple[Request, ...] = ()
    given_up: tuple[int, ...] = ()

    @property
    def is_puzzle(self) -> bool:
        return self.mode != "full"

    @property
    def alone(self) -> bool:
        return len(self.seats) == 1

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, kind in enumerate(self.seats) if kind == "human")

    @property
    def computers(self) -> tuple[int, ...]:
        return tuple(seat for seat, kind in enumerate(self.seats) if kind != "human")

    @property
    def people(self) -> tuple[int, ...]:
        """The humans who have not given up."""
        return tuple(seat for seat in self.humans if seat not in self.given_up)

    @property
    def at_the_screen(self) -> int | None:
        """Whom an event with no sender counts for: a human claimant, or else the first person."""
        if self.turn and self.turn.seat in self.humans:
            return self.turn.seat
        return next(iter(self.people), None)

    @property
    def cursor(self) -> int | None:
        """The claimant's cursor, or else the first there is. A seat's view has only its own."""
        slots = (self.cursors[self.turn.seat], *self.cursors) if self.turn else self.cursors
        return next((slot for slot in slots if slot is not None), None)

    @property
    def sets(self) -> tuple[Triple, ...]:
        """The sets on the table, found or not."""
        return sets_among(self.table)

    @property
    def unfound(self) -> tuple[Triple, ...]:
        known = {found.cards for found in self.found}
        return tuple(cards for cards in self.sets if cards not in known)

    @property
    def missed(self) -> tuple[Triple, ...]:
        """The sets that were left on giving up."""
        return self.unfound if self.finished else ()

    @property
    def search_began_tick(self) -> int:
        return self.found[-1].tick if self.found else 0

    @property
    def search_ticks(self) -> tuple[int, ...]:
        """How long each set that was found took."""
        return tuple(b - a for a, b in pairwise((0, *(found.tick for found in self.found))))

    @property
    def seconds_to_pick(self) -> int:
        """What the claim has left, rounded up."""
        return -((self.tick - self.turn.until_tick) // TICKS_PER_S) if self.turn else 0

    @property
    def winners(self) -> tuple[int, ...]:
        """The leaders among those who did not give up, or among all if everyone did."""
        if not self.finished or (self.alone and self.missed):
            return ()
        everyone = range(len(self.seats))
        rivals = [seat for seat in everyone if seat not in self.given_up] or everyone
        most = max(self.points[seat] for seat in rivals)
        return tuple(seat for seat in rivals if self.points[seat] == most)

    def name_of(self, seat: int) -> str:
        return self.names[seat]

    def may_move(self, seat: int) -> bool:
        return seat not in self.given_up and (self.turn is None or self.turn.seat == seat)


def replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def seats(state: SetState) -> tuple[Seat, ...]:
    return tuple(
        Seat(state.name_of(seat), None if kind == "human" else kind, state.may_move(seat))
        for seat, kind in enumerate(state.seats)
    )


def without_deck_order(state: SetState, seat: int) -> SetState:
    """Everyone can work out which cards are left in the deck, but not their order."""
    return evolve(state, deck=tuple(sorted(state.deck)))


def view(state: SetState, seat: int) -> SetState:
    """Another person's picks show only once all three are judged. A computer picks openly."""
    others = [other for other in state.humans if other != seat]
    verdict = state.verdict
    if verdict and verdict.outcome == "late" and verdict.seat in others:
        verdict = evolve(verdict, cards=())
    return evolve(
        without_deck_order(state, seat),
        cursors=tuple(slot if at == seat else None for at, slot in enumerate(state.cursors)),
        selected=() if state.turn and state.turn.seat in others else state.selected,
        verdict=verdict,
    )


def foresee(before: SetState, after: SetState) -> SetState:
    """A third card is only marked: another seat may have been first, and the deck is secret."""
    if after.verdict is None or after.verdict == before.verdict:
        return after
    return evolve(before, selected=tuple(map(before.table.index, after.verdict.cards)))
