"""The plans that a matchup is fought under, and its odds under the others."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.setup.table import set_table
from bookofwar.battle.state import NOBODY
from bookofwar.compiling.batches import threads
from bookofwar.matchup.fight import Players
from bookofwar.matchup.figures import Odds, OtherPlan
from bookofwar.players.memory import Plan
from bookofwar.players.pilot import BALANCED, ROUNDS, SEED, Job, Pilot, Plans, with_plan
from bookofwar.players.plans import plans_for
from bookofwar.players.registry import PLANNERS, name_and_plan, under_plan
from bookofwar.players.simulation import COMPILED, KERNEL, Results, Simulator

FEWEST_BATTLES = 100  # a shorter matchup has no pilot
MANY_UNITS, FEWEST_WITH_MANY = 40, 1000
OTHERS_SHARE, MOST_FOR_OTHERS = 40, 200  # each other plan has a fortieth as many battles as the matchup
_BATCH = 10


class Planning(NamedTuple):
    players: Players  # each that has a plan is named with it
    others: tuple[OtherPlan, ...] = ()

    @property
    def plans(self) -> tuple[str | None, str | None]:
        first, second = (None if plan is None else plan.name.lower() for _, plan in map(name_and_plan, self.players))
        return first, second


def plan_matchup(
    scenario: Scenario, players: Players, battles: int, workers: int, so_far: Callable[[Odds], None] | None
) -> Planning:
    """A captain or a general whose name gives no plan takes the pilot's. In the pilot, all but `rush` are captains."""
    names, given = zip(*map(name_and_plan, players), strict=True)
    plans = (given[0] or Plan.BALANCED, given[1] or Plan.BALANCED)
    planners = tuple(side for side in range(2) if names[side] in PLANNERS)
    free, battle = tuple(side for side in planners if given[side] is None), set_table(scenario)
    others: list[OtherPlan] = []
    if planners and battles >= (FEWEST_BATTLES if len(battle.units) <= MANY_UNITS else FEWEST_WITH_MANY):
        pilot = Pilot(battle, _Fighter(scenario, [name == "rush" for name in names], workers, so_far).fight)
        plans = pilot.choose(free, plans, alike=len(free) == 2 and _are_alike(scenario))
        if all(name in COMPILED for name in names):
            swaps = [(side, plan) for side in planners for plan in plans_for(battle, side) if plan != plans[side]]
            pairs = [with_plan(plans, *swap) for swap in swaps]
            pilot.extend(pairs, min(max(battles // OTHERS_SHARE, ROUNDS[0]), MOST_FOR_OTHERS))
            for (side, plan), pair in zip(swaps, pairs, strict=True):
                others.append(OtherPlan(side, plan.name.lower(), _odds(pilot.trials[pair].winners)))
    first, second = (under_plan(names[side], plans[side]) if side in planners else players[side] for side in range(2))
    return Planning((first, second), tuple(others))


def _are_alike(scenario: Scenario) -> bool:
    first, second = scenario.armies
    return first.companies == second.companies and not scenario.objectives and scenario.first is None


def _odds(winners: np.ndarray) -> Odds:
    return Odds((int(np.sum(winners == 0)), int(np.sum(winners == 1))), int(np.sum(winners == NOBODY)))


class _Fighter:
    """Fights the pilot's battles on all cores. Until the kernel is ready they are slow, so it tells the odds so far."""

    def __init__(
        self, scenario: Scenario, rushes: list[bool], workers: int, so_far: Callable[[Odds], None] | None
    ) -> None:
        self._battle, self._rushes, self._workers, self._so_far = set_table(scenario), rushes, workers, so_far
        self._simulators: dict[Plans, Simulator] = {}

    def fight(self, jobs: list[Job]) -> list[Results]:
        parts: dict[Plans, list[Results]] = {job.plans: [] for job in jobs}
        with threads(self._workers) as pool:
            for plans, results in pool.in_order(self._run, self._batches(jobs)):
                parts[plans].append(results)
                if self._so_far and plans == BALANCED and not KERNEL.ready():
                    self._so_far(_odds(np.concatenate([part.winner for part in parts[plans]])))
        return [Results._make(map(np.concatenate, zip(*each, strict=True))) for each in parts.values()]

    def _batches(self, jobs: list[Job]) -> Iterator[Job]:
        for plans, first, count in jobs:
            if plans not in self._simulators:
                sides = zip(self._rushes, plans, strict=True)
                players = ["rush" if rushes else under_plan("captain", plan) for rushes, plan in sides]
                self._simulators[plans] = Simulator(self._battle, players)
            end = first + count
            while first < end:
                size = min(_BATCH if KERNEL.ready() and len(self._battle.units) <= MANY_UNITS else 1, end - first)
                yield Job(plans, first, size)
                first += size

    def _run(self, job: Job) -> tuple[Plans, Results]:
        return job.plans, self._simulators[job.plans].run(SEED, job.first, job.battles)
