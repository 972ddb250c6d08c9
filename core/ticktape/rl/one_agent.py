"""Gymnasium: one learner, with bots in any other seats."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from operator import index
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from ticktape.engine import AnyGame, Bot, Event, GameState, KeyDown, KeyUp, Rng
from ticktape.engine.registry import GAMES
from ticktape.play.bots import BotChoice, chosen_bot, with_people_in
from ticktape.play.simulate import DEFAULT_LIMIT_S
from ticktape.replay.public import Replay
from ticktape.rl.episode import Episode
from ticktape.rl.task import RENDER_MODES, Task

_ENTRY_POINT = "ticktape.rl:gym_env"


def gym_env(
    game: AnyGame | str,
    settings: Mapping[str, Any] | None = None,
    *,
    opponent: BotChoice | None = None,
    step_ticks: int | None = None,
    limit_s: float = DEFAULT_LIMIT_S,
    render_mode: str | None = None,
) -> "GymEnv":
    """The learner has the first person's seat. `opponent` takes all the others."""
    env = GymEnv(Task(game, settings, step_ticks, limit_s, render_mode), opponent, render_mode)
    given = {
        "game": game,
        "settings": settings,
        "opponent": opponent,
        "step_ticks": step_ticks,
        "limit_s": limit_s,
        "render_mode": render_mode,
    }
    env.spec = EnvSpec(_id_of(env.game.name), _ENTRY_POINT, kwargs=given)
    return env


def register_games() -> None:
    for name in GAMES.names():
        gymnasium.register(_id_of(name), _ENTRY_POINT, kwargs={"game": name})


def _id_of(name: str) -> str:
    return f"ticktape/{re.sub(r'[^a-z0-9_]', '_', name)}-v0"


class GymEnv(gymnasium.Env[NDArray[Any], Any]):
    def __init__(self, task: Task, opponent: BotChoice | None, render_mode: str | None) -> None:
        self.game, self.action_names, self.render_mode = task.game, task.actions.names, render_mode
        steps_per_s = task.game.ticks_per_s / task.step_ticks
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": steps_per_s}
        self.action_space, self.observation_space = task.action_space(), task.observation_space()
        self._seat, *others = task.people()
        if opponent is not None:
            others = [number for number in range(len(task.seats)) if number != self._seat]
            task.header = with_people_in(task.header, others)
        self._opponents = {number: _opponent(task, opponent) for number in others}
        self._task = task
        self._current: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        seed = None if seed is None else index(seed)
        super().reset(seed=seed)
        header = self._task.dealt(seed, self.np_random)
        self._current = Episode(self._task, header, [self._seat], self._opponents)
        return self._observed(self._current)

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        episode = self._episode
        reward = episode.step(action)[self._seat]
        observation, info = self._observed(episode)
        return observation, reward, episode.state.finished, episode.truncated, info

    def render(self) -> Any:
        return self.game.picture(self._episode.view(self._seat)) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """As `info["action_mask"]`, under the name that maskable learners call."""
        return self._task.mask(self._episode.view(self._seat), self._seat).astype(np.bool_)

    def replay(self) -> Replay:
        """The episode since the last `reset`."""
        return self._episode.replay()

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._current

    def _observed(self, episode: Episode) -> tuple[NDArray[Any], dict[str, Any]]:
        task, seat = self._task, self._seat
        view = episode.view(seat)
        info = episode.info(seat)
        info["action_mask"] = task.mask(view, seat)
        return task.observe(view, seat), info


def _opponent(task: Task, choice: BotChoice | None) -> Bot[Any]:
    """By default the game's usual computer, or in a game with no bots one that plays at random."""
    if choice is None and not task.game.bots:
        return Bot("random", partial(_random_move, task), delay_ticks=task.step_ticks)
    return chosen_bot(task.game, choice or next(iter(task.game.seating.bots), None))


def _random_move(task: Task, view: GameState, seat: int) -> Sequence[Event]:
    allowed = [number for number, is_allowed in enumerate(task.mask(view, seat)) if is_allowed]
    action, _ = Rng(view.tick * len(task.seats) + seat).choice(allowed)
    events = task.actions.events(view, seat, action)
    return [*events, *(KeyUp(event.key) for event in events if isinstance(event, KeyDown))]
