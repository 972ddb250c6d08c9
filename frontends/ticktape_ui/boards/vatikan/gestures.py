"""Turns one finger into events: a drag, or a tap on cards and then on their target."""

import math
from collections.abc import Sequence

from ticktape import Event
from ticktape.games.vatikan.drags import move
from ticktape.games.vatikan.events import HAND, Lay, Move, Place, Select
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Box, Host, Touch
from ticktape_ui.boards.vatikan.layout import Plan, around
from ticktape_ui.boards.vatikan.sounds import PICK

_DRAG_AFTER = 10
_HOLD_S = 0.45


class Gesture:
    def __init__(
        self, host: Host, state: VatikanState, seat: int, plan: Plan, touch: Touch
    ) -> None:
        self._host, self._state, self.seat, self._plan = host, state, seat, plan
        self.finger = touch.finger
        self.at = self._start = touch.x, touch.y
        self.carried: tuple[Place, ...] = ()
        self._card = self._reachable(plan.card_at(*self.at, seat))
        self._selected = state.pointers[seat].selected
        self._held_s = 0.0

    @property
    def target(self) -> Place | None:
        return self._reachable(self._plan.gap_at(*self.at, self.seat, self.carried))

    @property
    def landing(self) -> Box | None:
        """Where on the free felt the carried cards would come to lie."""
        state, grid, target = self._state, self._plan.grid, self.target
        if target is None or target[0] != state.free_felt:
            return None
        drop = grid.drop(self.at, len(self.carried)) if Lay in self._host.game.events else None
        after = move(state, self.seat, self.carried, target, drop)
        return around(grid.cards(grid.felt_in(after).spots[-1], len(after.table[-1])))

    def go_on(self, state: VatikanState, plan: Plan) -> bool:
        """Whether its places still mean the same cards. Another seat's move leaves them so."""
        old, seat = self._state, self.seat
        self._state, self._plan = state, plan
        same_table = seat != old.turn or (state.turn, state.table) == (old.turn, old.table)
        same_cards = (
            state.hands[seat] == old.hands[seat]
            and same_table
            and not (state.finished or state.must_draw)
        )
        pointer = state.pointers[seat]
        return same_cards and pointer.selected == self._selected and not pointer.giving_up

    def carries(self, elapsed_s: float) -> bool:
        """Cards come up when the finger strays. Resting on a meld lifts it from that card on."""
        self._held_s += elapsed_s
        if self._card and not self.carried:
            row, index = self._card
            if self._strayed:
                self.carried = self._selected if self._card in self._selected else (self._card,)
            elif self._held_s >= _HOLD_S and row != HAND and self._card not in self._selected:
                self.carried = tuple((row, at) for at in range(index, len(self._state.table[row])))
            if self.carried:
                self._host.sound(PICK)
        return bool(self.carried)

    def events(self) -> list[Event]:
        """For a finger that lifts. A tap picks a card in the hand or beside a picked one."""
        card, selected, target = self._card, self._selected, self.target
        if self._strayed:
            return [self._putting(self.carried, target)] if self.carries(0) and target else []
        if card and (not selected or card[0] in (HAND, *(row for row, _ in selected))):
            places = self.carried or (card,)
            return [Select(place) for place in places if place == card or place not in selected]
        return [self._putting(selected, target)] if selected and target else []

    def _putting(self, cards: Sequence[Place], target: Place) -> Event:
        if target[0] != self._state.free_felt or Lay not in self._host.game.events:
            return Move(tuple(cards), target)
        drop = self._plan.grid.drop(self.at, len(cards))
        return Lay(tuple(cards), drop.shape, drop.line, drop.left)

    @property
    def _strayed(self) -> bool:
        return math.dist(self._start, self.at) > _DRAG_AFTER

    def _reachable(self, place: Place | None) -> Place | None:
        return place if place and (place[0] == HAND or self.seat == self._state.turn) else None
