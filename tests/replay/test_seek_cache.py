import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random

import attrs
import pytest

from tests.support.pages import Pages
from ticktape import KeyDown, Notice, Status, Tick, installed_games
from ticktape.engine import sender_of, sent_by
from ticktape.play.launch import Launch
from ticktape.replay import code_key, seek_cache, timeline
from ticktape.replay.format import Run
from ticktape.replay.log import Log
from ticktape.replay.seek_cache import SeekCache
from ticktape.replay.state_codec import Decoder, Encoder
from ticktape.replay.timeline import Timeline
from ticktape.testing.properties import fold
from ticktape_ui.pages.resuming import resume_game

REPLAYS = Path(__file__).parents[2] / "replays"
ARCADE = "pacman/arcade-two-levels.jsonl.gz"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(seek_cache, "_WORTH_STORING_S", 0)
    monkeypatch.setattr(seek_cache, "_LEAST_SPACING_S", 0)
    monkeypatch.setattr(timeline, "_FIRST_SPACING_S", 0.001)
    return SeekCache(tmp_path)


def indexed(log, cache):
    line = Timeline(log, cache)
    line.index()
    return line


def maze_log(*steps, seed=1):
    runs = [Run(Tick(), step) if isinstance(step, int) else Run(KeyDown(step)) for step in steps]
    return Log(attrs.evolve(Launch(installed_games()["pacman"], {}, seed).header(), meta={}), runs)


def require_seeks_right(line):
    folded = fold(line.log)
    for position in range(line.log.length, -1, -(line.log.length // 20 + 1)):
        assert line.state_at(position) == folded[position]


@pytest.mark.parametrize(
    "name",
    [
        ARCADE,
        "set/full-three-seats.jsonl",
        "vatikan/vatikan-by-drags.jsonl",
        "lemmings/stream-not-tapped.jsonl",
    ],
)
def test_a_log_that_was_indexed_opens_indexed(cache, name):
    first = indexed(Log.load(REPLAYS / name), cache)
    again = Timeline(Log.load(REPLAYS / name), cache)
    assert again.complete
    assert again.moments == first.moments
    require_seeks_right(again)
    assert again.stored.position, "it was dropped"


def test_a_game_is_stored_as_it_is_played(cache):
    log = Log.load(REPLAYS / ARCADE)
    state = log.header.start()
    keyframes = cache.keyframes(log.header, state)
    for position, event in enumerate(log.events(), 1):
        state = keyframes.follow(position, event, state)
    keyframes.offer(log.length, state, 0, True)
    line = Timeline(log, cache)
    assert line.complete
    assert line.moments == indexed(log, None).moments != []
    require_seeks_right(line)


@pytest.mark.parametrize(("large", "is_dense"), [(range(20, 24), True), (range(60), False)])
def test_keyframes_move_apart_only_if_states_stay_large(cache, large, is_dense):
    log = maze_log(60)
    state = log.header.start()
    keyframes = cache.keyframes(log.header, state)
    for position in range(1, 61):
        noise = Random(position).randbytes(20_000 if position in large else 0).hex()
        state = attrs.evolve(state, tick=position, notice=Notice("noise", (noise,)))
        keyframes.offer(position, state, 0.003, position == 60)
    stored = Timeline(log, cache).stored
    assert all(stored.between(at - 1, at) for at in range(1, 61)) == is_dense


def test_the_app_continues_and_watches_its_own_game_with_no_indexing(cache, tmp_path):
    pages = Pages(tmp_path / "home")
    pages.play("pacman", mode="still")
    for key in "left", "right":
        pages.run(2)
        pages.key(key)
        pages.run(1)
        path = pages.page.recording.path
        pages.app.go_home()
        line = Timeline(Log.load(path), pages.app.seek_cache)
        assert line.complete
        require_seeks_right(line)
        resume_game(pages.app, path)
        pages.frames()
    pages.app.close()
    assert len(line.log.inputs) == 4


def test_only_what_two_logs_have_in_common_is_used(cache):
    common = "left", 40, "up", 40
    indexed(maze_log(*common), cache)
    indexed(maze_log(*common, "right", 60), cache)
    other = Timeline(maze_log(*common, "down", 60), cache)
    assert other.indexed == 82
    require_seeks_right(other)
    assert Timeline(maze_log(*common, "down", 60), cache).complete
    assert Timeline(maze_log(*common, seed=2), cache).indexed == 0
    assert Timeline(maze_log("left", 41, "up", 39), cache).indexed < 42


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.99])
@pytest.mark.parametrize("damage", ["flipped", "cut"])
def test_damage_costs_only_time(cache, tmp_path, share, damage):
    log = Log.load(REPLAYS / "pacman/chase-won.jsonl.gz")
    indexed(log, cache)
    (file,) = tmp_path.iterdir()
    data = bytearray(file.read_bytes())
    at = int(len(data) * share)
    data[at] ^= 0x10
    file.write_bytes(data if damage == "flipped" else data[:at])
    line = Timeline(log, cache)
    assert not line.complete
    require_seeks_right(line)
    assert Timeline(log, cache).complete


def test_a_file_whose_states_cannot_be_read_is_dropped(cache, tmp_path, monkeypatch):
    log = maze_log("left", 200)
    with monkeypatch.context() as patch:
        patch.setattr(Encoder, "encode", lambda *_: {"os:system": ["true"]})
        indexed(log, cache)
    assert list(tmp_path.iterdir())
    require_seeks_right(Timeline(log, cache))
    assert not list(tmp_path.iterdir())


def test_the_size_is_bounded_and_the_longest_unused_goes(cache, tmp_path):
    small = SeekCache(tmp_path, 3000)
    logs = [maze_log("left", 150, seed=seed) for seed in range(12)]
    for age, log in enumerate(logs):
        require_seeks_right(indexed(log, small))
        os.utime(small.path_for(log.header), (age, age))
        assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 3000
    assert not small.path_for(logs[0].header).exists()
    assert small.path_for(logs[-2].header).exists()


def test_a_folder_that_cannot_be_written_costs_nothing(cache, tmp_path):
    (tmp_path / "file").touch()
    require_seeks_right(indexed(maze_log("left", 99), SeekCache(tmp_path / "file" / "seek")))


def test_a_change_of_the_games_code_changes_the_key(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "edited_rules.py").write_text(
        "from edited_helper import reduce as helped\n"
        "def reduce(state, event): return helped(state, event)"
    )
    helper = tmp_path / "edited_helper.py"
    helper.write_text("def reduce(state, event): return state")
    reduce = __import__("edited_rules").reduce

    def key():
        code_key._package_key.cache_clear()
        return code_key.code_key(attrs.evolve(installed_games()["set"], reduce=reduce))

    before = key()
    assert key() == before
    helper.write_text("def reduce(state, event): return None")
    assert key() != before
    del sys.modules["edited_rules"], sys.modules["edited_helper"]


@dataclass(frozen=True)
class Bag:
    things: tuple
    built = 0

    def __post_init__(self):
        Bag.built += 1


def test_every_frozen_kind_comes_back_with_no_constructor_called():
    shared = (b"\0\xff", 1 << 20_000, frozenset({(1, "a"), Status.WON}), -1.5, True, None)
    states = [
        Bag(()),
        Bag((shared, sent_by(2, Notice("no", ("x",))))),
        Bag((7, (shared[2],), shared)),
    ]
    encoder, built = Encoder(states[0], 0), Bag.built
    data = {at: json.dumps(encoder.encode(states[at], at)) for at in (1, 2)}
    decoder = Decoder(states[0], lambda at: json.loads(data[at]), {"ticktape", "tests"})
    assert [decoder.decode(2), decoder.decode(1)] == [states[2], states[1]]
    assert sender_of(decoder.decode(1).things[1]) == 2
    assert len(data[2]) < len(data[1]) / 10
    assert Bag.built == built


@pytest.mark.parametrize(
    "name",
    [
        "subprocess:Popen",
        "ticktape.replay.log:Log",
        "ticktape.replay.log:io.open",
        "ticktape.new:A",
    ],
)
def test_nothing_but_a_record_of_the_game_is_made(name):
    with pytest.raises((TypeError, KeyError)):
        Decoder(None, lambda _: {name: []}, {"ticktape"}).decode(1)
