"""A cache for the search's inner loop."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Remembered(dict[int, T]):
    """Calls a function once for each key. It is quicker to make and to ask than a `cache`."""

    def __init__(self, function: Callable[[int], T]) -> None:
        self._function = function

    def __missing__(self, key: int) -> T:
        value = self[key] = self._function(key)
        return value
