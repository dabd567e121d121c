"""The moves that the captain considers for one unit, each with its score."""

import math

from bookofwar.battle.field.geometry import SLACK, bearing, extent, length, line_box, nearest_point, point_at, seen_from
from bookofwar.battle.field.tiles import in_play
from bookofwar.battle.moves.manoeuvres import Move, refused, trace
from bookofwar.battle.orders import Kind, Order, advance, back, end_turn, sidestep, teleport, turn
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.routes import as_far_as, steer
from bookofwar.battle.state import NOBODY, Battle, Unit, allowance, box_of, move_left, turns_freely
from bookofwar.players.memory import OPTIONS, Memory, Option
from bookofwar.players.scoring import score_charge, score_place
from bookofwar.players.steering import usable
from bookofwar.players.survey import foe_named, look_round
from bookofwar.players.targets import choose_prey
from bookofwar.players.worth import speed, worth
from bookofwar.rules.melee import whirls_through
from bookofwar.rules.terrain import Terrain

CHARGES = 3  # the nearest foes that it tries to reach
SWERVES = (35.0, -35.0)
WAYS_OUT = (0.0, 45.0, -45.0, 90.0, -90.0)
CLIP = 0.4  # inches by which a front corner is aimed to overlap an enemy
ABOUT_TURN = 100.0


def consider(battle: Battle, memory: Memory, unit: Unit, order: Order, move: Move) -> bool:
    """Add a move to the options, if it can be made."""
    staff = memory.staff
    if staff.options == OPTIONS or (order.kind != Kind.END_TURN and not usable(unit, move)):
        return False
    foe = NOBODY if move.met == NOBODY else foe_named(memory, staff.foes, move.met)
    if move.met != NOBODY and foe == NOBODY:
        return False
    option = memory.options[staff.options]
    staff.options += 1
    option.kind, option.x, option.y = order.kind, order.x, order.y
    option.angle, option.distance = order.angle, order.distance
    option.mark, option.volley = NOBODY, 0.0
    if foe == NOBODY:
        option.score = score_place(battle, memory, unit, move, option)
    else:
        option.score = score_charge(battle, memory, unit, move, memory.foes[foe])
    return True


def shuffle(unit: Unit, kind: Kind, distance: float) -> Order:
    return back(unit.index, distance) if kind == Kind.BACK else sidestep(unit.index, distance)


def order_for(unit: Unit, option: Option) -> Order:
    if option.kind == Kind.ADVANCE:
        return advance(unit.index, option.angle, option.distance)
    if option.kind == Kind.BACK or option.kind == Kind.SIDESTEP:
        return shuffle(unit, option.kind, option.distance)
    if option.kind == Kind.TURN:
        return turn(unit.index, option.angle)
    if option.kind == Kind.TELEPORT:
        return teleport(unit.index, option.x, option.y, option.angle)
    return end_turn()


def try_advance(battle: Battle, memory: Memory, unit: Unit, angle: float, distance: float, reserve: float) -> Move:
    """The move, with a refusal if it is no option."""
    order, move = as_far_as(battle, unit, min(max(angle, -180.0), 180.0), distance, reserve)
    return move if consider(battle, memory, unit, order, move) else refused(unit, Refusal.NO_CHANGE)


def try_point(battle: Battle, memory: Memory, unit: Unit, x: float, y: float, beyond: float) -> Move:
    angle, distance = steer(unit, x, y)
    return try_advance(battle, memory, unit, angle, distance + beyond, 0.0)


def list_charges(battle: Battle, memory: Memory, unit: Unit) -> None:
    for place in range(memory.staff.foes):
        foe = memory.foes[place]
        enemy = battle.units[foe.index]
        box = box_of(enemy)
        if unit.teleports and not unit.spent:
            x, y = point_at(box, 0.0, -box.half_depth + 0.05)
            order = teleport(unit.index, x, y, bearing(box.dx, box.dy))
            consider(battle, memory, unit, order, trace(battle, unit, order, unit.side, 0.0))
        if foe.gap > move_left(battle, unit) or (place >= CHARGES and place != memory.staff.prey):
            continue
        if whirls_through(unit.troops, enemy.troops):
            if (
                try_point(battle, memory, unit, box.x, box.y, box.half_width + box.half_depth + 1).refusal
                == Refusal.NONE
            ):
                memory.options[memory.staff.options - 1].score += foe.worth * (foe.mine.opening + memory.staff.haste)
            continue
        x, y = nearest_point(box, unit.x, unit.y)
        move = try_point(battle, memory, unit, x + (box.x - x) / 4, y + (box.y - y) / 4, 0.0)
        if foe.its.pikes > 0:
            right, _ = seen_from(box, unit.x, unit.y)
            x, y = point_at(box, math.copysign(box.half_width + unit.half_width / 2, right), -box.half_depth)
            try_point(battle, memory, unit, x, y, 1.0)
        if move.met != enemy.index and move.stop != Refusal.TOO_FAR:
            # Something is in the way, so try to clip one end of it with a front corner.
            line = line_box(unit.x, unit.y, box.x, box.y)
            across = extent(box, line.dy, -line.dx)
            for aside in (across, -across, across + unit.half_width - CLIP, CLIP - across - unit.half_width):
                x, y = point_at(line, aside, line.half_depth)
                try_point(battle, memory, unit, x, y, box.half_width + box.half_depth)


def list_marches(battle: Battle, memory: Memory, unit: Unit) -> None:
    staff = memory.staff
    angle, distance = steer(unit, staff.goal_x, staff.goal_y)
    left, half = move_left(battle, unit), allowance(battle, unit) / 2
    shoots = staff.prey != NOBODY and memory.foes[staff.prey].mine.shot > 0 and not unit.acted
    march = try_advance(battle, memory, unit, angle, max(distance - staff.direct, 0.0), 0.0)
    if march.cost > left - half:
        try_advance(battle, memory, unit, angle, distance, half)
    if staff.prey != NOBODY:
        # Stop just beyond the reach of its charge.
        enemy = battle.units[memory.foes[staff.prey].index]
        short = distance - speed(battle, enemy, enemy.ground) - 0.5
        if 0.5 < short < march.distance - 0.5:
            try_advance(battle, memory, unit, angle, short, 0.0)
    if abs(angle) > 15 and not turns_freely(unit):
        try_advance(battle, memory, unit, angle, 0.0, 0.0)
    if abs(angle) > ABOUT_TURN and not turns_freely(unit) and not unit.spent:
        try_turn(battle, memory, unit, 180.0)

    hindered = march.refusal != Refusal.NONE or march.stop == Refusal.BLOCKED or march.stop == Refusal.IMPASSABLE
    bogged = march.cost > 1.5 * (march.distance + 2 * unit.half_width)
    blind = shoots and not memory.options[0].volley and distance < unit.troops.range
    flanking = (unit.troops.mounts or unit.troops.flight) and distance < 2 * left
    if hindered or bogged or blind or flanking:
        for swerve in SWERVES:
            try_advance(battle, memory, unit, angle + swerve, min(left, distance + 3), half if blind else 0.0)
    if hindered:
        list_ways_out(battle, memory, unit)


def try_shuffle(battle: Battle, memory: Memory, unit: Unit, kind: Kind, distance: float, reserve: float) -> bool:
    """Backward or sideways, for as much of the distance as there is room and move."""
    move = trace(battle, unit, shuffle(unit, kind, distance), unit.side, reserve)
    made = math.copysign(move.distance + 2 * SLACK * (move.met != NOBODY), distance)
    return consider(battle, memory, unit, shuffle(unit, kind, made), move)


def try_turn(battle: Battle, memory: Memory, unit: Unit, angle: float) -> None:
    """It is scored as if the rest of the move were made good."""
    order = turn(unit.index, angle)
    if consider(battle, memory, unit, order, trace(battle, unit, order, unit.side, 0.0)):
        memory.options[memory.staff.options - 1].score += (
            memory.staff.haste * worth(battle, unit) * memory.weights.turning
        )


def list_ways_out(battle: Battle, memory: Memory, unit: Unit) -> None:
    """For a unit that is stuck behind friends or a pond."""
    left = move_left(battle, unit)
    for angle in WAYS_OUT:
        try_advance(battle, memory, unit, angle, left, 0.0)
    for distance in (left, -left):
        try_shuffle(battle, memory, unit, Kind.SIDESTEP, distance, 0.0)
    if not unit.spent:
        for distance in (left / 6, -left / 6):
            try_shuffle(battle, memory, unit, Kind.SIDESTEP, distance, 0.0)


def list_refuges(battle: Battle, memory: Memory, unit: Unit) -> None:
    """Backing away, a hill to shoot from, and woods to shelter in."""
    left, half = move_left(battle, unit), allowance(battle, unit) / 2
    shoots = under_fire = pressed = False
    for place in range(memory.staff.foes):
        foe = memory.foes[place]
        enemy = battle.units[foe.index]
        shoots |= foe.mine.shot > 0
        under_fire |= foe.its.shot > 0 and foe.gap < enemy.troops.range + left
        pressed |= foe.gap < speed(battle, enemy, enemy.ground) + 1 and not enemy.foes
    if pressed or unit.acted or memory.staff.options == 1:
        if turns_freely(unit) and memory.staff.foes:
            enemy = battle.units[memory.foes[0].index]
            try_point(battle, memory, unit, 2 * unit.x - enemy.x, 2 * unit.y - enemy.y, left)
        else:
            try_shuffle(battle, memory, unit, Kind.BACK, left, half if shoots and not unit.acted else 0.0)
    for tile in battle.tiles:
        wanted = Terrain.HILL if shoots else Terrain.WOODS
        if in_play(tile) and tile.kind == wanted and unit.ground != wanted and (shoots or under_fire):
            if length(tile.x - unit.x, tile.y - unit.y) < left + 2:
                try_point(battle, memory, unit, tile.x, tile.y, 0.0)


def list_options(battle: Battle, memory: Memory, unit: Unit) -> None:
    """For a unit that is free to move. The first option is to stay."""
    look_round(battle, memory, unit)
    choose_prey(battle, memory, unit)
    memory.staff.options = 0
    consider(battle, memory, unit, end_turn(), refused(unit, Refusal.NONE))
    if not unit.acted:
        list_charges(battle, memory, unit)
    list_marches(battle, memory, unit)
    list_refuges(battle, memory, unit)


def take(memory: Memory, unit: Unit, number: int) -> Order:
    """Adopt an option. END_TURN means that the unit stays."""
    option, plan = memory.options[number], memory.plans[unit.index]
    plan.mark, plan.volley = option.mark, option.volley
    # After a turn on the spot, or a short step aside, it may go on.
    plan.moves += not unit.spent and (option.kind == Kind.TURN or option.kind == Kind.SIDESTEP)
    return order_for(unit, option)


def best_option(memory: Memory) -> int:
    best = 0
    for number in range(1, memory.staff.options):
        if memory.options[number].score > memory.options[best].score:
            best = number
    return best
