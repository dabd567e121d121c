"""A short trial of plans against plans, which settles how each side will fight."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bookofwar.battle.state import NOBODY, Battle, Status
from bookofwar.players.memory import Plan
from bookofwar.players.plans import plans_for
from bookofwar.players.simulation import Results

Plans = tuple[Plan, Plan]

BALANCED = (Plan.BALANCED, Plan.BALANCED)
SEED = 2011  # the pilot's own, so that a matchup's plans do not change with its seed
ROUNDS = (30, 60, 120)  # the battles that a plan has had after each round, if it still has a chance
HOPE = 0.5  # standard errors by which a plan must lead the present one to stay in the trial
PROOF = 1.8  # and to replace it
MARGIN = 0.25  # the weight of the points left, beside the victory


class Job(NamedTuple):
    """So many battles to fight, from that number on."""

    plans: Plans
    first: int
    battles: int


class Trial(NamedTuple):
    """The battles under one pair of plans so far."""

    winners: NDArray[np.int64]
    merits: NDArray[np.float64]  # to the first army, from -1 to 1


def with_plan(plans: Plans, side: int, plan: Plan) -> Plans:
    return (plans[0], plan) if side else (plan, plans[1])


class Pilot:
    """Each side in turn takes the plan that does best against the other's. A plan must prove itself to be taken."""

    def __init__(self, battle: Battle, fight: Callable[[list[Job]], list[Results]]) -> None:
        self.trials: dict[Plans, Trial] = {}
        self._battle, self._fight = battle, fight

    def choose(self, sides: tuple[int, ...], plans: Plans = BALANCED, *, alike: bool = False) -> Plans:
        """Only those `sides` may change theirs. Armies that are `alike` take the same."""
        if alike:
            plan = self.answer(plans, 0)[0]
            return plan, plan
        for number, side in enumerate((*sides, *sides[:-1])):
            before, plans = plans, self.answer(plans, side)
            if number and plans == before:
                break
        return plans

    def answer(self, plans: Plans, side: int) -> Plans:
        rivals = [with_plan(plans, side, plan) for plan in plans_for(self._battle, side) if plan != plans[side]]
        leads: dict[Plans, tuple[float, float]] = {}
        for battles in ROUNDS:
            self.extend([plans, *rivals], battles)
            leads = {rival: self._lead(rival, plans, side, battles) for rival in rivals}
            hopeful = [rival for rival, (lead, error) in leads.items() if lead > HOPE * error]
            rivals = sorted(hopeful, key=lambda rival: -leads[rival][0])[:2]
            if not rivals:
                return plans
        return next((rival for rival in rivals if leads[rival][0] > PROOF * leads[rival][1]), plans)

    def extend(self, pairs: list[Plans], battles: int) -> None:
        """Fight on, until each pair has had so many."""
        none = Trial(np.empty(0, np.int64), np.empty(0))
        had = {plans: self.trials.get(plans, none) for plans in pairs}
        wanted = [Job(plans, len(trial.winners), battles - len(trial.winners)) for plans, trial in had.items()]
        wanted = [job for job in wanted if job.battles > 0]
        for (plans, _, _), results in zip(wanted, self._fight(wanted), strict=True):
            more = Trial(results.winner, merits(self._battle, results))
            self.trials[plans] = Trial._make(map(np.concatenate, zip(had[plans], more, strict=True)))

    def _lead(self, rival: Plans, plans: Plans, side: int, battles: int) -> tuple[float, float]:
        """Its mean and standard error. Both met the same weather and ground."""
        gains = (self.trials[rival].merits[:battles] - self.trials[plans].merits[:battles]) * (1 - 2 * side)
        return float(gains.mean()), max(float(gains.std()), 0.25) / battles**0.5


def merits(battle: Battle, results: Results) -> NDArray[np.float64]:
    """Mostly who won, and partly the lead in points still standing, as a share of all that stands."""
    points = results.figures * (results.status == Status.STANDING) * [unit.troops.cost for unit in battle.units]
    lead = points @ [1 - 2 * unit.side for unit in battle.units] / np.maximum(points.sum(axis=1), 1)
    left = points.sum(axis=1) / max(sum(unit.mustered * unit.troops.cost for unit in battle.units) / 2, 1)
    won = np.where(results.winner == NOBODY, 0, 1 - 2 * results.winner)
    blend: NDArray[np.float64] = (1 - MARGIN) * won + MARGIN * lead * np.minimum(left, 1.0)
    return blend
