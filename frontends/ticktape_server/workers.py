"""The pool of worker processes. One that dies takes only its own job with it."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.judge import Proof
from ticktape_server.limits import Limits
from ticktape_server.processes import Worker, WorkerLostError
from ticktape_server.worker import Job, ran_out_of_time, work

_RETRY_S = 5

_log = logging.getLogger(__name__)


class Workers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._all = [Worker(work, limits) for _ in range(limits.workers)]
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._minders = ThreadPoolExecutor(limits.workers, thread_name_prefix="minder")

    async def judge(self, job: Job) -> Proof:
        """Raises RefusalError."""
        return await asyncio.wrap_future(self._minders.submit(self._judge, job))

    def close(self) -> None:
        self._minders.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.close()

    def _judge(self, job: Job) -> Proof:
        worker = self._idle.get()
        try:
            answer: Proof | RefusalError = worker.ask(job, self._limits.wall_s)
        except WorkerLostError as error:
            answer = self._refusal_for(error)
        finally:
            self._idle.put(worker)
        if isinstance(answer, RefusalError):
            raise answer
        return answer

    def _refusal_for(self, error: WorkerLostError) -> RefusalError:
        if ran_out_of_time(error.exit_code):
            limit = f"{self._limits.processor_s:g} s of processor time"
            reason = f"re-running the replay takes more than the limit of {limit}"
            return RefusalError(Code.TOO_COSTLY, reason)
        _log.warning("%s", error)
        return RefusalError(Code.UNAVAILABLE, "the replay could not be re-run just now", _RETRY_S)
