"""Integer arithmetic on arrays of vectors, with x and y along the first axis.

All of it is int64, so nothing overflows, and all of it treats left and right alike. NumPy's default
integer is 32 bits on some machines, so an array that may hold large numbers names its type.
"""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]


def column(x: int, y: int) -> Ints:
    """One vector, shaped to combine with many."""
    return np.array(((x,), (y,)), np.int64)


def as_indexes(values: Ints) -> NDArray[np.intp]:
    """For `take`, which refuses int64 on a 32-bit machine before NumPy 2.1."""
    return values.astype(np.intp, copy=False)


@lru_cache(maxsize=1024)
def scalar(value: int) -> Ints:
    """NumPy converts a plain int anew for each operation, which takes as long as a small one."""
    return np.array(value, np.int64)


_SLANT, _EIGHT, _SIGN_BIT = scalar(-107), scalar(8), scalar(63)


def greatest(values: Ints) -> int:
    """`max()`, at a third of its cost on small arrays."""
    return values.item(values.argmax())


def least(values: Ints) -> int:
    return values.item(values.argmin())


def lengths(vectors: Ints) -> Ints:
    """Lengths without a root: never too short, and at most 9% too long."""
    sizes = np.abs(vectors)
    x, y = sizes[0], sizes[1]
    shortfall = np.minimum(x, y)
    shortfall *= _SLANT
    shortfall >>= _EIGHT
    estimate: Ints = np.maximum(x, y)
    estimate -= shortfall
    return estimate


def shrunk(values: Ints, bits: int) -> Ints:
    """`values / 2**bits` to the nearest integer, with halves rounded away from zero."""
    rounded = values >> _SIGN_BIT
    rounded += values
    rounded += scalar(1 << (bits - 1))
    rounded >>= scalar(bits)
    return rounded


def bounded(values: Ints, low: int, high: int) -> Ints:
    """`np.clip`, at a third of its cost on small arrays."""
    return np.minimum(np.maximum(values, scalar(low)), scalar(high))


def limited(vectors: Ints, limit: int) -> Ints:
    """The vectors, with any that is longer than `limit` cut down to it."""
    if greatest(np.abs(vectors)) * 363 <= limit * 256:  # Not even a diagonal one is too long.
        return vectors
    length = lengths(vectors)
    if greatest(length) <= limit:
        return vectors
    cut: Ints = np.sign(vectors) * (np.abs(vectors) * limit // np.maximum(length, limit))
    return cut
