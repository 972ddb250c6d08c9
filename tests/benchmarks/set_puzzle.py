"""SET: the fairness of the shuffle over many seeds, the computers' speeds, and a frame's cost."""

import gzip
import tempfile
import time
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import mean, quantiles

from tests.benchmarks.measure import report
from tests.games.set_puzzle.test_mathematics import SHARE_OF_DEALS
from ticktape.games.set_puzzle import GAME
from ticktape.games.set_puzzle.bots import SEARCH_S
from ticktape.games.set_puzzle.cards import sets_among
from ticktape.play.arena import arena
from ticktape.play.launch import Launch
from ticktape.play.simulate import simulate

DEALS = 200_000
GAMES = 20
FRAME_S = 1 / 60


def shuffle():
    settings = GAME.settings(mode="full")
    held = Counter(len(sets_among(GAME.start(settings, seed).table[:12])) for seed in range(DEALS))
    for count, share in SHARE_OF_DEALS.items():
        seen = held[count] / DEALS
        errors = abs(seen - share) / sqrt(share * (1 - share) / DEALS)
        what = f"deals with {count} sets, standard errors from {share:.2%}"
        report(what, errors, at_most=3.5, detail=f"{seen:.2%} of {DEALS:,}")
    average = sum(count * deals for count, deals in held.items()) / DEALS
    report("mean sets in a deal / (220/79)", average * 79 / 220, detail=f"{average:.4f}")


def seconds_for_a_set(end):
    return end.tick / GAME.ticks_per_s / len(end.found)


def computers():
    full = {"mode": "full"}
    for bot in arena(GAME, list(SEARCH_S), GAMES, settings=full, measure=seconds_for_a_set):
        detail = f"said to be about {SEARCH_S[bot.name]}"
        report(f"{bot.name} computer, seconds for a set", mean(bot.measures), detail=detail)
        log, end = simulate(Launch(GAME, full, seed=0).header(), GAME.bot(bot.name))
        per_minute = len(gzip.compress(log)) / 1000 / (end.tick / GAME.ticks_per_s / 60)
        report(f"{bot.name} computer, KB of gzipped log a minute", per_minute, at_most=4)


def frames():
    """The whole app's Python work, without the drawing, while four fast computers play a deck."""
    from tests.support.kivy_app import App  # The arena's processes import this file, and need none.

    with tempfile.TemporaryDirectory() as home:
        app = App(Path(home))
        app.play("set", mode="full", players=4, seats=["fast"] * 4)
        shares = []
        while not app.state.finished:
            began = time.thread_time()
            app.frames(1, FRAME_S)
            shares.append((time.thread_time() - began) / FRAME_S)
        app.close()
    report("Python work in a frame / a 60 Hz frame, mean", mean(shares), at_most=0.25)
    report("the same, 99th percentile", quantiles(shares, n=100)[-1], at_most=0.25)
    report("the same, worst", max(shares), detail=f"of {len(shares):,} frames")


if __name__ == "__main__":
    shuffle()
    computers()
    frames()
