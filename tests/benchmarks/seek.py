"""Seeking in an hour's replay: python -m tests.benchmarks.seek [GAME...]"""

import gc
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.benchmarks.long_logs import chosen_games, in_a_new_process, long_log, peak_megabytes
from tests.benchmarks.measure import report
from ticktape import installed_games
from ticktape.replay.log import Log
from ticktape.replay.seek_cache import SeekCache
from ticktape.replay.timeline import Timeline

FRAME_S = 1 / 60
FRAMES_ALLOWED = {"lemmings": 3}
SEEKS = 1000


def index(data, folder):
    timeline = Timeline(Log.parse(data), SeekCache(folder))
    began = time.process_time()
    timeline.index()
    return time.process_time() - began, peak_megabytes()


def open_again(data, folder):
    """As an app does, whose menu has shown each game already."""
    for game in installed_games().values():
        game.start(game.settings(), 0)
    gc.freeze()
    began = time.process_time()
    timeline = Timeline(Log.parse(data), SeekCache(folder))
    if not any(folder.iterdir()):  # What takes under a tenth of a second to index is not stored.
        timeline.index()
    timeline.state_at(timeline.length // 2)
    assert timeline.complete
    ready_s, seeks_s = time.process_time() - began, []
    for position in Random(0).sample(range(timeline.length), SEEKS):
        began = time.process_time()
        timeline.state_at(position)
        seeks_s.append(time.process_time() - began)
    return ready_s, sorted(seeks_s)


def measure(name, data):
    with TemporaryDirectory() as folder:
        index_s, megabytes = in_a_new_process(index, data, Path(folder))
        ready_s, seeks_s = in_a_new_process(open_again, data, Path(folder))
        cached = sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6
    detail = f"the first time {index_s:.1f} s more; {cached:.1f} MB of cache"
    report(f"{name}: seconds from opening to any seek", ready_s, at_most=0.5, detail=detail)
    report(
        f"{name}: slowest of {SEEKS} seeks, in 60 Hz frames",
        seeks_s[-1] / FRAME_S,
        at_most=FRAMES_ALLOWED.get(name, 1),
        detail=f"median {seeks_s[SEEKS // 2] * 1000:.1f} ms",
    )
    report(f"{name}: peak memory while indexing, in MB", megabytes, at_most=200)


if __name__ == "__main__":
    for name in chosen_games():
        measure(name, long_log(name, 3600))
