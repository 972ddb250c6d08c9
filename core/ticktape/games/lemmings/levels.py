"""The levels of the campaign."""

import json
from functools import cached_property
from importlib import resources

import attrs

from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.pool import pool_2, tile_named
from ticktape.games.lemmings.tiles import Tile2
from ticktape.games.lemmings.units import METRE

LEVELS_PER_LAND = 6


@attrs.frozen(slots=False)
class Level:
    number: int
    title: str
    idea: str
    course: str
    """The names of its tiles, in order. One that starts with `~` is mirrored."""
    flock: int
    ladders: int
    lava_cm_s: int
    save_percent: int
    par_s: int
    lava_gain_cm_s: int = 0

    @property
    def land(self) -> Land:
        return list(Land)[(self.number - 1) // LEVELS_PER_LAND]

    @cached_property
    def tiles(self) -> tuple[Tile2, ...]:
        return tuple(map(self._tile, self.course.split()))

    @property
    def journey_m(self) -> int:
        return sum(tile.length for tile in self.tiles) // METRE

    def _tile(self, name: str) -> Tile2:
        tile = attrs.evolve(tile_named(pool_2(), name.lstrip("~")), land=self.land)
        return tile.mirrored() if name.startswith("~") else tile


_written = json.loads((resources.files(__package__) / "levels.json").read_bytes())
LEVELS = tuple(Level(**level) for level in _written)
