"""Getting somewhere: round ponds and friends, or across the table in search of a hidden enemy."""

import math

from bookofwar.battle.geometry import FAR, bearing, heading, length, line_box, seen_from, shortest_turn
from bookofwar.battle.manoeuvres import Move
from bookofwar.battle.movement import check_move, goes_anywhere
from bookofwar.battle.orders import Kind, Order, end_turn
from bookofwar.battle.outlines import CORNERS
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import NOBODY, Battle, Unit
from bookofwar.battle.tiles import distance_to_pond, frame_of, in_play, outline_point
from bookofwar.rules.terrain import Terrain

SHORE_ROOM = 0.5  # inches kept between a flank and the water


def waypoint(battle: Battle, unit: Unit, x: float, y: float) -> tuple[float, float]:
    """The point itself, or one that lies clear of the pond between."""
    if unit.troops.flight:
        return x, y
    line = line_box(unit.x, unit.y, x, y)
    for tile in battle.tiles:
        if tile.kind == Terrain.POND and in_play(tile):
            aside, along = seen_from(line, tile.x, tile.y)
            if abs(along) > line.half_depth + 3 or abs(aside) > unit.half_width + 6:
                continue
            front = line_box(
                unit.x - line.dy * unit.half_width,
                unit.y + line.dx * unit.half_width,
                unit.x + line.dy * unit.half_width,
                unit.y - line.dx * unit.half_width,
            )
            if distance_to_pond(battle, front, line.dx, line.dy, 2 * line.half_depth) < 2 * line.half_depth - 1:
                return round_pond(battle, unit, tile.x, tile.y, x, y)
    return x, y


def round_pond(battle: Battle, unit: Unit, pond_x: float, pond_y: float, x: float, y: float) -> tuple[float, float]:
    """Along the nearer tangent to the shore that stays on the table, for as far as the point is."""
    ahead, room = bearing(pond_x - unit.x, pond_y - unit.y), unit.half_width + SHORE_ROOM
    left = right = 0.0
    for tile in battle.tiles:
        if tile.x == pond_x and tile.y == pond_y and tile.kind == Terrain.POND:
            for number in range(0, CORNERS, 2):
                shore_x, shore_y = outline_point(battle.table, tile.kind, frame_of(tile), number)
                angle = shortest_turn(bearing(shore_x - unit.x, shore_y - unit.y) - ahead)
                spread = (
                    math.asin(min(room / max(length(shore_x - unit.x, shore_y - unit.y), room), 1.0)) * 180 / math.pi
                )
                left, right = min(left, angle - spread), max(right, angle + spread)
    direct, span = shortest_turn(bearing(x - unit.x, y - unit.y) - ahead), length(x - unit.x, y - unit.y)
    best_x, best_y, least = x, y, FAR
    for angle in (left, right):
        dx, dy = heading(ahead + angle)
        reach = length(pond_x - unit.x, pond_y - unit.y)
        cramped = not room < unit.x + dx * reach < battle.table.width - room
        detour = abs(angle - direct) + abs(shortest_turn(ahead + angle - unit.facing)) / 2 + 360 * cramped
        if detour < least:
            best_x, best_y, least = unit.x + dx * span, unit.y + dy * span, detour
    return best_x, best_y


def search_point(battle: Battle, unit: Unit) -> tuple[float, float]:
    """Where to look when no enemy is in sight. It changes every few turns, and takes in each wood."""
    table = battle.table
    choice = (battle.turn.number // 4 + unit.index) % (len(battle.tiles) + 2)
    if choice < len(battle.tiles) and battle.tiles[choice].kind == Terrain.WOODS:
        return battle.tiles[choice].x, battle.tiles[choice].y
    across = 0.5 if battle.turn.number < 4 else 0.2 + 0.3 * (choice % 3)
    return table.width * across, table.depth * (0.2 if unit.side else 0.8)


def usable(unit: Unit, move: Move) -> bool:
    """Whether a move that was cut to what is possible may be ordered."""
    return move.refusal == Refusal.NONE and goes_anywhere(unit, move) and not (unit.acted and move.met != NOBODY)


def vetted(battle: Battle, unit: Unit, order: Order) -> Order:
    """The move, or END_TURN in the rare case that cutting it to a hair's breadth has made it another move."""
    return order if order.kind != Kind.END_TURN and check_move(battle, unit, order) == Refusal.NONE else end_turn()
