"""Turns one finger into events: a drag, or a tap on cards and then on their target."""

import math
from collections.abc import Callable

import attrs
from kivy.metrics import dp

from ticktape.engine import Event
from ticktape.games.vatikan.events import HAND, Move, Place, Select
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui.boards.vatikan.layout import Plan

_DRAG_AFTER_DP = 10
_HOLD_S = 0.45


@attrs.define
class Gesture:
    """One touch, on the state and the plan that it began with."""

    state: VatikanState
    plan: Plan
    send: Callable[[Event], None]
    start: tuple[float, float]
    at: tuple[float, float]
    carried: tuple[Place, ...] = ()
    _held_s: float = 0.0

    @property
    def target(self) -> Place | None:
        return self.plan.gap_at(*self.at, self.state.turn)

    def move(self, x: float, y: float) -> None:
        self.at = x, y
        if not self.carried and self._strayed and (card := self._card):
            self.carried = self.state.selected if card in self.state.selected else (card,)

    def hold(self, elapsed_s: float) -> bool:
        """Resting on a meld lifts it from that card on. Returns True as that happens."""
        self._held_s += elapsed_s
        if self.carried or self._held_s < _HOLD_S or not (card := self._card):
            return False
        row, index = card
        if row == HAND or card in self.state.selected:
            return False
        self.carried = tuple((row, at) for at in range(index, len(self.state.row(row))))
        return True

    def lift(self) -> None:
        target = self.target
        if not self._strayed:
            self._tap()
        elif self.carried and target:
            self.send(Move(self.carried, target))

    @property
    def _card(self) -> Place | None:
        return self.plan.card_at(*self.start, self.state.turn)

    @property
    def _strayed(self) -> bool:
        return math.dist(self.start, self.at) > dp(_DRAG_AFTER_DP)

    def _tap(self) -> None:
        """A tap picks a card in the hand or beside a picked one. Elsewhere it puts them down."""
        card, selected = self._card, self.state.selected
        if card and (not selected or card[0] in (HAND, *(row for row, _ in selected))):
            for place in self.carried or (card,):
                if place == card or place not in selected:
                    self.send(Select(place))
        elif selected and (target := self.target):
            self.send(Move(selected, target))
