"""A process that thinks for bots and writes replays, and may be ended at any moment."""

import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from ticktape_server.limits import Limits
from ticktape_server.worker import confine, end_process_after, load_games


def work(pipe: Connection, limits: Limits) -> None:
    """Answers each job with its result and None, or with None and a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    load_games()
    confine(limits)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(*pipe.recv()))


def _answer(job: Callable[[], Any], processor_s: float) -> tuple[Any, str | None]:
    end_process_after(processor_s)
    try:
        return job(), None
    except Exception:
        return None, traceback.format_exc()
    finally:
        end_process_after(0)
