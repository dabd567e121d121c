"""Long runs in short batches. Few wait at a time, so memory is flat and Ctrl-C is quick."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")

Progress = Callable[[int, int], None]  # is told the steps done, and the steps in all
QUEUED = 3  # batches for each worker


class Pool(NamedTuple):
    submit: Callable[..., Future[Any]]
    room: int  # how many batches may wait at a time

    def in_order(self, play: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
        """Each batch's result. A batch is drawn only when there is room for it."""
        waiting: deque[Future[Result]] = deque()
        for batch in batches:
            waiting.append(self.submit(play, batch))
            if len(waiting) >= self.room:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextlib.contextmanager
def threads(workers: int, queued: int = QUEUED) -> Iterator[Pool]:
    """For kernels, which run free of the GIL. Leaving the block does not wait for their work."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield Pool(pool.submit, queued * workers)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
