"""A rival's game beside the player's own, folded from its log a little in each frame."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from ticktape.engine import GameState, Tick
from ticktape.play.background import Steps
from ticktape.replay.log import Log
from ticktape.replay.seek_cache import SeekCache
from ticktape.replay.timeline import Timeline

_SHARE_OF_A_FRAME = 0.2
_LEAST_WORK_S, _MOST_WORK_S = 0.002, 0.02
_SLACK_S = 0.6
"""A live ghost may be this far behind its log, so that it keeps moving between batches."""
_CATCH_UP_S = 0.5
_STEP_S = 0.004


class Ghost:
    """A replay's keeps to the player's clock. A `live` one follows a log that is still growing.

    If the game raises, the ghost stands still from there on.
    """

    def __init__(self, name: str, log: Log, *, live: bool = False) -> None:
        self.name, self.log, self.live = name, log, live
        self.state = self.previous = log.header.start()
        self.position = 0
        self._broken = False
        self._due_ticks = 0.0

    @property
    def blend(self) -> float:
        return 1.0 if self._has_ended else min(max(self._due_ticks - self.state.tick, 0.0), 1.0)

    @property
    def is_at_end(self) -> bool:
        """Of the log so far."""
        return self._has_ended or self.position == self.log.length

    def pass_time(self, elapsed_s: float, players_ticks: float) -> None:
        per_s, known = self.log.header.game.ticks_per_s, self.log.ticks_at(self.log.length)
        if self.live:
            late_s = max(0.0, (known - self._due_ticks) / per_s - _SLACK_S)
            due = self._due_ticks + elapsed_s * per_s * (1 + late_s / _CATCH_UP_S)
        else:
            due = players_ticks
        self._due_ticks = min(due, known + 0.999)

    def step(self) -> bool:
        """Apply the next event if it is due, and return whether it was."""
        if self.is_at_end:
            return False
        event = self.log.event_at(self.position + 1)
        if isinstance(event, Tick):
            if self.state.tick + 1 > self._due_ticks:
                return False
            self.previous = self.state
        try:
            self.state = self.log.header.game.apply(self.state, event)
        except Exception:
            self._broken = True
        self.position += 1
        return True

    def last_state(self, cache: SeekCache | None = None) -> Steps[GameState]:
        """Where its log ends, whatever that log claims. The ghost itself stays where it is."""
        timeline = Timeline(self.log, cache)
        while not timeline.complete:
            timeline.index(_STEP_S)
            yield None
        return timeline.state_at(timeline.length)

    @property
    def _has_ended(self) -> bool:
        return self._broken or self.state.finished


class Ghosts:
    """They take turns within a share of each frame. Those who get too little lag, and catch up."""

    def __init__(
        self, ghosts: Sequence[Ghost] = (), clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.all, self._clock = ghosts, clock
        self._turns = deque(ghosts)

    def advance(self, elapsed_s: float, players_ticks: float = 0) -> None:
        for ghost in self.all:
            ghost.pass_time(elapsed_s, players_ticks)
        work_s = min(max(elapsed_s * _SHARE_OF_A_FRAME, _LEAST_WORK_S), _MOST_WORK_S)
        until, idle = self._clock() + work_s, 0
        while idle < len(self._turns) and self._clock() < until:
            idle = 0 if self._turns[0].step() else idle + 1
            self._turns.rotate()
