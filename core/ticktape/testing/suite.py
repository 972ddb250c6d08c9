"""The conformance suite: the properties as a class of pytest tests."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from types import FunctionType
from typing import Any

import pytest

from ticktape.engine import AnyGame, GameState
from ticktape.engine.registry import Registry
from ticktape.replay.files import replays_in
from ticktape.replay.format import Header
from ticktape.replay.log import Log
from ticktape.testing import properties
from ticktape.testing.learning import require_learning
from ticktape.testing.rooms import require_views_travel
from ticktape.testing.secrecy import Secrets, require_secrecy
from ticktape.testing.turns import require_turns

_SAMPLE_TICKS = 300
_SAMPLED_STATES = 12
_CHECKS: Registry[Callable[..., None]] = Registry("ticktape.checks", "check", FunctionType)
"""Those of the layers above, which the core may not import."""


def conformance(  # noqa: C901  (It counts the tests.)
    game: AnyGame,
    *,
    replays: str | Path | None = None,
    settings: Sequence[Mapping[str, Any]] = (),
    secrets: Secrets | None = None,
    presenter: type | None = None,
) -> type:
    """A class of tests. Give it a name that begins with `Test`, and pytest runs it.

    Each mode is tested, and so is each of `settings`, written as in a file. `replays` is a folder
    of logs that must verify. `secrets(state, seat)` gives the dotted paths into the state that the
    seat may not know. `presenter` stands in for the installed one. TICKTAPE_TEST_DEPTH=N makes
    every test N times as thorough.
    """
    depth = int(os.environ.get("TICKTAPE_TEST_DEPTH", "1"))
    modes: list[Mapping[str, Any]] = [{game.mode_setting: mode.name} for mode in game.modes]
    setups = [*(modes or [{}]), *settings]
    each_setup = pytest.mark.parametrize("setup", range(len(setups)), ids=list(map(_name, setups)))
    files = [] if replays is None else replays_in(Path(replays))
    samples = _Samples(game, setups, depth)

    class Conformance:
        def test_events_survive_the_file(self) -> None:
            properties.inputs_survive_the_file(game, 10 * depth)

        @each_setup
        def test_settings_survive_the_file_and_start_a_game(self, setup: int) -> None:
            properties.settings_survive_the_file(game, setups[setup], 8 * depth)

        @each_setup
        def test_play_is_pure_and_keeps_the_invariants(self, setup: int) -> None:
            properties.generated_play_holds(game, setups[setup], 5 * depth)

        @each_setup
        def test_a_recording_verifies_and_seek_equals_fold(self, setup: int) -> None:
            for log in samples.logs_of(setup):
                properties.recording_verifies(log)
                properties.seek_equals_fold(log)

        def test_a_leap_equals_the_ticks(self) -> None:
            recorded = (Log.load(file, game=game) for file in files)
            properties.leaps_equal_ticks(game, chain(samples.logs(), recorded))

        def test_other_processes_agree(self) -> None:
            logs = samples.logs()
            recorded = (Log.load(file, game=game) for file in files)
            logs += [log for log in recorded if depth > 1 or properties.is_short(log)]
            properties.other_processes_agree(game, logs)

        def test_views_keep_secrets(self) -> None:
            require_secrecy(game, samples.states(), secrets)

        def test_views_reach_a_rooms_clients(self) -> None:
            require_views_travel(game, samples.states())

        def test_no_seat_moves_out_of_turn(self) -> None:
            require_turns(game, samples.states())

        def test_learners_get_sound_actions_masks_and_observations(self) -> None:
            require_learning(game, samples.runs)

        def test_the_presenter_draws_every_seat(self) -> None:
            _CHECKS.get("presenter")(game, samples.runs, presenter)

    if replays is None:
        return Conformance
    return type("Conformance", (Conformance, _replay_tests(game, Path(replays), files, depth)), {})


class _Samples:
    """Games of made-up play for each setup, played when a test first needs them."""

    def __init__(self, game: AnyGame, setups: Sequence[Mapping[str, Any]], depth: int) -> None:
        self._game, self._setups, self._depth = game, setups, depth
        self._logs: dict[int, list[Log]] = {}

    def logs_of(self, setup: int) -> list[Log]:
        if setup not in self._logs:
            self._logs[setup] = [
                properties.sample_game(self._game, self._setups[setup], seed, _SAMPLE_TICKS)
                for seed in range(setup * self._depth, (setup + 1) * self._depth)
            ]
        return self._logs[setup]

    def logs(self) -> list[Log]:
        return [log for setup in range(len(self._setups)) for log in self.logs_of(setup)]

    @cached_property
    def runs(self) -> list[tuple[Header, list[GameState]]]:
        """Each game's header, and some of its states from the first to the last."""
        folds = [(log.header, properties.fold(log)) for log in self.logs()]
        return [(h, [*fold[:: len(fold) // _SAMPLED_STATES + 1], fold[-1]]) for h, fold in folds]

    def states(self) -> list[GameState]:
        return [state for _, states in self.runs for state in states]


def _replay_tests(game: AnyGame, folder: Path, files: list[Path], depth: int) -> type:
    names = [file.relative_to(folder).as_posix() for file in files]

    class Replays:
        @pytest.mark.parametrize("file", files, ids=names)
        def test_replay_verifies(self, file: Path) -> None:
            properties.replay_verifies(game, file)

        def test_replays_cut_spliced_and_extended(self) -> None:
            assert files, f"{folder.resolve()} holds no replays"
            logs = [Log.load(file, game=game) for file in files]
            properties.edited_replays_hold(logs, 10 * depth)

    return Replays


def _name(setup: Mapping[str, Any]) -> str:
    words = (v if isinstance(v, str) else f"{k}={json.dumps(v)[:12]}" for k, v in setup.items())
    return ",".join(words) or "defaults"
