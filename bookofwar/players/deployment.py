"""The captain's line of battle: foot in the centre, shooters beside it, horse on the wings, heroes in the ranks."""

from bookofwar.battle.field.geometry import FAR
from bookofwar.battle.field.placing import box_at
from bookofwar.battle.field.tiles import ground_at
from bookofwar.battle.moves.movement import check_join
from bookofwar.battle.orders import Order, deploy, end_turn, join
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.setup.opening import awaits_deployment, from_own_edge, place_in_line, zone_depth
from bookofwar.battle.state import NOBODY, Battle, Unit
from bookofwar.players.memory import Memory
from bookofwar.players.worth import slowness, worth
from bookofwar.rules.formation import QUARTERS_PER_INCH, default_files, unit_width
from bookofwar.rules.missiles import has_missiles
from bookofwar.rules.terrain import Terrain, full_move, hides, stops_missiles

FOOT, SHOOTERS, MONSTERS, HORSE, HEROES = range(5)  # in the order that they are set down
WING = 1.0  # inches more between horse and the rest
LOOK_AHEAD = (0.0, 4.0, 8.0, 12.0)
SHIFTS = (0.0, -4.0, 4.0, -8.0, 8.0)


def role(unit: Unit) -> int:
    """A flyer, a giant and a conjured thing fight better alone than as leaders."""
    troops = unit.troops
    if troops.solo:
        return MONSTERS if troops.flight or troops.giant_class or unit.controller != NOBODY else HEROES
    return HORSE if troops.mounts else SHOOTERS if has_missiles(troops) else FOOT


def best_host(battle: Battle, solo: Unit) -> int:
    """The dearest foot that it would not slow."""
    troops = solo.troops
    best, most = NOBODY, 0.0
    for unit in battle.units:
        if check_join(battle, solo, unit.index) == Refusal.NONE:
            fit = worth(battle, unit) * min(full_move(troops) / max(full_move(unit.troops), 1), 1.0)
            fit *= 0.5 if role(unit) != FOOT else 1.0
            if fit > most:
                best, most = unit.index, fit
    return best


def ground_merit(battle: Battle, unit: Unit, x: float, front: float) -> float:
    """In inches that it would go out of its way for."""
    merit, shoots = 0.0, has_missiles(unit.troops)
    for ahead in LOOK_AHEAD:
        ground = ground_at(battle, x, from_own_edge(battle.table, unit.side, front + ahead))
        if not shoots or unit.troops.mounts:
            bogged = min(slowness(battle, unit, ground), 3) * (1.5 if unit.troops.pikes else 1.0)
            merit -= 4 if ground == Terrain.POND else bogged
        if shoots and not ahead:
            merit += 6 * (ground == Terrain.HILL) - 12 * stops_missiles(battle.rules, ground)
        elif shoots:
            merit -= 4 * (ground == Terrain.WOODS or ground == Terrain.HILL)
        elif not ahead:
            merit += 4 * (hides(battle.rules, unit.troops, ground) and not unit.troops.invisibility)
    return merit


def spread(battle: Battle, memory: Memory, side: int) -> float:
    """The share of its rear ranks that a unit brings up. An army that already fills the table stays in column."""
    front = behind = 0.0
    for unit in battle.units:
        if unit.side == side:
            file_width, files = unit_width(unit.troops, 1) / QUARTERS_PER_INCH, default_files(unit.figures)
            front += files * file_width + memory.weights.interval
            behind += (unit.figures - files) * file_width * (role(unit) != SHOOTERS)
    return min(max(battle.table.width - front, 0.0) / max(behind, 1.0), memory.weights.width)


def place(battle: Battle, memory: Memory, unit: Unit) -> Order:
    """At the shorter end of the line, in the foremost row that has room. END_TURN if none has."""
    table, staff = battle.table, memory.staff
    files = unit.files
    if files == default_files(unit.figures) and role(unit) != SHOOTERS:
        files += int(spread(battle, memory, unit.side) * (unit.figures - files) + 0.5)
    half_width = box_at(unit, 0.0, 0.0, 0.0, files).half_width
    outward = half_width + memory.weights.interval + WING * (role(unit) == HORSE)
    wanted = table.width / 2
    if staff.left + staff.right:
        wanted += staff.right + outward if staff.right <= staff.left else -staff.left - outward
    for row in range(int(2 * zone_depth(table, unit.side))):
        front, best, most = zone_depth(table, unit.side) - row / 2, FAR, -FAR
        for shift in SHIFTS:
            x = place_in_line(battle, unit, files, wanted + shift, front, unit.side)
            if x == FAR:
                break
            merit = ground_merit(battle, unit, x, front) - abs(x - wanted) / 2
            if merit > most:
                best, most = x, merit
        if best < FAR:
            staff.left = max(staff.left, table.width / 2 - best + half_width)
            staff.right = max(staff.right, best + half_width - table.width / 2)
            return deploy(unit.index, best, from_own_edge(table, unit.side, front), 180.0 * unit.side, files)
    return end_turn()


def deployment_order(battle: Battle, memory: Memory) -> Order:
    """END_TURN once every unit has had its chance."""
    for wanted in range(HEROES + 1):
        for unit in battle.units:
            plan = memory.plans[unit.index]
            if plan.moves and unit.side == battle.turn.side and awaits_deployment(unit) and role(unit) == wanted:
                plan.moves = 0
                host = best_host(battle, unit) if wanted == HEROES else NOBODY
                order = place(battle, memory, unit) if host == NOBODY else join(unit.index, host)
                if order.unit != NOBODY:
                    return order
    return end_turn()
