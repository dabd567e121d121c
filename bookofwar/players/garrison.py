"""The computer in a fortification: it mans the walls that are threatened, keeps a reserve, and plugs a breach."""

from bookofwar.battle.field.geometry import FAR, length, nearest_point, point_at
from bookofwar.battle.field.tiles import frame_of
from bookofwar.battle.field.works import can_be_manned, holder, is_tower, is_wall, nearest_wall
from bookofwar.battle.orders import Kind, Order, deploy, end_turn
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.setup.opening import awaits_deployment, check_deploy, from_own_edge, zone_area
from bookofwar.battle.state import NOBODY, Battle, Unit, box_of, is_enemy, on_table
from bookofwar.players.crossing import goes_on
from bookofwar.players.fire import armed, nearest_attack
from bookofwar.players.memory import Memory, Plan, Task
from bookofwar.players.ramparts import (
    along_works,
    go_and_climb,
    go_down_inside,
    is_empty,
    nearest_enemy,
    note_who_is_inside,
    way_up_to,
)
from bookofwar.players.weights import Role
from bookofwar.rules.formation import QUARTERS_PER_INCH
from bookofwar.rules.siege import goes_up, has_ladders

RESERVE_FROM = 4  # units that can man a wall, of which the last foot is then kept back
TOWER_PULL = 8.0  # inches that a shooter will go out of its way for one
ALARM = 16.0  # inches from a section at which an enemy draws the reserve up onto it
SALLY_ODDS = 1.6
BEHIND = 5.0  # inches inside the wall at which the reserve waits
TRIES = 8


def spread_files(battle: Battle, unit: Unit) -> int:
    """One rank if the garrison is too small to line its wall two deep, and else the wall's own frontage."""
    wall = front = 0.0
    for tile in battle.tiles:
        wall += 2 * tile.half_width * (tile.owner == unit.side and is_wall(battle, tile))
    for friend in battle.units:
        front += friend.figures * friend.troops.width / QUARTERS_PER_INCH / 2 * (friend.side == unit.side)
    return unit.figures if front < wall else 0


def enemy_quarter(battle: Battle, side: int) -> tuple[float, float]:
    """The middle of the enemies that it can see, or else of their zone."""
    x = y = count = 0.0
    for enemy in battle.units:
        if is_enemy(enemy, side):
            x, y, count = x + enemy.x, y + enemy.y, count + 1
    if count:
        return x / count, y / count
    zone = zone_area(battle.table, 1 - side)
    if zone == NOBODY:
        return battle.table.width / 2, from_own_edge(battle.table, 1 - side, 0.0)
    return battle.table.areas[zone].x, battle.table.areas[zone].y


def is_reserve(battle: Battle, unit: Unit) -> bool:
    count, last = 0, True
    for friend in battle.units:
        if friend.side == unit.side and goes_up(friend.troops) and not (friend.troops.solo or friend.late):
            count += 1
            last &= friend.index <= unit.index or armed(friend) or not awaits_deployment(friend)
    return count >= RESERVE_FROM and last and not armed(unit)


def man_walls(battle: Battle, unit: Unit) -> Order:
    """In deployment: the empty section nearest the enemy, and towers for shooters. END_TURN if it stays below."""
    if unit.troops.solo or not goes_up(unit.troops) or is_reserve(battle, unit):
        return end_turn()
    x, y = enemy_quarter(battle, unit.side)
    passed, files = -FAR, spread_files(battle, unit)
    for _ in range(TRIES):
        best, least = NOBODY, FAR
        for index in range(len(battle.tiles)):
            tile = battle.tiles[index]
            if tile.owner == unit.side and can_be_manned(battle, tile) and (armed(unit) or not is_tower(tile)):
                way = length(tile.x - x, tile.y - y) - TOWER_PULL * is_tower(tile) + index / 1e6
                if passed < way < least and is_empty(battle, tile, unit.side):
                    best, least = index, way
        if best == NOBODY:
            break
        tile, passed = battle.tiles[best], least
        order = deploy(unit.index, tile.x, tile.y, tile.angle, files if files else unit.files)
        if check_deploy(battle, unit, order) == Refusal.NONE:
            return order
    return end_turn()


def watch_approaches(battle: Battle, memory: Memory) -> None:
    """The section that each enemy with ladders is making for, which is kept as that enemy's task."""
    side = battle.turn.side
    for unit in battle.units:
        task = memory.tasks[unit.index]
        task.section = NOBODY
        if is_enemy(unit, side) and on_table(unit) and unit.works == NOBODY and not task.inside:
            least = FAR
            for index in range(len(battle.tiles) if has_ladders(unit.troops) and not unit.foes else 0):
                tile = battle.tiles[index]
                if tile.owner == side and is_wall(battle, tile):
                    gap = length(tile.x - unit.x, tile.y - unit.y)
                    way = 2 * gap - ((tile.x - unit.x) * unit.dx + (tile.y - unit.y) * unit.dy)
                    if way < least:
                        task.section, task.gap, least = index, gap, way


def is_claimed(battle: Battle, memory: Memory, unit: Unit, section: int) -> bool:
    for friend in battle.units:
        if friend.side == unit.side and friend.index != unit.index and memory.tasks[friend.index].section == section:
            return True
    return False


def threatened_section(battle: Battle, memory: Memory, unit: Unit, within: float) -> int:
    """The most pressing that nobody holds or is going to; or the unit's own, if an enemy is making for that."""
    best, least = NOBODY, FAR
    for enemy in battle.units:
        task = memory.tasks[enemy.index]
        if enemy.side != unit.side and task.section != NOBODY and task.gap < within:
            tile = battle.tiles[task.section]
            defender = holder(battle, tile, unit.side, unit.side)
            if defender == unit.index:
                return unit.works
            way = length(tile.x - unit.x, tile.y - unit.y) + task.gap
            if way < least and defender == NOBODY and not is_claimed(battle, memory, unit, task.section):
                best, least = task.section, way
    return best


def open_breach(battle: Battle, memory: Memory, unit: Unit) -> int:
    """The nearest that no friend is going to. A gate that is being broken counts."""
    best, least = NOBODY, FAR
    for index in range(len(battle.tiles)):
        tile = battle.tiles[index]
        giving = battle.rules.grounds[tile.kind].gate and tile.strength < tile.full_strength
        if tile.owner == unit.side and (giving or not tile.strength):
            way = length(tile.x - unit.x, tile.y - unit.y)
            if way < least and not is_claimed(battle, memory, unit, index):
                best, least = index, way
    return best


def sallies(memory: Memory, unit: Unit) -> bool:
    """With the odds, or when sitting still would lose on time; and its reserve, under a plan of attack."""
    staff = memory.staff
    bold = unit.works == NOBODY and (staff.plan == Plan.ATTACK or staff.plan == Plan.CHARGE)
    return bold or staff.army > SALLY_ODDS * staff.enemy or (staff.lead_on_time < 0 and staff.restless > 20)


def set_post(task: Task, x: float, y: float, radius: float, urgency: float) -> None:
    task.post_x, task.post_y, task.radius, task.urgency, task.ward = x, y, radius, urgency, NOBODY


def on_the_wall(battle: Battle, memory: Memory, unit: Unit) -> Order:
    task = memory.tasks[unit.index]
    task.section = threatened_section(battle, memory, unit, FAR)
    if task.section == unit.works or (armed(unit) and nearest_attack(battle, unit).kind != Kind.END_TURN):
        task.section = unit.works
        return end_turn()
    intruder, gap = nearest_enemy(battle, memory, unit, True, False)
    if intruder != NOBODY and not armed(unit) and (task.section == NOBODY or gap < unit.troops.move):
        x, y = nearest_point(box_of(battle.units[intruder]), unit.centre_x, unit.centre_y)
        order = along_works(battle, unit, x, y, 0)
        if order.kind != Kind.END_TURN:
            return order
    breach = NOBODY if armed(unit) else open_breach(battle, memory, unit)
    keeps_watch = armed(unit) and memory.staff.quiet < 3
    broken_in = not armed(unit) and nearest_enemy(battle, memory, unit, False, True)[0] != NOBODY
    if breach != NOBODY or broken_in or (task.section == NOBODY and sallies(memory, unit) and not keeps_watch):
        task.section = breach
        return goes_on(task, go_down_inside(battle, unit))
    if task.section == NOBODY or is_tower(battle.tiles[unit.works]):
        task.section = NOBODY
        return end_turn()
    tile = battle.tiles[task.section]
    order = along_works(battle, unit, tile.x, tile.y, spread_files(battle, unit))
    far = length(tile.x - unit.x, tile.y - unit.y) > 2 * unit.half_width + 4
    return goes_on(task, go_down_inside(battle, unit)) if order.kind == Kind.END_TURN and far else order


def in_reserve(battle: Battle, memory: Memory, unit: Unit) -> tuple[bool, Order]:
    """Mostly this gives the unit a post, and leaves the rest to its own judgement."""
    task = memory.tasks[unit.index]
    fights = task.role != Role.KEPT_SAFE and not armed(unit)
    intruder = nearest_enemy(battle, memory, unit, False, True)[0]
    task.section = open_breach(battle, memory, unit) if fights and intruder == NOBODY else NOBODY
    if intruder != NOBODY:
        if fights and task.urgency < 1:
            set_post(task, battle.units[intruder].x, battle.units[intruder].y, 2 * BEHIND, 1.0)
        return False, end_turn()
    if task.section != NOBODY:
        tile = battle.tiles[task.section]
        x, y = point_at(frame_of(tile), 0.0, -tile.half_depth - 0.5)
        set_post(task, x, y, 1.0, 2.0)
        return False, end_turn()
    if goes_up(unit.troops) and task.role != Role.KEPT_SAFE and task.urgency < 2:
        climber = nearest_enemy(battle, memory, unit, True, False)[0]
        task.section = threatened_section(battle, memory, unit, FAR if armed(unit) else ALARM)
        if climber != NOBODY and fights:
            task.section = way_up_to(battle, unit, battle.units[climber])
        if task.section != NOBODY:
            return True, go_and_climb(battle, memory, unit, task.section, spread_files(battle, unit))
    if sallies(memory, unit):
        task.urgency *= task.urgency >= 1
    elif task.urgency < 1 and task.ward == NOBODY:
        x, y = enemy_quarter(battle, unit.side)
        tile = battle.tiles[nearest_wall(battle, unit.side, x, y)]
        x, y = point_at(frame_of(tile), 0.0, -BEHIND) if fights else (unit.x, unit.y)
        set_post(task, x, y, 2.5, 2.0)
    return False, end_turn()


def garrison_order(battle: Battle, memory: Memory, unit: Unit) -> tuple[bool, Order]:
    """Whether the works decide what the unit does, and if so its order. END_TURN is to stay."""
    if unit.troops.flight or unit.acted:
        return False, end_turn()
    if unit.works != NOBODY:
        return True, on_the_wall(battle, memory, unit)
    note_who_is_inside(battle, memory, unit, unit.side)
    task = memory.tasks[unit.index]
    if task.inside:
        return in_reserve(battle, memory, unit)
    task.urgency *= task.urgency >= 1  # its business is with the besiegers, until the clock calls it in
    return False, end_turn()
