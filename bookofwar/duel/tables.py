"""Win rates: of one pair, and of all against all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bookofwar import limits
from bookofwar.compiling.batches import Progress
from bookofwar.duel.arena import Arena, Series
from bookofwar.duel.pairing import Counts, Entrant, entered
from bookofwar.errors import BadInput
from bookofwar.rules.ruleset import Weather
from bookofwar.rules.terrain import Terrain
from bookofwar.rules.troops import Troops
from bookofwar.stats import mean_interval, rate_interval


class Tally(NamedTuple):
    """Duels as one side saw them."""

    wins: int
    losses: int
    draws: int

    @property
    def trials(self) -> int:
        return sum(self)

    @property
    def win_rate(self) -> float:
        return self.wins / self.trials

    @property
    def draw_rate(self) -> float:
        return self.draws / self.trials

    @property
    def ci95(self) -> tuple[float, float]:
        return rate_interval(self.wins, self.trials)


def tally_of(counts: Counts) -> Tally:
    return Tally(*counts.reshape(-1, len(Tally._fields)).sum(axis=0).tolist())


@dataclass(frozen=True, slots=True)
class DuelResult:
    entrants: tuple[Entrant, Entrant]
    total: Tally
    by_terrain: dict[Terrain, Tally]  # as the duel began, before any spell
    by_weather: dict[Weather, Tally]
    seed: int


def duel(arena: Arena, first: Entrant, second: Entrant, trials: int, progress: Progress | None = None) -> DuelResult:
    (counts,) = arena.play([Series(first, second, trials)], progress)
    return DuelResult(
        entrants=(entered(first, arena.conditions), entered(second, arena.conditions)),
        total=tally_of(counts),
        by_terrain={kind: tally_of(counts[kind]) for kind in Terrain if counts[kind].any()},
        by_weather={sky: tally_of(counts[:, sky]) for sky in Weather if counts[:, sky].any()},
        seed=arena.seed,
    )


@dataclass(frozen=True, slots=True)
class DuelTable:
    rows: tuple[Troops, ...]
    columns: tuple[Troops, ...]
    cells: tuple[tuple[Tally, ...], ...]
    trials: int  # of each cell
    duels: int  # really played: a pair that meets twice in the table plays once
    seed: int

    @property
    def win_rates(self) -> list[list[float]]:
        return [[cell.win_rate for cell in row] for row in self.cells]

    @property
    def means(self) -> list[float]:
        return [sum(row) / len(row) for row in self.win_rates]

    @property
    def mean_intervals(self) -> list[tuple[float, float]]:
        return [mean_rate_interval(row, self.trials) for row in self.win_rates]


def mean_rate_interval(rates: Sequence[float], trials: int) -> tuple[float, float]:
    """The 95% interval of the mean of independent rates, each from so many trials."""
    mean, duels = sum(rates) / len(rates), trials * len(rates)
    if variance := sum(rate * (1 - rate) for rate in rates) / len(rates):
        low, high = mean_interval(mean, math.sqrt(variance), duels)
        return max(low, 0.0), min(high, 1.0)
    return rate_interval(mean * duels, duels)


def check_length(types: Sequence[Troops]) -> None:
    if not 1 <= len(types) <= limits.TYPES_IN_TABLE:
        raise BadInput(f"a list to duel must have from 1 to {limits.TYPES_IN_TABLE} priced types, not {len(types):,}.")


def table(
    arena: Arena, rows: Sequence[Troops], columns: Sequence[Troops], trials: int, progress: Progress | None = None
) -> DuelTable:
    """Each row against each column."""
    check_length(rows)
    check_length(columns)
    entrants = [Entrant(troops) for troops in dict.fromkeys((*rows, *columns))]
    numbers = {entrant.troops: number for number, entrant in enumerate(entrants)}
    down, across = [numbers[troops] for troops in rows], [numbers[troops] for troops in columns]
    pairs = list(dict.fromkeys((min(row, column), max(row, column)) for row in down for column in across))
    series = [Series(entrants[one], entrants[other], trials, number) for number, (one, other) in enumerate(pairs)]
    seen: dict[tuple[int, int], Tally] = {}
    for (one, other), counts in zip(pairs, arena.play(series, progress), strict=True):
        wins, losses, draws = seen[one, other] = tally_of(counts)
        # A type wins half of what is decided against itself, so both sides of those duels count.
        seen[other, one] = (
            Tally(wins + losses, wins + losses, 2 * draws) if one == other else Tally(losses, wins, draws)
        )
    cells = tuple(tuple(seen[row, column] for column in across) for row in down)
    return DuelTable(tuple(rows), tuple(columns), cells, trials, trials * len(pairs), arena.seed)
