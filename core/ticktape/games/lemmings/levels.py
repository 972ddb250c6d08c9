"""Shared tiles, as a server hands them out."""

from collections.abc import Sequence

import attrs

from ticktape.games.lemmings.pool import extended
from ticktape.games.lemmings.settings import Settings
from ticktape.games.lemmings.tiles import Tile


def add_tiles(settings: Settings, tiles: Sequence[Tile]) -> Settings:
    """Add tiles that may each follow any in the pool. Raises ValueError for one that is unfit."""
    from ticktape.games.lemmings.route import can_be_crossed

    for tile in tiles:
        if not can_be_crossed(tile):
            raise ValueError(f"tile {tile.name!r}: water, cliffs or rocks bar every way across")
    return attrs.evolve(settings, tiles=extended(settings.tiles, tiles))
