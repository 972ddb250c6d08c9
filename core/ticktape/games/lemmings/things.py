"""What lies on the track: its sections, their things, and the state of those that move."""

from enum import StrEnum
from functools import lru_cache

import attrs

from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.tiles import Kind, Tile
from ticktape.games.lemmings.units import METRE, Point


class Mood(StrEnum):
    PROWLING = "prowling"
    CHASING = "chasing"
    EATING = "eating"
    FLEEING = "fleeing"


@attrs.frozen
class Thing:
    """A tile's object in its place on the track. A span's near end is (x, y)."""

    kind: Kind
    size: int
    x: int
    y: int
    z: int
    to_x: int
    to_y: int

    @property
    def radius(self) -> int:
        return self.size * METRE // 2


@attrs.frozen(cache_hash=True)
class Section:
    """A tile as it was laid. `y` is where it starts, and `z` the height of its map's 0."""

    index: int
    tile: Tile = attrs.field(repr=lambda tile: repr(tile.name))
    mirrored: bool
    y: int
    z: int
    laid_tick: int
    things: tuple[Thing, ...] = attrs.field(eq=False)
    """They follow from the rest, and caches compare sections on every tick."""
    land: Land = Land.VALE

    @property
    def end_y(self) -> int:
        return self.y + self.tile.length


@attrs.frozen
class Obstacle:
    """Something to tap. It is open from the tap on, which takes `opening_ticks` to have effect."""

    id: int
    span: Thing
    opening_ticks: int
    opened_tick: int | None = None

    @property
    def kind(self) -> Kind:
        return self.span.kind

    @property
    def open(self) -> bool:
        return self.opened_tick is not None

    def bears_weight(self, tick: int) -> bool:
        return self.opened_tick is not None and tick >= self.opened_tick + self.opening_ticks


@attrs.frozen
class Seesaw:
    """`lift` is how far the far end is above the pivot, and `swing` its speed; both times ONE."""

    span: Thing
    lift: int
    swing: int = 0
    pivot_height: int = 900
    """Above the banks, on one of which the low end rests."""
    ballast: int = 0
    """The stones on its near end."""


@attrs.frozen
class Raft:
    """`y` is the back of its deck, which moves by `speed` on the next tick."""

    span: Thing
    y: int
    speed: int = 0

    @property
    def length(self) -> int:
        return self.span.size * METRE

    @property
    def deck(self) -> Thing:
        return attrs.evolve(self.span, y=self.y, to_y=self.y + self.length)

    @property
    def landed(self) -> bool:
        return self.y + self.length >= self.span.to_y


@attrs.frozen
class Sheet:
    """A patch of thin ice. A hole opens each time that its `strain` reaches ONE."""

    patch: Thing
    strain: int = 0
    holes: tuple[Point, ...] = ()


@attrs.frozen
class Predator:
    beat: Thing
    x: int
    y: int
    heading: Point = (0, -1)
    mood: Mood = Mood.PROWLING
    outbound: bool = True
    meals: int = 0
    busy_until_tick: int = 0


@lru_cache(maxsize=16)
def things_on(track: tuple[Section, ...], kind: Kind) -> tuple[tuple[Section, int, Thing], ...]:
    """Each thing of a kind, with its section and its place among the things there."""
    return tuple(
        (section, order, thing)
        for section in track
        for order, thing in enumerate(section.things)
        if thing.kind == kind
    )
