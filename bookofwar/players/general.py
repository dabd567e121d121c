"""The general: plays the captain's best ideas forward with dice of its own, and keeps the one that fares best."""

import copy
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bookofwar.battle.forecast import after
from bookofwar.battle.orders import Kind, Order, end_turn, shift_weather
from bookofwar.battle.state import Battle, Phase, Status, Unit, known, on_table, standing
from bookofwar.battle.weather_control import check_shift
from bookofwar.players.memory import Memory, Skill, Stage, new_memory
from bookofwar.players.officers import Captain
from bookofwar.players.options import list_options, take
from bookofwar.players.routine import begin_stage, catch_up, move_order, next_order, next_to_move
from bookofwar.players.simulation import Results, Simulator
from bookofwar.players.steering import vetted
from bookofwar.players.weather import weather_order

WORK = 36_000  # turns of one unit that it plays forward in each turn of its own
HORIZON = 4  # side-turns, counting the rest of this one
IDEAS = 8
FEWEST_TRIALS = 6  # of each idea in the first round; with less work than that to spare, the captain decides
CONVICTION = 0.5  # standard errors by which an idea must beat the captain's first thought


@dataclass
class Idea:
    order: Order
    memory: Memory  # as it is once the order is given
    simulator: Simulator
    scores: NDArray[np.float64]


class General(Captain):
    """Its work is counted, not timed, and its dice are seeded by the turn, so it always plays a position alike."""

    def decide(self, view: Battle) -> Order:
        memory = self.memory(view)
        catch_up(view, memory)
        if view.turn.phase == Phase.WEATHER and memory.staff.stage == Stage.WEATHER:
            order = self._weather(view, memory)
            if order.kind != Kind.END_TURN:
                return order
        while memory.staff.stage == Stage.MOVE and (index := next_to_move(view, memory)) >= 0:
            order = self._move(view, memory, view.units[index])
            if order.kind != Kind.END_TURN:
                return order
        return next_order(view, memory)

    def _weather(self, view: Battle, memory: Memory) -> Order:
        first = weather_order(view, memory)
        if first.kind == Kind.CONTROL_WEATHER:
            return first
        begin_stage(memory, Stage.MOVE)
        shifts = [shift_weather(step) for step in (-1, 1) if not check_shift(view, step)]
        orders = [first, *(order for order in (end_turn(), *shifts) if order != first)]
        return orders[look_ahead(view, [(order, memory) for order in orders])]

    def _move(self, view: Battle, memory: Memory, unit: Unit) -> Order:
        if unit.foes or unit.trees >= 0:
            return move_order(view, memory, unit)
        list_options(view, memory, unit)
        ranked = sorted(range(memory.staff.options), key=lambda number: -memory.options[number].score)[:IDEAS]
        memories = [memory._replace(plans=[copy.copy(plan) for plan in memory.plans]) for _ in ranked]
        ideas = [
            (vetted(view, unit, take(each, unit, number)), each) for each, number in zip(memories, ranked, strict=True)
        ]
        return vetted(view, unit, take(memory, unit, ranked[look_ahead(view, ideas)]))


def look_ahead(view: Battle, choices: list[tuple[Order, Memory]]) -> int:
    """The best choice, the first being the captain's. Each round drops the worse half and doubles the trials."""
    side = view.turn.side
    seen = [unit for unit in view.units if on_table(unit) and known(unit, side)]
    own = sum(unit.side == side for unit in seen)
    rounds = math.ceil(math.log2(len(choices)))
    trials = WORK * 2 // (own * len(seen) * HORIZON * len(choices) * max(rounds, 1))
    if not rounds or trials < FEWEST_TRIALS or own == len(seen):
        return 0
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


def _idea(view: Battle, order: Order, memory: Memory) -> Idea:
    """Enemies that it cannot see are left out of its imagining."""
    battle = after(view) if order.kind == Kind.END_TURN else after(view, order)
    for unit in battle.units:
        if standing(unit) and not known(unit, view.turn.side):
            unit.status = Status.RESERVE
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
