"""The baseline's move: straight at the nearest enemy, and stand to shoot when there is a shot."""

import math

from bookofwar.battle.field.geometry import FAR, length, nearest_point
from bookofwar.battle.marching import way_ahead
from bookofwar.battle.orders import Order, back, end_turn, sidestep, turn
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.routes import as_far_as, steer
from bookofwar.battle.state import NOBODY, Battle, Unit, allowance, box_of, move_left, turns_freely
from bookofwar.battle.turns import check
from bookofwar.players.crossing import at_narrow, is_at
from bookofwar.players.fire import nearest_attack
from bookofwar.players.memory import Memory
from bookofwar.players.steering import usable, waypoint
from bookofwar.rules.missiles import reach
from bookofwar.rules.terrain import Terrain, stops_missiles

ABOUT_TURN = 120.0  # a wheel wider than this is better begun by turning about
DETOURS = (0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0)


def rush_move(battle: Battle, memory: Memory, unit: Unit) -> Order:
    """END_TURN if it stays where it is."""
    task = memory.tasks[unit.index]
    if unit.acted or nearest_attack(battle, unit).unit != NOBODY:
        return end_turn()
    reserve = 0.0
    if task.nearest == NOBODY:
        x, y = search_point(battle, unit)
    else:
        enemy = battle.units[task.nearest]
        x, y = nearest_point(box_of(enemy), unit.x, unit.y)
        x, y = x + (enemy.centre_x - x) / 4, y + (enemy.centre_y - y) / 4
        half, shot = (
            allowance(battle, unit) / 2,
            reach(battle.rules, unit.troops, enemy.troops, battle.turn.weather, unit.ground),
        )
        if (
            shot
            and task.gap < shot + half
            and not (stops_missiles(battle.rules, unit.ground) or stops_missiles(battle.rules, enemy.ground))
        ):
            reserve = half
    if battle.table.layered:
        x, y, lane = way_ahead(battle, unit, x, y)
        if is_at(battle, unit, lane):
            return at_narrow(battle, memory, unit, lane)
    else:
        x, y = waypoint(battle, unit, x, y)
    angle, distance = steer(unit, x, y)
    if abs(angle) > ABOUT_TURN and not turns_freely(unit) and not unit.spent:
        if check(battle, turn(unit.index, 180.0)) == Refusal.NONE:
            task.moves += 1
            return turn(unit.index, 180.0)

    best, least = end_turn(), FAR
    for detour in DETOURS:
        if abs(angle + detour) <= 180:
            order, move = as_far_as(battle, unit, angle + detour, distance + 1, reserve)
            if usable(unit, move):
                if move.met != NOBODY or (
                    not detour and move.stop != Refusal.BLOCKED and move.stop != Refusal.IMPASSABLE
                ):
                    return order
                if length(move.x - x, move.y - y) < least:
                    best, least = order, length(move.x - x, move.y - y)
    return best if least < FAR else unwedge(battle, unit, angle)


def search_point(battle: Battle, unit: Unit) -> tuple[float, float]:
    """Where to look when no enemy is in sight. It changes every few turns, and takes in each wood."""
    table = battle.table
    choice = (battle.turn.number // 4 + unit.index) % (len(battle.tiles) + 2)
    if choice < len(battle.tiles) and battle.tiles[choice].kind == Terrain.WOODS:
        return battle.tiles[choice].x, battle.tiles[choice].y
    across = 0.5 if battle.turn.number < 4 else 0.2 + 0.3 * (choice % 3)
    return table.width * across, table.depth * (0.2 if unit.side else 0.8)


def unwedge(battle: Battle, unit: Unit, angle: float) -> Order:
    """For a unit that cannot go forward: a step to the side that it wants, or else back."""
    for share in (2.0, 4.0, 8.0):
        order = sidestep(unit.index, math.copysign(move_left(battle, unit) / share, angle))
        if check(battle, order) == Refusal.NONE:
            return order
    order = back(unit.index, min(move_left(battle, unit) / 8, 1.0))
    return order if check(battle, order) == Refusal.NONE else end_turn()
