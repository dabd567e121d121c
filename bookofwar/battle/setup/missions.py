"""A scenario's objectives, zones, arrivals and stances, with numbers in place of their names."""

import dataclasses

import shapely
from shapely.geometry.base import BaseGeometry

from bookofwar.battle.moves.edges import edge_length
from bookofwar.battle.setup.army import Army, Company
from bookofwar.battle.setup.features import Edge, Goal, Objective, Points, Stance
from bookofwar.battle.setup.land import Outlines, kind_of
from bookofwar.battle.setup.opening import zone_depth
from bookofwar.battle.setup.regions import polygon_of, polygons, region_of, width_of
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import NOBODY, Battle, Mission, Table, Tile, Unit
from bookofwar.errors import BadInput


def area_region(scenario: Scenario, battle: Battle, area: str | Points) -> BaseGeometry:
    """An outline, or all the features of that name. A wall takes in its towers, and any ground that it encloses."""
    if not isinstance(area, str):
        return polygon_of(area)
    grounds, size = battle.rules.grounds, (battle.table.width, battle.table.depth)
    drawn = [(feature, grounds[kind_of(feature, grounds)]) for feature in scenario.features]
    towers = [region_of(feature, ground, size) for feature, ground in drawn if ground.tower]
    regions: list[BaseGeometry] = []
    for feature, ground in (each for each in drawn if each[0].name == area):
        region = region_of(feature, ground, size)
        if ground.strength and not ground.tower:
            region = region.buffer(width_of(feature, ground) / 2 * bool(feature.outline), join_style="mitre")
            regions += [shapely.Polygon(part.exterior) for part in polygons(region)]
            regions += [tower for tower in towers if tower.intersects(region)]
        regions.append(region)
    if not regions:
        raise BadInput(f'no feature is named "{area}".')
    return shapely.union_all(regions)


def brief_unit(battle: Battle, unit: Unit, army: Army, company: Company) -> None:
    """Its command, its stance and its arrival."""
    unit.command, unit.edge = army.commands.index(company.command), Edge(unit.side)
    unit.stance, unit.stance_ends = company.stance, company.until or 0
    if arrival := company.arrives:
        unit.late, unit.edge = True, unit.edge if arrival.edge is None else arrival.edge
        unit.arrival_turn, unit.arrival_dice, unit.arrival_sides = arrival.turn, arrival.dice, arrival.sides
        length = edge_length(battle.table, unit.edge)
        unit.along = length / 2 if arrival.at is None else min(float(arrival.at), length)


class _Briefing:
    def __init__(self, scenario: Scenario, battle: Battle) -> None:
        self.scenario, self.battle = scenario, battle
        self.outlines = Outlines(battle.table.shapes, battle.table.sides)
        self.areas: dict[str | Points, Tile] = {}

    def area(self, area: str | Points) -> int:
        if area not in self.areas:
            table = shapely.box(0, 0, self.battle.table.width, self.battle.table.depth)
            region = area_region(self.scenario, self.battle, area).intersection(table)
            if not region.area:
                raise BadInput("it lies off the table.")
            self.areas[area] = self.outlines.area(region)
        return list(self.areas).index(area)

    def bailey(self, side: int) -> int:
        """An army with no zone of its own deploys within any walls that it owns, and along its edge if it needs to."""
        table, works = self.battle.table, [feature for feature in self.scenario.features if feature.owner == side]
        if not works:
            return NOBODY
        grounds, size = self.battle.rules.grounds, (table.width, table.depth)
        walls = shapely.union_all([region_of(each, grounds[kind_of(each, grounds)], size) for each in works])
        yards = [shapely.Polygon(ring) for part in polygons(walls) for ring in part.interiors]
        if not yards:
            return NOBODY
        depth = zone_depth(table, side)
        strip = shapely.box(0, table.depth - depth if side else 0, table.width, table.depth if side else depth)
        self.areas[f"\n{side}"] = self.outlines.area(shapely.union_all([*yards, strip]))  # a name that no feature has
        return len(self.areas) - 1

    def units_named(self, side: int, name: str) -> list[Unit]:
        """By the name on the army list, or the numbered one that namesakes get."""
        companies = self.scenario.armies[side].companies
        own = [unit for unit in self.battle.units if unit.side == side and unit.mustered]
        return [unit for unit in own if unit.name == name] or [
            unit for unit in own if unit.host == NOBODY and companies[unit.company].name == name
        ]

    def unit(self, side: int, name: str) -> int:
        named, army = self.units_named(side, name), self.scenario.armies[side].name
        if not named:
            raise BadInput(f'{army} has no unit or leader named "{name}".')
        if len(named) > 1:
            raise BadInput(f'{army} has {len(named)} units named "{name}". Give the one that is meant its own name.')
        return named[0].index

    def mission(self, objective: Objective) -> Mission:
        side, kind = objective.side, objective.kind
        named = kind == Goal.SLAY or (kind == Goal.SURVIVE and objective.unit)
        return Mission(
            side=side,
            kind=kind,
            area=self.area(objective.area) if kind == Goal.HOLD else NOBODY,
            unit=self.unit(1 - side if kind == Goal.SLAY else side, objective.unit) if named else NOBODY,
            edge=Edge(1 - side) if objective.edge is None else objective.edge,
            share=float(objective.share),
        )

    def set_guard(self, unit: Unit, name: str) -> None:
        if self.units_named(unit.side, name):
            unit.guards = self.unit(unit.side, name)
            if unit.guards == unit.index:
                raise BadInput("a unit cannot guard itself.")
        else:
            unit.guards_area = self.area(name)


def with_missions(scenario: Scenario, battle: Battle) -> tuple[Table, list[str]]:
    """The table with its areas and missions, and each thing that the scenario names but does not have."""
    briefing, problems, missions, zones = _Briefing(scenario, battle), [], [], [NOBODY, NOBODY]

    def note(place: str, error: BadInput) -> None:
        problems.append(f"{place}: {error}")

    for number, objective in enumerate(scenario.objectives, 1):
        try:
            missions.append(briefing.mission(objective))
        except BadInput as error:
            note(f"objective {number}, {'area' if objective.kind == Goal.HOLD else 'unit'}", error)
    for side, army in enumerate(scenario.armies):
        try:
            zones[side] = briefing.area(army.zone) if army.zone else briefing.bailey(side)
        except BadInput as error:
            note(f"{army.name}, zone", error)
    for unit in battle.units:
        army = scenario.armies[unit.side]
        if unit.stance == Stance.GUARD:
            try:
                briefing.set_guard(unit, army.companies[unit.company].guards)
            except BadInput as error:
                note(f"{army.name}, unit {unit.company + 1} ({unit.name}), guards", error)
    first, second = (float(army.breaks_at or 0) for army in scenario.armies)
    table = dataclasses.replace(
        battle.table,
        first_area=zones[0],
        second_area=zones[1],
        first_breaks_at=first,
        second_breaks_at=second,
        mission_count=len(missions),
        missions=tuple(missions),
        areas=tuple(briefing.areas.values()),
        shapes=tuple(briefing.outlines.shapes),
        sides=tuple(briefing.outlines.sides),
    )
    return table, problems
