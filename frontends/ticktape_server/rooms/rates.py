"""How often each client, or each seat, may do something."""

import math
from collections import OrderedDict

from ticktape.scores.protocol import Code, RefusalError

_REMEMBERED = 50_000


class Rate:
    """A token bucket for each name. A refusal asks for a wait of at least `pause_s`."""

    def __init__(self, per_s: float, burst: int, reason: str, pause_s: int = 1) -> None:
        self._per_s, self._burst, self._reason, self._pause_s = per_s, burst, reason, pause_s
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def require(self, name: str, now: float) -> float:
        """How many are left. Raises RefusalError if that is less than one."""
        left, counted_at = self._buckets.get(name, (self._burst, now))
        left = min(left + (now - counted_at) * self._per_s, self._burst)
        if left < 1:
            wait_s = max(math.ceil((1 - left) / self._per_s), self._pause_s)
            raise RefusalError(Code.TOO_OFTEN, self._reason, wait_s)
        return left

    def spend(self, name: str, now: float) -> None:
        self._buckets[name] = self.require(name, now) - 1, now
        self._buckets.move_to_end(name)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
