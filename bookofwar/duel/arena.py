"""Playing many duels on all cores, with the same result on any number of them."""

import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from bookofwar import limits
from bookofwar.duel.pairing import Conditions, Counts, Entrant, entered, no_outcomes, side_of, stream, weights
from bookofwar.duel.state import Duel, Side
from bookofwar.errors import BadInput
from bookofwar.records import pack, record_type
from bookofwar.rules.ruleset import Rules
from bookofwar.stats import all_cores

BATCH = 50_000  # duels in one call of the kernel
_QUEUED = 32  # batches ahead for each worker

Progress = Callable[[int, int], None]  # steps done, and steps in all


class Series(NamedTuple):
    """Series of one `number` share their set-ups and dice, and all others are independent."""

    first: Entrant
    second: Entrant
    trials: int
    number: int = 0


@functools.lru_cache(maxsize=1024)
def _packed_side(entrant: Entrant, number: int) -> Any:
    return pack(Side, [side_of(entrant, number)])


@dataclass(frozen=True, slots=True)
class Arena:
    conditions: Conditions
    seed: int
    workers: int | None = None  # all cores

    def play(self, series: Sequence[Series], progress: Progress | None = None) -> Iterator[Counts]:
        """The counts of each series in turn, by ground, weather and outcome."""
        for each in series:
            if not 1 <= each.trials <= limits.DUEL_TRIALS:
                raise BadInput(f"trials must be from 1 to {limits.DUEL_TRIALS:,}, not {each.trials:,}.")
        for entrant in dict.fromkeys(entrant for each in series for entrant in each[:2]):
            _packed_side(entered(entrant, self.conditions), 0)  # so that a type with no cost is refused at once
        batches = self._results(self._batches(series))
        done, total = 0, sum(each.trials for each in series)
        try:
            for each in series:
                counts = no_outcomes()
                for played in range(0, each.trials, BATCH):
                    counts += next(batches)
                    done += min(BATCH, each.trials - played)
                    if progress:
                        progress(done, total)
                yield counts
        finally:
            batches.close()

    def _batches(self, series: Iterable[Series]) -> Iterator[tuple[Any, int]]:
        blank = np.zeros(1, record_type(Duel))
        blank["rules"] = pack(Rules, [self.conditions.rules])
        for each in series:
            blank["first"] = _packed_side(entered(each.first, self.conditions), 0)
            blank["second"] = _packed_side(entered(each.second, self.conditions), 1)
            for played in range(0, each.trials, BATCH):
                duel = blank.copy()
                duel["dealer"]["state"] = stream(self.seed, each.number, played)
                yield duel, min(BATCH, each.trials - played)

    def _results(self, batches: Iterable[tuple[Any, int]]) -> Any:
        """Only a few batches wait at a time, so memory does not grow with the trials."""
        shares, stop = weights(self.conditions), np.zeros(1, np.int64)
        from bookofwar.duel.kernel import play_series

        def run(duel: Any, trials: int) -> Counts:
            counts = no_outcomes()
            play_series(duel, trials, shares, counts, stop)
            return counts

        workers = self.workers or all_cores()
        waiting: deque[Future[Counts]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            try:
                for batch in batches:
                    waiting.append(pool.submit(run, *batch))
                    if len(waiting) > _QUEUED * workers:
                        yield waiting.popleft().result()
                while waiting:
                    yield waiting.popleft().result()
            finally:
                stop[0] = 1
