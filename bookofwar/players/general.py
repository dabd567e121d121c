"""The general: plays the captain's best ideas forward with dice of its own, and keeps the one that fares best."""

import copy
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bookofwar.battle.forecast import after
from bookofwar.battle.orders import Kind, Order, end_turn, shift_weather
from bookofwar.battle.state import NOBODY, Battle, Phase, Status, known, on_table, setting_up, standing
from bookofwar.battle.weather_control import check_shift
from bookofwar.players.memory import Memory, Plan, Skill, Stage, new_memory
from bookofwar.players.officers import Captain
from bookofwar.players.pilot import SEED, Job, Pilot
from bookofwar.players.registry import under_plan
from bookofwar.players.routine import adopt, begin_stage, catch_up, next_step
from bookofwar.players.scoring import best_option
from bookofwar.players.simulation import Results, Simulator
from bookofwar.players.weather import weather_order

WORK = 24_000  # turns of one unit that it plays forward in each turn of its own
HORIZON = 4  # side-turns, counting the rest of this one
PILOTED_UNITS = 30  # the most in a battle for which it tries plans
IDEAS = 6
THINKABLE = 8.0  # of score, below the captain's best
MOST_TRIALS = 16
FEWEST_TRIALS = 6  # of each idea in the first round; with less work than that to spare, the captain decides
CONVICTION = 1.0  # standard errors by which an idea must beat the captain's first thought


@dataclass
class Idea:
    order: Order
    memory: Memory  # as it is once the order is given
    simulator: Simulator
    scores: NDArray[np.float64]


class General(Captain):
    """Its work is counted, not timed, and its dice are seeded by the turn, so it always plays a position alike."""

    def decide(self, view: Battle) -> Order:
        if self.plan is None and view.turn.phase != Phase.TERRAIN:
            self.plan = self.memory(view).staff.plan = choose_plan(view)
        memory = self.memory(view)
        if view.turn.phase == Phase.WEATHER:
            catch_up(view, memory)
            if memory.staff.stage == Stage.WEATHER and (order := self._weather(view, memory)).kind != Kind.END_TURN:
                return order
        while True:
            order = next_step(view, memory)
            if memory.staff.in_hand == NOBODY:
                return order
            order = adopt(view, memory, best_option(memory) if setting_up(view.turn) else self._option(view, memory))
            if order.kind != Kind.END_TURN:
                return order

    def _weather(self, view: Battle, memory: Memory) -> Order:
        first = weather_order(view, memory)
        if first.kind == Kind.CONTROL_WEATHER:
            return first
        begin_stage(memory, Stage.MOVE)
        shifts = [shift_weather(step) for step in (-1, 1) if not check_shift(view, step)]
        orders = [first, *(order for order in (end_turn(), *shifts) if order != first)]
        return orders[look_ahead(view, [(order, memory) for order in orders])]

    def _option(self, view: Battle, memory: Memory) -> int:
        ranked = sorted(range(memory.staff.options), key=lambda number: -memory.options[number].score)[:IDEAS]
        ranked = [each for each in ranked if memory.options[each].score > memory.options[ranked[0]].score - THINKABLE]
        memories = [memory._replace(tasks=copy.deepcopy(memory.tasks)) for _ in ranked]
        ideas = [(adopt(view, each, number), each) for each, number in zip(memories, ranked, strict=True)]
        return ranked[look_ahead(view, ideas)]


def choose_plan(view: Battle) -> Plan:
    """The one that does best from here against a captain, on this ground and in this weather."""
    battle, side = _as_known(after(view), view.turn.side), view.turn.side
    if len(battle.units) > PILOTED_UNITS:
        return Plan.BALANCED

    def fight(jobs: list[Job]) -> list[Results]:
        simulators = (Simulator(battle, [under_plan("captain", plan) for plan in job.plans]) for job in jobs)
        return [each.run(SEED, job.first, job.battles) for each, job in zip(simulators, jobs, strict=True)]

    return Pilot(battle, fight).choose((side,))[side]


def look_ahead(view: Battle, choices: list[tuple[Order, Memory]]) -> int:
    """The best choice, the first being the captain's. Each round drops the worse half and doubles the trials."""
    side = view.turn.side
    seen = [unit for unit in view.units if on_table(unit) and known(unit, side)]
    own = sum(unit.side == side for unit in seen)
    rounds = math.ceil(math.log2(len(choices)))
    trials = WORK * 2 // (own * len(seen) * HORIZON * len(choices) * max(rounds, 1))
    if not rounds or trials < FEWEST_TRIALS or own == len(seen):
        return 0
    trials = min(trials, MOST_TRIALS)
    ideas = [_idea(view, order, memory) for order, memory in choices]
    left = list(range(len(ideas)))
    for _ in range(rounds):
        for number in {0, *left}:
            idea = ideas[number]
            results = idea.simulator.run(view.turn.number, len(idea.scores), trials, HORIZON)
            idea.scores = np.concatenate([idea.scores, _scores(view, results)])
        left = sorted(left, key=lambda number: -ideas[number].scores.mean())[: math.ceil(len(left) / 2)]
        trials *= 2
    gain = ideas[left[0]].scores - ideas[0].scores
    return left[0] if gain.mean() > CONVICTION * gain.std() / math.sqrt(len(gain)) else 0


def _as_known(battle: Battle, side: int) -> Battle:
    """Enemies that it cannot see are left out of its imagining."""
    for unit in battle.units:
        if standing(unit) and not known(unit, side):
            unit.status = Status.RESERVE
    return battle


def _idea(view: Battle, order: Order, memory: Memory) -> Idea:
    battle = _as_known(after(view) if order.kind == Kind.END_TURN else after(view, order), view.turn.side)
    rival = new_memory(Skill.CAPTAIN, len(view.units))
    rival.staff.figures, rival.staff.quiet = memory.staff.figures, memory.staff.quiet
    memories = (rival, memory) if view.turn.side else (memory, rival)
    return Idea(order, memory, Simulator(battle, memories), np.empty(0))


def _scores(view: Battle, results: Results) -> NDArray[np.float64]:
    """Its lead in points still standing, as a share of all that stands: from -1 to 1."""
    points = results.figures * (results.status == Status.STANDING) * [unit.troops.cost for unit in view.units]
    signs = [1 if unit.side == view.turn.side else -1 for unit in view.units]
    scores: NDArray[np.float64] = points @ signs / np.maximum(points.sum(axis=1), 1)
    return scores
