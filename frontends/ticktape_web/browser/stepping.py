"""Background work with no threads: the jobs take turns, for a few milliseconds between frames."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from ticktape.play.background import Job, Steps

T = TypeVar("T")

_BUDGET_S = 0.005
_REST_MS = 8
_MOST_TURNS = 16
"""For each job in one stint: one that only waits for an answer must not use up the budget."""


class Stepping:
    """`later(call, milliseconds)` is the page's timer."""

    def __init__(
        self,
        later: Callable[[Callable[[], None], int], object],
        now_s: Callable[[], float] = time.perf_counter,
    ) -> None:
        self._later, self._now_s = later, now_s
        self._jobs = deque[Job[Any]]()
        self._scheduled = False

    def run(self, steps: Steps[T]) -> Job[T]:
        job = Job(steps)
        self._jobs.append(job)
        if not self._scheduled:
            self._scheduled = True
            self._later(self._work, 0)
        return job

    def close(self) -> None:
        for job in self._jobs:
            job.cancel()

    def _work(self) -> None:
        deadline_s = self._now_s() + _BUDGET_S
        try:
            for _ in range(_MOST_TURNS * len(self._jobs)):
                job = self._jobs.popleft()
                if job.step():
                    self._jobs.append(job)
                if not self._jobs or self._now_s() >= deadline_s:
                    break
        finally:
            self._scheduled = bool(self._jobs)
            if self._scheduled:
                self._later(self._work, _REST_MS)
