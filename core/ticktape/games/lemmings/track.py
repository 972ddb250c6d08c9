"""Laying the track ahead of the flock, and dropping what the lava has buried."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from ticktape.engine import Rng
from ticktape.games.lemmings import seesaw
from ticktape.games.lemmings.lands import Land, land_at
from ticktape.games.lemmings.pool import tile_named
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle, Predator, Raft, Section, Sheet, Thing
from ticktape.games.lemmings.tiles import SPANS, Tile, Tile2, TileObject
from ticktape.games.lemmings.units import METRE

WORLDS_END = 100_000 * METRE
"""Even an endless run has a goal, hours away: it keeps every coordinate within 32 bits."""

_SECTIONS_PER_DIFFICULTY = {1: 2, 2: 3}
_FRESH_AFTER_SECTIONS = {1: 8, 2: 45}
_TAP_TICKS = {
    1: {"stream": 8, "drawbridge": 24},
    2: {"stream": 24, "drawbridge": 60, "ladder": 15, "cage": 36, "predator": 24}
    | {"boulder": 24, "sluice": 24, "raft": 9, "seesaw": 24},
}
_GOAL_BEYOND_TRACK = 8 * METRE
_KEPT_UNDER_LAVA = 30 * METRE

_mirrored = lru_cache(maxsize=64)(Tile.mirrored)


def candidates(state: State) -> list[Tile]:
    """The tiles that may come next: of this land, not too hard yet, and fresh, if possible."""
    pool: Sequence[Tile] = state.settings.tiles
    laid = state.laid
    followers = [tile_named(pool, name) for name in tile_named(pool, laid[-1]).next] or pool
    land = land_at(len(laid))
    followers = [tile for tile in followers if _land_of(tile, len(laid)) is land] or followers
    easiest = min(tile.difficulty for tile in followers)
    hardest = max(easiest, 1 + len(laid) // _SECTIONS_PER_DIFFICULTY[state.rules])
    allowed = [tile for tile in followers if tile.difficulty <= hardest]
    recent = laid[-_FRESH_AFTER_SECTIONS[state.rules] :]
    return [tile for tile in allowed if tile.name not in recent] or allowed


def lay_opening(state: State) -> State:
    pool: Sequence[Tile] = state.settings.tiles
    opening = state.settings.opening
    tile = pool[0] if opening is None else tile_named(pool, opening)
    return lay_next(_lay(state, tile, mirrored=False, y=0, entry_z=0, rng=state.rng))


def is_stepped_on(state: State, front_y: int) -> bool:
    """Whether the flock has just reached the last tile that was laid."""
    last = state.track[-1]
    return state.section < last.index and front_y >= last.y


def step_on(state: State) -> State:
    return lay_next(attrs.evolve(state, section=state.track[-1].index))


def lay_next(state: State) -> State:
    """Lay one more tile, or else the goal once the track is long enough."""
    last, settings = state.track[-1], state.settings
    if last.end_y >= (WORLDS_END if settings.mode == "endless" else settings.journey_m * METRE):
        return attrs.evolve(state, goal_y=last.end_y + _GOAL_BEYOND_TRACK)
    tile: Tile
    if settings.mode == "campaign":
        first = [one.name for one in settings.tiles].index(state.laid[0])
        tile = settings.tiles[(first + len(state.laid)) % len(settings.tiles)]
        mirrored, rng = False, state.rng
    else:
        tile, rng = state.rng.choice(candidates(state))
        mirrored, rng = rng.choice((False, True))
    return _lay(state, tile, mirrored, last.end_y, last.z + last.tile.exit_height, rng)


def drop_buried(state: State) -> State:
    if len(state.track) < 2 or state.track[0].end_y > state.lava_y - _KEPT_UNDER_LAVA:
        return state
    edge = state.track[1].y
    return attrs.evolve(
        state,
        track=state.track[1:],
        obstacles=tuple(one for one in state.obstacles if one.span.y >= edge),
        seesaws=tuple(one for one in state.seesaws if one.span.y >= edge),
        rafts=tuple(one for one in state.rafts if one.span.y >= edge),
        sheets=tuple(one for one in state.sheets if one.patch.y >= edge),
        strays=tuple(group for group in state.strays if group.y >= edge),
    )


def _land_of(tile: Tile, index: int) -> Land:
    return tile.land or land_at(index) if isinstance(tile, Tile2) else Land.VALE


def _lay(state: State, tile: Tile, mirrored: bool, y: int, entry_z: int, rng: Rng) -> State:
    tile = _mirrored(tile) if mirrored else tile
    z = entry_z - tile.entry_height
    things = tuple(_placed(tile, thing, y, z) for thing in tile.objects)
    index = len(state.laid)
    section = Section(index, tile, mirrored, y, z, state.tick, things, _land_of(tile, index))

    def every(*kinds: str) -> list[Thing]:
        return [thing for thing in things if thing.kind in kinds]

    tap_ticks = _TAP_TICKS[state.rules]
    obstacles = [
        Obstacle(number, thing, tap_ticks[thing.kind])
        for number, thing in enumerate(every(*tap_ticks), state.obstacles_laid + 1)
    ]
    plank = seesaw.at_rest if state.rules == 1 else seesaw.ballasted
    predators = (Predator(beat, beat.x, beat.y) for beat in every("predator"))
    return attrs.evolve(
        state,
        rng=rng,
        track=(*state.track, section),
        laid=(*state.laid, tile.name),
        obstacles=(*state.obstacles, *obstacles),
        obstacles_laid=state.obstacles_laid + len(obstacles),
        seesaws=(*state.seesaws, *map(plank, every("seesaw"))),
        predators=(*state.predators, *predators),
        rafts=(*state.rafts, *(Raft(span, span.y) for span in every("raft"))),
        sheets=(*state.sheets, *map(Sheet, every("thin_ice"))),
        strays=(*state.strays, *every("strays")),
    )


def _placed(tile: Tile, thing: TileObject, y: int, z: int) -> Thing:
    start, end = tile.place_of(thing.at), tile.place_of(thing.to or thing.at)
    if thing.kind in SPANS:
        start, end = sorted((start, end))
    z += tile.height_at(thing.at)
    return Thing(thing.kind, thing.size, start[0], y + start[1], z, end[0], y + end[1])
