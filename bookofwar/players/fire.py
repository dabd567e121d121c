"""Choosing what to shoot at, and what to cast."""

from bookofwar.battle.attacks.by_man import casts_by_man, fights_by_man
from bookofwar.battle.attacks.casting import (
    casting_order,
    chance_to_land,
    check_aim,
    check_cast,
    check_victim,
    figures_under,
    may_cast_slot,
    slot_for,
)
from bookofwar.battle.attacks.shooting import check_target, may_shoot, range_to, shot_at
from bookofwar.battle.attacks.templates import aim_at, template
from bookofwar.battle.field.geometry import FAR
from bookofwar.battle.orders import Kind, Order, animate_trees, attack, end_turn, move_earth
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import NOBODY, Battle, Unit, box_of, is_enemy, known, on_table, standing
from bookofwar.players.characters import best_help, is_offensive
from bookofwar.players.memory import Blows, Memory
from bookofwar.players.worth import damage_points, expected_share, leader_seen, stake, worth
from bookofwar.players.worth_by_man import shot_points, spell_points
from bookofwar.rules import magic
from bookofwar.rules.formation import QUARTERS_PER_INCH, base_depth, ranks
from bookofwar.rules.hitting import Attack
from bookofwar.rules.missiles import Volley, has_missiles, shot_attack
from bookofwar.rules.spells import ENDLESS, Known, Shape, Spell
from bookofwar.rules.terrain import Terrain
from bookofwar.rules.troops import Calling, is_character

SHOT = -1  # in place of a spell's slot: the unit's missiles
THRIFT = 4.0  # points: a spell must do this much better than a shot or a wand, which never run out
HILL_AHEAD = 5.0  # inches before an enemy at which a hill is set down


def has_spells(unit: Unit) -> bool:
    """Whether it has any magic left that can run out."""
    left = 0
    for slot in range(unit.book.size):
        left = max(left, unit.book.left[slot])
    return left > 0


def armed(unit: Unit) -> bool:
    """Whether it has anything to shoot or cast."""
    turns_undead = unit.troops.character.calling == Calling.CLERIC
    return has_missiles(unit.troops) or unit.troops.wand > 0 or has_spells(unit) or turns_undead


def can_harm_with(unit: Unit, slot: int) -> bool:
    return unit.book.left[slot] != 0 and is_offensive(unit.book.spells[slot])


def spell_range(unit: Unit) -> float:
    """How far the harmful magic that it has left reaches, or 0."""
    farthest = 0.0
    for slot in range(unit.book.size):
        if can_harm_with(unit, slot):
            farthest = max(farthest, unit.book.spells[slot].range)
    return farthest


def able(battle: Battle, unit: Unit, slot: int) -> bool:
    if slot == SHOT:
        return may_shoot(battle, unit) == Refusal.NONE
    return can_harm_with(unit, slot) and may_cast_slot(battle, unit, slot) == Refusal.NONE


def runs_out(unit: Unit, slot: int) -> bool:
    return slot != SHOT and unit.book.left[slot] != ENDLESS


def nearest_attack(battle: Battle, unit: Unit) -> Order:
    """The baseline's choice: the last weapon on its list that has a target, at the nearest. Or else END_TURN."""
    for slot in range(unit.book.size - 1, SHOT - 1, -1):
        if able(battle, unit, slot):
            best, least = NOBODY, FAR
            for enemy in battle.units:
                if is_enemy(enemy, unit.side) and range_to(battle, unit, enemy) < least:
                    if weapon_points(battle, unit, slot, enemy) > 0:
                        best, least = enemy.index, range_to(battle, unit, enemy)
            if best != NOBODY:
                return aimed(battle, unit, slot, battle.units[best])
    return end_turn()


def aimed(battle: Battle, unit: Unit, slot: int, enemy: Unit) -> Order:
    if slot == SHOT:
        return attack(Kind.SHOOT, unit.index, enemy.index)
    x, y = aim_at(unit.book.spells[slot], unit.x, unit.y, box_of(enemy))
    x, y = min(max(x, 0.0), battle.table.width), min(max(y, 0.0), battle.table.depth)
    return casting_order(unit, slot, enemy.index, x, y)


def burst_points(battle: Battle, caster: Unit, spell: Spell, victim: Unit, caught: int) -> float:
    if casts_by_man(battle, caster, spell, victim):
        return spell_points(battle, caster, spell, victim, caught, 1.0)
    burst = magic.spell_burst(spell, caster.figures, victim.troops, caught)
    return damage_points(battle, victim, burst.damage) * magic.chance_to_harm(victim.troops, burst.energy, burst.points)


def template_points(battle: Battle, unit: Unit, spell: Spell, order: Order) -> float:
    """The enemy's loss less twice its own side's, if it flies true."""
    if check_aim(battle, unit, spell, order.x, order.y) != Refusal.NONE:
        return 0.0
    area, points = template(spell, unit.x, unit.y, order.x, order.y), 0.0
    for victim in battle.units:
        if standing(victim) and known(victim, unit.side):
            caught = figures_under(victim, spell, area)
            if caught:
                points += burst_points(battle, unit, spell, victim, caught) * (-2 if victim.side == unit.side else 1)
    return points


def aimed_points(battle: Battle, caster: Unit, spell: Spell, target: Unit, distance: float) -> float:
    """Of a spell that is aimed at a unit."""
    throws = magic.throws(spell, caster.figures)
    if casts_by_man(battle, caster, spell, target):
        hits = throws * magic.chance_to_strike(spell, target.troops, target.figures, target.files, distance)
        return spell_points(battle, caster, spell, target, 1, hits)
    damage = throws * magic.spell_burst(spell, caster.figures, target.troops, 1).damage
    chance = chance_to_land(spell, caster.figures, target, target.figures, distance)
    if throws > 1 and damage >= 2 * target.figures * target.troops.health:
        return worth(battle, target) * (1 - (1 - chance) * (1 - chance))
    return chance * damage_points(battle, target, damage)


def shot_worth(battle: Battle, unit: Unit, target: Unit, shot: Attack) -> float:
    if fights_by_man(battle, unit, target):
        return shot_points(battle, unit, target, shot)
    return expected_share(battle, shot, 0, target) * worth(battle, target)


def weapon_points(battle: Battle, unit: Unit, slot: int, enemy: Unit) -> float:
    """What it may expect from a shot or a spell that it is able to use, or 0 if that enemy is no target for it."""
    limit = unit.troops.range if slot == SHOT else unit.book.spells[slot].range + unit.book.spells[slot].size
    size = limit + enemy.half_width + enemy.half_depth
    if abs(enemy.centre_x - unit.x) > size or abs(enemy.centre_y - unit.y) > size:
        return 0.0
    if slot == SHOT:
        if check_target(battle, unit, enemy) != Refusal.NONE:
            return 0.0
        return max(shot_worth(battle, unit, enemy, shot_at(battle, unit, enemy)), 1e-9)
    spell = unit.book.spells[slot]
    if magic.has_template(spell):
        return template_points(battle, unit, spell, aimed(battle, unit, slot, enemy))
    if check_victim(battle, unit, spell, enemy) != Refusal.NONE:
        return 0.0
    return aimed_points(battle, unit, spell, enemy, range_to(battle, unit, enemy))


def attack_points(battle: Battle, unit: Unit, kind: Kind, enemy: Unit) -> float:
    """The same, for SHOOT or one of the game's spells that it has."""
    return weapon_points(battle, unit, SHOT if kind == Kind.SHOOT else slot_for(unit, kind, 0), enemy)


def best_attack(battle: Battle, memory: Memory, unit: Unit) -> Order:
    """The captain's choice: the most points expected, counting the chance of a rout. END_TURN if there is none."""
    best, most, thrift = end_turn(), 0.0, 0.0
    for slot in range(SHOT, unit.book.size):
        if able(battle, unit, slot):
            for enemy in battle.units:
                if is_enemy(enemy, unit.side):
                    points = weapon_points(battle, unit, slot, enemy)
                    if points:
                        points *= stake(battle, memory, enemy) / worth(battle, enemy)
                    points -= thrift if runs_out(unit, slot) else 0.0
                    if points > most:
                        best, most = aimed(battle, unit, slot, enemy), points
            if most and not runs_out(unit, slot):
                thrift = THRIFT
    return best_help(battle, unit, best, most) if is_character(unit.troops) else best


def tile_spell(battle: Battle, unit: Unit, nearest: int) -> Order:
    """Wake any wood within reach; or, with a spell to spare, heap a hill before the nearest horse or shooters."""
    for number, tile in enumerate(battle.tiles):
        order = end_turn()
        if tile.kind == Terrain.WOODS and unit.trees != NOBODY:
            order = animate_trees(unit.index, number)
        elif tile.kind == Terrain.HILL and magic.castings_left(unit.book, Known.MOVE_EARTH) > 2 and nearest != NOBODY:
            enemy = battle.units[nearest]
            if on_table(enemy) and (enemy.troops.mounts or enemy.troops.pikes or has_missiles(enemy.troops)):
                order = move_earth(unit.index, number, enemy.x + enemy.dx * HILL_AHEAD, enemy.y + enemy.dy * HILL_AHEAD)
        if order.kind != Kind.END_TURN and check_cast(battle, unit, order) == Refusal.NONE:
            return order
    return end_turn()


def likely_catch(spell: Spell, target: Unit) -> int:
    """A quick guess at the figures that a template would cover, from the front."""
    across = 1.5 * spell.size if spell.shape == Shape.CIRCLE else spell.size / 3 if spell.shape == Shape.CONE else 0.0
    along = across if spell.shape == Shape.CIRCLE else spell.size
    files = min(target.files, int(across * QUARTERS_PER_INCH / target.troops.width) + 1)
    deep = min(ranks(target.figures, target.files), int(along * QUARTERS_PER_INCH / base_depth(target.troops)) + 1)
    return min(target.figures, files * deep)


def magic_points(battle: Battle, caster: Unit, target: Unit, distance: float) -> float:
    """The best of the magic that it has left and that reaches so far."""
    best = 0.0
    for slot in range(caster.book.size):
        spell = caster.book.spells[slot]
        if can_harm_with(caster, slot) and spell.range >= distance:
            if magic.has_template(spell):
                best = max(best, burst_points(battle, caster, spell, target, likely_catch(spell, target)))
            else:
                best = max(best, aimed_points(battle, caster, spell, target, distance))
    return best


def weigh_magic(battle: Battle, unit: Unit, target: Unit, blows: Blows) -> None:
    """Fill in what its magic, or its leader's magic or missiles, could do to the target."""
    leader = leader_seen(battle, unit)
    caster = battle.units[unit.index if leader == NOBODY else leader]
    blows.near = blows.middle = blows.far = 0.0
    blows.far_range = spell_range(caster)
    if blows.far_range:
        blows.near = magic_points(battle, caster, target, min(6.0, blows.far_range))
        blows.middle = magic_points(battle, caster, target, min(12.0, blows.far_range))
        blows.far = magic_points(battle, caster, target, blows.far_range)
    if caster.host != NOBODY and has_missiles(caster.troops) and not blows.near:
        shot = shot_attack(battle.rules, caster.troops, target.troops, 1, Volley(battle.turn.weather))
        blows.near = blows.middle = blows.far = shot_worth(battle, caster, target, shot)
        blows.far_range = float(caster.troops.range)
