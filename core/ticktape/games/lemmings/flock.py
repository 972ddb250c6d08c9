"""The flock as arrays: a working copy of the state's bytes, which lives for one tick."""

import numpy as np

from ticktape.games.lemmings.state import LEMMING_FIELDS, radius_of
from ticktape.games.lemmings.units import HALF_WIDTH, LEMMING_RADIUS, METRE, Point, towards_zero
from ticktape.games.lemmings.vectors import Ints, Mask, bounded, column, greatest, least, lengths

_SIDE = HALF_WIDTH - LEMMING_RADIUS
_SPACING = 680
_MOST_ABREAST = 2 * (HALF_WIDTH - 2 * METRE) // _SPACING


class Flock:
    """Named views of one array, with a column for each lemming, in the order of their ids."""

    def __init__(self, rows: Ints) -> None:
        self.rows = rows
        self.id, self.x, self.y, self.z = rows[0], rows[1], rows[2], rows[3]
        self.vx, self.vy, self.vz, self.ledge = rows[4], rows[5], rows[6], rows[7]
        self.place: Ints = rows[1:3]
        self.velocity: Ints = rows[4:6]
        self._box: tuple[int, int, int, int] | None = None

    @classmethod
    def unpack(cls, packed: bytes) -> "Flock":
        return cls(np.frombuffer(packed, "<i4").astype(np.int64).reshape(len(LEMMING_FIELDS), -1))

    @classmethod
    def standing(cls, first_id: int, place: Ints, z: Ints | int) -> "Flock":
        flock = cls(np.zeros((len(LEMMING_FIELDS), place.shape[1]), np.int64))
        flock.id[:] = np.arange(first_id, first_id + len(flock))
        flock.place[:] = place
        flock.z[:] = flock.ledge[:] = z
        return flock

    def pack(self) -> bytes:
        return self.rows.astype("<i4").tobytes()

    def __len__(self) -> int:
        return len(self.id)

    def move(self, steps: Ints) -> None:
        """Everyone takes their step, as far as the sides of the track."""
        self.place += steps
        self._box = None
        left, _, right, _ = self.box
        if max(-left, right) > _SIDE:
            self.x[:] = bounded(self.x, -_SIDE, _SIDE)
            self._box = None

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The least x and y, and the greatest."""
        if self._box is None:
            self._box = least(self.x), least(self.y), greatest(self.x), greatest(self.y)
        return self._box

    def may_reach(self, x: int, y: int, distance: int) -> bool:
        """False if nobody is that near a point. Most things are far away, and cost only this."""
        left, back, right, front = self._box or self.box
        return back - distance <= y <= front + distance and left - distance <= x <= right + distance

    def offsets_from(self, x: int, y: int) -> Ints:
        return self.place - column(x, y)

    def within(self, x: int, y: int, distance: int) -> Mask:
        return lengths(self.offsets_from(x, y)) < distance

    def only(self, kept: Mask) -> "Flock":
        return Flock(self.rows.compress(kept, axis=1))

    def joined_by(self, others: "Flock") -> "Flock":
        return Flock(np.concatenate((self.rows, others.rows), axis=1))

    def heart(self) -> tuple[int, int, int]:
        """The mean place of those near the median, so that stragglers hold nobody back."""
        reach, body = 3 * METRE + 2 * radius_of(len(self)), self.rows[1:4]
        _, back, _, front = self.box
        if front - back > reach:
            median = np.sort(self.y)[len(self) // 2]
            body = body.compress(np.abs(self.y - median) <= reach, axis=1)
        x, y, z = np.add.reduce(body, axis=1).tolist()
        count = body.shape[1]
        return towards_zero(x, count), towards_zero(y, count), towards_zero(z, count)


def huddle(count: int, middle: Point) -> Ints:
    """Places for `count` lemmings around a point: a disc, cut off at the sides of the track."""
    reach = max(2 * radius_of(count) // _SPACING, count // _MOST_ABREAST) + 1
    abreast = min(reach, _MOST_ABREAST // 2)
    grid = np.mgrid[-reach : reach + 1, -abreast : abreast + 1].astype(np.int64)
    rank, file = grid.reshape(2, -1)
    x = file * _SPACING + (rank % 2 * 2 - 1) * (_SPACING // 4)
    y = rank * (_SPACING * 7 // 8)
    nearest = np.argsort(x * x + y * y, kind="stable")[:count]
    return np.stack((x[nearest] + middle[0], y[nearest] + middle[1]))
