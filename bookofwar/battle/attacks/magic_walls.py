"""Walls of fire and ice. Each casting has a spare tile, which is of no kind until its wall is raised."""

from bookofwar.battle.events import WallFaded, tell
from bookofwar.battle.field.barriers import lies_on
from bookofwar.battle.field.geometry import SLACK, Box, bearing, heading, separation
from bookofwar.battle.field.sight import reveal
from bookofwar.battle.field.tiles import lay
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import BOTH_SIDES, NOBODY, Battle, Unit, box_of, known, on_table
from bookofwar.rules.ground import WALL_OF_FIRE, WALL_OF_ICE
from bookofwar.rules.spells import WALL_LENGTH, WALL_THICKNESS, Energy, Spell
from bookofwar.rules.terrain import Terrain


def wall_box(unit: Unit, x: float, y: float) -> Box:
    """It is centred on the point, and lies across the caster's line of sight."""
    dx, dy = heading(bearing(x - unit.x, y - unit.y))
    return Box(x, y, dx, dy, WALL_LENGTH / 2, WALL_THICKNESS / 2)


def troops_under(battle: Battle, box: Box, viewer: int) -> int:
    for other in battle.units:
        if on_table(other) and known(other, viewer) and separation(box, box_of(other)) < -SLACK:
            return other.index
    return NOBODY


def spare_tile(battle: Battle) -> int:
    for index in range(len(battle.tiles)):
        if battle.tiles[index].spare and not battle.tiles[index].lasts:
            return index
    return NOBODY


def check_wall(battle: Battle, unit: Unit, x: float, y: float) -> Refusal:
    box = wall_box(unit, x, y)
    if spare_tile(battle) == NOBODY:
        return Refusal.USED_UP
    for tile in battle.tiles:
        if tile.strength and lies_on(battle, tile, box):
            return Refusal.NO_ROOM_FOR_WALL
    return Refusal.NONE if troops_under(battle, box, unit.side) == NOBODY else Refusal.NO_ROOM_FOR_WALL


def raise_wall(battle: Battle, unit: Unit, spell: Spell, x: float, y: float) -> None:
    """Hidden troops in its way are seen, and the spell is lost."""
    lurker = troops_under(battle, wall_box(unit, x, y), BOTH_SIDES)
    if lurker != NOBODY:
        reveal(battle, battle.units[lurker])
        return
    tile = battle.tiles[spare_tile(battle)]
    tile.kind, tile.lasts = WALL_OF_FIRE if spell.energy == Energy.FIRE else WALL_OF_ICE, 2 * spell.points
    lay(tile, x, y, bearing(x - unit.x, y - unit.y))


def wear_walls(battle: Battle) -> None:
    """At the start of each side's turn."""
    for tile in battle.tiles:
        if tile.lasts:
            tile.lasts -= 1
            if not tile.lasts:
                tell(battle, WallFaded(tile.kind))
                tile.kind = Terrain.OPEN
