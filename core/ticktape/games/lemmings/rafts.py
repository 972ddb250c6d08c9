"""A raft carries whoever is aboard between its rails, and comes back once it is empty."""

import numpy as np

from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.things import Raft
from ticktape.games.lemmings.units import LEMMING_RADIUS
from ticktape.games.lemmings.vectors import Ints, Mask

_RETURN_SPEED = -300


def carry(flock: Flock, raft: Raft) -> Raft:
    """Move the raft and its riders, and keep them from stepping over a rail."""
    span = raft.span
    if raft.speed == 0 and not raft.landed and not flock.may_reach(span.x, raft.y, raft.length):
        return raft
    aboard = (np.abs(flock.x - span.x) <= span.radius) & (flock.z >= span.z)
    aboard &= (raft.y <= flock.y) & (flock.y <= raft.y + raft.length)
    y = min(max(raft.y + raft.speed, span.y), span.to_y - raft.length)
    flock.move(np.array(((0,), (y - raft.y,)), np.int64) * aboard)
    moved = Raft(span, y, raft.speed if span.y < y < span.to_y - raft.length else 0)

    across, along = flock.velocity
    _rail(across, span.x + span.radius - flock.x, aboard, 1)
    _rail(across, flock.x - span.x + span.radius, aboard, -1)
    if not moved.landed:
        _rail(along, y + raft.length - flock.y, aboard, 1)
    if y > span.y:
        _rail(along, flock.y - y, aboard, -1)
    return Raft(span, y, _RETURN_SPEED) if moved.landed and not aboard.any() else moved


def _rail(speed: Ints, room: Ints, aboard: Mask, side: int) -> None:
    most = np.maximum(room - LEMMING_RADIUS, 0)
    np.copyto(speed, side * np.minimum(side * speed, most), where=aboard)
