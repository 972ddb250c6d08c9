"""Shared tiles, as a server hands them out. Each may follow any tile in the pool."""

from collections.abc import Sequence

import attrs

from ticktape.games.lemmings.pool import extended, pool_1
from ticktape.games.lemmings.settings import Settings, Settings1
from ticktape.games.lemmings.tiles import Tile, Tile2


def add_tiles_1(settings: Settings1, tiles: Sequence[Tile]) -> Settings1:
    _require_a_way_across(tiles)
    return attrs.evolve(settings, tiles=extended(settings.tiles, tiles))


def add_tiles(settings: Settings, tiles: Sequence[Tile2]) -> Settings:
    """The campaign and the daily run are the same for everyone, so they take none.

    A tile shared under rules 1 may have a name that was free then. It keeps that name.
    """
    _require_a_way_across(tiles)
    if settings.mode in ("campaign", "daily"):
        return settings
    taken = {tile.name for tile in tiles} - {tile.name for tile in pool_1()}
    kept = [tile for tile in settings.tiles if tile.name not in taken or tile.land is None]
    return attrs.evolve(settings, tiles=extended(kept, tiles))


def _require_a_way_across(tiles: Sequence[Tile]) -> None:
    from ticktape.games.lemmings.route import can_be_crossed

    for tile in tiles:
        if not can_be_crossed(tile):
            raise ValueError(f"tile {tile.name!r}: water, cliffs or rocks bar every way across")
