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
from bookofwar.battle.field.placing import box_at
from bookofwar.battle.field.tiles import ground_at, is_high
from bookofwar.battle.moves.manoeuvres import Move, trace
from bookofwar.battle.orders import Kind, end_turn, reform, teleport, turn
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.routes import as_far_as, steer
from bookofwar.battle.state import NOBODY, Battle, Unit, allowance, box_of, move_left, turns_freely
from bookofwar.players.candidates import (
    ABOUT_TURN,
    SAME_FACING,
    consider,
    try_about_turn,
    try_advance,
    try_and_on,
    try_bearing,
    try_point,
    try_shuffle,
    try_shuffle_and_on,
    try_two_legs,
)
from bookofwar.players.features import Feature, squash
from bookofwar.players.memory import Memory
from bookofwar.players.plans import post_guard
from bookofwar.players.scoring import note, noted, score_options
from bookofwar.players.survey import look_round, observe_army, observe_unit
from bookofwar.players.targets import choose_goal
from bookofwar.players.threats import DOUBT, SAFE, charge_margin
from bookofwar.players.weights import Role
from bookofwar.rules.formation import ranks
from bookofwar.rules.melee import whirls_through
from bookofwar.rules.terrain import stops_missiles

SWERVES = (35.0, -35.0)
ESCAPES = (0.0, 55.0, -55.0)
WAYS_OUT = (0.0, 60.0, -60.0)
FEW = 5  # options, with which a hindered unit looks for more
CLIP = 0.4  # inches by which a front corner is aimed to overlap an enemy
STRUNG_OUT = 1.5  # times its usual files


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
        if (foe.its.pikes > 0 or foe.busy) and not unit.troops.flight:
            try_the_flank(battle, memory, unit, enemy)
        if move.met != enemy.index:
            try_to_clip(battle, memory, unit, enemy, move.stop == Refusal.TOO_FAR)


def try_the_flank(battle: Battle, memory: Memory, unit: Unit, enemy: Unit) -> None:
    """Ride out beside the enemy, and then in."""
    box = box_of(enemy)
    right, _ = seen_from(box, unit.x, unit.y)
    x, y = point_at(box, math.copysign(box.half_width + unit.half_width + CLIP, right), -box.half_depth / 2)
    angle, distance = steer(unit, x, y)
    if distance + unit.half_width < move_left(battle, unit) and abs(angle) < ABOUT_TURN:
        try_two_legs(battle, memory, unit, angle, distance, box.x, box.y)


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
        if short and unit.troops.solo and staff.friends:  # or just within it, to draw a charge away from its friends
            try_advance(battle, memory, unit, angle, march.distance - short + 2 * DOUBT + 0.2, 0.0)
    if abs(angle) > SAME_FACING and not turns_freely(unit):
        try_advance(battle, memory, unit, angle, 0.0, 0.0)

    hindered = march.refusal != Refusal.NONE or march.stop == Refusal.BLOCKED or march.stop == Refusal.IMPASSABLE
    bogged = march.cost > 1.5 * (march.distance + 2 * unit.half_width)
    blind = shoots and not stay.volley and distance < unit.troops.range + half
    if hindered or bogged or blind or (staff.foes and not stay.volley and distance < 2.5 * left):
        for swerve in SWERVES:
            try_advance(battle, memory, unit, angle + swerve, min(left, distance + 3), half if blind else 0.0)
    if hindered:
        list_ways_round(battle, memory, unit, angle)
    if (hindered or abs(angle) > 30) and not (unit.spent or turns_freely(unit)):
        list_drills(battle, memory, unit, angle)


def list_ways_round(battle: Battle, memory: Memory, unit: Unit, angle: float) -> None:
    """For a unit that friends or the ground hinder: a step or a short leg aside, and then on."""
    staff, width = memory.staff, 2 * unit.half_width
    for swerve in WAYS_OUT:
        try_two_legs(battle, memory, unit, angle + swerve if swerve else 0.0, width / 2 + 2, staff.aim_x, staff.aim_y)
    if turns_freely(unit):
        return
    for aside in (1.0, -1.0):
        try_shuffle_and_on(battle, memory, unit, Kind.SIDESTEP, aside * min(width / 2, move_left(battle, unit) / 5))
    if staff.options < FEW:
        try_shuffle_and_on(battle, memory, unit, Kind.BACK, 1.0)
        try_advance(battle, memory, unit, 0.0, move_left(battle, unit), 0.0)
        for aside in (1.0, -1.0):
            try_shuffle(battle, memory, unit, Kind.SIDESTEP, aside * width, 0.0)


def list_drills(battle: Battle, memory: Memory, unit: Unit, angle: float) -> None:
    """A wide unit wheels slowly, so it may close the files that it spread in melee, or face to a flank."""
    staff, usual = memory.staff, min(memory.tasks[unit.index].listed_files, unit.figures)
    if unit.files > STRUNG_OUT * usual:
        order = reform(unit.index, usual)
    elif 60 < abs(angle) < 130 and 2 * ranks(unit.figures, unit.files) >= usual and not unit.keeps_files:
        order = turn(unit.index, math.copysign(90.0, angle))
    else:
        return
    try_and_on(battle, memory, unit, order, trace(battle, unit, order, unit.side, 0.0), staff.aim_x, staff.aim_y, 0.0)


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
