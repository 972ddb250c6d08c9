"""What holds after every event."""

from collections.abc import Sequence
from itertools import pairwise

from ticktape.games.lemmings.pool import tile_named
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.tiles import Tile
from ticktape.games.lemmings.units import SPEED_LIMIT


def everyone_is_counted(state: State) -> str | None:
    came = state.settings.flock + state.joined
    known = state.alive + sum(state.losses) + state.arrived
    return None if came == known else f"{came} started or joined, but {known} are accounted for"


def nobody_is_underground(state: State) -> str | None:
    from ticktape.games.lemmings.flock import Flock
    from ticktape.games.lemmings.ground import ground_of

    flock = Flock.unpack(state.flock)
    buried = flock.id[flock.z < ground_of(state.track).under(flock.place, on_track=True).height]
    return f"lemming {buried[0]} is under the ground" if len(buried) else None


def nobody_is_speeding(state: State) -> str | None:
    from ticktape.games.lemmings.flock import Flock
    from ticktape.games.lemmings.vectors import greatest

    flock = Flock.unpack(state.flock)
    if not len(flock) or greatest(abs(flock.rows[4:7])) * 3 <= SPEED_LIMIT * 2:
        return None
    running, falling = (flock.velocity**2).sum(axis=0), flock.vz**2
    speeding = flock.id[(running > SPEED_LIMIT**2) | (falling > SPEED_LIMIT**2)]
    return f"lemming {speeding[0]} is over the speed limit" if len(speeding) else None


def each_tile_may_follow(state: State) -> str | None:
    """Only the last few are looked at: each was one of those when it was laid."""
    if state.settings.mode == "campaign":
        return None
    pool: Sequence[Tile] = state.settings.tiles
    for before, after in pairwise(state.laid[-len(state.track) - 1 :]):
        if (followers := tile_named(pool, before).next) and after not in followers:
            return f"{after!r} may not follow {before!r}"
    return None


def edges_join(state: State) -> str | None:
    for near, far in pairwise(state.track):
        if (near.end_y, near.z + near.tile.exit_height) != (far.y, far.z + far.tile.entry_height):
            return f"there is a seam between sections {near.index} and {far.index}"
    return None


def hands_are_on_one_job(state: State) -> str | None:
    """Whatever is being opened is the job in hand, and no ladder was laid that nobody had."""
    if state.ladders is None or state.finished:
        return None
    target = state.work and state.work.target
    for one in state.obstacles:
        if one.open and not one.bears_weight(state.tick) and one.id != target:
            return f"the {one.kind} {one.id} is being opened by nobody"
    return f"there are {state.ladders} ladders in hand" if state.ladders < 0 else None


INVARIANTS = (
    everyone_is_counted,
    nobody_is_underground,
    nobody_is_speeding,
    each_tile_may_follow,
    edges_join,
    hands_are_on_one_job,
)
