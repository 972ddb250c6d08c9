"""PettingZoo: a learner in each person's seat, who act in turn."""

from collections.abc import Mapping
from operator import index
from typing import Any

import attrs
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from ticktape.engine import AnyGame, to_json
from ticktape.play.bots import with_people_in
from ticktape.play.simulate import DEFAULT_LIMIT_S
from ticktape.replay.public import Replay
from ticktape.rl.episode import Episode
from ticktape.rl.task import RENDER_MODES, Task


def pettingzoo_env(
    game: AnyGame | str,
    settings: Mapping[str, Any] | None = None,
    *,
    step_ticks: int | None = None,
    limit_s: float = DEFAULT_LIMIT_S,
    render_mode: str | None = None,
) -> "PettingZooEnv":
    """Every seat is an agent, but for those that `settings` themselves give to a computer."""
    task = Task(game, settings, step_ticks, limit_s, render_mode)
    all_people = to_json(with_people_in(task.header, range(len(task.seats))).settings)
    chosen = task.game.read_settings({**all_people, **(settings or {})})
    task.header = attrs.evolve(task.header, settings=chosen)
    return PettingZooEnv(task, render_mode)


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, task: Task, render_mode: str | None) -> None:
        super().__init__()
        self.game, self.action_names, self.render_mode = task.game, task.actions.names, render_mode
        self.metadata = {"name": task.game.name, "render_modes": RENDER_MODES}
        self._seats = {f"player_{seat}": seat for seat in task.people()}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: task.action_space() for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=task.observation_space(),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self._seats
        }
        self._task, self._generator = task, np.random.default_rng()
        self._current: Episode | None = None

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator = np.random.default_rng(seed := index(seed))
        header = self._task.dealt(seed, self._generator)
        self._current = Episode(self._task, header, list(self._seats.values()), {})
        self.agents = list(self._seats)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._publish([0.0] * len(self._task.seats))

    def step(self, action: Any) -> None:
        episode, agent = self._episode, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        rewards = episode.step(action)
        self._cumulative_rewards[agent] = 0.0
        self._publish(rewards)
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        task, seat = self._task, self._seats[agent]
        view = self._episode.view(seat)
        return {"observation": task.observe(view, seat), "action_mask": task.mask(view, seat)}

    def render(self) -> str | None:
        episode = self._episode
        return self.game.picture(episode.view(episode.seat)) if self.render_mode else None

    def close(self) -> None:
        pass

    def replay(self) -> Replay:
        """The episode since the last `reset`."""
        return self._episode.replay()

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise ResetNeeded("call reset() first")
        return self._current

    def _publish(self, rewards: list[float]) -> None:
        episode = self._episode
        self.agent_selection = f"player_{episode.seat}"
        self.rewards = {agent: rewards[seat] for agent, seat in self._seats.items()}
        self.infos = {agent: episode.info(seat) for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self._seats, episode.state.finished)
        self.truncations = dict.fromkeys(self._seats, episode.truncated)
