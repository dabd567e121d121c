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
from bookofwar.players.mind import Mind, Skill, Stage, new_mind
from bookofwar.players.officers import Captain
from bookofwar.players.options import list_options, take
from bookofwar.players.routine import begin_stage, catch_up, move_order, next_order, next_to_move
from bookofwar.players.simulation import Results, Simulator
from bookofwar.players.skies import weather_order
from bookofwar.players.steering import vetted

WORK = 36_000  # turns of one unit that it plays forward in each turn of its own
HORIZON = 4  # side-turns, counting the rest of this one
IDEAS = 8
FEWEST_TRIALS = 6  # of each idea in the first round; with less work than that to spare, the captain decides
CONVICTION = 0.5  # standard errors by which an idea must beat the captain's first thought


@dataclass
class Idea:
    order: Order
    mind: Mind  # as it is once the order is given
    simulator: Simulator
    scores: NDArray[np.float64]


class General(Captain):
    """Its work is counted, not timed, and its dice are seeded by the turn, so it always plays a position alike."""

    def decide(self, view: Battle) -> Order:
        mind = self.mind(view)
        catch_up(view, mind)
        if view.turn.phase == Phase.WEATHER and mind.staff.stage == Stage.WEATHER:
            order = self._weather(view, mind)
            if order.kind != Kind.END_TURN:
                return order
        while mind.staff.stage == Stage.MOVE and (index := next_to_move(view, mind)) >= 0:
            order = self._move(view, mind, view.units[index])
            if order.kind != Kind.END_TURN:
                return order
        return next_order(view, mind)

    def _weather(self, view: Battle, mind: Mind) -> Order:
        first = weather_order(view, mind)
        if first.kind == Kind.CONTROL_WEATHER:
            return first
        begin_stage(mind, Stage.MOVE)
        shifts = [shift_weather(step) for step in (-1, 1) if not check_shift(view, step)]
        orders = [first, *(order for order in (end_turn(), *shifts) if order != first)]
        return orders[look_ahead(view, [(order, mind) for order in orders])]

    def _move(self, view: Battle, mind: Mind, unit: Unit) -> Order:
        if unit.foes or unit.trees >= 0:
            return move_order(view, mind, unit)
        list_options(view, mind, unit)
        ranked = sorted(range(mind.staff.options), key=lambda number: -mind.options[number].score)[:IDEAS]
        minds = [mind._replace(plans=[copy.copy(plan) for plan in mind.plans]) for _ in ranked]
        ideas = [
            (vetted(view, unit, take(each, unit, number)), each) for each, number in zip(minds, ranked, strict=True)
        ]
        return vetted(view, unit, take(mind, unit, ranked[look_ahead(view, ideas)]))


def look_ahead(view: Battle, choices: list[tuple[Order, Mind]]) -> int:
    """The best choice, the first being the captain's. Each round drops the worse half and doubles the trials."""
    side = view.turn.side
    seen = [unit for unit in view.units if on_table(unit) and known(unit, side)]
    own = sum(unit.side == side for unit in seen)
    rounds = math.ceil(math.log2(len(choices)))
    trials = WORK * 2 // (own * len(seen) * HORIZON * len(choices) * max(rounds, 1))
    if not rounds or trials < FEWEST_TRIALS or own == len(seen):
        return 0
    ideas = [_idea(view, order, mind) for order, mind in choices]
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


def _idea(view: Battle, order: Order, mind: Mind) -> Idea:
    """Enemies that it cannot see are left out of its imagining."""
    battle = after(view) if order.kind == Kind.END_TURN else after(view, order)
    for unit in battle.units:
        if standing(unit) and not known(unit, view.turn.side):
            unit.status = Status.RESERVE
    rival = new_mind(Skill.CAPTAIN, len(view.units))
    rival.staff.figures, rival.staff.quiet = mind.staff.figures, mind.staff.quiet
    minds = (rival, mind) if view.turn.side else (mind, rival)
    return Idea(order, mind, Simulator(battle, minds), np.empty(0))


def _scores(view: Battle, results: Results) -> NDArray[np.float64]:
    """Its lead in points still standing, as a share of all that stands: from -1 to 1."""
    points = results.figures * (results.status == Status.STANDING) * [unit.troops.cost for unit in view.units]
    signs = [1 if unit.side == view.turn.side else -1 for unit in view.units]
    scores: NDArray[np.float64] = points @ signs / np.maximum(points.sum(axis=1), 1)
    return scores
