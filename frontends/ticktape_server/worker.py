"""A process that judges replays, and may be ended at any moment without harm."""

import os
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from multiprocessing.connection import Connection
from typing import TypeAlias

from ticktape.scores.protocol import Code, RefusalError
from ticktape.scores.ranking import Levels
from ticktape_server.boards import ranked_games
from ticktape_server.judge import Proof, judge
from ticktape_server.limits import MIB, Limits

Job: TypeAlias = tuple[bytes, Mapping[str, Levels], date]

_NICENESS = 10


def work(pipe: Connection, limits: Limits) -> None:
    """Answers each Job with a Proof or a RefusalError, until the server has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    load_games()
    confine(limits)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(pipe.recv(), limits))


def load_games() -> None:
    """Before any limit counts."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each of its threads would reserve memory.
    ranked_games()


def ran_out_of_time(exit_code: int | None) -> bool:
    return sys.platform == "win32" or exit_code == -signal.SIGPROF


def _answer(job: Job, limits: Limits) -> Proof | RefusalError:
    end_process_after(limits.processor_s)
    try:
        return judge(*job, limits)
    except RefusalError as refusal:
        return refusal
    except MemoryError:
        pass  # The refusal is made below, once the traceback has let go of the memory.
    finally:
        end_process_after(0)
    reason = f"re-running the replay takes more than the limit of {limits.memory_mib} MiB of memory"
    return RefusalError(Code.TOO_COSTLY, reason)


def confine(limits: Limits) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)  # Reading the boards comes first.
        with suppress(ValueError, OSError):  # macOS has no such limit.
            resource.setrlimit(resource.RLIMIT_AS, (limits.memory_mib * MIB,) * 2)


def end_process_after(processor_s: float) -> None:
    """Nothing handles this signal, so it also ends a reducer that is stuck in C. 0 is never."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, processor_s)
