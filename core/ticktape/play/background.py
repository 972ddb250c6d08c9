"""Work that no frame should wait for. The platform says how it runs: a browser has no threads."""

from collections.abc import Callable, Generator
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

T = TypeVar("T")

Steps: TypeAlias = Generator[T | None, None, T]
"""Long work. It yields every few milliseconds, with its result so far if it has one to show."""


class Job(Generic[T]):
    """Work under way. Its owner looks at it each frame, and is never called back."""

    def __init__(self, steps: Steps[T]) -> None:
        self.done = False
        self.cancelled = False
        self.so_far: T | None = None
        self.error: Exception | None = None
        self._steps = steps

    def result(self) -> T:
        """Once it is done: what the work returned, or else its exception is raised here."""
        if self.error is not None:
            raise self.error
        return self._result

    def cancel(self) -> None:
        """It stops at its next step, and is never done."""
        self.cancelled = True

    def step(self) -> bool:
        """For a Background: do one step, and return whether there is more to do."""
        if self.cancelled:
            self._steps.close()
            return False
        try:
            if (so_far := next(self._steps)) is not None:
                self.so_far = so_far
        except StopIteration as end:
            self._result: T = end.value
            self.done = True
        except Exception as error:
            self.error, self.done = error, True
        return not self.done


class Background(Protocol):
    def run(self, steps: Steps[T]) -> Job[T]: ...

    def close(self) -> None:
        """Cancel every job, without waiting for any."""


class AtOnce:
    """Does each job to its end before `run` returns."""

    def run(self, steps: Steps[T]) -> Job[T]:
        job = Job(steps)
        while job.step():
            pass
        return job

    def close(self) -> None:
        pass


def in_one_step(work: Callable[[], T]) -> Steps[T]:
    yield None
    return work()


class Portable(Generator[T | None, None, T]):
    """Long work that cannot be cut into steps, and that changes nothing.

    So a Background with no threads may abandon it, or pickle `work` and have it done elsewhere.
    """

    def __init__(self, work: Callable[[], T]) -> None:
        self.work = work
        self._steps = in_one_step(work)

    def send(self, value: None, /) -> T | None:
        return self._steps.send(value)

    def throw(self, *error: Any) -> T | None:
        return self._steps.throw(*error)
