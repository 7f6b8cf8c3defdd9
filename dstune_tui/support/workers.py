"""Spreads work over the cores. The results and their order are the same on any number of them."""

import os
import sys
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from dstune_tui.support.errors import DstuneError

if TYPE_CHECKING:
    from dstune_tui.support.processes import Processes

C = TypeVar("C")
T = TypeVar("T")
R = TypeVar("R")

COUNT_VARIABLE = "DSTUNE_WORKERS"
# More would wait for the one process that gathers their results.
MAX_WORKERS = 16
# Bytes of design that repay the start of one worker: a forked one is ready at once, a spawned one imports first.
_WORTH_A_WORKER = {"fork": 2 * 2**20, "spawn": 10 * 2**20}


def start_method() -> str:
    """Forking is safe only on Linux, and only while no other thread can hold a lock."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def worker_count(work: int) -> int:
    """For so many bytes of design. 1 means that the work is done in this process."""
    if chosen := os.environ.get(COUNT_VARIABLE, "").strip():
        if chosen not in map(str, range(1, MAX_WORKERS + 1)):
            raise DstuneError(f"{COUNT_VARIABLE} is '{chosen}': give a number from 1 to {MAX_WORKERS}")
        return int(chosen)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, MAX_WORKERS, work // _WORTH_A_WORKER[start_method()]))


class Workers(Generic[C]):
    """Use it in a `with`. The context, the items and the results must pickle, and each task be a module's function.

    Each worker has its own copy of the context, in which a task may leave something for a later one.
    """

    def __init__(self, context: C, count: int = 1) -> None:
        self.context = context
        self.count = count
        self._processes: Processes | None = None
        self._ending = ExitStack()

    def __enter__(self) -> Self:
        if self.count > 1:
            from dstune_tui.support.processes import running  # It loads multiprocessing.

            # Some containers allow no more processes.
            with suppress(OSError):
                self._processes = self._ending.enter_context(running(self.count, start_method(), self.context))
        return self

    def __exit__(self, *error: object) -> None:
        self._processes = None
        self._ending.close()

    def map(
        self, task: Callable[[C, T], R], items: Sequence[T], sizes: Sequence[int], keys: Sequence[Hashable] = ()
    ) -> Iterator[R]:
        """`task(context, item)` for each item in turn. An item goes to the worker that had its key before."""
        if self._processes is None:
            yield from (task(self.context, item) for item in items)
            return
        try:
            yield from self._processes.map(task, items, sizes, keys)
        except (EOFError, ConnectionError):
            raise DstuneError(
                f"A worker process was ended, perhaps for lack of memory. Set {COUNT_VARIABLE}=1 to use none."
            ) from None
