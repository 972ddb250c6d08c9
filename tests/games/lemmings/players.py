"""Stand-ins for players. Each is made anew for a run, and is asked for its events once a tick."""

from math import atan2, cos, hypot, sin
from random import Random

import attrs

from tests.games.lemmings.eyes import Eyes
from ticktape.engine import TICK, KeyDown, KeyUp
from ticktape.games.lemmings import GAME
from ticktape.games.lemmings.events import Tilt
from ticktape.games.lemmings.units import FULL_TILT, clamp

REACTION_TICKS = 9
FINDING_TICKS = 15
WOBBLE_RADIANS = 0.25


def play(state, player, limit_s=400):
    """The last state."""
    while not state.finished and state.tick < limit_s * GAME.ticks_per_s:
        for event in (*player(state), TICK):
            state = GAME.apply(state, event)
    return state


def shepherd(state):
    return GAME.bot().move(state, 0)


def masher(state):
    """Holds Up, and hits Space six times a second."""
    if state.tick == 0:
        return [KeyDown("up")]
    return [] if state.tick % 5 else [KeyDown("open"), KeyUp("open")]


class Person:
    """The bot's judgement with a person's limits.

    It sees only what is on screen, its hands follow 300 ms later, and its steering wanders. To
    tap or to change formation it must also find the spot, which takes up to 500 ms more.
    """

    def __init__(self, seed):
        self._dice, self._error = Random(seed), 0.0
        self._eyes, self._coming = Eyes(), []

    def __call__(self, state):
        self._error += self._dice.gauss(0, WOBBLE_RADIANS / 3) - self._error / 18
        under_way = {type(event) for _, event in self._coming} - {Tilt}
        finding = self._dice.randint(0, FINDING_TICKS)
        for event in self._think(state) if state.tick % 5 == 0 else ():
            if isinstance(event, Tilt):
                self._coming.append((state.tick + REACTION_TICKS, self._wobbled(event)))
            elif type(event) not in under_way:
                self._coming.append((state.tick + REACTION_TICKS + finding, event))
        due = [event for tick, event in self._coming if tick <= state.tick]
        self._coming = [(tick, event) for tick, event in self._coming if tick > state.tick]
        return due

    def _think(self, state):
        unsteered = (FULL_TILT + 1, 0)  # So that it says where it wants to go each time.
        return shepherd(attrs.evolve(self._eyes.view(state), tilt=unsteered))

    def _wobbled(self, tilt):
        angle, lean = atan2(tilt.y, tilt.x) + self._error, hypot(tilt.x, tilt.y)
        return Tilt(*(clamp(round(lean * part(angle)), FULL_TILT) for part in (cos, sin)))
