"""Shares work among the processor's cores."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 61  # Windows allows no more.
_BATCHES_OF_A_WORKER = 32


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def on_every_core(work: Callable[[Sequence[T]], list[R]], items: Sequence[T]) -> Iterator[R]:
    """The results in order. `work` is given a batch of items, in another process."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    workers = min(len(items), usable_cores())
    size = len(items) // (workers * _BATCHES_OF_A_WORKER) + 1
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    # Forking is unsafe beside a progress bar's thread.
    pool = ProcessPoolExecutor(workers, mp_context=get_context("spawn"))
    try:
        for results in pool.map(work, batches):
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)
