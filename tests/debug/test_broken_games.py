"""Each deliberately broken game is caught and located by the commands that a user would run."""

import json
from pathlib import Path

import pytest

from tests.support.cli import ticktape, ticktape_process
from tests.support.toy_logs import log_of, text_of
from ticktape.replay.log import Log

pytestmark = pytest.mark.usefixtures("toy_games")

DIG = {"event": "key_down", "key": "dig"}
REPORT = ("dig", 7, "right", "left", 9, "right", 12, "dig", 5, "left", "dig")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def failure_of(*args, stdin=b""):
    verified = ticktape("verify", "--json", *args, stdin=stdin)
    assert verified.status == 1
    return verified.json["failure"]


def test_verify_locates_two_items_in_a_cell(tmp_path):
    (tmp_path / "my bug.jsonl").write_text(text_of(15, "right", 650, game="overlaps"))
    assert ticktape("verify", "my bug.jsonl").status == 0
    (tmp_path / "my bug.jsonl").write_text(text_of(15, "right", 8, "right", 9, game="overlaps"))
    verified = ticktape("verify", "my bug.jsonl")
    assert verified.status == 1
    assert verified.out.splitlines() == [
        "my bug.jsonl: FAILED: the invariant one_item_per_cell fails: both are in cell 2",
        "  at position 25, game time 0:02 (tick 23), line 5",
        '  event: {"event":"key_down","key":"right"}',
        '  see it: ticktape watch "my bug.jsonl" --at 25',
    ]
    assert ticktape("show", "my bug.jsonl", "--at", 25, "--json").json["state"]["walker"] == 2


def test_verify_locates_an_exception():
    log = text_of(*REPORT, game="raises").encode()
    failure = failure_of("-", stdin=log)
    assert (failure["name"], failure["position"], failure["line"]) == ("IndexError", 33, 9)
    assert "TREASURES[99]" in failure["traceback"]
    assert ticktape("show", "-", "--at", 32, stdin=log).status == 0
    assert ticktape("show", "-", stdin=log).status == 1


def test_simulate_writes_the_game_up_to_an_exception():
    simulated = ticktape("simulate", "raises", "--out", "bug.jsonl")
    assert simulated.status == 1
    last_line = len(Path("bug.jsonl").read_text().splitlines())
    assert f"(tick 25), line {last_line}\n" in simulated.err
    assert failure_of("bug.jsonl")["line"] == last_line


def test_the_stored_checks_catch_a_game_that_reads_the_clock():
    ticktape("simulate", "clock", "--out", "a.jsonl")
    failure = failure_of("a.jsonl")
    assert (failure["last_good"], failure["position"], failure["parts"]) == (24, 36, ["finds"])
    assert failure_of("--deep", "a.jsonl")["position"] == 30


def test_the_stored_checks_catch_a_game_that_depends_on_hash_order():
    for name, hash_seed in ("a.jsonl", "11"), ("b.jsonl", "12"):
        ticktape_process("simulate", "hashes", "--seed", 1, "--out", name, PYTHONHASHSEED=hash_seed)
    failure = ticktape_process("verify", "--json", "a.jsonl", PYTHONHASHSEED="12").json["failure"]
    assert (failure["last_good"], failure["position"], failure["parts"]) == (24, 36, ["finds"])
    drift = ticktape("diff", "a.jsonl", "b.jsonl", "--json").json["drift"]
    assert drift == {"position": 36, "parts": ["finds"]}


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("clock", "nondeterministic"),
        ("calendar", "nondeterministic"),
        ("hashes", "nondeterministic"),
        ("mutates", "mutation"),
        ("thaws", "mutable"),
    ],
)
def test_a_deep_verify_locates_an_impurity_in_a_log_with_no_checks(game, name):
    failure = failure_of("--deep", "-", stdin=text_of(*REPORT, game=game).encode())
    where = [failure[key] for key in ("position", "tick", "line", "event", "parts")]
    assert (failure["name"], where) == (name, [33, 28, 9, DIG, ["finds"]])


@pytest.mark.parametrize(
    ("game", "smallest"),
    [
        ("overlaps", ("right", "right")),
        ("raises", ("right", 20, "dig")),
        ("clock", ("right", 20, "dig")),
        ("hashes", ("right", 20, "dig")),
        ("mutates", ("right", 20, "dig")),
        ("clumsy", ("dig", "dig", "dig")),
    ],
)
def test_fuzz_writes_the_smallest_log_that_fails(tmp_path, game, smallest):
    fuzzed = ticktape("fuzz", game, "--seed", 1, "--set", "width=4", "--seconds", 600, "--cores", 1)
    assert fuzzed.status == 1
    log = Log.load(file := tmp_path / f"{game}-fuzz-1.jsonl")
    assert sorted(log.entries, key=repr) == sorted(log_of(*smallest).entries, key=repr)
    assert f"at position {log.length}," in fuzzed.out
    if game != "hashes":  # Other processes take a while to start.
        command = fuzzed.out.partition("run it: ticktape ")[2].split()
        assert ticktape(*command).status == 1
    assert json.loads(file.read_text().splitlines()[0])["meta"]["minimized"]


def test_a_sound_game_passes_and_fuzz_needs_no_test_library(tmp_path):
    fuzzed = ticktape_process("fuzz", "crates", "--seconds", 0.3, python_options=["-Ximporttime"])
    assert (fuzzed.status, list(tmp_path.iterdir())) == (0, [])
    assert "no failure in" in fuzzed.out
    assert "ticktape.debug.other_processes" in fuzzed.err
    assert "hypothesis" not in fuzzed.err
    assert "pytest" not in fuzzed.err
