"""Marches that take several turns. Each turn's stage is planned afresh, from what the side can see then."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from bookofwar.battle.field import routing
from bookofwar.battle.field.geometry import FAR, distance_to, line_box, shortest_turn
from bookofwar.battle.moves.manoeuvres import march
from bookofwar.battle.orders import Order
from bookofwar.battle.state import Battle, Unit, allowance, box_of, is_enemy, on_table
from bookofwar.board.art.camera import Point
from bookofwar.board.table.command import groups, intents
from bookofwar.board.table.command.body import Body
from bookofwar.board.table.command.groups import FAR_OFF, March, Plan
from bookofwar.board.table.command.intents import Intent
from bookofwar.board.table.command.poses import Pose, pose_of
from bookofwar.board.table.marks.drawing import between
from bookofwar.words import counted

NEAR = 12.0  # inches from an enemy at which a march stops for orders
_NEAREST = 9.0  # and nearer than which it never takes a unit by itself
_MOST_CORNERS = 16
_ARRIVED = 0.75
_PACES = (1.0, 0.75, 0.5, 0.25)


def route(view: Battle, unit: Unit, goal: Point) -> list[Point]:
    """From the middle of its front."""
    points = [(unit.x, unit.y)]
    while len(points) < _MOST_CORNERS and points[-1] != goal:
        step = routing.route(view, unit, *points[-1], *goal)
        points.append(goal if (step.x, step.y) in points else (step.x, step.y))
    return points


def turns_to_go(view: Battle, unit: Unit, points: Sequence[Point]) -> int:
    """Wheels are not counted."""
    cost = sum(march(view, unit, line_box(*start, *end), FAR, 1.0)[1] for start, end in pairwise(points))
    return max(1, math.ceil(cost / max(allowance(view, unit), 1.0) - 1e-6))


def enemy_near(view: Battle, side: int, point: Point, within: float = NEAR) -> Unit | None:
    enemies = [enemy for enemy in view.units if is_enemy(enemy, side) and on_table(enemy)]
    nearest = min(enemies, key=lambda enemy: distance_to(box_of(enemy), *point), default=None)
    return nearest if nearest and distance_to(box_of(nearest), *point) < within else None


def ended(view: Battle, side: int, marches: Mapping[int, March]) -> dict[int, str]:
    """That side's marches that should not go on, each with the reason if it is not that the unit is there or gone.

    Those who march together halt together.
    """
    reasons: dict[int, str] = {}
    for unit in (view.units[index] for index in marches if view.units[index].side == side):
        order = marches[unit.index]
        if not on_table(unit) or _has_arrived(unit, order):
            reasons[unit.index] = ""
        elif enemy := enemy_near(view, side, (unit.x, unit.y)):
            party = [k for k in order.party if k in marches and marches[k].party == order.party] or [unit.index]
            reasons = dict.fromkeys(party, f"the enemy's {enemy.name} came near") | reasons
        elif order.stuck:
            reasons[unit.index] = "the way is blocked"
    return reasons


def _has_arrived(unit: Unit, order: March) -> bool:
    if order.facing is None:
        return distance_to(box_of(unit), *order.goal) < _ARRIVED
    return groups.is_at(unit, Pose(*order.goal, order.facing))


def set_out(view: Battle, unit: Unit, point: Point) -> Intent:
    """A click on the ground: this turn's move, and a march for the turns after if the place is far off."""
    points = route(view, unit, point)
    first = intents.march(view, unit, point) if len(points) == 2 or unit.foes else _along(view, unit, points)
    if unit.foes or first.forecasts or not first.outcome:
        return first
    if distance_to(box_of(first.outcome.units[unit.index]), *point) <= FAR_OFF:
        return first
    plan = Plan(first.title, first.orders, outcome=first.outcome, cost=first.cost, notes=first.notes)
    return announced(replace(plan, marches={unit.index: March(point)}))


def announced(plan: Plan) -> Plan:
    """With a note of how long its marches will take, or without them if an enemy is near already."""
    if not (plan.marches and (battle := plan.outcome)):
        return plan
    units = [battle.units[index] for index in plan.marches]
    if any(enemy_near(battle, unit.side, (unit.x, unit.y)) for unit in units):
        return replace(plan, marches={})
    turns = max(turns_to_go(battle, unit, route(battle, unit, plan.marches[unit.index].goal)) for unit in units)
    note = f"The march goes on for about {counted(turns, 'more turn')}, or until an enemy is within {NEAR:g}″."
    return replace(plan, notes=(*plan.notes, note))


def next_stage(view: Battle, unit: Unit, marches: Mapping[int, March]) -> Intent:
    """This turn's move for a marching unit, and for those that march with it."""
    order = marches[unit.index]
    party = [view.units[k] for k in order.party if k in marches and marches[k].party == order.party]
    if len(party) > 1 and all(len(route(view, each, marches[each.index].goal)) == 2 for each in party):
        plan = _together(view, groups.free_to_move(view, party), unit, order)
        if plan.orders and not plan.held_up:
            return plan
    points = route(view, unit, order.goal)
    safe = _short_of_enemies(view, unit, points)
    if order.facing is not None and len(points) == 2 and safe == points:
        plan = groups.take_places(view, "March", {unit.index: Pose(*order.goal, order.facing)})
        if plan.orders:
            return plan
    return _along(view, unit, safe)


def _together(view: Battle, party: Sequence[Unit], guide: Unit, order: March) -> Plan:
    """The wheel and the shift that bring the `guide` to its place bring the others to theirs."""
    angle = shortest_turn((guide.facing if order.facing is None else order.facing) - guide.facing)
    angle *= abs(angle) > 0.1
    x, y, _ = Body.of(party).wheeled(pose_of(guide), angle)
    for most in _PACES:
        plan = groups.as_a_body(view, party, angle, (order.goal[0] - x, order.goal[1] - y), most)
        ends = [(plan.outcome or view).units[unit.index] for unit in party]
        if not any(enemy_near(view, unit.side, (unit.x, unit.y), _NEAREST) for unit in ends):
            break
    return plan


def _short_of_enemies(view: Battle, unit: Unit, points: Sequence[Point]) -> list[Point]:
    for leg, (start, end) in enumerate(pairwise(points), 1):
        steps = math.ceil(math.dist(start, end))
        for step in range(1, steps + 1):
            if enemy_near(view, unit.side, between(start, end, step / steps), _NEAREST):
                return [*points[:leg], between(start, end, (step - 1) / steps)]
    return list(points)


def _along(view: Battle, unit: Unit, points: Sequence[Point]) -> Intent:
    """From corner to corner of a route, as far as its move lasts."""
    battle, given = view, list[Order]()
    for point in points[1:]:
        leg = intents.march(battle, battle.units[unit.index], point)
        if not leg.outcome or leg.forecasts:
            if not given:
                return leg
            break
        battle, given = leg.outcome, [*given, *leg.orders]
        if distance_to(box_of(battle.units[unit.index]), *point) > _ARRIVED:
            break
    return intents.plan(view, "March", *given)
