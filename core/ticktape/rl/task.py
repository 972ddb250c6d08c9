"""A game with its settings, as a learner meets it: the spaces, and what fills them."""

from collections.abc import Callable, Mapping
from functools import partial
from operator import index
from typing import Any

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ticktape.engine import AnyGame, DataError, GameState
from ticktape.engine.registry import GAMES
from ticktape.engine.schema import quoted, unknown
from ticktape.play.launch import Launch
from ticktape.replay.format import MAX_SEED, Header
from ticktape.rl import defaults

RENDER_MODES = ["ansi"]


class Task:
    def __init__(
        self,
        game: AnyGame | str,
        settings: Mapping[str, Any] | None,
        step_ticks: int | None,
        limit_s: float,
        render_mode: str | None,
    ) -> None:
        self.game = GAMES.get(game) if isinstance(game, str) else game
        offer = self.game.learning
        self.header = Launch(self.game, settings or {}, seed=0).header()
        self.step_ticks = offer.step_ticks if step_ticks is None else index(step_ticks)
        self.last_tick = float(limit_s) * self.game.ticks_per_s
        if self.step_ticks < 1 or self.last_tick <= 0:
            raise DataError("step_ticks and limit_s must be above 0")
        if render_mode not in (None, *RENDER_MODES):
            raise DataError(unknown("render mode", str(render_mode), RENDER_MODES))
        start = self.header.start()
        self.seats = self.game.seats(start)
        self.actions = offer.actions or defaults.key_actions(self.game)
        self._first_view = self.game.seen_by(start, 0)
        self.observe: Callable[[Any, int], NDArray[Any]]
        if offer.observe:
            self.observe, self._bounds = offer.observe, offer.bounds
        else:
            screen = defaults.screen_for(self.game.picture(self._first_view))
            self.observe = partial(defaults.code_points, self.game, screen)
            self._bounds = 0, defaults.LAST_CODE_POINT

    def people(self) -> list[int]:
        """The seats that a learner can take."""
        seats = self.game.seats(self.header.start())
        if people := [number for number, seat in enumerate(seats) if not seat.bot]:
            return people
        raise DataError("these settings give every seat to a computer, and none to a learner")

    def dealt(self, seed: int | None, generator: np.random.Generator) -> Header:
        """A given seed is the game's own, so that `simulate` and `play` meet the same deal."""
        if seed is None or seed > MAX_SEED:
            seed = int(generator.integers(MAX_SEED + 1))
        return attrs.evolve(self.header, seed=seed)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.actions.names))

    def observation_space(self) -> spaces.Box:
        sample = self.observe(self._first_view, 0)
        return spaces.Box(*self._bounds, sample.shape, sample.dtype.type)

    def mask(self, view: GameState, seat: int) -> NDArray[np.int8]:
        if self.actions.mask is None:
            return np.ones(len(self.actions.names), np.int8)
        return np.array(self.actions.mask(view, seat), np.int8)

    def number_of(self, action: Any) -> int:
        try:
            if 0 <= (number := index(action)) < len(self.actions.names):
                return number
        except TypeError:
            pass
        most = len(self.actions.names) - 1
        raise DataError(f"an action is a whole number from 0 to {most}, not {quoted(action)}")
