"""Small tracks to try one rule on, and ways to run them."""

from functools import partial

import attrs

from ticktape.engine import TICK
from ticktape.games.lemmings import GAME
from ticktape.games.lemmings.events import Tilt
from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.ground import ground_of

FORWARD = Tilt(0, 100)


def tile(profile="a" * 21, *objects, **fields):
    """A tile file's JSON. `profile` is a height for each row, from where the flock enters."""
    heights = [mark * 17 for mark in reversed(profile)]
    named = {"name": "trial", "difficulty": 0, "next": ["trial"]}
    return {**named, "heights": heights, "objects": list(objects), **fields}


def thing(kind, size, at, to=None, rows=21):
    """An object, at (x, y) in even metres of the track."""

    def on_map(place):
        return place and [8 + place[0] // 2, rows - 1 - place[1] // 2]

    return {"kind": kind, "size": size, "at": on_map(at), "to": on_map(to)}


def start(seed=1, rules=2, **settings):
    game = GAME.under_rules(rules)
    return game.start(game.read_settings(settings), seed)


def world(only_tile=None, **settings):
    """A run on one tile over and over, with lava that hardly moves."""
    calm = {"flock": 20, "lava_cm_s": 10, "lava_gain_cm_s": 0}
    return start(tiles=[only_tile or tile()], **calm | settings)


start_1, world_1 = partial(start, rules=1), partial(world, rules=1)


def put(state, *places):
    """The state with its lemmings standing at these places, in millimetres."""
    flock = Flock.unpack(state.flock)
    flock.place[:] = list(zip(*places, strict=True))
    flock.z[:] = flock.ledge[:] = ground_of(state.track).under(flock.place).height
    return attrs.evolve(state, flock=flock.pack(), heart=flock.heart())


def states(state, *events, seconds=0, bot=False):
    """Apply the events, then let time pass. Every state is checked against the invariants."""
    game = GAME.under_rules(state.rules)
    for event in events:
        state = game.apply(state, event)
    yield state
    for _ in range(round(seconds * GAME.ticks_per_s)):
        if state.finished:
            return
        for event in (*(GAME.bot().move(state, 0) if bot else ()), TICK):
            state = game.apply(state, event)
        assert not any(faults := [invariant(state) for invariant in GAME.invariants]), faults
        yield state


def after(state, *events, seconds=0, bot=False):
    *_, last = states(state, *events, seconds=seconds, bot=bot)
    return last


def losses(state):
    return {cause: count for cause, count in GAME.summary(state)["losses"].items() if count}


def flock_of(state):
    return Flock.unpack(state.flock)
