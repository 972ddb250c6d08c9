"""A part of a summary that is too long to encode afresh for each check."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


class QuickJsonList(list[T]):
    """`encode` gives the very text that `json.dumps` would, with no spaces, but sooner."""

    def __init__(self, items: Iterable[T], encode: Callable[[], str]) -> None:
        super().__init__(items)
        self.encode = encode
