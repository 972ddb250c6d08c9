"""The whole app's Python work in a frame of Pac-Man, and the size of a log played by swipes.

The bot decides, outside the timing, and a finger swipes what it asks for. Nothing is drawn: the
time that the graphics driver takes is not ours.
"""

import gzip
import tempfile
import time
from pathlib import Path
from statistics import mean, quantiles

from tests.benchmarks.measure import report
from tests.support.kivy_app import App
from ticktape.games.pacman import GAME

FRAME_S = 1 / 60
FRAMES = 3600
SWIPES = {"up": (0, 40), "left": (-40, 0), "down": (0, -40), "right": (40, 0)}
LARGEST = ["P" + "." * 199] + [".#" * 100 if y % 2 else "." * 200 for y in range(1, 200)]


def swipe(app, key, turn):
    """A flick from a new place each time, with no time passing."""
    frames, app.frames = app.frames, lambda count: None
    x, y = 300 + turn * 37 % 101, 300 + turn * 53 % 103
    app.drag((x, y), (x + SWIPES[key][0], y + SWIPES[key][1]))
    app.frames = frames


def play(frames, **settings):
    """Each frame's share of a 60th of a second, and the KB of gzipped log for a minute."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        app = App(Path(home))
        app.play("pacman", **settings)
        shares = []
        while len(shares) < frames and not app.state.finished:
            move = GAME.bot().move(app.state, 0)
            began = time.thread_time()
            if move:
                swipe(app, move[0].key, len(shares))
            app.frames(1, FRAME_S * 1.000001)
            shares.append((time.thread_time() - began) / FRAME_S)
        log = gzip.compress(app.page.match.log_bytes())
        app.close()
    return shares, len(log) / 1000 * 3600 / len(shares)


def report_frames(name, shares):
    report(f"pacman: Python work / a 60 Hz frame, {name}, mean", mean(shares), at_most=0.25)
    slow, detail = quantiles(shares, n=100)[-1], f"worst {max(shares):.2f} of {len(shares)} frames"
    report("the same, 99th percentile", slow, at_most=0.25, detail=detail)


if __name__ == "__main__":
    for mode in "chase", "arcade":
        shares, kilobytes = play(FRAMES, mode=mode)
        report_frames(mode, shares)
        report(f"pacman: KB gzipped for a minute of {mode}, by swipes", kilobytes, at_most=4)
    report_frames("200 x 200", play(FRAMES // 4, maze=LARGEST)[0])
