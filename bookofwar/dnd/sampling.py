"""Running a kernel in short batches on all cores, and what comes of it."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from bookofwar.stats import all_cores

T = TypeVar("T")

Progress = Callable[[int, int], None]  # turns or fights done, and in all


class Estimate(NamedTuple):
    value: float
    ci95: tuple[float, float]

    def covers(self, exact: float) -> bool:
        """The slack is for rounding, where nothing varies and the interval has no width."""
        return self.ci95[0] - 1e-9 <= exact <= self.ci95[1] + 1e-9


def in_order(play: Callable[[int], T], batches: range, workers: int | None) -> Iterator[T]:
    """Each batch's result. Few wait at a time, so memory is flat and Ctrl-C is quick."""
    yield play(batches[0])  # in this thread, where Ctrl-C can stop a first compile
    workers = workers or all_cores()
    waiting: deque[Future[T]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for batch in batches[1:]:
            waiting.append(pool.submit(play, batch))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        for future in waiting:
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
