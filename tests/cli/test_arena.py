import shlex
import sys
from pathlib import Path

import pytest

from tests.support.cli import ticktape
from ticktape import Replay
from ticktape.play import arena

BOTS = """
from ticktape import Bot, KeyDown

def idle(view, seat):
    print("thinking")

def crash(view, seat):
    return [] if view.tick < 3 else 1 / 0

def cheat(view, seat):
    return [{"event": "play", "table": [["AC"]]}]

DRAWER = Bot("drawer", lambda view, seat: [{"event": "draw"}])
NUMBER = 3
"""
PLAYERS = '[{"name":"A"},{"name":"B"}]'
FIRST_WINS = (
    f"--set players={PLAYERS} --set " + 'position={"hands":[["AC","2C","3C"],["AD","2D","3D"]]}'
)


@pytest.fixture(autouse=True)
def _own_bots(tmp_path, monkeypatch, toy_games):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(arena, "usable_cores", lambda: 1)
    Path("own_bots.py").write_text(BOTS)
    yield
    sys.modules.pop("own_bots", None)


def rows(command, *keys):
    done = ticktape("arena", *command.split(), "--json")
    assert done.status == 0, done.err
    return [tuple(bot[key] for key in keys) for bot in done.json["bots"]]


def test_with_one_seat_each_bot_plays_every_game_and_other_processes_agree(monkeypatch):
    command = "crates --bot miner --bot own_bots:idle --games 3 --set time_limit_s=5"
    expected = [("miner", 3, 3, 4), ("own_bots:idle", 3, 0, 0)]
    assert rows(command, "name", "games", "wins", "mean_score") == expected
    monkeypatch.setattr(arena, "usable_cores", lambda: 2)
    assert rows(command, "name", "games", "wins", "mean_score") == expected


def test_seats_rotate_so_that_the_first_move_is_no_advantage():
    command = f"vatikan --bot expert --bot expert --games 4 {FIRST_WINS}"
    assert rows(command, "wins", "shared") == [(2, 0), (2, 0)]
    assert rows(command.replace("--games 4", "--games 1"), "wins") == [(1,), (0,)]


def test_more_bots_than_seats_play_a_round_robin():
    command = f"vatikan --bot expert --bot normal --bot own_bots:DRAWER --games 2 {FIRST_WINS}"
    assert rows(command, "games", "wins") == [(4, 3), (4, 3), (4, 0)]


def test_a_spare_seat_goes_to_its_computer_or_else_to_the_same_bot():
    assert rows(f"vatikan --bot expert --games 2 {FIRST_WINS}", "games", "wins") == [(2, 2)]
    computer = FIRST_WINS.replace('"B"', '"B","kind":"computer"')
    assert rows(f"vatikan --bot expert --games 2 {computer}", "games", "wins") == [(2, 1)]


def test_the_scores_are_those_of_simulate_on_the_same_seeds():
    scores = []
    for seed in 7, 8:
        ticktape("simulate", "pacman", "--seed", seed, "--limit-s", 5, "--out", "a.jsonl")
        scores.append(ticktape("show", "a.jsonl", "--json").json["score"])
    assert scores[0] != scores[1]
    assert rows("pacman --seed 7 --games 2 --limit-s 5", "mean_score") == [(sum(scores) / 2,)]


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(0, 10, (0, 0.2775)), (50, 100, (0.4038, 0.5962))]
)
def test_the_interval_is_wilsons(wins, games, interval):
    standing = arena.Standing("bot", wins, scores=[0] * games)
    assert standing.interval == pytest.approx(interval, abs=1e-4)


def test_refused_moves_and_unfinished_games_are_warned_of():
    done = ticktape("arena", "vatikan", "--bot", "own_bots:cheat", "--games", 1, "--limit-s", 1)
    assert "own_bots:cheat: the rules refused a move: " in done.err
    assert "1 games were unfinished" in done.err
    assert done.out.splitlines()[1].split()[:3] == ["own_bots:cheat", "1", "0"]


def test_a_failed_game_gives_the_command_that_saves_it():
    done = ticktape("arena", "crates", "--bot", "own_bots:crash", "--seed", 4, "--set", "width=5")
    assert (done.status, done.out) == (1, "")
    assert "ZeroDivisionError" in done.err
    again = ticktape(*shlex.split(done.err.rpartition("save it: ")[2])[1:])
    assert (again.status, "ZeroDivisionError" in again.err) == (1, True)
    saved = Replay.load("failed.jsonl")
    assert (saved.seed, saved.settings["width"], saved.length) == (4, 5, 3)


@pytest.mark.parametrize("command", ["arena crates", "simulate crates --out a.jsonl"])
@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("minor", "did you mean 'miner'?"),
        ("no_such_module:bot", "No module named 'no_such_module'"),
        ("own_bots.py:idel", "did you mean 'idle'?"),
        ("own_bots:NUMBER", "is no Bot"),
        (":", "failed to load"),
    ],
)
def test_a_bot_that_is_not_there_is_refused(command, bot, cause):
    done = ticktape(*command.split(), "--bot", bot)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
