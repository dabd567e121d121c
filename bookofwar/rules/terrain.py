"""The kinds of ground, and what it costs to cross them."""

from enum import IntEnum

from bookofwar.rules.formation import as_number
from bookofwar.rules.ruleset import Rules, Weather
from bookofwar.rules.troops import Troops
from bookofwar.rules.weather import is_foul


class Terrain(IntEnum):
    OPEN = 0
    WOODS = 1
    HILL = 2
    MARSH = 3
    ROUGH = 4
    STREAM = 5
    GULLEY = 6
    POND = 7


KINDS = tuple(Terrain)
# In the order of Terrain. Only a flyer is ever above a pond.
COST_PER_INCH = (1, 2, 2, 3, 2, 4, 2, 1)
TILE_PARTS = (7, 8, 6, 3, 2, 2, 1, 1)
TILE_DIE = sum(TILE_PARTS)


def rolled_tile(roll: int) -> Terrain:
    """The tile that a roll of 1 to TILE_DIE puts on the table. OPEN is no tile."""
    kind = 0
    while roll > TILE_PARTS[kind]:
        roll -= TILE_PARTS[kind]
        kind += 1
    return KINDS[kind]


def full_move(troops: Troops) -> int:
    return max(troops.move, troops.flight)


def movement_cost(rules: Rules, troops: Troops, ground: Terrain, weather: Weather) -> int:
    """Inches of move spent for each inch covered."""
    cost = COST_PER_INCH[as_number(ground)]
    if troops.flight or (troops.swimming and ground == Terrain.STREAM):
        cost = 1
    if is_foul(rules, weather):
        cost *= 2
    if troops.mounts and cost > 1:
        cost *= 2
    return cost


def stops_missiles(ground: Terrain) -> bool:
    return ground == Terrain.WOODS or ground == Terrain.GULLEY


def hides(troops: Troops, ground: Terrain) -> bool:
    """Whether troops that have not been seen yet are hidden on this ground."""
    return troops.invisibility > 0 or (troops.woods_cover > 0 and ground == Terrain.WOODS)
