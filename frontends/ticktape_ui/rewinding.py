"""The last seconds of a game, kept so that a disaster can be taken back."""

from collections import deque

import attrs

from ticktape.engine import GameState, Status
from ticktape_ui.board import Board
from ticktape_ui.presenter import Presenter

REWIND_S = 5
_OFFERED_S = 6
_KEPT_S = 20
_KEPT_PER_S = 15
_BACKWARD_SPEED = 3


@attrs.frozen
class Point:
    position: int
    state: GameState
    seen: GameState


class Rewinder:
    """`target` is where a rewind leads while one is on offer: to before the disaster began."""

    def __init__(self, board: Board) -> None:
        self._board, self._per_s = board, board.host.game.ticks_per_s
        self.target: Point | None = None
        self._past: deque[Point] = deque()
        self._offered_until = 0
        self._backward: list[GameState] = []
        self._backward_tick = 0.0

    @property
    def running_backward(self) -> bool:
        return bool(self._backward)

    def watch(self, position: int) -> None:
        """Call this each frame, once the board has been shown the state at `position`."""
        board, past, state = self._board, self._past, self._board.whole_state
        if board.kind.is_disaster is Presenter.is_disaster or (past and past[-1].state.finished):
            return
        ticks = state.tick - past[-1].state.tick if past else self._per_s
        if ticks * _KEPT_PER_S < self._per_s and not state.finished:
            return
        past.append(Point(position, state, board.state))
        while state.tick - past[0].state.tick > _KEPT_S * self._per_s:
            past.popleft()
        earlier = self._ago(1).seen
        is_bad = state.status is not Status.WON and board.ask(
            lambda one: one.is_disaster(earlier, board.state), False
        )
        if state.tick > self._offered_until or (state.finished and not is_bad):
            self.target = None
        if is_bad and self.target is None and len(past) > 1:
            self.target = self._ago(REWIND_S)
            self._offered_until = state.tick + _OFFERED_S * self._per_s

    def go_back(self) -> Point:
        """Take the offer. What came after the target is forgotten, once it has run backward."""
        target, self.target = self.target, None
        assert target is not None
        self._backward_tick = self._past[-1].state.tick
        while self._past and self._past[-1].position > target.position:
            self._backward.insert(0, self._past.pop().state)
        return target

    def run_backward(self, elapsed_s: float) -> None:
        self._backward_tick -= elapsed_s * self._per_s * _BACKWARD_SPEED
        while self._backward and self._backward[-1].tick > self._backward_tick:
            self._backward.pop()
        state = self._backward[-1] if self._backward else self._board.whole_state
        self._board.show(state, elapsed_s=elapsed_s, jumped=True, paused=True)

    def _ago(self, seconds: int) -> Point:
        tick = self._past[-1].state.tick - seconds * self._per_s
        return next((one for one in reversed(self._past) if one.state.tick <= tick), self._past[0])
