"""Running a kernel in short batches on all cores, and what comes of it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bookofwar.compiling.batches import Result, threads
from bookofwar.stats import all_cores


class Estimate(NamedTuple):
    value: float
    ci95: tuple[float, float]

    def covers(self, exact: float) -> bool:
        """The slack is for rounding, where nothing varies and the interval has no width."""
        return self.ci95[0] - 1e-9 <= exact <= self.ci95[1] + 1e-9


def played(play: Callable[[int], Result], batches: range, workers: int | None) -> Iterator[Result]:
    with threads(workers or all_cores()) as pool:
        yield from pool.in_order(play, batches)
