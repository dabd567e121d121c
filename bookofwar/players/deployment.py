"""The places, frontages and units to lead that the captain considers as it sets each unit down."""

from bookofwar.battle.field.geometry import FAR, line_box
from bookofwar.battle.field.placing import box_at, occupant
from bookofwar.battle.field.sight import screened
from bookofwar.battle.field.tiles import ground_at, is_high
from bookofwar.battle.moves.manoeuvres import Move
from bookofwar.battle.moves.movement import check_join
from bookofwar.battle.orders import Kind, deploy
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.setup.opening import awaits_deployment, check_deploy, from_own_edge, place_in_line, zone_depth
from bookofwar.battle.state import NOBODY, Battle, Unit, box_of
from bookofwar.players.candidates import is_listed
from bookofwar.players.features import Feature, squash
from bookofwar.players.fire import armed
from bookofwar.players.memory import OPTIONS, Memory
from bookofwar.players.plans import FAST
from bookofwar.players.prospects import note_fire, note_friends, note_ground, note_openings
from bookofwar.players.scoring import new_option, note, score_options
from bookofwar.players.steering import straight_cost
from bookofwar.players.survey import look_round, observe_army, observe_unit
from bookofwar.players.targets import choose_target
from bookofwar.players.threats import note_charges, note_shots
from bookofwar.players.worth import price
from bookofwar.rules.formation import QUARTERS_PER_INCH, default_files, unit_width
from bookofwar.rules.terrain import full_move

FOOT, SHOOTERS, HORSE, SOLOS = range(4)  # in the order that they are set down
INTERVALS = (1.0, 3.5, 7.0)  # inches from the end of the line
SHIFTS = (0.0, -5.0, 5.0, -10.0, 10.0)  # from the middle of the table, for the first unit
LOOK_AHEAD = 12.0
HILL_SEARCH = 15  # inches either way from the middle of the line
HOSTS = 8
ROOMY = 0.9


def arm_of(unit: Unit) -> int:
    if unit.troops.solo:
        return SOLOS
    return HORSE if full_move(unit.troops) >= FAST else SHOOTERS if armed(unit) else FOOT


def next_to_deploy(battle: Battle, memory: Memory) -> int:
    """NOBODY once every unit has had its chance. In a crowded army, the shooters get their share of each row."""
    chosen = shooter = NOBODY
    foot = shooters = foot_down = shooters_down = 0
    for unit in battle.units:
        if unit.side == battle.turn.side:
            arm, waits = arm_of(unit), memory.tasks[unit.index].moves > 0 and awaits_deployment(unit)
            foot, foot_down = foot + (arm == FOOT), foot_down + (arm == FOOT and not waits)
            shooters, shooters_down = shooters + (arm == SHOOTERS), shooters_down + (arm == SHOOTERS and not waits)
            if waits and (chosen == NOBODY or arm < arm_of(battle.units[chosen])):
                chosen = unit.index
            if waits and arm == SHOOTERS:
                shooter = unit.index
    if shooter != NOBODY and shooters_down * foot < foot_down * shooters:
        chosen = chosen if has_room_to_spare(battle, battle.turn.side) else shooter
    if chosen != NOBODY:
        memory.tasks[chosen].moves = 0
    return chosen


def middle_of_line(battle: Battle, memory: Memory) -> float:
    staff = memory.staff
    return (staff.left + staff.right) / 2 if staff.right else battle.table.width / 2


def has_room_to_spare(battle: Battle, side: int) -> bool:
    """An army that would fill the table stands close and in its usual files, so that all of it finds room."""
    front = 0.0
    for unit in battle.units:
        if unit.side == side and not unit.troops.solo:
            front += unit_width(unit.troops, default_files(max(unit.figures, 1))) / QUARTERS_PER_INCH + INTERVALS[0]
    return front < ROOMY * battle.table.width


def sees_past(battle: Battle, unit: Unit, x: float, y: float, ahead: float) -> bool:
    """Whether no friend stands straight in front of that point."""
    return occupant(battle, unit, line_box(x, y, x, ahead), unit.side) == NOBODY


def try_place(battle: Battle, memory: Memory, unit: Unit, files: int, wanted: float, front: float) -> None:
    """As near that x as there is room, with its front so far from its own edge."""
    table, side = battle.table, unit.side
    x, y = place_in_line(battle, unit, files, wanted, front, side), from_own_edge(table, side, front)
    move = Move(Refusal.NONE, Refusal.NONE, x, y, 180.0 * side, files, 0.0, 0.0, NOBODY, NOBODY)
    if x == FAR or memory.staff.options == OPTIONS or (files == unit.files and is_listed(memory, move)):
        return
    if check_deploy(battle, unit, deploy(unit.index, x, y, move.facing, files)) != Refusal.NONE:
        return
    option = new_option(memory, Kind.DEPLOY)
    option.x, option.y, option.angle, option.number = x, y, move.facing, files
    option.end_x, option.end_y, option.end_facing = x, y, move.facing
    box, ground = box_at(unit, x, y, move.facing, files), ground_at(battle, x, y)
    inward = x + (table.width / 2 - x) * LOOK_AHEAD / max(table.width, table.depth)
    ahead = from_own_edge(table, side, front + LOOK_AHEAD)
    note(option, Feature.OFF_CENTRE, abs(2 * x / table.width - 1))
    note(option, Feature.OFF_ARMY, min(abs(x - middle_of_line(battle, memory)) / 12, 2.0))
    note(option, Feature.SET_BACK, min((zone_depth(table, side) - front) / 4, 2.0))
    note(option, Feature.WIDENED, min(files / unit.files - 1, 1.5))
    note(option, Feature.SLOW_AHEAD, squash(straight_cost(battle, unit, x, y, inward, ahead) / LOOK_AHEAD - 1))
    masked = not battle.rules.grounds[ground].high and not sees_past(battle, unit, x, y, ahead)
    note(option, Feature.BLIND_AHEAD, masked or screened(battle, x, y, inward, ahead, x, y))
    note_ground(battle, unit, box, ground, option)
    note_friends(battle, memory, unit, box, option)
    note_fire(battle, memory, unit, move, box, ground, option)
    note_openings(battle, memory, unit, move, box, ground, option)
    note_shots(battle, memory, unit, box, ground, 0.0, option)
    note_charges(battle, memory, unit, box, ground, 0.0, NOBODY, option)


def list_row(battle: Battle, memory: Memory, unit: Unit, files: int, front: float, places: int) -> None:
    """At each end of the line, in so many of the usual places."""
    staff, half_width = memory.staff, box_at(unit, 0.0, 0.0, 0.0, files).half_width
    if not staff.right:
        for number in range(2 * places - 1):
            try_place(battle, memory, unit, files, battle.table.width / 2 + SHIFTS[number], front)
        return
    for number in range(places):
        try_place(battle, memory, unit, files, staff.left - INTERVALS[number] - half_width, front)
        try_place(battle, memory, unit, files, staff.right + INTERVALS[number] + half_width, front)


def list_frontages(battle: Battle, memory: Memory, unit: Unit, front: float) -> None:
    """Half as wide again, and twice as wide. Those who shoot and ride off must stay handy."""
    wider = min(unit.figures, unit.files + max(unit.files // 2, 2))
    if wider > unit.files and not unit.troops.split_move:
        list_row(battle, memory, unit, wider, front, 2)
        if unit.figures > wider + 1:
            list_row(battle, memory, unit, min(unit.figures, 2 * unit.files), front, 1)


def list_high_ground(battle: Battle, memory: Memory, unit: Unit) -> None:
    zone, middle = zone_depth(battle.table, unit.side), middle_of_line(battle, memory)
    for step in range(HILL_SEARCH + 1):
        for x in (middle - step, middle + step):
            for front in (zone, zone - 2):
                y = from_own_edge(battle.table, unit.side, front)
                if is_high(battle, ground_at(battle, x, y), x, y):
                    try_place(battle, memory, unit, unit.files, x + (x - middle) / max(step, 1), front)
                    return


def list_hosts(battle: Battle, memory: Memory, solo: Unit) -> None:
    hosts = 0
    for unit in battle.units:
        if hosts < HOSTS and memory.staff.options < OPTIONS and check_join(battle, solo, unit.index) == Refusal.NONE:
            hosts += 1
            option = new_option(memory, Kind.JOIN)
            option.number, option.end_x, option.end_y = unit.index, FAR, FAR
            own, other = max(full_move(solo.troops), 1), max(full_move(unit.troops), 1)
            note(option, Feature.RIDES, 1.0)
            note(option, Feature.HOST_SIZE, squash(price(unit) / price(solo)))
            note(option, Feature.HOST_SHOOTS, armed(unit))
            note(option, Feature.HOST_SPEED, min(other / own, 1.0))
            note(option, Feature.HOST_ARMOR, (unit.troops.armor - 4) / 2)
            note(option, Feature.SLOWS_HOST, 1 - min(own / other, 1.0))
            note_ground(battle, unit, box_of(unit), unit.ground, option)


def list_places(battle: Battle, memory: Memory, unit: Unit) -> None:
    """In the foremost row that has room, each with its score. Files that the army's list chose are kept."""
    staff, table = memory.staff, battle.table
    zone, middle = zone_depth(table, unit.side), middle_of_line(battle, memory)
    look_round(battle, memory, unit, middle, from_own_edge(table, unit.side, zone))
    choose_target(battle, memory, unit)
    places = len(INTERVALS) if has_room_to_spare(battle, unit.side) else 1
    for row in range(staff.row, int(2 * zone)):
        list_row(battle, memory, unit, unit.files, zone - row / 2, places)
        if staff.options:
            staff.row = row if places == 1 else 0
            if places > 1 and not (row or staff.storms or unit.keeps_files):
                list_frontages(battle, memory, unit, zone)
            break
    if staff.right and places > 1:
        try_place(battle, memory, unit, unit.files, middle, zone)
    if unit.troops.solo:
        depth = 2 * box_at(unit, 0.0, 0.0, 0.0, unit.files).half_depth
        try_place(battle, memory, unit, unit.files, middle, depth + INTERVALS[0])
    if armed(unit):
        list_high_ground(battle, memory, unit)
    list_hosts(battle, memory, unit)
    observe_unit(battle, memory, unit)
    observe_army(battle, memory)
    score_options(memory, memory.weights.deploying, memory.tasks[unit.index].role)
