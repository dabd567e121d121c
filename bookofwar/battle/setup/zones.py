"""Whether each army has room to deploy, and to arrive."""

from bookofwar.battle.moves.edges import enter
from bookofwar.battle.setup.opening import awaits_deployment, deploy_the_rest
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import Battle, Status, on_table, still_to_arrive
from bookofwar.battle.view import copy_of


def zone_problems(scenario: Scenario, battle: Battle) -> list[str]:
    """Found by trying it on a copy."""
    problems = []
    for side, army in enumerate(scenario.armies):
        if army.zone or scenario.features:
            trial = copy_of(battle)
            trial.turn.side = side
            waiting = [unit for unit in trial.units if unit.side == side and awaits_deployment(unit)]
            deploy_the_rest(trial)
            if left := [unit.name for unit in waiting if not on_table(unit)]:
                where = "zone: it is too small" if army.zone else "features: they leave too little ground"
                problems.append(f"{army.name}, {where}. There is no room for {', '.join(left)}.")
    for late in (unit for unit in battle.units if still_to_arrive(unit) and unit.host < 0):
        trial = copy_of(battle)
        for unit in trial.units:
            unit.status = Status.RESERVE
        enter(trial, trial.units[late.index])
        if not on_table(trial.units[late.index]):
            place = f"{scenario.armies[late.side].name}, unit {late.company + 1} ({late.name})"
            problems.append(f"{place}, edge: it fits nowhere along the {late.edge.name.lower()} edge.")
    return problems
