"""Which enemy a unit goes after, and the point that it makes for on the way."""

import math

from bookofwar.battle.field.geometry import FAR, Face, length, nearest_point, point_at, seen_from
from bookofwar.battle.state import NOBODY, Battle, Unit, box_of
from bookofwar.players.memory import Foe, Memory
from bookofwar.players.scoring import clash
from bookofwar.players.steering import past_friend, search_point, way_round, waypoint
from bookofwar.players.worth import speed, worth
from bookofwar.rules.terrain import Terrain

OUTRIDES = 1.4  # times the speed of pikes, at which a unit can get round them


def promise(battle: Battle, memory: Memory, unit: Unit, foe: Foe) -> float:
    """Points for each turn that it takes to get there."""
    enemy, weights = battle.units[foe.index], memory.weights
    reply = weights.ganging if enemy.foes else 1.0
    points = clash(battle, memory, unit, foe.mine, enemy, foe.its, Face.FRONT, enemy.ground, reply)
    points = max(points, 0.0 if enemy.foes else foe.mine.shot, foe.mine.middle, points / 4)
    points += weights.appetite * (foe.worth + worth(battle, unit)) / 2
    way = foe.gap + weights.detour * way_round(battle, memory, unit, unit.x, unit.y, enemy)
    return points / (1 + way / speed(battle, unit, Terrain.OPEN))


def approach(battle: Battle, memory: Memory, unit: Unit, foe: Foe, x: float, y: float) -> tuple[float, float]:
    """That point of the enemy, unless the way lies round the flank of its pikes or round a friend."""
    enemy = battle.units[foe.index]
    if foe.mine.shot > 0 or foe.mine.near > 0:
        return x, y
    if foe.its.pikes > 0 and enemy.ground == Terrain.OPEN:
        box = box_of(enemy)
        right, ahead = seen_from(box, unit.centre_x, unit.centre_y)
        faster = speed(battle, unit, Terrain.OPEN) >= OUTRIDES * speed(battle, enemy, Terrain.OPEN)
        if faster and ahead - box.half_depth > abs(right) - box.half_width:
            return point_at(box, math.copysign(box.half_width + unit.half_width + 2, right), 0.0)
    return past_friend(battle, memory, unit, x, y)


def choose_prey(battle: Battle, memory: Memory, unit: Unit) -> None:
    staff, most = memory.staff, -FAR
    staff.prey = NOBODY
    for place in range(staff.foes):
        foe = memory.foes[place]
        if foe.mine.steady + foe.mine.shot + foe.mine.near > 0:
            points = promise(battle, memory, unit, foe)
            if points > most:
                staff.prey, most = place, points
    if staff.prey == NOBODY:
        prey_x, prey_y = x, y = search_point(battle, unit)
    else:
        prey_x, prey_y = nearest_point(box_of(battle.units[memory.foes[staff.prey].index]), unit.x, unit.y)
        x, y = approach(battle, memory, unit, memory.foes[staff.prey], prey_x, prey_y)
    if unit.trees != NOBODY:
        for tile in battle.tiles:
            if tile.kind == Terrain.WOODS and length(tile.x - unit.x, tile.y - unit.y) < length(x - unit.x, y - unit.y):
                x, y = tile.x, tile.y
    staff.goal_x, staff.goal_y = waypoint(battle, unit, x, y)
    staff.direct = staff.prey != NOBODY and staff.goal_x == prey_x and staff.goal_y == prey_y
