"""Fights many army lists over the same battles, on all cores."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import NOBODY
from bookofwar.compiling.batches import Pool
from bookofwar.compiling.records import Floats2D
from bookofwar.matchup.ledger import FLED, KILLED, Ledger
from bookofwar.players.simulation import KERNEL, Simulator

# The columns of what a battle gives, for one side. LOST and DEALT are shares of each army's points.
WON, DRAWN, LOST, DEALT, HEADS_KILLED, HEADS_FLED = COLUMNS = range(6)
_BATCH = 8  # battles; few enough for Ctrl-C, even with large armies


class Contest:
    """One scenario, ready to be fought. Raises BadInput if its armies do not fit."""

    def __init__(self, scenario: Scenario, side: int) -> None:
        self.side, self.ledger = side, Ledger(scenario)
        self.simulator = Simulator(self.ledger.battle, ("captain", "captain"))

    def fight(self, seed: int, first: int, count: int) -> Floats2D:
        """A row for each battle."""
        results, side = self.simulator.run(seed, first, count), self.side
        shares, heads = self.ledger.points_lost(results), self.ledger.heads(results)[:, :, side - 2]
        outcome = (results.winner == side, results.winner == NOBODY)
        rows: Floats2D = np.column_stack(
            [*outcome, shares[:, side], shares[:, 1 - side], heads[:, KILLED], heads[:, FLED]]
        )
        return rows


class Series(NamedTuple):
    contest: Contest
    battles: range  # their numbers


@dataclass(slots=True)
class Trials:
    """Battle k is stream k of the seed, whoever fights it and on however many cores."""

    pool: Pool
    seed: int
    counted: Callable[[int], None]  # is told of each few battles fought
    used: int = 0

    def unseen(self, count: int) -> range:
        """So many battles that nobody has fought yet. An even number, so that each side starts as often."""
        start, self.used = self.used, self.used + count + count % 2
        return range(start, self.used)

    def fight(self, series: Iterable[Series]) -> Iterator[Floats2D]:
        """The rows of each series in turn."""
        size = _BATCH if KERNEL.ready() else 1
        batches = (
            (each, each.battles[start : start + size]) for each in series for start in range(0, len(each.battles), size)
        )
        parts: list[Floats2D] = []
        for rows, last in self.pool.in_order(functools.partial(_fight_batch, self.seed), batches):
            parts.append(rows)
            self.counted(len(rows))
            if last:
                yield np.concatenate(parts)
                parts = []


def _fight_batch(seed: int, batch: tuple[Series, Sequence[int]]) -> tuple[Floats2D, bool]:
    series, numbers = batch
    return series.contest.fight(seed, numbers[0], len(numbers)), numbers[-1] == series.battles[-1]
