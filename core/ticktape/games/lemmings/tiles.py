"""The tile format: a height map, the objects on it, and the tiles that may follow."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeAlias, get_args

import attrs

from ticktape.engine import Between
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.units import HALF_WIDTH, METRE, Point

MAP_SPACING = 2 * METRE
MAP_COLUMNS = 2 * HALF_WIDTH // MAP_SPACING + 1
HEIGHT_STEP = 400
HEIGHT_MARKS = "0123456789abcdefghijklmnopqrstuvwxyz"
MAX_DIFFICULTY = 5
MAX_POOL_1 = 100
MAX_POOL = 200

Kind1: TypeAlias = Literal[
    "rock", "tree", "mud", "ice", "strays", "predator", "boulder", "stream", "drawbridge", "seesaw"
]
Kind: TypeAlias = Literal[
    Kind1, "raft", "sluice", "ladder", "cage", "thin_ice", "vent", "fork", "cliff"
]
SPANS = ("stream", "drawbridge", "seesaw", "raft")
_REACHING = (*SPANS, "predator", "boulder")
_SIZES: Mapping[Kind, Between] = {
    "rock": Between(1, 6),
    "tree": Between(1, 3),
    "mud": Between(2, 30),
    "ice": Between(2, 30),
    "strays": Between(1, 30),
    "predator": Between(1, 10),
    "boulder": Between(1, 4),
    "stream": Between(2, 8),
    "drawbridge": Between(2, 8),
    "seesaw": Between(2, 8),
    "raft": Between(3, 8),
    "sluice": Between(1, 1),
    "ladder": Between(1, 1),
    "cage": Between(1, 30),
    "thin_ice": Between(4, 30),
    "vent": Between(2, 6),
    "fork": Between(1, 1),
    "cliff": Between(1, 1),
}


@attrs.frozen
class TileObject:
    """Something at a `[column, row]` of the map, counted from the top left.

    `size` is a width in metres, but a head count for strays or a cage, and an appetite for a
    predator. `to` is the other end of a span, of a predator's beat or of a boulder's run.
    """

    kind: Kind
    at: Point
    size: int
    to: Point | None = None

    def __attrs_post_init__(self) -> None:
        sizes = _SIZES[self.kind]
        if not sizes.low <= self.size <= sizes.high:
            raise ValueError(f"the size of this {self.kind} must be {sizes.low} to {sizes.high}")
        if self.kind not in _REACHING and self.to is not None:
            raise ValueError(f"'to' means nothing for {self.kind!r}")
        if self.kind in _REACHING and self.to in (None, self.at):
            raise ValueError(f"a {self.kind} needs a 'to' that differs from its 'at'")


@attrs.frozen(kw_only=True, cache_hash=True)
class Tile:
    """A stretch of track. Its map reads as seen from above: the flock enters at the bottom."""

    name: Annotated[str, Between(1, 32)]
    difficulty: Annotated[int, Between(0, MAX_DIFFICULTY)]
    next: Annotated[tuple[str, ...], Between(1, MAX_POOL_1)]
    water: Annotated[int, Between(0, len(HEIGHT_MARKS) - 1)] = 0
    """Ground lower than this height is under water."""
    heights: Annotated[tuple[str, ...], Between(13, 41)]
    objects: Annotated[tuple[TileObject, ...], Between(0, 48)] = ()

    def __attrs_post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 _-]*", self.name):
            raise ValueError(f"a tile's name is A-Z, 0-9, spaces, - and _, unlike {self.name!r}")
        fault = _map_fault(self) or next(filter(None, map(self._fault_in, self.objects)), None)
        if fault:
            raise ValueError(f"tile {self.name!r}: {fault}")

    def _fault_in(self, thing: TileObject) -> str | None:
        if thing.kind not in get_args(Kind1):
            return f"a {thing.kind} needs rules 2"
        return _object_fault(self, thing)

    @property
    def length(self) -> int:
        return (len(self.heights) - 1) * MAP_SPACING

    @property
    def entry_height(self) -> int:
        return self.height_at((0, -1))

    @property
    def exit_height(self) -> int:
        return self.height_at((0, 0))

    @property
    def water_height(self) -> int:
        return self.water * HEIGHT_STEP

    def height_at(self, point: Point) -> int:
        column, row = point
        return int(self.heights[row][column], len(HEIGHT_MARKS)) * HEIGHT_STEP

    def place_of(self, point: Point) -> Point:
        """A point of the map in millimetres, from the middle of the edge where the flock enters."""
        column, row = point
        return column * MAP_SPACING - HALF_WIDTH, self.length - row * MAP_SPACING

    def mirrored(self) -> Self:
        def flip(point: Point) -> Point:
            return MAP_COLUMNS - 1 - point[0], point[1]

        return attrs.evolve(
            self,
            heights=tuple(row[::-1] for row in self.heights),
            objects=tuple(
                attrs.evolve(thing, at=flip(thing.at), to=thing.to and flip(thing.to))
                for thing in self.objects
            ),
        )


@attrs.frozen(kw_only=True, cache_hash=True)
class Tile2(Tile):
    """A tile under rules 2. Every tile of rules 1 reads as one."""

    next: Annotated[tuple[str, ...], Between(0, MAX_POOL)] = ()
    """With none named, any tile may follow."""
    land: Land | None = None
    """With none named, it is laid in any land."""

    def _fault_in(self, thing: TileObject) -> str | None:
        return _object_fault(self, thing)


def _map_fault(tile: Tile) -> str | None:
    for index, row in enumerate(tile.heights):
        if len(row) != MAP_COLUMNS:
            return f"row {index} of the heights has {len(row)} marks, not {MAP_COLUMNS}"
        if bad := re.search(r"[^0-9a-zA-Z]", row):
            return f"row {index} of the heights has {bad[0]!r}; a height is 0-9 or a-z"
    for edge, row in (("first", tile.heights[0]), ("last", tile.heights[-1])):
        if len(set(row.lower())) > 1:
            return f"the {edge} row of the heights must be level, to join the next tile"
    if tile.water_height > min(tile.entry_height, tile.exit_height):
        return "the water is higher than the first or last row"
    return None


def _object_fault(tile: Tile, thing: TileObject) -> str | None:
    named = f"the {thing.kind} at {list(thing.at)}"
    for column, row in filter(None, (thing.at, thing.to)):
        if not (0 <= column < MAP_COLUMNS and 0 <= row < len(tile.heights)):
            return f"{named} is off the map of {MAP_COLUMNS} columns and {len(tile.heights)} rows"
    ends = [thing.at]
    if thing.to and thing.kind in SPANS:
        ends.append(thing.to)
        if thing.at[0] != thing.to[0]:
            return f"{named} must end in the column where it starts"
        if tile.height_at(thing.at) != tile.height_at(thing.to):
            return f"{named} must end at the height where it starts"
        if thing.kind == "raft" and abs(thing.at[1] - thing.to[1]) * 2 <= thing.size:
            return f"{named} must go further than its own size"
    if thing.kind == "sluice" and not tile.water:
        return f"{named} has no water to drain"
    needs_land = thing.kind in (*SPANS, "strays", "predator", "cage", "ladder")
    if needs_land and any(tile.height_at(end) < tile.water_height for end in ends):
        return f"{named} stands under water"
    return None
