"""The moves that the captain considers for one unit."""

import math

from bookofwar.battle.field.geometry import (
    bearing,
    extent,
    heading,
    line_box,
    nearest_point,
    point_at,
    seen_from,
    shifted,
    shortest_turn,
)
from bookofwar.battle.field.placing import box_at, stand_at
from bookofwar.battle.field.tiles import ground_at, is_high
from bookofwar.battle.moves.manoeuvres import Move, trace
from bookofwar.battle.orders import Kind, Order, back, end_turn, sidestep, teleport, turn
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.routes import as_far_as, steer, toward
from bookofwar.battle.state import NOBODY, Battle, Unit, allowance, box_of, move_left, turns_freely
from bookofwar.players.features import Feature, squash
from bookofwar.players.memory import OPTIONS, Memory, Option
from bookofwar.players.plans import post_guard
from bookofwar.players.prospects import note_fire, note_friends, note_ground, note_melee, note_openings, note_progress
from bookofwar.players.scoring import new_option, note, noted, score_options
from bookofwar.players.steering import usable
from bookofwar.players.survey import foe_named, look_round, observe_army, observe_unit
from bookofwar.players.targets import choose_goal, from_post
from bookofwar.players.threats import DOUBT, SAFE, charge_margin, note_charges, note_shots
from bookofwar.players.weights import Role
from bookofwar.players.worth import speed
from bookofwar.rules.melee import whirls_through
from bookofwar.rules.terrain import Terrain, stops_missiles

SWERVES = (35.0, -35.0)
ESCAPES = (0.0, 55.0, -55.0)
WAYS_OUT = (0.0, 70.0, -70.0)
CLIP = 0.4  # inches by which a front corner is aimed to overlap an enemy
ABOUT_TURN = 110.0
SAME_PLACE, SAME_FACING = 0.7, 12.0  # options nearer to one another than this are one
POST_PULL = 8.0  # of score, for each turn's march from a post of urgency 1
SEARCH_PULL = 20.0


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


def urge(battle: Battle, memory: Memory, unit: Unit, move: Move, option: Option) -> float:
    """What is not left to judgement: keeping to a post, searching, and ending a stand-off."""
    staff, task = memory.staff, memory.tasks[unit.index]
    progress, charge = noted(option, Feature.PROGRESS), noted(option, Feature.CHARGE)
    if task.urgency:
        outside = from_post(task, move.x, move.y)
        coming = from_post(task, unit.x, unit.y) > 0 and outside > 0 and not charge
        marching = -progress if coming else min(outside / speed(battle, unit, Terrain.OPEN), 1.5) - (not outside)
        return -POST_PULL * task.urgency * marching
    if not staff.foes:
        return 0.0 if task.role == Role.KEPT_SAFE else SEARCH_PULL * progress
    if task.role == Role.KEPT_SAFE or staff.target == NOBODY or unit.acted:
        return 0.0
    acts = max(noted(option, Feature.FIRES), 1.0 if noted(option, Feature.FIRST_BLOW) else 0.0)
    return memory.weights.impatience * staff.restless * (progress + 1.5 * acts)


def consider(battle: Battle, memory: Memory, unit: Unit, order: Order, move: Move) -> bool:
    """Add a move to the options, if it can be made and is not there yet."""
    staff, stays = memory.staff, order.kind == Kind.END_TURN
    if staff.options == OPTIONS or not (stays or usable(unit, move)) or is_listed(memory, move):
        return False
    if move.met != NOBODY and foe_named(memory, move.met) == NOBODY:
        return False
    option = new_option(memory, order.kind)
    option.x, option.y, option.angle, option.distance = order.x, order.y, order.angle, order.distance
    option.end_x, option.end_y, option.end_facing = move.x, move.y, move.facing
    note(option, Feature.STAYS, stays)
    note(option, Feature.SPENDS, move.cost / max(allowance(battle, unit), 1.0))
    note(option, Feature.BACKS, order.kind == Kind.BACK)
    note(option, Feature.SIDESTEPS, order.kind == Kind.SIDESTEP)
    note(option, Feature.TURNS_ABOUT, order.kind == Kind.TURN)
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


def try_about_turn(battle: Battle, memory: Memory, unit: Unit, x: float, y: float, reserve: float) -> Move:
    """The turn and the march after it, as one move. The unit is stood about to trace that, and then put back."""
    turned = trace(battle, unit, turn(unit.index, 180.0), unit.side, 0.0)
    if turned.refusal != Refusal.NONE or turned.met != NOBODY:
        return turned
    box, place, spent = box_of(unit), (unit.x, unit.y, unit.facing), unit.spent
    stand_at(battle, unit, turned.x, turned.y, turned.facing)
    unit.spent += turned.cost
    on = toward(battle, unit, x, y, reserve)[1]
    stand_at(battle, unit, place[0], place[1], place[2])
    unit.centre_x, unit.centre_y, unit.dx, unit.dy, unit.spent = box.x, box.y, box.dx, box.dy, spent
    move = Move(
        on.refusal, on.stop, on.x, on.y, on.facing, on.files, on.cost + turned.cost, on.distance, on.met, NOBODY
    )
    if not (unit.foes and move.met != NOBODY):
        consider(battle, memory, unit, Order(Kind.TURN, unit.index, NOBODY, x, y, 180.0, reserve, 0), move)
    return move


def try_point(battle: Battle, memory: Memory, unit: Unit, x: float, y: float, beyond: float, reserve: float) -> Move:
    """Toward the point and so far beyond it, by a wheel or by turning about."""
    angle, distance = steer(unit, x, y)
    if (abs(angle) > ABOUT_TURN or unit.foes) and not turns_freely(unit):
        return try_about_turn(battle, memory, unit, x, y, reserve)
    return try_advance(battle, memory, unit, angle, distance + beyond, reserve)


def try_bearing(battle: Battle, memory: Memory, unit: Unit, facing: float, distance: float, reserve: float) -> None:
    dx, dy = heading(facing)
    try_point(battle, memory, unit, unit.centre_x + dx * distance, unit.centre_y + dy * distance, 0.0, reserve)


def list_charges(battle: Battle, memory: Memory, unit: Unit) -> None:
    for place in range(memory.staff.foes):
        foe = memory.foes[place]
        enemy = battle.units[foe.index]
        box = box_of(enemy)
        if unit.teleports and not unit.spent:
            x, y = point_at(box, 0.0, -box.half_depth + 0.05)
            order = teleport(unit.index, x, y, bearing(box.dx, box.dy))
            consider(battle, memory, unit, order, trace(battle, unit, order, unit.side, 0.0))
        if foe.gap > move_left(battle, unit) + unit.half_width:
            continue
        if whirls_through(unit.troops, enemy.troops):
            listed = memory.staff.options
            move = try_point(battle, memory, unit, box.x, box.y, box.half_width + box.half_depth + 1, 0.0)
            if memory.staff.options > listed and move.distance > foe.gap:
                note(memory.options[listed], Feature.FIRE_NOW, squash(foe.mine.opening * foe.stake))
                note(memory.options[listed], Feature.FIRES, 1.0)
            continue
        x, y = nearest_point(box, unit.x, unit.y)
        move = try_point(battle, memory, unit, x + (box.x - x) / 4, y + (box.y - y) / 4, 0.0, 0.0)
        if foe.its.pikes > 0:
            right, _ = seen_from(box, unit.x, unit.y)
            x, y = point_at(box, math.copysign(box.half_width + unit.half_width / 2, right), -box.half_depth)
            try_point(battle, memory, unit, x, y, 1.0, 0.0)
        if move.met != enemy.index:
            try_to_clip(battle, memory, unit, enemy, move.stop == Refusal.TOO_FAR)


def try_to_clip(battle: Battle, memory: Memory, unit: Unit, enemy: Unit, too_far: bool) -> None:
    """Reach one end of the enemy with a front corner: past something in the way, or with less of a wheel."""
    box = box_of(enemy)
    line = line_box(unit.x, unit.y, box.x, box.y)
    across = extent(box, line.dy, -line.dx)
    wide = across + unit.half_width - CLIP
    nearer = -math.copysign(1.0, seen_from(box_of(unit), box.x, box.y)[0])
    for aside in (nearer * wide, -nearer * wide, nearer * across, -nearer * across):
        x, y = point_at(line, aside, line.half_depth)
        angle, distance = steer(unit, x, y)
        order, move = as_far_as(battle, unit, angle, distance + box.half_width + box.half_depth, 0.0)
        if (move.met == enemy.index and consider(battle, memory, unit, order, move)) or too_far:
            return


def safe_march(battle: Battle, memory: Memory, unit: Unit, march: Move) -> float:
    """Inches by which that march must stop short, to be beyond every charge."""
    box, short = box_at(unit, march.x, march.y, march.facing, march.files), 0.0
    for place in range(memory.staff.foes):
        foe = memory.foes[place]
        if not foe.busy and foe.its.steady > 0 and foe.gap > foe.pace / 4:
            needed = 0.0
            for _ in range(2):
                margin = charge_margin(battle, foe, shifted(box, -box.dx * needed, -box.dy * needed), 0.0)
                if margin >= DOUBT:
                    break
                needed += DOUBT + 0.1 - margin
            if needed < march.distance:
                short = max(short, needed)
    return short


def list_marches(battle: Battle, memory: Memory, unit: Unit, shoots: bool) -> None:
    staff, stay = memory.staff, memory.options[0]
    angle, distance = steer(unit, staff.goal_x, staff.goal_y)
    left, half = move_left(battle, unit), allowance(battle, unit) / 2
    if abs(angle) > ABOUT_TURN and not turns_freely(unit):
        try_about_turn(battle, memory, unit, staff.goal_x, staff.goal_y, 0.0)
        try_about_turn(battle, memory, unit, staff.goal_x, staff.goal_y, half if shoots else left)
    march = try_advance(battle, memory, unit, angle, max(distance - staff.direct, 0.0), 0.0)
    if march.cost > left - half and staff.foes:
        try_advance(battle, memory, unit, angle, distance, half)
    if march.refusal == Refusal.NONE and march.met == NOBODY:
        short = safe_march(battle, memory, unit, march)
        if short:
            try_advance(battle, memory, unit, angle, march.distance - short, 0.0)
    if abs(angle) > SAME_FACING and not turns_freely(unit):
        try_advance(battle, memory, unit, angle, 0.0, 0.0)

    hindered = march.refusal != Refusal.NONE or march.stop == Refusal.BLOCKED or march.stop == Refusal.IMPASSABLE
    bogged = march.cost > 1.5 * (march.distance + 2 * unit.half_width)
    blind = shoots and not stay.volley and distance < unit.troops.range + half
    if hindered or bogged or blind or (staff.foes and not stay.volley and distance < 2.5 * left):
        for swerve in SWERVES:
            try_advance(battle, memory, unit, angle + swerve, min(left, distance + 3), half if blind else 0.0)
    if hindered:
        for way_out in WAYS_OUT:
            try_advance(battle, memory, unit, way_out, left, 0.0)
        for aside in (left, -left):
            try_shuffle(battle, memory, unit, Kind.SIDESTEP, aside / (1 if unit.spent else 6), 0.0)
        if staff.options < 3:
            try_shuffle(battle, memory, unit, Kind.BACK, 2.0, 0.0)


def away_from_danger(battle: Battle, memory: Memory, unit: Unit) -> float:
    """The bearing that leads away from the foes, each by its nearness and what it could do."""
    x = y = 0.0
    for place in range(memory.staff.foes):
        foe = memory.foes[place]
        enemy = battle.units[foe.index]
        line = line_box(enemy.centre_x, enemy.centre_y, unit.centre_x, unit.centre_y)
        weight = (foe.its.steady + 0.05) * (0.3 if foe.busy else 1.0) / (1 + foe.gap / foe.pace)
        x, y = x + line.dx * weight * weight, y + line.dy * weight * weight
    return bearing(x, y)


def list_retreats(battle: Battle, memory: Memory, unit: Unit, shoots: bool) -> None:
    """Facing a danger, a step back out of its reach, and flight."""
    stay, left = memory.options[0], move_left(battle, unit)
    margin = (noted(stay, Feature.MARGIN) + 1) * SAFE
    threatened = margin < DOUBT or unit.foes > 0
    under_fire = noted(stay, Feature.SHOT) > 0 and (unit.troops.solo or unit.acted)
    if not (threatened or under_fire or (margin < SAFE and (shoots or unit.acted))):
        return
    away, half = away_from_danger(battle, memory, unit), allowance(battle, unit) / 2
    wary = shoots or unit.acted or unit.troops.solo or memory.tasks[unit.index].role == Role.KEPT_SAFE
    faces_it = abs(shortest_turn(away - unit.facing)) > 120
    if not faces_it and not unit.foes and not turns_freely(unit):
        try_advance(battle, memory, unit, shortest_turn(away + 180 - unit.facing), 0.0, 0.0)
    if turns_freely(unit) or not faces_it:
        if threatened:
            try_bearing(battle, memory, unit, away, DOUBT + 1 - margin + unit.half_depth, 0.0)
        if shoots:
            try_bearing(battle, memory, unit, away, left, half)
    else:
        if threatened and not unit.foes:
            try_shuffle(battle, memory, unit, Kind.BACK, DOUBT + 0.1 - margin, 0.0)
        if shoots and not unit.foes:
            try_shuffle(battle, memory, unit, Kind.BACK, left, half)
        if wary:
            try_shuffle(battle, memory, unit, Kind.BACK, left, 0.0)
    if wary and (threatened or under_fire):
        for escape in ESCAPES:
            try_bearing(battle, memory, unit, away + escape, 2 * left, 0.0)
        if turns_freely(unit) or unit.troops.split_move:
            for escape in (100.0, -100.0):
                try_bearing(battle, memory, unit, away + escape, 2 * left, 0.0)


def list_vantage(battle: Battle, memory: Memory, unit: Unit, shoots: bool) -> None:
    """The nearest high ground for a shooter, and the nearest cover for others who are under fire."""
    stay = memory.options[0]
    under_fire = noted(stay, Feature.SHOT) + noted(stay, Feature.SHOT_ON_THE_MOVE) > 0
    if (
        is_high(battle, unit.ground, unit.x, unit.y)
        if shoots
        else stops_missiles(battle.rules, unit.ground) or not under_fire
    ):
        return
    for distance in (move_left(battle, unit) / 3, move_left(battle, unit) * 2 / 3):
        for angle in (0.0, 30.0, -30.0, 65.0, -65.0):
            dx, dy = heading(unit.facing + angle)
            x, y = unit.x + dx * distance, unit.y + dy * distance
            ground = ground_at(battle, x, y)
            if is_high(battle, ground, x, y) if shoots else stops_missiles(battle.rules, ground):
                try_point(battle, memory, unit, x, y, 0.5, 0.0)
                return


def list_options(battle: Battle, memory: Memory, unit: Unit) -> None:
    """Each with its score. The first is to stay, in its melee if it is in one."""
    staff = memory.staff
    post_guard(battle, memory, unit)
    look_round(battle, memory, unit, unit.x, unit.y)
    choose_goal(battle, memory, unit)
    shoots, met, staff.way = False, NOBODY, 0.0
    for place in range(staff.foes):
        foe = memory.foes[place]
        shoots |= foe.mine.shot > 0 and not unit.acted
        if foe.touching and met == NOBODY:
            met = foe.index
    stay = Move(Refusal.NONE, Refusal.NONE, unit.x, unit.y, unit.facing, unit.files, 0.0, 0.0, met, NOBODY)
    consider(battle, memory, unit, end_turn(), stay)
    if not unit.foes:
        if not unit.acted:
            list_charges(battle, memory, unit)
        list_marches(battle, memory, unit, shoots)
        list_vantage(battle, memory, unit, shoots)
    list_retreats(battle, memory, unit, shoots)
    observe_unit(battle, memory, unit)
    observe_army(battle, memory)
    score_options(memory, memory.weights.moving, memory.tasks[unit.index].role)
