"""Long runs in short batches. Few wait at a time, so memory is flat and Ctrl-C is quick."""

import contextlib
import functools
import queue
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")

Progress = Callable[[int, int], None]  # is told the steps done, and the steps in all
QUEUED = 3  # batches for each worker
_SECONDS_DEAF = 0.1  # on Windows, Ctrl-C does not end a wait


class Pool(NamedTuple):
    submit: Callable[..., Callable[[], Any]]  # starts a batch, and gives the call that waits for its result
    room: int  # how many batches may wait at a time

    def in_order(self, play: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
        """Each batch's result. A batch is drawn only when there is room for it."""
        waiting: deque[Callable[[], Result]] = deque()
        for batch in batches:
            waiting.append(self.submit(play, batch))
            if len(waiting) >= self.room:
                yield waiting.popleft()()
        while waiting:
            yield waiting.popleft()()


@contextlib.contextmanager
def threads(workers: int, queued: int = QUEUED) -> Iterator[Pool]:
    """For kernels, which run free of the GIL. Leaving the block does not wait for their work."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield Pool(functools.partial(hand_over, pool), queued * workers)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def hand_over(pool: Executor, play: Callable[[Batch], Result], batch: Batch) -> Callable[[], Result]:
    """Ctrl-C inside an executor or a future can leave its lock held and the program hung. A SimpleQueue is safe."""
    done: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
    with _ctrl_c_put_off():
        pool.submit(play, batch).add_done_callback(done.put)

    def result() -> Result:
        while True:
            with contextlib.suppress(queue.Empty):
                future = done.get(timeout=_SECONDS_DEAF)
                break
        with _ctrl_c_put_off():
            return future.result()

    return result


@contextlib.contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda *press: pressed.append(press))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            handler(*pressed[0])
