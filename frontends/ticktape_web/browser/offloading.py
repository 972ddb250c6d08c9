"""Has long work that cannot be cut into steps done by a second Python, in a Web Worker."""

import inspect
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, Protocol, TypeVar

from ticktape.play.background import Steps

T = TypeVar("T")

_BRIEF_S = 0.03


class Question(Protocol):
    @property
    def done(self) -> bool: ...

    def answer(self) -> bytes:
        """Empty if the worker has failed."""

    def withdraw(self) -> None: ...


class Worker(Protocol):
    @property
    def ready(self) -> bool: ...

    def ask(self, work: bytes) -> Question:
        """Have `answer_to` called there. The first question starts the worker."""


class _TooLong(BaseException):
    pass


def offloaded(work: Callable[[], T], worker: Worker) -> Steps[T]:
    """A worker takes seconds to start, and much memory, so quick work never starts it.

    What fails there is done again here, where a fault of its own is raised with its traceback.
    """
    if not worker.ready:
        with suppress(_TooLong):
            return _briefly(work)
    with suppress(Exception):
        question = worker.ask(pickle.dumps(work))
        try:
            while not question.done:
                yield None
        finally:
            question.withdraw()
        result: T = pickle.loads(question.answer())
        return result
    return work()


def answer_to(work: bytes) -> bytes:
    """The worker's side."""
    return pickle.dumps(pickle.loads(work)())


def _briefly(work: Callable[[], T]) -> T:
    """A page has no timer that can interrupt, so the clock is read at each line."""
    deadline_s, now_s = time.perf_counter() + _BRIEF_S, time.perf_counter

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if event != "line" or now_s() < deadline_s or not _may_interrupt(frame):
            return watch
        raise _TooLong

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        return work()
    finally:
        sys.settrace(before)


def _may_interrupt(frame: FrameType) -> bool:
    """Not a generator that is being collected, nor an import: NumPy's cannot be begun twice."""
    if frame.f_code.co_flags & inspect.CO_GENERATOR and isinstance(sys.exception(), GeneratorExit):
        return False
    for outer, _ in traceback.walk_stack(frame):
        if outer.f_code is _briefly.__code__:
            break
        if outer.f_code.co_name == "<module>" or "importlib" in outer.f_code.co_filename:
            return False
    return True
