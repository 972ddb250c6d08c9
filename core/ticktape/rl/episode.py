"""One game, in which learners act step by step and bots fill the other seats."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat
from operator import sub
from typing import Any

import attrs

from ticktape.engine import TICK, Bot, Event, GameState, KeyDown, KeyUp, sent_by
from ticktape.play.computers import Computers
from ticktape.play.players import players_of
from ticktape.play.simulate import apply_and_log
from ticktape.replay.format import Header
from ticktape.replay.public import Replay
from ticktape.replay.writer import Writer
from ticktape.rl.task import Task

_release_of = lru_cache(KeyUp)


class Episode:
    """Each learner who may move acts once, and then a step of time passes.

    `seat` is the learner to act. A key that an action leaves down is held for that step.
    """

    def __init__(
        self,
        task: Task,
        header: Header,
        learners: Sequence[int],
        opponents: Mapping[int, Bot[Any]],
    ) -> None:
        self._task, self._game, self._header = task, header.game, header
        self._learners, self._is_alone = list(learners), len(task.seats) == 1
        self._has_seats = header.game.has_seats
        has_bots = len(learners) < len(task.seats)
        self._computers = Computers(self._game, seated=opponents) if has_bots else None
        self._log: list[Event | int] = []  # A number is that many ticks.
        self._held: list[tuple[int, str]] = []
        self._round: list[int] = []
        self._seen: tuple[GameState, int, GameState] | None = None
        self.state = header.start()
        self.seat = learners[0]
        self._scores = self._worth()
        self._begin_round()

    @property
    def truncated(self) -> bool:
        return self.state.tick >= self._task.last_tick and not self.state.finished

    def view(self, seat: int) -> GameState:
        seen = self._seen
        if seen is None or seen[0] is not self.state or seen[1] != seat:
            self._seen = seen = self.state, seat, self._game.seen_by(self.state, seat)
        return seen[2]

    def info(self, seat: int) -> dict[str, Any]:
        won = self.state.finished and players_of(self._game, self.state)[seat].won
        return {"tick": self.state.tick, "won": won}

    def step(self, action: Any) -> list[float]:
        """Every seat's reward. An exception in play has the game so far as its `replay`."""
        number = self._task.number_of(action)
        try:
            if not self.state.finished:
                self._act(number)
            before, self._scores = self._scores, self._worth()
        except Exception as error:
            vars(error)["replay"] = self.replay()
            raise
        return [*map(float, map(sub, self._scores, before))]

    def replay(self) -> Replay:
        """It is played again for its checks, which steps would be slow to write."""
        writer = Writer(attrs.evolve(self._header, meta={**self._header.meta, "bot": "learner"}))
        runs = (repeat(TICK, one) if isinstance(one, int) else (one,) for one in self._log)
        state = self._header.start()
        with suppress(Exception):  # The log ends with the event that raised, as the episode did.
            for event in chain.from_iterable(runs):
                state = apply_and_log(self._game, writer, state, event)
        writer.write_ticks()
        return Replay.parse(writer.data, f"an episode of {self._game.name}", game=self._game)

    def _act(self, action: int) -> None:
        seat = self.seat
        for event in self._task.actions.events(self.view(seat), seat, action):
            self._send(seat, event)
            if type(event) is KeyDown:
                self._held.append((seat, event.key))
            elif type(event) is KeyUp and (seat, event.key) in self._held:
                self._held.remove((seat, event.key))
        if self._round and (waiting := self._active(self._round)):
            self.seat, *self._round = waiting
            return
        self._pass_time(self._task.step_ticks)
        while self._held:
            holder, key = self._held.pop()
            self._send(holder, _release_of(key))
        if self._has_seats:
            at = self._learners.index(seat) + 1  # Who acted last waits longest.
            self._learners = self._learners[at:] + self._learners[:at]
            self._begin_round()

    def _begin_round(self) -> None:
        while not (active := self._active(self._learners)):
            if self.state.finished or self.truncated:
                return
            self._pass_time(1)
        self.seat, *self._round = active

    def _active(self, numbers: Iterable[int]) -> list[int]:
        seats = self._game.seats(self.state)
        return [number for number in numbers if seats[number].active]

    def _send(self, seat: int, event: Event) -> None:
        before, event = self.state, event if self._is_alone else sent_by(seat, event)
        self._apply(event)
        if self._computers:
            self._computers.heed(before, event, self.state)

    def _apply(self, event: Event) -> None:
        self._log.append(event)
        self.state = self._game.apply(self.state, event)

    def _pass_time(self, ticks: int) -> None:
        if self._computers is None:
            self._log.append(ticks)
            self.state = self._game.leap(self.state, ticks)
            return
        for _ in range(ticks):
            if not self.state.finished:
                for event in (*self._computers.due(self.state), TICK):
                    self._apply(event)

    def _worth(self) -> list[int]:
        """Each seat's score. A win in which nobody scored is worth 1, and -1 to the others."""
        if self._is_alone and not self.state.finished:
            return [self.state.score]
        seats = players_of(self._game, self.state)
        if any(one.won for one in seats) and not any(one.score for one in seats):
            return [1 if one.won else -1 for one in seats]
        return [one.score for one in seats]
