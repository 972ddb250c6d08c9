"""SplitMix64 as a value, so that a state can hold it and every machine draws alike."""

from collections.abc import Iterable, Sequence
from operator import index
from typing import TypeVar

import attrs

T = TypeVar("T")

_SPAN = 1 << 64
_MASK = _SPAN - 1
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15


@attrs.frozen
class Rng:
    """A random generator, seeded as `Rng(seed)`. Each draw returns the next generator too."""

    state: int = attrs.field(converter=index)  # A NumPy integer would overflow.

    def __str__(self) -> str:
        """The state in hex, for summaries: JSON readers round integers of this size."""
        return f"{self.state:016x}"

    def bits(self) -> tuple[int, "Rng"]:
        """Draw 64 bits."""
        state = (self.state + _GOLDEN_GAMMA) & _MASK
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31), Rng(state)

    def below(self, bound: int) -> tuple[int, "Rng"]:
        """Draw from 0 to `bound - 1`, without bias."""
        bound = index(bound)
        if not 0 < bound <= _SPAN:
            raise ValueError(f"cannot draw below {bound}")
        unbiased = _SPAN - _SPAN % bound
        value, rng = self.bits()
        while value >= unbiased:
            value, rng = rng.bits()
        return value % bound, rng

    def choice(self, items: Sequence[T]) -> tuple[T, "Rng"]:
        place, rng = self.below(len(items))
        return items[place], rng

    def shuffled(self, items: Iterable[T]) -> tuple[tuple[T, ...], "Rng"]:
        """Fisher-Yates, from the last place down."""
        order, rng = list(items), self
        for last in range(len(order) - 1, 0, -1):
            other, rng = rng.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return tuple(order), rng
