"""A pool of processes that can be left at any moment, without waiting for its work.

A new process imports this module before it can be stopped, so it must stay light.
"""

import contextlib
import functools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import Any

from bookofwar.compiling.batches import QUEUED, Pool, hand_over
from bookofwar.errors import BadInput

_MOST_ON_WINDOWS = 61  # processes in a pool


@contextlib.contextmanager
def processes(workers: int) -> Iterator[Pool]:
    """Spawned on every system. Each lasts only as long as a pipe from this process is open."""
    if workers == 1:
        # No process, so a player may be debugged, or be defined in a notebook.
        yield Pool(functools.partial, 1)
        return
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)

    def submit(*task: Any) -> Callable[[], Any]:
        with _interrupts_held():  # a process may start here, and must not die of Ctrl-C with a traceback
            return hand_over(pool, *task)

    try:
        with lifeline, ProcessPoolExecutor(workers, context, _start_worker, (lifeline,)) as pool, held:
            yield Pool(submit, QUEUED * workers)
    except BrokenExecutor:
        raise BadInput(
            "a worker process died. Use one worker (--workers 1) to see why. A script that starts a matchup must do so"
            ' under `if __name__ == "__main__":`.'
        ) from None


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    def leave_with_parent() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
