"""One side of a scenario, as a place for hired troops to fill."""

from collections.abc import Sequence
from dataclasses import replace

from bookofwar.battle.setup.army import Army, Company
from bookofwar.battle.setup.features import Goal, Stance
from bookofwar.battle.setup.scenario import Scenario

NAME = "Recruits"
NOBODY_YET = Army(name=NAME, companies=())


def with_army(scenario: Scenario, side: int, army: Army) -> Scenario:
    other = scenario.armies[1 - side]
    return replace(scenario, armies=(other, army) if side else (army, other), guided=False)


def joined(army: Army, companies: Sequence[Company]) -> Army:
    return replace(army, companies=(*army.companies, *companies))


def vacated(scenario: Scenario, side: int) -> Scenario:
    """That side keeps its zone and its break point, and only the units that an objective names."""
    army = scenario.armies[side]
    named = {each.unit for each in scenario.objectives if (each.side != side) == (each.kind == Goal.SLAY)}
    kept = [each for each in army.companies if each.name in named or (each.leader and each.leader.name in named)]
    gone = {each.name for each in army.companies if each not in kept}
    kept = [replace(each, stance=Stance.NONE, guards="") if each.guards in gone else each for each in kept]
    return with_army(scenario, side, replace(army, companies=tuple(kept), notes=()))


def facing(scenario: Scenario, side: int, enemy: Army) -> Scenario:
    """Another enemy's troops in place of the scenario's own."""
    emptied = vacated(scenario, 1 - side)
    return with_army(emptied, 1 - side, replace(joined(emptied.armies[1 - side], enemy.companies), name=enemy.name))
