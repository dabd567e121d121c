"""Trying a move for the unit in hand: tracing it, and adding it to the options with its features."""

import math

from bookofwar.battle.field.geometry import (
    heading,
    shortest_turn,
)
from bookofwar.battle.field.placing import box_at, stand_at
from bookofwar.battle.field.tiles import ground_at
from bookofwar.battle.moves.manoeuvres import Move, trace
from bookofwar.battle.orders import Kind, Order, back, sidestep, turn
from bookofwar.battle.routes import as_far_as, steer, toward
from bookofwar.battle.setup.features import Stance
from bookofwar.battle.state import NOBODY, Battle, Unit, allowance, box_of, move_left, turns_freely
from bookofwar.players.characters import shuns_melee
from bookofwar.players.features import Feature
from bookofwar.players.memory import OPTIONS, Memory, Option
from bookofwar.players.missions import stance_of
from bookofwar.players.prospects import note_fire, note_friends, note_ground, note_melee, note_openings, note_progress
from bookofwar.players.scoring import new_option, note, noted
from bookofwar.players.steering import usable
from bookofwar.players.survey import foe_named
from bookofwar.players.targets import from_post
from bookofwar.players.threats import note_charges, note_shots
from bookofwar.players.weights import Role
from bookofwar.players.worth import speed
from bookofwar.rules.terrain import Terrain

ABOUT_TURN = 110.0
SAME_PLACE, SAME_FACING = 0.7, 12.0  # options nearer to one another than this are one
POST_PULL = 8.0  # of score, for each turn's march from a post of urgency 1
BEHIND_PULL = 1.5  # times as much again, and again for each idle turn, in an army that will lose by waiting
POINTLESS = 10.0  # against a melee in which it can do nothing
CERTAIN_DEATH = 0.45
BAITING = 2.0
SAFE_GROUND = 4.0  # more restlessness for each idle turn, toward a place where nothing can harm it
SEARCH_PULL = 20.0
SHUNNED = 100.0  # of score, against staying in a melee that a character must keep out of
IDLE_TURNS = 2  # that a unit may do nothing before it grows restless


def is_listed(memory: Memory, move: Move) -> bool:
    for number in range(memory.staff.options):
        option = memory.options[number]
        near = abs(option.end_x - move.x) + abs(option.end_y - move.y) < SAME_PLACE
        if near and abs(shortest_turn(option.end_facing - move.facing)) < SAME_FACING:
            if (noted(option, Feature.CHARGE) > 0) == (move.met != NOBODY):
                return True
    return False


def note_place(battle: Battle, memory: Memory, unit: Unit, move: Move, option: Option) -> None:
    box, ground = box_at(unit, move.x, move.y, move.facing, move.files), ground_at(battle, move.x, move.y)
    head_start = 0.0
    if move.met == NOBODY:
        firing = note_fire(battle, memory, unit, move, box, ground, option)
        if unit.troops.split_move and option.volley:
            # It will ride off again once it has shot.
            kept, whole = move_left(battle, unit) - move.cost, allowance(battle, unit)
            head_start = kept / battle.rules.backward_cost * speed(battle, unit, ground) / whole
            note(option, Feature.MOVE_KEPT, kept / whole)
        note_progress(battle, memory, unit, move, box, firing, option)
        note_openings(battle, memory, unit, move, box, ground, option)
        note_shots(battle, memory, unit, box, ground, 0.0, option)
    else:
        note_melee(battle, memory, unit, box, ground, memory.foes[foe_named(memory, move.met)], option)
    note_charges(battle, memory, unit, box, ground, head_start, move.met, option)
    note_ground(battle, unit, box, ground, option)
    note_friends(battle, memory, unit, box, option)


def is_exposed(option: Option) -> bool:
    """Whether any enemy could charge or shoot it there."""
    return noted(option, Feature.CHARGERS) + noted(option, Feature.SHOT) + noted(option, Feature.SHOT_ON_THE_MOVE) > 0


def is_bait(unit: Unit, option: Option) -> bool:
    """Whether a solo would stand where one blow may well end it."""
    return unit.troops.solo and noted(option, Feature.CHARGED) >= CERTAIN_DEATH and not noted(option, Feature.CHARGE)


def urge(battle: Battle, memory: Memory, unit: Unit, move: Move, option: Option) -> float:
    """What is not left to judgement: keeping to a post, searching, and ending a stand-off."""
    staff, task = memory.staff, memory.tasks[unit.index]
    progress, charge = noted(option, Feature.PROGRESS), noted(option, Feature.CHARGE)
    if move.met != NOBODY and shuns_melee(battle, unit):
        return -SHUNNED
    if task.urgency:
        outside = from_post(task, move.x, move.y)
        coming = from_post(task, unit.x, unit.y) > 0 and outside > 0 and not charge
        marching = -progress if coming else min(outside / speed(battle, unit, Terrain.OPEN), 1.5) - (not outside)
        behind = coming and battle.table.mission_count > 0 and staff.lead_on_time < 0
        return -POST_PULL * task.urgency * marching * (1 + BEHIND_PULL * behind * (1 + min(task.idle, 3)))
    if not staff.foes:
        return 0.0 if task.role == Role.KEPT_SAFE else SEARCH_PULL * progress
    if charge and not (
        noted(option, Feature.WINS) or noted(option, Feature.FIRE_NOW) or noted(option, Feature.RESCUES)
    ):
        return -POINTLESS
    if task.role == Role.KEPT_SAFE or staff.target == NOBODY or unit.acted:
        return 0.0
    if is_bait(unit, option):
        # One is enough. It would sooner draw than offer any to an enemy that will not come out.
        wanted = not staff.baited and not (staff.awaited and staff.lead_on_time >= 0)
        return memory.weights.impatience * staff.restless * BAITING if wanted and progress > 0 else 0.0
    strikes = noted(option, Feature.FIRST_BLOW) > noted(option, Feature.ON_PIKES)
    acts = max(noted(option, Feature.FIRES), 1.0 if strikes else 0.0)
    idle = 0 if task.role == Role.RESERVE else max(task.idle - IDLE_TURNS, 0)
    restless = max(staff.restless, 2.0 * idle)
    if task.idle and task.role != Role.RESERVE and not is_exposed(option):
        restless += SAFE_GROUND * min(task.idle, 3)
    return memory.weights.impatience * restless * (progress + 1.5 * acts)


def consider(battle: Battle, memory: Memory, unit: Unit, order: Order, move: Move) -> bool:
    """Add a move to the options, if it can be made and is not there yet."""
    staff, stays = memory.staff, order.kind == Kind.END_TURN
    if staff.options == OPTIONS or not (stays or usable(unit, move)) or is_listed(memory, move):
        return False
    if move.met != NOBODY:
        if foe_named(memory, move.met) == NOBODY or (not stays and stance_of(battle, unit) == Stance.SKIRMISH):
            return False
    if move.met != NOBODY and not stays and shuns_melee(battle, unit):
        return False
    option = new_option(memory, order.kind)
    option.x, option.y, option.angle, option.distance = order.x, order.y, order.angle, order.distance
    option.number, option.onward.wanted = order.number, False
    option.end_x, option.end_y, option.end_facing = move.x, move.y, move.facing
    note(option, Feature.STAYS, stays)
    note(option, Feature.SPENDS, move.cost / max(allowance(battle, unit), 1.0))
    note(option, Feature.BACKS, order.kind == Kind.BACK)
    note(option, Feature.SIDESTEPS, order.kind == Kind.SIDESTEP)
    note(option, Feature.TURNS_ABOUT, order.kind == Kind.TURN)
    note(option, Feature.WIDENED, move.files / unit.files - 1)
    note(option, Feature.WITHDRAWS, unit.foes > 0 and not stays)
    note_place(battle, memory, unit, move, option)
    option.urge = urge(battle, memory, unit, move, option)
    return True


def shuffle(unit: Unit, kind: Kind, distance: float) -> Order:
    return back(unit.index, distance) if kind == Kind.BACK else sidestep(unit.index, distance)


def try_shuffle(battle: Battle, memory: Memory, unit: Unit, kind: Kind, distance: float, reserve: float) -> None:
    """Backward or sideways, for as much of the distance as there is room and move."""
    move = trace(battle, unit, shuffle(unit, kind, distance), unit.side, reserve)
    if move.met == NOBODY:
        consider(battle, memory, unit, shuffle(unit, kind, math.copysign(move.distance, distance)), move)


def try_advance(battle: Battle, memory: Memory, unit: Unit, angle: float, distance: float, reserve: float) -> Move:
    order, move = as_far_as(battle, unit, min(max(angle, -180.0), 180.0), distance, reserve)
    if not (unit.foes and move.met != NOBODY):
        consider(battle, memory, unit, order, move)
    return move


def onward_from(battle: Battle, unit: Unit, first: Move, x: float, y: float, reserve: float) -> Move:
    """The first move and a march toward the point, as one. The unit is stood there to trace that, and then put back."""
    box, (at_x, at_y, facing), files, spent = box_of(unit), (unit.x, unit.y, unit.facing), unit.files, unit.spent
    unit.files, unit.spent = first.files, spent + first.cost
    stand_at(battle, unit, first.x, first.y, first.facing)
    on = toward(battle, unit, x, y, reserve)[1]
    unit.files, unit.spent = files, spent
    stand_at(battle, unit, at_x, at_y, facing)
    unit.centre_x, unit.centre_y, unit.dx, unit.dy = box.x, box.y, box.dx, box.dy  # to the last digit
    return Move(on.refusal, on.stop, on.x, on.y, on.facing, on.files, first.cost + on.cost, on.distance, on.met, NOBODY)


def try_and_on(
    battle: Battle, memory: Memory, unit: Unit, order: Order, first: Move, x: float, y: float, reserve: float
) -> Move:
    """That order, which makes that move, and then on toward the point."""
    if not usable(unit, first) or first.met != NOBODY:
        return first
    move = onward_from(battle, unit, first, x, y, reserve)
    if not (unit.foes and move.met != NOBODY) and consider(battle, memory, unit, order, move):
        onward = memory.options[memory.staff.options - 1].onward
        onward.wanted, onward.x, onward.y, onward.reserve = True, x, y, reserve
    return move


def try_about_turn(battle: Battle, memory: Memory, unit: Unit, x: float, y: float, reserve: float) -> Move:
    order = turn(unit.index, 180.0)
    return try_and_on(battle, memory, unit, order, trace(battle, unit, order, unit.side, 0.0), x, y, reserve)


def try_shuffle_and_on(battle: Battle, memory: Memory, unit: Unit, kind: Kind, distance: float) -> None:
    move = trace(battle, unit, shuffle(unit, kind, distance), unit.side, 0.0)
    order = shuffle(unit, kind, math.copysign(move.distance, distance))
    try_and_on(battle, memory, unit, order, move, memory.staff.aim_x, memory.staff.aim_y, 0.0)


def try_two_legs(battle: Battle, memory: Memory, unit: Unit, angle: float, distance: float, x: float, y: float) -> None:
    order, move = as_far_as(battle, unit, min(max(angle, -180.0), 180.0), distance, 0.0)
    try_and_on(battle, memory, unit, order, move, x, y, 0.0)


def try_point(battle: Battle, memory: Memory, unit: Unit, x: float, y: float, beyond: float, reserve: float) -> Move:
    """Toward the point and so far beyond it, by a wheel or by turning about."""
    angle, distance = steer(unit, x, y)
    if (abs(angle) > ABOUT_TURN or unit.foes) and not turns_freely(unit):
        return try_about_turn(battle, memory, unit, x, y, reserve)
    return try_advance(battle, memory, unit, angle, distance + beyond, reserve)


def try_bearing(battle: Battle, memory: Memory, unit: Unit, facing: float, distance: float, reserve: float) -> None:
    dx, dy = heading(facing)
    try_point(battle, memory, unit, unit.centre_x + dx * distance, unit.centre_y + dy * distance, 0.0, reserve)
