"""Background work in a page, which has no threads."""

from typing import Any, TypeVar

import js
from pyodide.ffi import create_once_callable, to_js
from ticktape_js import offloading

from ticktape.play.background import Job, Portable, Steps
from ticktape_web.browser.offloading import offloaded
from ticktape_web.browser.stepping import Stepping

T = TypeVar("T")


class BrowserBackground(Stepping):
    def __init__(self) -> None:
        super().__init__(lambda call, ms: js.setTimeout(create_once_callable(call), ms))

    def run(self, steps: Steps[T]) -> Job[T]:
        if isinstance(steps, Portable):
            steps = offloaded(steps.work, _Worker())
        return super().run(steps)


class _Worker:
    @property
    def ready(self) -> bool:
        return bool(offloading.isReady())

    def ask(self, work: bytes) -> "_Question":
        return _Question(offloading.ask(to_js(work)))


class _Question:
    def __init__(self, asked: Any) -> None:
        self._asked = asked

    @property
    def done(self) -> bool:
        return bool(self._asked.done)

    def answer(self) -> bytes:
        return bytes(self._asked.answer.to_bytes())

    def withdraw(self) -> None:
        offloading.withdraw(self._asked)
