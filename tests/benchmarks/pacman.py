"""Pac-Man's rules against ale-py's Ms. Pac-Man, the size of a log, and the largest maze."""

import gzip
import io
from statistics import median

import ale_py
import ale_py.roms

from tests.benchmarks.measure import cpu_seconds, report
from ticktape.games.pacman import GAME, describe
from ticktape.play.launch import Launch
from ticktape.play.simulate import simulate
from ticktape.replay.log import Log
from ticktape.replay.reader import Reader
from ticktape.replay.timeline import Timeline
from ticktape.replay.verify import verify

ALE_FRAMES = 1500
ROUNDS = 25


def recorded(seed, limit_s=600, **settings):
    return simulate(Launch(GAME, settings, seed).header(), GAME.bot(), limit_s)


def ale_frames():
    """A function that plays a stretch of Ms. Pac-Man, without fetching the screen."""
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    ale = ale_py.ALEInterface()
    ale.setFloat("repeat_action_probability", 0.0)  # So that every round plays the same frames.
    ale.loadROM(ale_py.roms.get_rom_path("ms_pacman"))
    actions = ale.getMinimalActionSet()
    beginning = ale.cloneState()

    def play():
        ale.restoreState(beginning)
        for frame in range(ALE_FRAMES):
            ale.act(actions[frame // 20 % len(actions)])
        assert not ale.game_over(), "a finished game emulates nothing, and would flatter the peer"

    return play


def seeking(data):
    log = Log.parse(data)
    return lambda: Timeline(log).state_at(log.length)


def verifying(data):
    def check():
        describe._row_json.cache_clear()  # Or a round would find the checks of the last at hand.
        verdict = verify(Reader(io.BytesIO(data), "the benchmark's game"))
        assert verdict.checks
        assert verdict.failure is None

    return check


def against_ale():
    """The peer is timed in turn with ours, so that a busy spell slows both."""
    data, last = recorded(seed=1)
    work = ale_frames(), seeking(data), verifying(data)
    rounds = [[cpu_seconds(part, repeats=1) for part in work] for _ in range(ROUNDS)]
    ale_s, fold_s, verify_s = map(min, zip(*rounds, strict=True))
    peer = ALE_FRAMES / ale_s
    for what, seconds, target in ("state_at the end", fold_s, 25), ("verify", verify_s, 12):
        ours = last.tick / seconds
        detail = f"{ours:,.0f} ticks/s against {peer:,.0f} frames/s"
        report(f"pacman: {what}, times ale-py", ours / peer, at_least=target, detail=detail)


def size_of_a_minute():
    for mode in GAME.modes:
        games = [recorded(seed, limit_s=60, mode=mode.name) for seed in range(5)]
        sizes = [len(gzip.compress(data)) / 1000 * 3600 / last.tick for data, last in games]
        detail = f"the largest of 5 games by the bot; median {median(sizes):.2f}"
        report(
            f"pacman: KB gzipped for a minute of {mode.name}", max(sizes), at_most=4, detail=detail
        )


def largest_maze():
    rows = ["P" + "." * 199] + [".#" * 100 if y % 2 else "." * 200 for y in range(1, 200)]
    costs = {}
    for seconds in 15, 60:
        data, last = recorded(1, limit_s=seconds, maze=rows, fruit_after_s=600)
        costs[seconds] = cpu_seconds(verifying(data), repeats=2) / (last.tick / 60)
    report("pacman: verify a 200 x 200 maze, times real time", 1 / costs[60])
    report("pacman: its cost per tick, 60 s against 15 s", costs[60] / costs[15])


if __name__ == "__main__":
    against_ale()
    size_of_a_minute()
    largest_maze()
