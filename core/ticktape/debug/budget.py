"""Stops a search in the middle of a trial, when its time or a step's share of events is spent."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class OutOfTimeError(Exception):
    pass


class _ShareSpentError(Exception):
    pass


class Budget:
    def __init__(self, out_of_time: Callable[[], bool]) -> None:
        self._out_of_time = out_of_time
        self._events_left = math.inf

    def spend(self, events: int) -> None:
        if self._out_of_time():
            raise OutOfTimeError
        self._events_left -= events
        if self._events_left < 0:
            raise _ShareSpentError

    @contextmanager
    def at_most(self, events: int) -> Iterator[None]:
        """The block is left once it has folded that many events."""
        self._events_left = events
        with suppress(_ShareSpentError):
            yield
        self._events_left = math.inf
