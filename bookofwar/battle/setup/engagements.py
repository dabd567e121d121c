"""Ready missions for any two armies, on any ground."""

from dataclasses import replace
from enum import IntEnum

from bookofwar.battle.field.outlines import standard_outlines
from bookofwar.battle.setup.features import Edge, Goal, Objective, Points
from bookofwar.battle.setup.landscapes import Landscape, draw_landscape
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.setup.table import lay_out
from bookofwar.battle.state import Table
from bookofwar.rules.terrain import Terrain

BREAKS_AT = 0.7
_USUAL_DEPTH = 36.0


class Engagement(IntEnum):
    MEETING = 0
    HOLD = 1
    BREAK_THROUGH = 2
    REARGUARD = 3


# The turns on a table of the usual depth, and what the armies are told.
_TERMS = {
    Engagement.MEETING: (12, "Both armies want the middle of the field at nightfall."),
    Engagement.HOLD: (12, "The first army must hold the marked ground until nightfall."),
    Engagement.BREAK_THROUGH: (12, "The first army must get a third of its strength off the far edge by nightfall."),
    Engagement.REARGUARD: (9, "The first army must last until nightfall, and not let half of the enemy past."),
}


def on_random_field(
    scenario: Scenario, landscape: Landscape | None = None, mission: Engagement | None = None, seed: int = 0
) -> Scenario:
    """The scenario with a drawn landscape for its terrain, a mission for its objectives, or both.

    >>> on_random_field(versus("border-watch", "orc-horde"), Landscape.RIVER_VALLEY, Engagement.HOLD, seed=4)
    """
    table = lay_out(scenario, standard_outlines())[0].table
    titles = [each.name.replace("_", " ").lower() for each in (landscape, mission) if each is not None]
    if landscape is not None:
        size, zone = (table.width, table.depth), max(table.first_zone, table.second_zone)
        features = draw_landscape(landscape, size, zone, seed)
        scenario = replace(scenario, table=size, ground=Terrain.OPEN, tiles=None, features=features)
        titles[0] += f" {seed}"
    if mission is not None:
        scenario = _with_mission(replace(scenario, table=(table.width, table.depth)), table, mission)
    return replace(scenario, name=scenario.name or ", ".join(titles).capitalize())


def _box(left: float, near: float, right: float, far: float) -> Points:
    return tuple((round(x, 1), round(y, 1)) for x, y in ((left, near), (right, near), (right, far), (left, far)))


def _with_mission(scenario: Scenario, table: Table, mission: Engagement) -> Scenario:
    width, depth, (first, second) = table.width, table.depth, scenario.armies
    forward = _box(0, 0, width, max(depth * 0.38, table.first_zone))
    if mission == Engagement.MEETING:
        area = _box(width / 2 - 7, depth / 2 - 6, width / 2 + 7, depth / 2 + 6)
        named = [feature.name for feature in scenario.features if feature.name and feature.kind != "bridge"]
        objectives = [Objective(side=side, kind=Goal.HOLD, area=named[0] if named else area) for side in (0, 1)]
    elif mission == Engagement.HOLD:
        area = _box(width / 2 - 8, depth * 0.1, width / 2 + 8, depth * 0.36)
        objectives, first = [Objective(side=0, kind=Goal.HOLD, area=area)], replace(first, zone=forward)
    elif mission == Engagement.BREAK_THROUGH:
        objectives = [Objective(side=0, kind=Goal.EXIT, edge=Edge.FAR, share=0.33)]
    else:
        objectives = [Objective(side=0, kind=Goal.SURVIVE), Objective(side=1, kind=Goal.EXIT, edge=Edge.NEAR)]
        first = replace(first, zone=forward)
    turns, description = _TERMS[mission]
    first, second = (replace(army, breaks_at=army.breaks_at or BREAKS_AT) for army in (first, second))
    return replace(
        scenario,
        armies=(first, second),
        objectives=tuple(objectives),
        description=description,
        rules=replace(scenario.rules, turn_limit=round(turns * max(depth / _USUAL_DEPTH, 1))),
    )
