"""Prints, as JSON, results that must not depend on the machine's word size.

Its argument is a pattern for the files in replays/ to verify.
"""

import json
import sys
import zlib
from pathlib import Path

import attrs
import numpy as np

from tests.games.lemmings import worlds
from ticktape.games.lemmings import GAME
from ticktape.games.lemmings.pool import pool_1
from ticktape.games.lemmings.route import signposts
from ticktape.games.lemmings.terrain import terrain_of
from ticktape.games.lemmings.track import WORLDS_END, lay_next
from ticktape.games.lemmings.units import METRE
from ticktape.replay.reader import open_replay
from ticktape.replay.verify import verify

REPLAYS = Path(__file__).parents[2] / "replays"


def replays(pattern):
    return sorted(file.relative_to(REPLAYS).as_posix() for file in REPLAYS.glob(pattern))


def failure_of(name):
    with open_replay(str(REPLAYS / name)) as reader:
        failure = verify(reader).failure
    return failure and repr(failure)[:300]


def digest(value):
    return zlib.crc32(json.dumps(value).encode())


def bot_run(state, seconds):
    """Unlike a replay, this has the bot choose its moves."""
    return digest(GAME.summary(worlds.after(state, seconds=seconds, bot=True)))


def near_the_worlds_end():
    """A run that is hours old and kilometres high, which no log is small enough to reach."""
    state = worlds.start(flock=200)
    first = attrs.evolve(state.track[0], y=WORLDS_END - 200 * METRE, z=50_000 * METRE, things=())
    state = attrs.evolve(
        state, tick=600_000, track=(first,), lava_y=first.y - 99 * METRE, predators=(), strays=()
    )
    state = attrs.evolve(state, settings=attrs.evolve(state.settings, lava_gain_cm_s=0))
    places = [(n % 20 * 600 - 6000, first.end_y - METRE - n // 20 * 600) for n in range(200)]
    return worlds.put(lay_next(state), *places)


def lemmings_results():
    results = {
        "bot with 5,000": bot_run(worlds.start(flock=5000), 2),
        "bot at the world's end": bot_run(near_the_worlds_end(), 15),
    }
    for tile in pool_1():
        layers = attrs.astuple(terrain_of(tile), recurse=False)
        results[f"terrain of {tile.name}"] = digest([(a.dtype.name, a.tolist()) for a in layers])
        results[f"route over {tile.name}"] = digest(list(signposts(tile).items()))
    return results


def findings(pattern):
    found = {
        "bits": 8 * np.arange(1).itemsize,
        "failures": {name: failure_of(name) for name in replays(pattern)},
        "lemmings": lemmings_results(),
    }
    return json.dumps(found)


if __name__ == "__main__":
    print(findings(sys.argv[1]))
