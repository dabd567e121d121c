"""Choosing what to shoot at, and what to cast."""

from bookofwar.battle.attacks.casting import (
    bolt_chance,
    chance_to_harm,
    check_aim,
    check_cast,
    check_victim,
    figures_under,
    may_cast,
    template,
)
from bookofwar.battle.attacks.shooting import check_target, may_shoot, range_to, shot_at
from bookofwar.battle.field.geometry import FAR, line_box
from bookofwar.battle.orders import Kind, Order, animate_trees, attack, blast, end_turn, move_earth
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import NOBODY, Battle, Unit, is_enemy, known, on_table, standing
from bookofwar.players.memory import Blows
from bookofwar.players.worth import damage_points, expected_share, leader_seen, worth
from bookofwar.rules import magic
from bookofwar.rules.formation import ranks
from bookofwar.rules.missiles import has_missiles, shot_attack
from bookofwar.rules.terrain import Terrain

THRIFT = 4.0  # points: a spell must do this much better than a wand that never runs out
HILL_AHEAD = 5.0  # inches before an enemy at which a hill is set down


def has_spells(unit: Unit) -> bool:
    """Whether it has any magic left that can run out."""
    return unit.spells + unit.fireballs + unit.lightning_bolts > 0 or unit.trees != NOBODY


def armed(unit: Unit) -> bool:
    """Whether it has anything to shoot or cast."""
    return has_missiles(unit.troops) or unit.troops.wand > 0 or has_spells(unit)


def can_attack(battle: Battle, unit: Unit, kind: Kind, enemy: Unit) -> bool:
    """For a unit that may shoot, or cast that kind."""
    limit = unit.troops.range if kind == Kind.SHOOT else magic.MAGIC_RANGE
    size = limit + enemy.half_width + enemy.half_depth
    if not is_enemy(enemy, unit.side) or abs(enemy.centre_x - unit.x) > size or abs(enemy.centre_y - unit.y) > size:
        return False
    if kind == Kind.SHOOT:
        return check_target(battle, unit, enemy) == Refusal.NONE
    return check_victim(battle, unit, kind, enemy) == Refusal.NONE


def able(battle: Battle, unit: Unit, kind: Kind) -> bool:
    return (may_shoot(battle, unit) if kind == Kind.SHOOT else may_cast(battle, unit, kind)) == Refusal.NONE


def nearest_attack(battle: Battle, unit: Unit) -> Order:
    """The baseline's choice: its strongest weapon that has a target, at the nearest. END_TURN if there is none."""
    for kind in (Kind.FIREBALL, Kind.LIGHTNING, Kind.DEATH_SPELL, Kind.WAND, Kind.SHOOT):
        if armed(unit) and able(battle, unit, kind):
            best, least = NOBODY, FAR
            for enemy in battle.units:
                if is_enemy(enemy, unit.side) and range_to(battle, unit, enemy) < least:
                    if attack_points(battle, unit, kind, enemy) > 0:
                        best, least = enemy.index, range_to(battle, unit, enemy)
            if best != NOBODY:
                return aimed(unit, kind, battle.units[best])
    return end_turn()


def aimed(unit: Unit, kind: Kind, enemy: Unit) -> Order:
    if kind == Kind.FIREBALL:
        return blast(kind, unit.index, enemy.centre_x, enemy.centre_y)
    if kind == Kind.LIGHTNING:
        line = line_box(unit.x, unit.y, enemy.centre_x, enemy.centre_y)
        far = min(2 * line.half_depth + magic.LIGHTNING_LENGTH / 2, magic.MAGIC_RANGE)
        return blast(kind, unit.index, unit.x + line.dx * far, unit.y + line.dy * far)
    return attack(kind, unit.index, enemy.index)


def template_points(battle: Battle, unit: Unit, order: Order) -> float:
    """The enemy's loss less twice its own side's, if it flies true."""
    if check_aim(battle, unit, order.x, order.y) != Refusal.NONE:
        return 0.0
    area, points = template(unit, order.kind, order.x, order.y), 0.0
    energy = magic.Energy.FIRE if order.kind == Kind.FIREBALL else magic.Energy.LIGHTNING
    for victim in battle.units:
        if standing(victim) and known(victim, unit.side):
            damage = magic.energy_damage(victim.troops, figures_under(victim, order.kind, area), magic.SPELL_POINTS)
            if damage:
                loss = damage_points(battle, victim, damage) * chance_to_harm(victim, energy, magic.SPELL_POINTS)
                points += -2 * loss if victim.side == unit.side else loss
    return points


def attack_points(battle: Battle, unit: Unit, kind: Kind, enemy: Unit) -> float:
    """What it may expect from that attack, or 0 if it is not allowed."""
    if kind == Kind.FIREBALL or kind == Kind.LIGHTNING:
        return template_points(battle, unit, aimed(unit, kind, enemy))
    if not can_attack(battle, unit, kind, enemy):
        return 0.0
    if kind == Kind.SHOOT:
        return max(expected_share(battle, shot_at(battle, unit, enemy), 0, enemy) * worth(battle, enemy), 1e-9)
    if kind == Kind.WAND:
        return wand_points(battle, unit, enemy, range_to(battle, unit, enemy))
    return damage_points(battle, enemy, magic.death_spell_damage(unit.figures))


def best_attack(battle: Battle, unit: Unit) -> Order:
    """The captain's choice: the most points expected, counting the chance of a rout. END_TURN if there is none."""
    best, most = end_turn(), 0.0
    for kind in (Kind.SHOOT, Kind.WAND, Kind.DEATH_SPELL, Kind.FIREBALL, Kind.LIGHTNING):
        if able(battle, unit, kind):
            thrift = THRIFT if kind != Kind.WAND and kind != Kind.SHOOT and most else 0.0
            for enemy in battle.units:
                if is_enemy(enemy, unit.side):
                    points = attack_points(battle, unit, kind, enemy) - thrift
                    if points > most:
                        best, most = aimed(unit, kind, enemy), points
    return best


def tile_spell(battle: Battle, unit: Unit, nearest: int) -> Order:
    """Wake any wood within reach; or, with a spell to spare, heap a hill before the nearest horse or shooters."""
    for number, tile in enumerate(battle.tiles):
        order = end_turn()
        if tile.kind == Terrain.WOODS and unit.trees != NOBODY:
            order = animate_trees(unit.index, number)
        elif tile.kind == Terrain.HILL and unit.spells > 2 and nearest != NOBODY:
            enemy = battle.units[nearest]
            if on_table(enemy) and (enemy.troops.mounts or enemy.troops.pikes or has_missiles(enemy.troops)):
                order = move_earth(unit.index, number, enemy.x + enemy.dx * HILL_AHEAD, enemy.y + enemy.dy * HILL_AHEAD)
        if order.kind != Kind.END_TURN and check_cast(battle, unit, order) == Refusal.NONE:
            return order
    return end_turn()


def wand_points(battle: Battle, caster: Unit, target: Unit, distance: float) -> float:
    bolts, each = magic.BOLTS_PER_FIGURE * caster.figures, magic.energy_damage(target.troops, 1, magic.SPELL_POINTS)
    chance = bolt_chance(target, target.figures, distance)
    if bolts * each >= 2 * target.figures * target.troops.health:
        return worth(battle, target) * (1 - (1 - chance) * (1 - chance))
    return chance * damage_points(battle, target, bolts * each)


def spell_points(battle: Battle, caster: Unit, target: Unit) -> float:
    """The best of the spells that it has left. A template is taken to cover a few figures."""
    figures = 0
    if caster.fireballs:
        figures = min(target.figures, 12)
    elif caster.lightning_bolts:
        figures = ranks(target.figures, target.files)
    damage = magic.energy_damage(target.troops, figures, magic.SPELL_POINTS)
    if caster.spells and magic.death_spell_affects(target.troops):
        damage = max(damage, magic.death_spell_damage(caster.figures))
    return damage_points(battle, target, damage) if damage else 0.0


def weigh_magic(battle: Battle, unit: Unit, target: Unit, blows: Blows) -> None:
    """Fill in what its magic, or its leader's magic or missiles, could do to the target."""
    leader = leader_seen(battle, unit)
    caster = battle.units[unit.index if leader == NOBODY else leader]
    troops = caster.troops
    best = spell_points(battle, caster, target) if caster.spells + caster.fireballs + caster.lightning_bolts else 0.0
    blows.far_range = magic.MAGIC_RANGE
    if caster.host != NOBODY and has_missiles(troops) and not best and not troops.wand:
        shot = shot_attack(battle.rules, troops, target.troops, 1, 0, battle.turn.weather, False)
        best, blows.far_range = expected_share(battle, shot, 0, target) * worth(battle, target), troops.range
    blows.near = blows.middle = blows.far = best
    if troops.wand:
        blows.near = max(best, wand_points(battle, caster, target, 6.0))
        blows.middle = max(best, wand_points(battle, caster, target, 12.0))
        blows.far = max(best, wand_points(battle, caster, target, 24.0))
