"""The variance table by rolling dice, on all cores and in flat memory."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bookofwar import limits
from bookofwar.compiling.batches import Progress
from bookofwar.dnd.chain import spread
from bookofwar.dnd.long_melee import BOW, DND, KILLS, SQUARES, SUMS, SYSTEMS, TURNS, Run
from bookofwar.dnd.sampling import Estimate, played
from bookofwar.dnd.variance import Melee
from bookofwar.limits import check_range
from bookofwar.rules.dice import Dice
from bookofwar.rules.troops import CREATURES_PER_FIGURE
from bookofwar.stats import checked_seed, mean_interval

_FIGHTS_WANTED = 1000
_LONGEST_FIGHT = 100
_ATTACKS_IN_BATCH = 2_000_000  # a few hundredths of a second


@dataclass(frozen=True, slots=True)
class Sample:
    """Men killed in a turn under one system."""

    mean: Estimate
    sd: Estimate
    counts: tuple[int, ...]  # the turns in which 0, 1, ... men died


@dataclass(frozen=True, slots=True, kw_only=True)
class Simulation:
    melee: Melee
    turns: int
    seed: int
    dnd: Sample
    bow: Sample


def simulate(
    melees: Sequence[Melee],
    turns: int,
    *,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> list[Simulation]:
    """Play `turns` turns of each melee under each system."""
    check_range("the turns to simulate", turns, limits.FEWEST_TURNS, limits.SIMULATED_TURNS)
    seed = checked_seed(seed)
    simulations: list[Simulation] = []

    def report(done: int) -> None:
        if progress:
            progress(len(simulations) * turns + done, len(melees) * turns)

    for melee in melees:
        simulations.append(_simulate(melee, turns, seed, workers, report))
    return simulations


def _simulate(melee: Melee, turns: int, seed: int, workers: int | None, report: Callable[[int], None]) -> Simulation:
    from bookofwar.dnd.kernels import LONG_MELEE

    length = min(max(turns // _FIGHTS_WANTED, 1), _LONGEST_FIGHT)
    run = Run(melee=melee, target=melee.target, dice=Dice(), seed=seed, turns=turns, length=length)
    fights = math.ceil(turns / length)
    batch = max(_ATTACKS_IN_BATCH // (melee.places * (length * melee.rounds + 8 * melee.hit_dice)), 1)
    most_kills = max(melee.places * melee.rounds, CREATURES_PER_FIGURE * melee.figures)
    attack = melee.attack

    def play(first: int) -> tuple[Any, Any]:
        counts = np.zeros((len(SYSTEMS), most_kills + 1), np.int64)
        sums = np.zeros((len(SYSTEMS), min(batch, fights - first), len(SUMS)))
        LONG_MELEE(run, attack, first, np.zeros(melee.places, np.int64), counts, sums)
        return counts, np.einsum("sfi,sfj->sij", sums, sums)

    counts: Any = 0
    products: Any = 0
    for more_counts, more_products in played(play, range(0, fights, batch), workers):
        counts, products = counts + more_counts, products + more_products
        report(int(counts[DND].sum()))
    dnd, bow = (_sample(counts[system], products[system]) for system in (DND, BOW))
    return Simulation(melee=melee, turns=turns, seed=seed, dnd=dnd, bow=bow)


def _sample(counts: Any, products: Any) -> Sample:
    """Wounds carry over, so turns are not independent. The intervals come from how whole fights differ.

    `products` holds, summed over the fights, each of a fight's sums times each other.
    """
    turns = int(counts.sum())
    mean, sd = spread(counts / turns)

    def interval(value: float, weights: dict[int, float]) -> tuple[float, float]:
        """`weights` turn a fight's sums into how far it strays from `value`."""
        vector = np.array([weights[index] for index in SUMS])
        low, high = mean_interval(value, math.sqrt(max(vector @ products @ vector, 0) / turns), turns)
        return max(low, 0), high

    low, high = interval(sd**2, {TURNS: mean**2 - sd**2, KILLS: -2 * mean, SQUARES: 1})
    return Sample(
        Estimate(mean, interval(mean, {TURNS: -mean, KILLS: 1, SQUARES: 0})),
        Estimate(sd, (math.sqrt(low), math.sqrt(high))),
        tuple(counts.tolist()),
    )
