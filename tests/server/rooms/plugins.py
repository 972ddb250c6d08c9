"""Games of two seats that know nothing of rooms, most of them with a fault."""

import os
import time
from pathlib import Path

import attrs

from tests.support.duel import DUEL, Shoot, reduce
from ticktape import Bot, Tick

SECRET = "the ace of spades"
PEOPLE = {"computers": [False, False]}


def _raising(state, event):
    if event == Shoot(5) or (isinstance(event, Tick) and state.hums and state.tick % 20 == 0):
        raise ValueError(SECRET)
    return reduce(state, event)


def _blind(state, seat):
    if state.shots:
        raise ValueError(SECRET)
    return state


def _confused(state, seat):
    raise ValueError(SECRET)


def _hang(state, seat):
    (Path(os.environ["HANGING_BOTS"]) / str(time.time_ns())).touch()
    time.sleep(600)


RAISING = attrs.evolve(DUEL, name="raising", reduce=_raising)
BLIND = attrs.evolve(DUEL, name="blind", view=_blind)
CONFUSED = attrs.evolve(DUEL, name="confused", bots=(Bot("gunner", _confused),))
HANGING = attrs.evolve(DUEL, name="hanging", bots=(Bot("gunner", _hang),))
BOTLESS = attrs.evolve(DUEL, name="botless", bots=())

ENTRY_POINTS = {
    name.lower(): f"{__name__}:{name}"
    for name in ("DUEL", "RAISING", "BLIND", "CONFUSED", "HANGING", "BOTLESS")
}
