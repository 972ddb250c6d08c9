import json
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

from tests.support.disks import full_disk
from tests.support.toys import CRATES
from ticktape.engine.registry import GAMES
from ticktape.play.preferences import Binding, Preferences, PreferenceStore

VERSION_1 = (Path(__file__).parents[1] / "data/released/preferences.json").read_text("utf-8")

OFFER_LESSONS = """
import pathlib, sys
from ticktape.play.preferences import PreferenceStore
store = PreferenceStore(pathlib.Path(sys.argv[1]))
print(flush=True)
input()
for number in range(20):
    store.change(lessons_offered=(*store.current.lessons_offered, f"{sys.argv[2]}{number}"))
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_version_1_opens_whole(tmp_path, encoding):
    (tmp_path / "preferences.json").write_text(VERSION_1, encoding=encoding)
    store = PreferenceStore(tmp_path)
    assert store.trouble is None
    assert store.current == Preferences(
        sound_volume=10,
        music_volume=20,
        bindings=(Binding("pacman", "up", ("i",)),),
        touch_pad=True,
        tilt=False,
        tilt_sensitivity=30,
        colour_blind=True,
        reduced_motion=True,
        full_screen=True,
        quality_3d="low",
        server="http://localhost:8000",
        player_name="Zoë",
        lessons_offered=("set",),
    )
    store.change(sound_volume=11)
    assert PreferenceStore(tmp_path).current == store.current


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_1[:50], "not JSON"),
        ("", "not JSON"),
        ("[]", "no version"),
        ('{"version":"2"}', "version: expected a whole number"),
        ('{"version":1,"sound_volume":400}', "sound_volume: 400 is out of range"),
        ('{"version":2,"last_choices":[{"game":"a","mode":"b","settings":"{"}]}', "last_choices"),
        ('{"version":2,"window_size":[800]}', "window_size"),
        ('{"version":1,"color_blind":true}', "did you mean 'colour_blind'"),
    ],
)
def test_a_damaged_file_is_set_aside_with_its_cause(tmp_path, text, cause):
    (tmp_path / "preferences.damaged.json").write_text("an earlier one")
    (tmp_path / "preferences.json").write_text(text)
    store = PreferenceStore(tmp_path)
    assert cause in store.trouble
    store.change(touch_pad=True)
    assert (tmp_path / "preferences.damaged (2).json").read_text() == text
    assert PreferenceStore(tmp_path).current == Preferences(touch_pad=True)


@pytest.mark.parametrize("wrong", [{"sound_volume": "n/a"}, {"remarks": "mine"}])
def test_one_wrong_option_costs_no_other(tmp_path, wrong):
    text = json.dumps({"version": 1, "player_name": "Ann", **wrong, "tilt": False})
    (tmp_path / "preferences.json").write_text(text)
    store, next_time = PreferenceStore(tmp_path), PreferenceStore(tmp_path)
    assert next(iter(wrong)) in store.trouble
    assert store.current == next_time.current == Preferences(player_name="Ann", tilt=False)
    assert (tmp_path / "preferences.damaged.json").read_text() == text


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / "preferences.json").write_text('{"version":3}')
    store = PreferenceStore(tmp_path)
    store.change(touch_pad=True)
    assert "newer" in store.trouble
    assert (tmp_path / "preferences.json").read_text() == '{"version":3}'


def test_a_failed_save_keeps_the_old_file(tmp_path):
    store = PreferenceStore(tmp_path)
    store.change(sound_volume=1)
    with full_disk():
        store.change(sound_volume=2)
    assert "No space left" in store.trouble
    assert (store.current.sound_volume, PreferenceStore(tmp_path).current.sound_volume) == (2, 1)
    assert len(list(tmp_path.iterdir())) == 1


def test_taking_another_actions_only_key_swaps_the_two():
    swapped = Preferences().rebound(CRATES, "dig", "left")
    bound = {key.action: key.bindings for key in swapped.keys_of(CRATES)}
    assert bound == {"left": ("space",), "right": ("right",), "dig": ("left",)}
    assert swapped.rebound(CRATES, "dig", "space") == Preferences()


def test_choices_and_the_windows_size_are_kept(tmp_path):
    store = PreferenceStore(tmp_path)
    assert (store.current.choices_for("set", "full"), store.current.last_mode("set")) == ({}, None)
    players = {"players": [{"name": "Zoë", "kind": "human"}]}
    for game, mode, settings in [
        ("set", "full", {"claim_s": 3}),
        ("set", "daily", {}),
        ("set", "full", players),
        ("pacman", "still", {"ghosts": 1}),
    ]:
        store.save(store.current.with_choices(game, mode, settings))
    store.change(window_size=(800, 600))
    read = PreferenceStore(tmp_path).current
    assert (read, read.window_size) == (store.current, (800, 600))
    assert (read.choices_for("set", "full"), read.last_mode("set")) == (players, "full")
    written = json.loads((tmp_path / "preferences.json").read_text())
    assert (written["version"], written["last_choices"][1]["settings"]) == (2, players)


def test_a_value_that_could_not_be_read_back_is_not_taken(tmp_path):
    store = PreferenceStore(tmp_path)
    store.change(sound_volume=1)
    store.change(player_name="\udce9")
    assert "player_name" in store.trouble
    assert store.current == PreferenceStore(tmp_path).current == Preferences(sound_volume=1)


def test_two_apps_keep_each_others_changes(tmp_path):
    pacman = GAMES.get("pacman")
    (tmp_path / "preferences.json").write_text(VERSION_1)
    one, two = PreferenceStore(tmp_path), PreferenceStore(tmp_path)
    before = one.current
    one.change(player_name="Ann", sound_volume=1, lessons_offered=("set", "pacman"))
    one.save(one.current.rebound(CRATES, "dig", "x").with_choices("set", "full", {"claim_s": 3}))
    two.change(tilt=True, sound_volume=2, lessons_offered=("set", "vatikan"))
    two.save(two.current.with_default_keys(pacman).with_choices("set", "daily", {}))
    one.save(one.current.with_choices("pacman", "still", {}))
    merged = PreferenceStore(tmp_path).current
    assert attrs.evolve(merged, last_choices=()) == attrs.evolve(
        before,
        player_name="Ann",
        tilt=True,
        sound_volume=2,
        lessons_offered=("set", "pacman", "vatikan"),
        bindings=(Binding("crates", "dig", ("x",)),),
    )
    assert (merged.last_mode("set"), merged.last_mode("pacman")) == ("daily", "still")
    assert merged.choices_for("set", "full") == {"claim_s": 3}


def test_playing_an_earlier_mode_again_makes_it_the_last(tmp_path):
    store = PreferenceStore(tmp_path)
    for mode in ("full", "daily", "full"):
        store.save(store.current.with_choices("set", mode, {}))
        assert PreferenceStore(tmp_path).current.last_mode("set") == mode


def test_two_processes_that_save_at_once_lose_nothing(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", OFFER_LESSONS, tmp_path]
    apps = [subprocess.Popen([*command, name], **pipes) for name in "ab"]
    for app in apps:
        app.stdout.readline()
    for app in apps:
        app.stdin.write(b"\n")
        app.stdin.flush()
    for app in apps:
        app.communicate()
    assert len(set(PreferenceStore(tmp_path).current.lessons_offered)) == 40


def test_a_change_that_could_not_be_saved_goes_with_the_next(tmp_path):
    store = PreferenceStore(tmp_path)
    store.change(sound_volume=1)
    with full_disk():
        store.change(music_volume=2)
    store.change(tilt=False)
    assert (store.trouble, PreferenceStore(tmp_path).current) == (None, store.current)


def test_a_file_that_a_newer_app_writes_meanwhile_is_left_alone(tmp_path):
    store = PreferenceStore(tmp_path)
    (tmp_path / "preferences.json").write_text('{"version":3}')
    store.change(touch_pad=True)
    assert "newer" in store.trouble
    assert (tmp_path / "preferences.json").read_text() == '{"version":3}'
