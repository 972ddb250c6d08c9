"""What a run of lemmings can be asked for."""

from typing import Annotated, Any, Literal, TypeAlias

import attrs

from ticktape.engine import Between
from ticktape.games.lemmings.levels import LEVELS
from ticktape.games.lemmings.pool import (
    check_names,
    check_size,
    pool_1,
    pool_2,
    tile_named,
    with_tile,
)
from ticktape.games.lemmings.tiles import MAX_POOL, MAX_POOL_1, Tile, Tile2
from ticktape.games.lemmings.units import MAX_FLOCK

Flock: TypeAlias = Annotated[int, Between(1, MAX_FLOCK), "lemmings at the start"]
Journey: TypeAlias = Annotated[int, Between(1, 20_000), "least metres to a journey's goal"]
LavaGain: TypeAlias = Annotated[int, Between(0, 1000), "what it gains each minute"]
Opening: TypeAlias = Annotated[str | None, "the first tile, if not the pool's first"]

_TILES = "the pool, or one tile to add to the built-in pool"


def _as_pool_1(tiles: Tile | tuple[Tile, ...]) -> tuple[Tile, ...]:
    return with_tile(pool_1(), tiles) if isinstance(tiles, Tile) else tiles


def _as_pool(tiles: Tile2 | tuple[Tile2, ...]) -> tuple[Tile2, ...]:
    return with_tile(pool_2(), tiles) if isinstance(tiles, Tile2) else tiles


@attrs.frozen(kw_only=True, cache_hash=True)
class Settings1:
    mode: Annotated[Literal["endless", "journey"], "how the run ends"] = "endless"
    flock: Flock = 60
    journey_m: Journey = 660
    lava_cm_s: Annotated[int, Between(10, 1000), "the lava's speed at the start"] = 200
    lava_gain_cm_s: LavaGain = 55
    opening: Opening = None
    tiles: Annotated[tuple[Tile, ...], _TILES] = attrs.field(
        factory=pool_1, converter=_as_pool_1, repr=False
    )

    def __attrs_post_init__(self) -> None:
        check_size(self.tiles, MAX_POOL_1)
        check_names(self.tiles)
        if self.opening is not None:
            tile_named(self.tiles, self.opening)


def _by_level(name: str, otherwise: Any) -> Any:
    """A default that is the level's own in the campaign."""

    def default(settings: "Settings") -> Any:
        if settings.mode == "campaign":
            return getattr(LEVELS[settings.level - 1], name)
        return otherwise() if callable(otherwise) else otherwise

    return attrs.Factory(default, takes_self=True)


@attrs.frozen(kw_only=True, cache_hash=True)
class Settings:
    """In the campaign, `tiles` are laid in their order, and so may repeat."""

    mode: Annotated[Literal["endless", "journey", "campaign", "daily"], "how the run ends"] = (
        "endless"
    )
    level: Annotated[int, Between(1, len(LEVELS)), "of the campaign"] = 1
    flock: Flock = attrs.field(default=_by_level("flock", 60))
    ladders: Annotated[int, Between(0, 9), "in hand at the start"] = attrs.field(
        default=_by_level("ladders", 2)
    )
    journey_m: Journey = attrs.field(default=_by_level("journey_m", 600))
    lava_cm_s: Annotated[int, Between(0, 1000), "the lava's speed at the start"] = attrs.field(
        default=_by_level("lava_cm_s", 190)
    )
    lava_gain_cm_s: LavaGain = attrs.field(default=_by_level("lava_gain_cm_s", 30))
    save_percent: Annotated[int, Between(0, 1000), "to bring home for a star"] = attrs.field(
        default=_by_level("save_percent", 100)
    )
    par_s: Annotated[int, Between(1, 7200), "the time to beat for a star"] = attrs.field(
        default=_by_level("par_s", 180)
    )
    opening: Opening = None
    tiles: Annotated[tuple[Tile2, ...], _TILES] = attrs.field(
        default=_by_level("tiles", pool_2), converter=_as_pool, repr=False
    )

    def __attrs_post_init__(self) -> None:
        check_size(self.tiles, MAX_POOL)
        if self.mode != "campaign":
            check_names(self.tiles)
            if self.level != 1:
                raise ValueError(f"a level is part of the mode campaign, not of {self.mode}")
        if self.opening is not None:
            tile_named(self.tiles, self.opening)


AnySettings: TypeAlias = Settings1 | Settings
