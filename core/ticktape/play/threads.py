"""Background work where there are threads."""

from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Any, TypeVar

from ticktape.play.background import Job, Steps

T = TypeVar("T")

_IDLE_S = 5.0


class Threads:
    """No job waits for another: it takes an idle thread, or else a new one.

    None holds up the process's end, as those of a ThreadPoolExecutor would.
    """

    def __init__(self) -> None:
        self._running: set[Job[Any]] = set()
        self._waiting: SimpleQueue[Job[Any]] = SimpleQueue()
        self._idle = Semaphore(0)

    def run(self, steps: Steps[T]) -> Job[T]:
        job = Job(steps)
        self._running.add(job)
        self._waiting.put(job)
        if not self._idle.acquire(blocking=False):
            Thread(target=self._serve, name="background", daemon=True).start()
        return job

    def close(self) -> None:
        for job in self._running.copy():
            job.cancel()

    def _serve(self) -> None:
        while True:
            try:
                self._finish(self._waiting.get(timeout=_IDLE_S))
            except Empty:
                if self._idle.acquire(blocking=False):  # Otherwise a job is on its way here.
                    return
            else:
                self._idle.release()

    def _finish(self, job: Job[Any]) -> None:
        while job.step():
            pass
        self._running.discard(job)
