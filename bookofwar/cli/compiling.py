"""Ctrl-C during a first compile. LLVM works for seconds at a stretch, and meanwhile Python sees no signal."""

import contextlib
import signal
from collections.abc import Iterator
from typing import Any

from bookofwar.reports.console import error_console


@contextlib.contextmanager
def stoppable() -> Iterator[None]:
    """While numba compiles in this block, Ctrl-C ends the process outright. There is no result yet to lose."""
    from numba.core import event

    handlers: list[Any] = []  # compiles nest

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            error_console.show_cursor()  # a progress bar hides it, and would have no chance to bring it back
            handlers.append(signal.signal(signal.SIGINT, signal.SIG_DFL))

        def on_end(self, _: object) -> None:
            signal.signal(signal.SIGINT, handlers.pop())

    with event.install_listener("numba:compile", Listener()):
        yield
