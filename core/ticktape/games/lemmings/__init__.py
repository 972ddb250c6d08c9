"""Lemmings: steer a flock down a valley, ahead of the lava.

Whatever needs numpy is imported on first use, so that listing the games stays quick.
"""

from functools import cached_property
from importlib import import_module
from typing import Any

import attrs

from ticktape.engine import Bot, Game, Mode, Records, SharedLevels
from ticktape.games.lemmings import describe
from ticktape.games.lemmings.controls import KEYS, KEYS_1
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.invariants import INVARIANTS
from ticktape.games.lemmings.learning import LEARNING
from ticktape.games.lemmings.picture import picture
from ticktape.games.lemmings.settings import Settings, Settings1
from ticktape.games.lemmings.shared_tiles import add_tiles, add_tiles_1
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.tiles import Tile, Tile2
from ticktape.games.lemmings.units import TICKS_PER_S

__all__ = ["GAME"]


@attrs.frozen(slots=False)
class _OnFirstUse:
    """A function of a module in this package."""

    module: str
    name: str

    @cached_property
    def _function(self) -> Any:
        return getattr(import_module(f"{__name__}.{self.module}"), self.name)

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)


_MODES_1 = (
    Mode("endless", "Endless", "Survive as long as you can. The lava only gets faster."),
    Mode("journey", "Journey", "Bring as many as you can to the goal, and quickly."),
)
_RULES_1: Game[Any, State] = Game(
    name="lemmings",
    title="Lemmings",
    about="Steer a flock over streams, cliffs and mountains, with lava at its heels.",
    ticks_per_s=TICKS_PER_S,
    settings=Settings1,
    modes=_MODES_1,
    keys=KEYS_1,
    events=(Tilt, Tap),
    start=_OnFirstUse("rules_1", "start"),
    reduce=_OnFirstUse("rules_1", "reduce"),
    invariants=INVARIANTS,
    summary=describe.summary_1,
    picture=picture,
    explain=describe.explain,
    moment=describe.moment,
    achieved=describe.achieved,
    bots=(
        Bot("shepherd", _OnFirstUse("bot", "move"), "takes the safest route, and fetches strays"),
    ),
    records=Records(split_by=("level",)),
    shared_levels=SharedLevels(Tile, add_tiles_1),
)
GAME = attrs.evolve(
    _RULES_1,
    rules=2,
    previous=_RULES_1,
    settings=Settings,
    modes=(
        *_MODES_1,
        Mode("campaign", "Campaign", "Eighteen levels in three lands, with three stars each."),
        Mode("daily", "Daily run", "Today's journey, the same for everyone.", daily=True),
    ),
    keys=KEYS,
    start=_OnFirstUse("rules", "start"),
    reduce=_OnFirstUse("rules", "reduce"),
    summary=describe.summary,
    learning=LEARNING,
    shared_levels=SharedLevels(Tile2, add_tiles),
)
