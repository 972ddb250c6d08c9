"""Paints art for the page, a little in each frame."""

import time
from collections import OrderedDict
from collections.abc import Callable
from itertools import count
from typing import TypeAlias

from ticktape_ui.scene.art import Art, paintable, rgba_of

_Order: TypeAlias = tuple[Art, int, int]

_BUDGET_S = 0.007
_DRAFTING_BUDGET_S = 0.012
_REST_S = 0.008
"""After this long without painting, the budget is new. All the views of a frame share it."""
_DRAFT_SIDE = 32
_AT_ONCE_PIXELS = 128 * 128
_KEPT_PIXELS = 8_000_000
_KEPT_ARTS = 1024


class Gallery:
    """Art that the frame has no time for is drafted in a few pixels, and finished in later frames.

    What it has no time to draft is blank meanwhile.
    `fill(id, width, rgba)` and `forget(id)` tell the page.
    """

    def __init__(
        self,
        fill: Callable[[int, int, bytes], object],
        forget: Callable[[int], object],
        now_s: Callable[[], float] = time.perf_counter,
    ) -> None:
        self._fill, self._forget, self._now_s = fill, forget, now_s
        self._ids = OrderedDict[_Order, int]()
        self._blank: dict[_Order, int] = {}
        self._drafts: dict[_Order, int] = {}
        self._numbers = count(1)
        self._pixels = 0
        self._spent_s = self._painted_at_s = 0.0

    @property
    def is_behind(self) -> bool:
        return bool(self._blank or self._drafts)

    def id_of(self, art: Art, width: int, height: int) -> int:
        order = art, width, height = art, paintable(width), paintable(height)
        if (known := self._ids.get(order)) is not None:
            self._ids.move_to_end(order)
            return known
        number = next(self._numbers)
        if self._has_time() and width * height <= _AT_ONCE_PIXELS:
            self._paint(number, *order)
        elif self._has_time(_DRAFTING_BUDGET_S):
            self._draft(order, number)
        else:
            self._blank[order] = number
        self._ids[order] = number
        self._pixels += width * height
        return number

    def work(self, *, to_the_end: bool = False) -> None:
        """Call this after a scene has been sent. The newest art is likeliest to be in sight."""
        while self._blank and (to_the_end or self._has_time(_DRAFTING_BUDGET_S)):
            self._draft(*self._blank.popitem())
        while self._drafts and (to_the_end or self._has_time()):
            order, number = self._drafts.popitem()
            self._paint(number, *order)
        while not self.is_behind and (self._pixels > _KEPT_PIXELS or len(self._ids) > _KEPT_ARTS):
            (_, width, height), number = self._ids.popitem(last=False)
            self._pixels -= width * height
            self._forget(number)

    def _draft(self, order: _Order, number: int) -> None:
        art, width, height = order
        shrink = min(1, _DRAFT_SIDE / max(width, height))
        self._paint(number, art, *(paintable(round(side * shrink)) for side in (width, height)))
        if shrink < 1:
            self._drafts[order] = number

    def _has_time(self, budget_s: float = _BUDGET_S) -> bool:
        if self._now_s() - self._painted_at_s >= _REST_S:
            self._spent_s = 0.0
        return self._spent_s < budget_s

    def _paint(self, number: int, art: Art, width: int, height: int) -> None:
        began_s = self._now_s()
        self._fill(number, width, rgba_of(art, width, height))
        self._painted_at_s = self._now_s()
        self._spent_s += self._painted_at_s - began_s
