"""Holds a log's notes or checks compressed: as objects, a million take half a gigabyte."""

import pickle
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

Row: TypeAlias = list[Any]
"""JSON values, of which the first is a position."""

_BLOCK_LENGTH = 1 << 16
_CACHED_BLOCKS = 4


class PackedRows:
    """Add rows in the order of their positions, and `pack` after the last."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._last_positions: list[int] = []
        self._loose: list[bytes] = []
        self._loose_length = self._position = 0

    def add(self, row: Row) -> int:
        """Returns its size. Pickle is quicker than JSON, and nothing else is ever unpickled."""
        data, self._position = pickle.dumps(row), row[0]
        self._loose.append(data)
        self._loose_length += len(data)
        if self._loose_length >= _BLOCK_LENGTH:
            self.pack()
        return len(data)

    def pack(self) -> None:
        if self._loose:
            self._blocks.append(zlib.compress(pickle.dumps(self._loose), 1))
            self._last_positions.append(self._position)
            self._loose, self._loose_length = [], 0

    def since(self, position: int = 0) -> Iterator[Row]:
        for index in range(bisect_left(self._last_positions, position), len(self._blocks)):
            rows = _unpacked(self._blocks[index])
            yield from rows[bisect_left(rows, position, key=lambda row: row[0]) :]


@lru_cache(maxsize=_CACHED_BLOCKS)
def _unpacked(block: bytes) -> list[Row]:
    return [pickle.loads(row) for row in pickle.loads(zlib.decompress(block))]
