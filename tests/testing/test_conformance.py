"""The suite passes a sound game that is not installed, and each of its tests can fail."""

import runpy
import sys
from types import ModuleType

import attrs
import pytest
from hypothesis import Phase, find, settings

from tests.support import toys
from tests.support.toy_logs import text_of
from ticktape import DataError, Event
from ticktape.testing import conformance, inputs, states

TestCrates = conformance(toys.CRATES)

SCRIPT = """
import attrs
from tests.support.toys import HASHES
print("A game may print.")
GAME = attrs.evolve(HASHES, name="scripted")
"""


def suite(game, **options):
    return conformance(game, **options)()


def test_it_catches_a_broken_invariant_and_gives_the_log():
    with pytest.raises(AssertionError, match="one_item_per_cell fails") as caught:
        suite(toys.OVERLAPS).test_a_recording_verifies_and_seek_equals_fold(0)
    assert '{"ticktape":1,"game":"overlaps"' in str(caught.value)


def test_the_stateful_test_catches_a_change_in_place():
    def reduce(state, event):
        object.__setattr__(state, "score", state.score + (state.tick > 0))
        return state

    with pytest.raises(AssertionError, match="changed the state that it was given, in score"):
        suite(attrs.evolve(toys.CRATES, reduce=reduce)).test_play_is_pure_and_keeps_the_invariants(
            0
        )


def test_it_catches_a_part_that_is_not_frozen_however_deep():
    def start(chosen, seed):
        return attrs.evolve(toys.start(chosen, seed), finds=(("gold", {}),))

    game = attrs.evolve(toys.CRATES, start=start)
    with pytest.raises(AssertionError, match=r"state\.finds\.0\.1 is a dict"):
        suite(game).test_settings_survive_the_file_and_start_a_game(0)


def test_it_catches_hash_order():
    with pytest.raises(AssertionError, match="other hash orders and clocks differ in finds"):
        suite(toys.HASHES).test_other_processes_agree()


def test_other_processes_find_a_game_that_is_in_no_importable_module(tmp_path, monkeypatch):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    module = ModuleType("__main__")
    vars(module).update(runpy.run_path(str(script)))
    monkeypatch.setitem(sys.modules, "__main__", module)
    with pytest.raises(AssertionError, match="differ in finds"):
        suite(module.GAME).test_other_processes_agree()
    with pytest.raises(DataError, match="must be a variable of some module"):
        suite(attrs.evolve(toys.CRATES)).test_other_processes_agree()


def test_it_catches_an_event_that_does_not_survive_the_file():
    @attrs.frozen
    class Sing(Event):
        note: int

    with pytest.raises(AssertionError, match="read back as"):
        suite(attrs.evolve(toys.CRATES, events=(Sing,))).test_events_survive_the_file()


def test_it_catches_settings_that_do_not_survive_the_file():
    def one_more(width: int) -> int:
        return width + 1

    @attrs.frozen
    class Drifting:
        width: int = attrs.field(default=4, converter=one_more)

    game = attrs.evolve(toys.CRATES, settings=Drifting)
    with pytest.raises(AssertionError, match="read back as"):
        suite(game).test_settings_survive_the_file_and_start_a_game(0)


@pytest.mark.parametrize("game", [toys.RAISES, toys.MUTATES], ids=lambda game: game.name)
def test_a_log_in_the_folder_is_a_regression_test(tmp_path, game):
    (file := tmp_path / "bug.jsonl").write_text(text_of("right", 20, "dig", game=game.name))
    with pytest.raises(AssertionError, match=r"bug\.jsonl, line 4"):
        suite(game, replays=tmp_path).test_replay_verifies(file)
    suite(attrs.evolve(game, reduce=toys.reduce), replays=tmp_path).test_replay_verifies(file)


def test_editing_a_sound_log_finds_a_fault_next_to_it(tmp_path):
    (tmp_path / "a.jsonl").write_text(text_of("right", 30, game="overlaps"))
    with pytest.raises(AssertionError, match="one_item_per_cell"):
        suite(toys.OVERLAPS, replays=tmp_path).test_replays_cut_spliced_and_extended()


def test_a_folder_with_no_replays_is_no_pass(tmp_path):
    with pytest.raises(AssertionError, match="holds no replays"):
        suite(toys.CRATES, replays=tmp_path / "typo").test_replays_cut_spliced_and_extended()


def test_the_strategies_reach_a_games_own_events_and_its_bots_play():
    quick = settings(max_examples=300, phases=[Phase.generate])
    assert find(inputs(toys.CRATES), lambda event: type(event) is toys.Shout, settings=quick)
    assert find(states(toys.CRATES), lambda state: state.score > 4, settings=quick)
