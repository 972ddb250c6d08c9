"""Background work where there are threads."""

from threading import Thread
from typing import Any, TypeVar

from ticktape.play.background import Job, Steps

T = TypeVar("T")


class Threads:
    """A thread for each job, so that none waits for another. None holds up the process's end."""

    def __init__(self) -> None:
        self._running: set[Job[Any]] = set()

    def run(self, steps: Steps[T]) -> Job[T]:
        job = Job(steps)
        self._running.add(job)
        Thread(target=self._finish, args=(job,), name="background", daemon=True).start()
        return job

    def close(self) -> None:
        for job in self._running.copy():
            job.cancel()

    def _finish(self, job: Job[Any]) -> None:
        while job.step():
            pass
        self._running.discard(job)
