"""A worker process that answers one question at a time, and is replaced if it dies or hangs."""

import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from ticktape_server.limits import Limits

# Not forked: a worker gets none of the server's threads, sockets or database connections.
_PROCESSES = multiprocessing.get_context("spawn")


class WorkerLostError(Exception):
    def __init__(self, exit_code: int | None) -> None:
        super().__init__(f"a worker was lost, with exit code {exit_code}")
        self.exit_code = exit_code


class Worker:
    def __init__(self, work: Callable[[Connection, Limits], None], limits: Limits) -> None:
        self._work, self._limits = work, limits
        self._closed = False
        self._start()

    def ask(self, question: object, within_s: float) -> Any:
        """Blocks. Raises WorkerLostError."""
        if not self._process.is_alive():
            self._replace()
        with suppress(EOFError, OSError):
            self._pipe.send(question)
            if self._pipe.poll(within_s):
                return self._pipe.recv()
        raise WorkerLostError(self._replace())

    def close(self) -> None:
        self._closed = True
        self._end()

    def _start(self) -> None:
        self._pipe, far_end = _PROCESSES.Pipe()
        arguments = (far_end, self._limits)
        self._process = _PROCESSES.Process(target=self._work, args=arguments, daemon=True)
        self._process.start()
        far_end.close()

    def _end(self) -> int | None:
        self._process.kill()
        self._process.join()
        return self._process.exitcode

    def _replace(self) -> int | None:
        exit_code = self._end()
        self._pipe.close()
        if not self._closed:
            self._start()
        return exit_code
