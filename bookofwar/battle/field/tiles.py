"""Terrain tiles on the table: what ground lies where, and where a tile may go."""

from bookofwar.battle.field.geometry import (
    FAR,
    SLACK,
    Box,
    heading,
    length,
    line_box,
    point_at,
    seen_from,
    separation,
    sweep,
)
from bookofwar.battle.field.outlines import CORNERS, HALF_DEPTH, HALF_WIDTH, RADIUS
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import Battle, Table, Tile
from bookofwar.rules.terrain import KINDS, Terrain


def in_play(tile: Tile) -> bool:
    return tile.placed and tile.kind != Terrain.OPEN


def frame_of(tile: Tile) -> Box:
    """The sheet that the tile is cut from."""
    return Box(tile.x, tile.y, tile.dx, tile.dy, HALF_WIDTH, HALF_DEPTH)


def frame_at(x: float, y: float, angle: float) -> Box:
    dx, dy = heading(angle)
    return Box(x, y, dx, dy, HALF_WIDTH, HALF_DEPTH)


def lay(tile: Tile, x: float, y: float, angle: float) -> None:
    tile.x, tile.y, tile.angle = x, y, angle
    tile.dx, tile.dy = heading(angle)


def outline_point(table: Table, kind: Terrain, frame: Box, number: int) -> tuple[float, float]:
    at = kind * CORNERS + number % CORNERS
    return point_at(frame, table.outline_x[at], table.outline_y[at])


def covers(table: Table, kind: Terrain, frame: Box, x: float, y: float) -> bool:
    right, ahead = seen_from(frame, x, y)
    if abs(right) > HALF_WIDTH or abs(ahead) > HALF_DEPTH:
        return False
    inside = False
    first = kind * CORNERS
    x0, y0 = table.outline_x[first + CORNERS - 1], table.outline_y[first + CORNERS - 1]
    for at in range(first, first + CORNERS):
        x1, y1 = table.outline_x[at], table.outline_y[at]
        if (y0 > ahead) != (y1 > ahead) and right < x0 + (ahead - y0) * (x1 - x0) / (y1 - y0):
            inside = not inside
        x0, y0 = x1, y1
    return inside


def ground_at(battle: Battle, x: float, y: float) -> Terrain:
    for tile in battle.tiles:
        if in_play(tile) and covers(battle.table, tile.kind, frame_of(tile), x, y):
            return KINDS[tile.kind + 0]
    return KINDS[battle.table.ground + 0]


def crossing(table: Table, kind: Terrain, frame: Box, line: Box, after: float) -> float:
    """How far along the line, beyond `after`, it next crosses the tile's edge. FAR if it does not."""
    aside, along = seen_from(line, frame.x, frame.y)
    if abs(aside) > RADIUS or abs(along) > line.half_depth + RADIUS or separation(line, frame) > 0:
        return FAR
    x, y = seen_from(frame, line.x - line.dx * line.half_depth, line.y - line.dy * line.half_depth)
    ux, uy = line.dx * frame.dy - line.dy * frame.dx, line.dx * frame.dx + line.dy * frame.dy
    nearest = FAR
    first = kind * CORNERS
    x0, y0 = table.outline_x[first + CORNERS - 1] - x, table.outline_y[first + CORNERS - 1] - y
    side0 = x0 * uy - y0 * ux
    for at in range(first, first + CORNERS):
        x1, y1 = table.outline_x[at] - x, table.outline_y[at] - y
        side1 = x1 * uy - y1 * ux
        if (side0 > 0) != (side1 > 0):
            distance = (x0 * y1 - x1 * y0) / (side0 - side1)
            if after < distance < nearest:
                nearest = distance
        x0, y0, side0 = x1, y1, side1
    return nearest if nearest < 2 * line.half_depth else FAR


def next_edge(battle: Battle, line: Box, after: float) -> float:
    """How far along the line the ground may next change."""
    nearest = FAR
    for tile in battle.tiles:
        if in_play(tile):
            nearest = min(nearest, crossing(battle.table, tile.kind, frame_of(tile), line, after))
    return nearest


def shore(table: Table, pond: Tile, number: int) -> Box:
    x0, y0 = outline_point(table, pond.kind, frame_of(pond), number)
    x1, y1 = outline_point(table, pond.kind, frame_of(pond), number + 1)
    return line_box(x0, y0, x1, y1)


def in_pond(battle: Battle, box: Box) -> bool:
    for tile in battle.tiles:
        if tile.kind == Terrain.POND and tile.placed and separation(box, frame_of(tile)) < 0:
            if covers(battle.table, tile.kind, frame_of(tile), box.x, box.y):
                return True
            for number in range(CORNERS):
                if separation(box, shore(battle.table, tile, number)) < -SLACK:
                    return True
    return False


def distance_to_pond(battle: Battle, box: Box, ux: float, uy: float, limit: float) -> float:
    """How far the box slides along a unit vector before it meets a pond, if that is within `limit`."""
    nearest = FAR
    for tile in battle.tiles:
        if tile.kind == Terrain.POND and tile.placed and sweep(box, ux, uy, frame_of(tile)) < limit:
            for number in range(CORNERS):
                nearest = min(nearest, sweep(box, ux, uy, shore(battle.table, tile, number)))
    return nearest


def distance_to_tile(table: Table, tile: Tile, x: float, y: float) -> float:
    """To the nearest corner of its outline, or 0 from inside."""
    if covers(table, tile.kind, frame_of(tile), x, y):
        return 0.0
    nearest = FAR
    for number in range(CORNERS):
        corner_x, corner_y = outline_point(table, tile.kind, frame_of(tile), number)
        nearest = min(nearest, length(corner_x - x, corner_y - y))
    return nearest


def overlaps(table: Table, kind: Terrain, frame: Box, other: Tile) -> bool:
    if separation(frame, frame_of(other)) > 0:
        return False
    x0, y0 = outline_point(table, other.kind, frame_of(other), 0)
    if covers(table, kind, frame, x0, y0):
        return True
    x0, y0 = outline_point(table, kind, frame, 0)
    if covers(table, other.kind, frame_of(other), x0, y0):
        return True
    for number in range(CORNERS):
        x1, y1 = outline_point(table, kind, frame, number + 1)
        if crossing(table, other.kind, frame_of(other), line_box(x0, y0, x1, y1), 0.0) < FAR:
            return True
        x0, y0 = x1, y1
    return False


def check_tile_place(battle: Battle, index: int, x: float, y: float, angle: float) -> Refusal:
    """Its centre stays on the table, and it overlaps no other tile."""
    table, frame = battle.table, frame_at(x, y, angle)
    if not (0 <= x <= table.width and 0 <= y <= table.depth):
        return Refusal.OFF_TABLE
    for number, other in enumerate(battle.tiles):
        if number != index and in_play(other) and overlaps(table, battle.tiles[index].kind, frame, other):
            return Refusal.TILE_OVERLAP
    return Refusal.NONE


def check_new_tile(battle: Battle, x: float, y: float, angle: float) -> Refusal:
    """For the tile that is to be placed now."""
    table, kind = battle.table, battle.tiles[battle.turn.tile].kind
    if kind == Terrain.POND:
        frame = frame_at(x, y, angle)
        for number in range(CORNERS):
            if not table.first_zone <= outline_point(table, kind, frame, number)[1] <= table.depth - table.second_zone:
                return Refusal.POND_IN_ZONE
    return check_tile_place(battle, battle.turn.tile, x, y, angle)
