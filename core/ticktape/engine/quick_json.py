"""A part of a summary that is too long to encode afresh for each check."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class QuickJsonList(list[T]):
    """It is joined from stretches that come with their JSON, which a game can keep at hand."""

    def __init__(self, stretches: Iterable[tuple[tuple[T, ...], bytes]]) -> None:
        """No stretch is empty. Each item's JSON is compact, and has a comma before it."""
        self._texts: list[bytes] = []
        for items, text in stretches:
            self.extend(items)
            self._texts.append(text)

    def json_pieces(self) -> list[bytes]:
        """Together, the very text that `json.dumps` would give with no spaces."""
        first, *rest = self._texts or [b""]
        return [b"[", first[1:], *rest, b"]"]
