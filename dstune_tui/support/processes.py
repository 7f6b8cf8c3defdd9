"""Worker processes with a pipe each. Unlike the library's pools, they let an item return to the worker that had it."""

import gc
import signal
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Small enough to keep all workers busy to the end.
_BATCH_BYTES = 2**20


class Processes:
    def __init__(self, pipes: Sequence[Connection]) -> None:
        self._pipes = pipes
        self._had: dict[Hashable, Connection] = {}

    def map(
        self, task: Callable[[Any, T], R], items: Sequence[T], sizes: Sequence[int], keys: Sequence[Hashable]
    ) -> Iterator[R]:
        """A worker has one batch at a time, so that it never writes to its pipe while it is being written to."""
        # The places of the items that wait for each worker; under None, for whichever is free.
        waiting: dict[Connection | None, deque[int]] = {pipe: deque() for pipe in (*self._pipes, None)}
        for place in range(len(items)):
            waiting[self._had.get(keys[place]) if keys else None].append(place)
        limit = min(_BATCH_BYTES, sum(sizes) // (4 * len(self._pipes)))
        working: dict[Any, list[int]] = {}
        results: dict[int, R] = {}

        def send(pipe: Connection) -> None:
            if batch := _batch(waiting[pipe] or waiting[None], sizes, limit):
                self._had.update((keys[place], pipe) for place in batch if keys)
                pipe.send((task, [items[place] for place in batch]))
                working[pipe] = batch

        for pipe in self._pipes:
            send(pipe)
        for place in range(len(items)):
            while place not in results:
                for pipe in filter(wait(list(working)).__contains__, self._pipes):
                    if isinstance(answer := pipe.recv(), Exception):
                        raise answer
                    results.update(zip(working.pop(pipe), answer, strict=True))
                    send(pipe)
            yield results.pop(place)


def _batch(places: deque[int], sizes: Sequence[int], limit: int) -> list[int]:
    batch, size = [], 0
    while places and size <= limit:
        batch.append(places.popleft())
        size += sizes[batch[-1]]
    return batch


@contextmanager
def running(count: int, start_method: str, context: object) -> Iterator[Processes]:
    method: Any = get_context(start_method)
    pipes: list[Connection] = []
    with ExitStack() as ending:
        # A full-screen app's stand-in for standard error has no descriptor to hand to a child.
        with _interrupts_held(), redirect_stderr(sys.__stderr__):
            for _ in range(count):
                ours, theirs = method.Pipe()
                pipes.append(ending.enter_context(ours))
                inherited = pipes if start_method == "fork" else ()
                process = method.Process(target=_serve, args=(context, theirs, inherited), daemon=True)
                with theirs:
                    process.start()
                ending.callback(process.join)
                ending.callback(process.kill)
        yield Processes(pipes)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits until the block ends. A process that starts in it inherits that, and so prints no traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(context: object, pipe: Connection, inherited: Sequence[Connection]) -> None:
    # Ctrl-C reaches every process of the terminal; the parent answers for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Only the parent may hold its ends, so that its death closes them and ends this loop.
    for end in inherited:
        end.close()
    gc.freeze()
    gc.set_threshold(50_000)
    with suppress(EOFError, ConnectionError):
        while True:
            task, items = pipe.recv()
            try:
                pipe.send([task(context, item) for item in items])
            except Exception as error:
                pipe.send(error)
