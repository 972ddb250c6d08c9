"""Lemmings: steer a flock down a valley, ahead of the lava.

Whatever needs numpy is imported on first use, so that listing the games stays quick.
"""

from collections.abc import Sequence

from ticktape.engine import Bot, Event, Game, Mode, SharedLevels
from ticktape.games.lemmings import describe
from ticktape.games.lemmings.controls import KEYS
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.invariants import INVARIANTS
from ticktape.games.lemmings.levels import add_tiles
from ticktape.games.lemmings.picture import picture
from ticktape.games.lemmings.settings import Settings
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.tiles import Tile
from ticktape.games.lemmings.units import TICKS_PER_S

__all__ = ["GAME"]


def _start(settings: Settings, seed: int) -> State:
    from ticktape.games.lemmings.rules import start

    return start(settings, seed)


def _reduce(state: State, event: Event) -> State:
    from ticktape.games.lemmings.rules import reduce

    return reduce(state, event)


def _shepherd(state: State, seat: int) -> Sequence[Event]:
    from ticktape.games.lemmings.bot import move

    return move(state, seat)


GAME = Game(
    name="lemmings",
    title="Lemmings",
    about="Steer a flock over streams, cliffs and mountains, with lava at its heels.",
    ticks_per_s=TICKS_PER_S,
    settings=Settings,
    modes=(
        Mode("endless", "Endless", "Survive as long as you can. The lava only gets faster."),
        Mode("journey", "Journey", "Bring as many as you can to the goal, and quickly."),
    ),
    keys=KEYS,
    events=(Tilt, Tap),
    start=_start,
    reduce=_reduce,
    invariants=INVARIANTS,
    summary=describe.summary,
    picture=picture,
    explain=describe.explain,
    moment=describe.moment,
    achieved=describe.achieved,
    bots=(Bot("shepherd", _shepherd, "takes the safest route, and dodges boulders"),),
    shared_levels=SharedLevels(Tile, add_tiles),
)
