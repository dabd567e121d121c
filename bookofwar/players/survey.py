"""Looking over the field: at the start of a turn, and round the unit in hand."""

from bookofwar.battle.field.geometry import FAR, distance_to, length
from bookofwar.battle.state import NOBODY, Battle, Unit, box_of, is_enemy, known, on_table, standing
from bookofwar.players.fire import weigh_magic
from bookofwar.players.memory import FOES, FRIENDS, Foe, Memory, Neighbour
from bookofwar.players.worth import leader_seen, speed, weigh, worth
from bookofwar.rules.hitting import can_hurt
from bookofwar.rules.missiles import has_missiles, weather_allows_shot

OUT_OF_REACH = 100.0  # inches added to an enemy that a unit cannot hurt, when it looks for the nearest
WAND_DICE = 12  # a wand counts as so many missile dice in the balance of fire


def can_harm(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    return can_hurt(unit.troops, enemy.troops) or leader_seen(battle, unit) != NOBODY


def find_nearest(battle: Battle, memory: Memory, unit: Unit) -> None:
    """The nearest enemy that it can hurt, of those that the side to move knows."""
    plan, least = memory.plans[unit.index], FAR
    plan.nearest = NOBODY
    for other in battle.units:
        if other.side != unit.side and on_table(other) and known(other, battle.turn.side):
            dx, dy = other.centre_x - unit.x, other.centre_y - unit.y
            if dx * dx + dy * dy < least:
                squared = dx * dx + dy * dy + (0.0 if can_harm(battle, unit, other) else OUT_OF_REACH * OUT_OF_REACH)
                if squared < least:
                    plan.nearest, least = other.index, squared
    plan.gap = FAR if plan.nearest == NOBODY else distance_to(box_of(battle.units[plan.nearest]), unit.x, unit.y)


def firepower(battle: Battle, unit: Unit) -> float:
    troops = unit.troops
    shoots = has_missiles(troops) and weather_allows_shot(battle.rules, troops, battle.turn.weather)
    dice = troops.rate * troops.damage * (3 if troops.solo else 1) * troops.range / 18 if shoots else 0.0
    return unit.figures * (dice + WAND_DICE * troops.wand)


def take_stock(battle: Battle, memory: Memory) -> None:
    """Once a turn: where the enemy is, how far the line will get, and how much of a hurry there is."""
    staff, side = memory.staff, battle.turn.side
    figures, own_fire, enemy_fire = 0, 1.0, 1.0
    line = foot = army = engaged = 0.0
    for unit in battle.units:
        if not standing(unit):
            continue
        figures += unit.figures
        if unit.side != side:
            enemy_fire += firepower(battle, unit)
            continue
        own_fire += firepower(battle, unit)
        if on_table(unit):
            find_nearest(battle, memory, unit)
            points = worth(battle, unit)
            army += points
            engaged += points * (unit.foes > 0)
            if not has_missiles(unit.troops):
                line += points * max(memory.plans[unit.index].gap - speed(battle, unit, unit.ground), 0.0)
                foot += points
    staff.quiet = staff.quiet + 1 if figures == staff.figures else 0
    staff.figures = figures
    staff.line = line / foot if foot else 0.0
    outshot = (enemy_fire - own_fire) / (enemy_fire + own_fire)
    late = battle.turn.number / battle.rules.turn_limit
    weights = memory.weights
    restless = weights.impatience * staff.quiet * staff.quiet + 30 * late * late * late
    staff.haste = weights.haste * (max(1 + weights.goad * outshot, 0.1) + restless)
    staff.haste += weights.rally * engaged / max(army, 1.0)
    staff.dash = weights.dash + weights.haste * restless


def rank(nearest: list[Neighbour], count: int, index: int, gap: float) -> int:
    """Keep the list's first `count` sorted by gap. Returns the new count."""
    place = min(count, len(nearest) - 1)
    if count == len(nearest) and gap >= nearest[place].gap:
        return count
    while place and nearest[place - 1].gap > gap:
        nearest[place].index, nearest[place].gap = nearest[place - 1].index, nearest[place - 1].gap
        place -= 1
    nearest[place].index, nearest[place].gap = index, gap
    return min(count + 1, len(nearest))


def rank_foe(nearest: list[Foe], count: int, index: int, gap: float) -> int:
    """As `rank`: a compiled function takes lists of one kind only."""
    place = min(count, len(nearest) - 1)
    if count == len(nearest) and gap >= nearest[place].gap:
        return count
    while place and nearest[place - 1].gap > gap:
        nearest[place].index, nearest[place].gap = nearest[place - 1].index, nearest[place - 1].gap
        place -= 1
    nearest[place].index, nearest[place].gap = index, gap
    return min(count + 1, len(nearest))


def look_round(battle: Battle, memory: Memory, unit: Unit) -> None:
    """List the unit's nearest friends and foes, and what it and each foe could do to one another."""
    staff = memory.staff
    foes = friends = 0
    for other in battle.units:
        dx, dy = other.centre_x - unit.centre_x, other.centre_y - unit.centre_y
        if not on_table(other) or other.index == unit.index:
            continue
        if other.side == unit.side:
            friends = rank(memory.friends, friends, other.index, dx * dx + dy * dy)
        elif not other.hidden:
            foes = rank_foe(memory.foes, foes, other.index, dx * dx + dy * dy)
    nearest = memory.plans[unit.index].nearest
    if nearest != NOBODY and is_enemy(battle.units[nearest], unit.side) and foe_named(memory, foes, nearest) == NOBODY:
        memory.foes[foes - 1].index = nearest
    staff.foes, staff.friends = min(foes, FOES), min(friends, FRIENDS)
    for place in range(foes):
        foe = memory.foes[place]
        enemy = battle.units[foe.index]
        foe.gap, foe.worth = distance_to(box_of(enemy), unit.x, unit.y), worth(battle, enemy)
        weigh(battle, unit, enemy, foe.mine)
        weigh(battle, enemy, unit, foe.its)
        weigh_magic(battle, unit, enemy, foe.mine)
        weigh_magic(battle, enemy, unit, foe.its)


def foe_named(memory: Memory, count: int, index: int) -> int:
    """The place in the list of foes that holds that unit."""
    for place in range(count):
        if memory.foes[place].index == index:
            return place
    return NOBODY


def apart(unit: Unit, x: float, y: float) -> float:
    return length(unit.centre_x - x, unit.centre_y - y)
