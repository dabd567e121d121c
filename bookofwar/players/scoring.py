"""The captain's judgement, in points, of a place to stand or a charge to make."""

import math

from bookofwar.battle.field.geometry import (
    SLACK,
    Box,
    Face,
    distance_to,
    face_met,
    length,
    line_box,
    nearest_point,
    seen_from,
    separation,
)
from bookofwar.battle.field.placing import box_at
from bookofwar.battle.field.sight import in_arc, screened, sees_unit
from bookofwar.battle.field.tiles import ground_at
from bookofwar.battle.moves.manoeuvres import Move
from bookofwar.battle.state import NOBODY, Battle, Unit, allowance, box_of, on_table, turns_freely
from bookofwar.players.memory import Blows, Foe, Memory, Option
from bookofwar.players.steering import way_round
from bookofwar.players.worth import slowness, sorcery, speed, volley, worth
from bookofwar.rules.missiles import shoots_all_round
from bookofwar.rules.terrain import Terrain, stops_missiles

MELEE_ROUNDS = 3
JUST_AHEAD = 4.0  # inches along its way at which a unit looks at the ground
ASKEW = 0.3  # the bend of 45 degrees


def footing(unit: Unit, ground: int) -> float:
    return 0.5 if ground != Terrain.OPEN and (unit.troops.mounts or unit.troops.pikes) else 1.0


def clash(
    battle: Battle,
    memory: Memory,
    charger: Unit,
    blows: Blows,
    target: Unit,
    replies: Blows,
    face: Face,
    ground: int,
    reply: float,
) -> float:
    """The points that a charger may expect to gain over the whole melee, taking that share of the replies."""
    own, other = footing(charger, ground), footing(target, ground) * reply
    lost = replies.pikes if face == Face.FRONT and ground == Terrain.OPEN else 0.0
    won = (1 - lost) * min(blows.opening * own * (blows.from_rear if face == Face.REAR else 1.0), 1.0)
    weight = 1.0
    for _ in range(MELEE_ROUNDS):
        lost += weight * (1 - won) * (1 - lost) * replies.steady * other
        weight *= memory.weights.fade
        won += weight * (1 - won) * (1 - lost) * blows.steady * own
    return won * worth(battle, target) - lost * worth(battle, charger)


def bend(box: Box, x: float, y: float) -> float:
    """0 for a point dead ahead, 1 for one abeam, and 2 for one behind."""
    right, ahead = seen_from(box, x, y)
    return max(1 - ahead / max(length(right, ahead), SLACK), 0.0)


def turning(unit: Unit, box: Box, x: float, y: float) -> float:
    """Roughly the inches of move that a unit standing so would spend to face the point."""
    if turns_freely(unit):
        return 0.0
    return min(2 * box.half_width * math.sqrt(2 * bend(box, x, y)), 2 * box.half_width + 3)


def shielded(battle: Battle, memory: Memory, enemy: Unit, box: Box) -> bool:
    """Whether a friend stands in the way of the enemy's charge."""
    if enemy.troops.flight:
        return False
    line = line_box(enemy.x, enemy.y, box.x, box.y)
    lane = Box(line.x, line.y, line.dx, line.dy, enemy.half_width / 2, line.half_depth)
    for place in range(memory.staff.friends):
        if separation(lane, box_of(battle.units[memory.friends[place].index])) < 0:
            return True
    return False


def threat(battle: Battle, memory: Memory, unit: Unit, box: Box, ground: int, foe: Foe, head_start: float) -> float:
    """What that foe's next turn may cost a unit that stands there."""
    enemy, weights = battle.units[foe.index], memory.weights
    if enemy.foes:
        return 0.0
    distance = distance_to(box, enemy.x, enemy.y) + head_start
    pace = speed(battle, enemy, enemy.ground)
    fire = 0.0
    if foe.its.shot > 0 and not (stops_missiles(battle.rules, ground) or stops_missiles(battle.rules, enemy.ground)):
        fire = max(volley(battle, enemy, foe.its, distance), volley(battle, enemy, foe.its, distance - pace / 2) / 2)
    fire += sorcery(foe.its, distance)
    if fire and screened(battle, enemy.x, enemy.y, box.x, box.y, box.x, box.y):
        fire /= 4
    charge = 0.0
    if distance <= pace or enemy.teleports:
        within = (
            distance + turning(enemy, box_of(enemy), box.x, box.y)
            <= (pace + min(pace, speed(battle, enemy, ground))) / 2
        )
        if within or enemy.teleports:
            charge = clash(battle, memory, enemy, foe.its, unit, foe.mine, face_met(box_of(enemy), box), ground, 1.0)
            if charge > 0 and shielded(battle, memory, enemy, box):
                charge /= 4
    fear = max(weights.incoming * fire, weights.danger * charge * (weights.caution if unit.troops.rate else 1.0))
    return fear * (weights.shyness if unit.troops.solo or unit.leader != NOBODY else 1.0)


def friends_count(battle: Battle, memory: Memory, unit: Unit, box: Box) -> tuple[int, float]:
    """The friends near enough to help a unit that stands there, and the points of their fire that it masks."""
    helpers, masked = 0, 0.0
    for place in range(memory.staff.friends):
        friend = battle.units[memory.friends[place].index]
        plan = memory.plans[friend.index]
        if plan.volley:
            mark = battle.units[plan.mark]
            if on_table(mark) and friend.ground != Terrain.HILL and not friend.acted:
                masked += plan.volley * (separation(line_box(friend.x, friend.y, mark.x, mark.y), box) < 0)
        elif not friend.foes:
            helpers += length(friend.x - box.x, friend.y - box.y) < speed(battle, friend, friend.ground)
    return helpers, masked


def fire_from(battle: Battle, memory: Memory, unit: Unit, move: Move, box: Box, ground: int, option: Option) -> float:
    """What it can shoot or cast from there, this turn and next. The option is told the mark."""
    troops, spent = unit.troops, unit.spent + move.cost
    dice = unit.figures * troops.rate
    shots = 1.0 if not spent else dice // 2 / max(dice, 1) if spent <= allowance(battle, unit) / 2 + SLACK else 0.0
    casts = 1.0 if not spent or unit.leader != NOBODY else 0.0
    if unit.acted:
        shots = casts = 0.0
    best = 0.0
    for place in range(memory.staff.foes):
        foe = memory.foes[place]
        if foe.mine.shot <= 0 and foe.mine.near <= 0:
            continue
        enemy = battle.units[foe.index]
        distance = distance_to(box_of(enemy), move.x, move.y)
        covered = enemy.foes > 0 or stops_missiles(battle.rules, ground) or stops_missiles(battle.rules, enemy.ground)
        shot, spell = 0.0 if covered else volley(battle, unit, foe.mine, distance), sorcery(foe.mine, distance)
        now = shots * shot + casts * spell
        if memory.weights.fire * now + memory.weights.fire_soon * (shot + spell) <= best:
            continue
        if shot and not (shoots_all_round(troops) or in_arc(box, box_of(enemy), battle.rules.shooting_arc)):
            shot, now = shot / 2, casts * spell
        points = memory.weights.fire * now + memory.weights.fire_soon * (shot + spell)
        if points > best and sees_unit(battle, unit, move.x, move.y, ground, enemy):
            best, option.mark, option.volley = points, enemy.index, shot + spell
    return best


def way_to_go(battle: Battle, memory: Memory, unit: Unit, move: Move, box: Box, firing: bool) -> float:
    """Turns of marching that are left to the goal. A shooter that has a shot need not go all the way."""
    staff = memory.staff
    x, y, aside = staff.goal_x, staff.goal_y, 0.0
    if staff.direct:
        enemy = battle.units[memory.foes[staff.prey].index]
        x, y = nearest_point(box_of(enemy), move.x, move.y)
        aside = 0.0 if firing else way_round(battle, memory, unit, move.x, move.y, enemy)
    distance = length(x - move.x, y - move.y)
    if firing:
        distance = max(distance - memory.weights.stand_off * (unit.troops.range if unit.troops.range else 18), 0.0)
    if distance > JUST_AHEAD:
        share = JUST_AHEAD / distance
        ground = ground_at(battle, move.x + (x - move.x) * share, move.y + (y - move.y) * share)
        distance += memory.weights.going * slowness(battle, unit, ground)
    wheeling = turning(unit, box, x, y) * memory.weights.wheeling
    return (distance + wheeling + memory.weights.detour * aside) / speed(battle, unit, Terrain.OPEN)


def wavering(battle: Battle, memory: Memory, unit: Unit, move: Move, box: Box) -> float:
    """The share of its worth that a body of troops forfeits by turning from its goal, or by giving ground."""
    staff = memory.staff
    if turns_freely(unit) or unit.troops.split_move or not staff.foes:  # skirmishers ride where they like
        return 0.0
    enemy = battle.units[memory.foes[0].index]
    astray = min(bend(box, staff.goal_x, staff.goal_y), bend(box, enemy.centre_x, enemy.centre_y))
    given = length(staff.goal_x - move.x, staff.goal_y - move.y) - length(staff.goal_x - unit.x, staff.goal_y - unit.y)
    retreats = given > 1 and not unit.troops.rate and distance_to(box_of(enemy), move.x, move.y) > memory.foes[0].gap
    return memory.weights.poise * max(astray - ASKEW, 0.0) + memory.weights.nerve * retreats


def score_place(battle: Battle, memory: Memory, unit: Unit, move: Move, option: Option) -> float:
    staff, weights = memory.staff, memory.weights
    box, ground = box_at(unit, move.x, move.y, move.facing, move.files), ground_at(battle, move.x, move.y)
    score = fire_from(battle, memory, unit, move, box, ground, option)
    firing = score > 0
    # Skirmishers will back away again once they have shot.
    skirmishing = unit.troops.split_move > 0 and firing and not unit.acted
    head_start = (allowance(battle, unit) - unit.spent - move.cost) / battle.rules.backward_cost * skirmishing
    pace = speed(battle, unit, ground)
    threats = opening = 0.0
    nearest = staff.line
    for place in range(staff.foes):
        foe = memory.foes[place]
        enemy = battle.units[foe.index]
        threats += threat(battle, memory, unit, box, ground, foe, head_start)
        distance = distance_to(box_of(enemy), move.x, move.y)
        nearest = min(nearest, distance)
        if distance <= pace and distance + turning(unit, box, enemy.centre_x, enemy.centre_y) <= pace:
            reply = weights.ganging if enemy.foes else 1.0
            face = face_met(box, box_of(enemy))
            opening = max(opening, clash(battle, memory, unit, foe.mine, enemy, foe.its, face, enemy.ground, reply))
    helpers, masked = friends_count(battle, memory, unit, box)
    score += weights.opening * opening - threats / (1 + weights.support * helpers) - weights.masking * masked
    bogged = weights.bad_ground * slowness(battle, unit, ground) * (not firing)
    ahead = min(staff.line - nearest, 12.0) / 6
    marching = staff.haste * way_to_go(battle, memory, unit, move, box, firing)
    return score - worth(battle, unit) * (
        marching + wavering(battle, memory, unit, move, box) + weights.line * ahead + bogged
    )


def score_charge(battle: Battle, memory: Memory, unit: Unit, move: Move, foe: Foe) -> float:
    weights, enemy = memory.weights, battle.units[foe.index]
    box, ground = box_at(unit, move.x, move.y, move.facing, move.files), ground_at(battle, move.x, move.y)
    face = face_met(box, box_of(enemy))
    if foe.mine.opening <= 0:
        return -worth(battle, unit) * (1 + memory.staff.haste * 10)
    gain = clash(battle, memory, unit, foe.mine, enemy, foe.its, face, ground, weights.ganging if enemy.foes else 1.0)
    threats = 0.0
    for place in range(memory.staff.foes):
        other = memory.foes[place]
        if other.index != foe.index:
            rival = battle.units[other.index]
            if not rival.foes and distance_to(box, rival.x, rival.y) <= speed(battle, rival, rival.ground):
                side = face_met(box_of(rival), box)
                threats += max(
                    clash(battle, memory, rival, other.its, unit, other.mine, side, ground, weights.ganging), 0.0
                )
    helpers, _ = friends_count(battle, memory, unit, box)
    silenced = 0.0 if enemy.foes else foe.its.shot
    dash = (
        memory.staff.dash
        - weights.dash * (1 - weights.daring) * (foe.mine.shot > 0)
        + weights.rescue * (enemy.foes > 0)
    )
    score = weights.charge * gain + dash * worth(battle, unit) + weights.silencing * silenced
    return score - weights.exposure * threats / (1 + weights.support * helpers)
