"""Pools of tiles: the built-in ones, what makes a pool whole, and how tiles are added to one."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import TypeVar

import attrs

from ticktape.engine import from_json
from ticktape.engine.schema import unknown
from ticktape.games.lemmings.tiles import Tile, Tile2

TileT = TypeVar("TileT", bound=Tile)


@cache
def pool_1() -> tuple[Tile, ...]:
    """Logs that name no pool play the built-in one of their rules, so neither ever changes."""
    return _read("pool_1", Tile)


@cache
def pool_2() -> tuple[Tile2, ...]:
    """It has a namesake of each tile in `pool_1`, so whatever may follow a shared tile is here."""
    return _read("pool_2", Tile2)


def _read(folder: str, kind: type[TileT]) -> tuple[TileT, ...]:
    files = (resources.files("ticktape.games.lemmings") / folder).iterdir()
    written = (json.loads(file.read_bytes()) for file in files if file.name.endswith(".json"))
    tiles = (from_json(tile, kind) for tile in written)
    return tuple(sorted(tiles, key=lambda tile: (tile.difficulty, tile.name)))


def check_size(pool: Sequence[Tile], most: int) -> None:
    if not 1 <= len(pool) <= most:
        raise ValueError(f"a pool holds 1 to {most} tiles, not {len(pool)}")


def check_names(pool: Sequence[Tile]) -> None:
    names = Counter(tile.name for tile in pool)
    for tile in pool:
        if names[tile.name] > 1:
            raise ValueError(f"two tiles are named {tile.name!r}")
        for name in tile.next:
            if name not in names:
                raise ValueError(f"tile {tile.name!r}: in 'next', {unknown('tile', name, names)}")


def tile_named(pool: Sequence[TileT], name: str) -> TileT:
    for tile in pool:
        if tile.name == name:
            return tile
    raise ValueError(unknown("tile", name, (tile.name for tile in pool)))


def extended(pool: Sequence[TileT], extras: Sequence[TileT]) -> tuple[TileT, ...]:
    """The pool with more tiles, each of which may follow any tile that was there."""
    names = tuple(tile.name for tile in extras)
    linked = (
        attrs.evolve(tile, next=tuple(dict.fromkeys(tile.next + names))) if tile.next else tile
        for tile in pool
    )
    return (*linked, *extras)


def with_tile(pool: Sequence[TileT], tile: TileT) -> tuple[TileT, ...]:
    """The pool with one more tile, or with that tile in place of its namesake."""
    if all(known.name != tile.name for known in pool):
        return extended(pool, [tile])
    return tuple(tile if known.name == tile.name else known for known in pool)
