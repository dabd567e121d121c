"""Casting on the table. A spell's row says what it is aimed at, whom it catches and what it does."""

from bookofwar.battle.attacks.battering import scorch_works
from bookofwar.battle.attacks.by_man import blast_with
from bookofwar.battle.attacks.character_spells import bewitch, check_friend, help_friend, works_on
from bookofwar.battle.attacks.magic_walls import check_wall, raise_wall
from bookofwar.battle.attacks.shooting import range_to
from bookofwar.battle.attacks.templates import CLOCK, figures_covered, template
from bookofwar.battle.attacks.terrain_spells import check_tile_spell, move_earth, wake_trees
from bookofwar.battle.events import Cast, Strayed, tell
from bookofwar.battle.field.barriers import walled_off
from bookofwar.battle.field.geometry import SLACK, Box, heading, length
from bookofwar.battle.field.placing import near
from bookofwar.battle.field.sight import reveal, screened, sees_unit
from bookofwar.battle.field.tiles import tile_at
from bookofwar.battle.orders import Kind, Order, spell_kind
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import (
    NOBODY,
    Battle,
    Phase,
    Unit,
    body_of,
    box_of,
    is_enemy,
    setting_up,
    shooting_over,
    standing,
)
from bookofwar.rules import magic
from bookofwar.rules.dice import roll
from bookofwar.rules.magic import NO_SLOT
from bookofwar.rules.ruleset import WeatherControl
from bookofwar.rules.spells import Effect, Shape, Spell


def slot_for(unit: Unit, kind: Kind, number: int) -> int:
    """The slot of the spell that an order of that kind and number casts, or NO_SLOT."""
    for slot in range(unit.book.size):
        if spell_kind(unit.book.spells[slot]) == kind and (kind != Kind.CAST or slot == number):
            return slot
    return NO_SLOT


def spell_of(unit: Unit, order: Order) -> Spell:
    """For an order to cast a spell that it has."""
    return unit.book.spells[slot_for(unit, order.kind, order.number)]


def casting_order(unit: Unit, slot: int, target: int, x: float, y: float) -> Order:
    """The order for any spell in its book. What the spell is not aimed by is left out."""
    spell = unit.book.spells[slot]
    kind = spell_kind(spell)
    if not (magic.aims_at_point(spell) or spell.effect == Effect.MOVE_EARTH):
        x = y = 0.0
    if magic.aims_at_point(spell) or spell.shape == Shape.NOTHING:
        target = NOBODY
    return Order(kind, unit.index, target, x, y, 0.0, 0.0, slot if kind == Kind.CAST else 0)


def may_cast(battle: Battle, unit: Unit, kind: Kind) -> Refusal:
    """For one of the game's spells."""
    return may_cast_slot(battle, unit, slot_for(unit, kind, NO_SLOT))


def may_cast_slot(battle: Battle, unit: Unit, slot: int) -> Refusal:
    """Magic takes the place of the caster's other actions. A leader may be carried along by its unit."""
    if slot == NO_SLOT:
        return Refusal.NO_ABILITY
    if not unit.book.left[slot]:
        return Refusal.USED_UP
    if unit.acted:
        return Refusal.HAS_ACTED
    if shooting_over(battle.turn):
        return Refusal.TOO_LATE
    if body_of(battle, unit).withdrew:
        return Refusal.WITHDREW
    if unit.book.spells[slot].effect == Effect.CONTROL_WEATHER:
        if unit.controls_weather:
            return Refusal.NO_CHANGE
        if battle.rules.weather_control == WeatherControl.ONCE and battle.turn.phase != Phase.DEPLOY:
            return Refusal.WEATHER_PICKED
    return Refusal.HAS_MOVED if unit.spent > 0 and not magic.allows_move(unit.book.spells[slot]) else Refusal.NONE


def check_victim(battle: Battle, unit: Unit, spell: Spell, target: Unit) -> Refusal:
    """For a spell that is aimed at a unit."""
    if range_to(battle, unit, target) > spell.range + SLACK:
        return Refusal.OUT_OF_RANGE
    if target.host != NOBODY and not unit.troops.solo:
        return Refusal.GUARDED
    if not works_on(unit, spell, target):
        return Refusal.CANNOT_HURT
    seen = sees_unit(battle, body_of(battle, unit), unit.x, unit.y, unit.ground, body_of(battle, target))
    return Refusal.NONE if seen else Refusal.NO_SIGHT


def check_aim(battle: Battle, unit: Unit, spell: Spell, x: float, y: float) -> Refusal:
    """For a template, which troops do not block."""
    if length(x - unit.x, y - unit.y) > spell.range + SLACK:
        return Refusal.OUT_OF_RANGE
    if not (0 <= x <= battle.table.width and 0 <= y <= battle.table.depth):
        return Refusal.OFF_TABLE
    if unit.works == NOBODY and battle.table.fortified:
        if walled_off(battle, unit.x, unit.y, x, y, tile_at(battle, x, y, True)):
            return Refusal.NO_SIGHT
    return Refusal.NO_SIGHT if screened(battle, unit.x, unit.y, x, y, x, y) else Refusal.NONE


def check_cast(battle: Battle, unit: Unit, order: Order) -> Refusal:
    if setting_up(battle.turn) and not (battle.rules.weather_control == WeatherControl.ONCE and standing(unit)):
        return Refusal.NOT_NOW
    slot = slot_for(unit, order.kind, order.number)
    refusal = may_cast_slot(battle, unit, slot)
    if refusal != Refusal.NONE:
        return refusal
    spell = unit.book.spells[slot]
    if magic.aims_at_unit(spell):
        if not (0 <= order.target < len(battle.units) and is_enemy(battle.units[order.target], unit.side)):
            return Refusal.NO_TARGET
        return check_victim(battle, unit, spell, battle.units[order.target])
    if magic.aims_at_point(spell):
        refusal = check_aim(battle, unit, spell, order.x, order.y)
        raises_wall = refusal == Refusal.NONE and spell.shape == Shape.WALL
        return check_wall(battle, unit, order.x, order.y) if raises_wall else refusal
    if spell.shape == Shape.FRIEND:
        return check_friend(battle, unit, spell, order.target)
    return check_tile_spell(battle, unit, spell, order) if spell.shape == Shape.TERRAIN else Refusal.NONE


def cast(battle: Battle, unit: Unit, order: Order) -> None:
    slot = slot_for(unit, order.kind, order.number)
    spell = unit.book.spells[slot]
    unit.acted = True
    magic.spend(unit.book, slot)
    reveal(battle, unit)
    tell(battle, Cast(unit.index, order.kind, order.target, order.x, order.y, slot))
    if magic.aims_at_unit(spell):
        throw_at(battle, unit, slot, battle.units[order.target])
    elif magic.has_template(spell):
        throw_template(battle, unit, slot, order.x, order.y)
    elif spell.shape == Shape.FRIEND:
        help_friend(battle, unit, slot, battle.units[order.target])
    elif spell.shape == Shape.WALL:
        raise_wall(battle, unit, spell, order.x, order.y)
    elif spell.effect == Effect.CONTROL_WEATHER:
        unit.controls_weather = True
    elif spell.effect == Effect.MOVE_EARTH:
        move_earth(battle, order.target, order.x, order.y)
    elif spell.effect == Effect.ANIMATE_TREES:
        wake_trees(battle, unit, order.target)


def take_effect(battle: Battle, unit: Unit, slot: int, victim: Unit, caught: int) -> None:
    """What a spell does to a unit once it has caught so many of its figures."""
    spell = unit.book.spells[slot]
    if spell.effect == Effect.HARM:
        blast_with(battle, unit, victim, slot, magic.spell_burst(spell, unit.figures, victim.troops, caught))
    else:
        bewitch(battle, unit, slot, victim, caught)


def roll_stray(battle: Battle, distance: float) -> int:
    die = magic.stray_die(distance - SLACK)
    return magic.stray(die, roll(battle.dice, 2, die)) if die > 1 else 0


def chance_to_land(spell: Spell, casters: int, target: Unit, figures: int, distance: float) -> float:
    """That one throw of a spell aimed at the target hits and harms it, while it has so many figures."""
    burst = magic.spell_burst(spell, casters, target.troops, 1)
    hits = magic.chance_to_strike(spell, target.troops, figures, target.files, distance - SLACK)
    return hits * magic.chance_to_harm(target.troops, burst.energy, burst.points)


def throw_at(battle: Battle, unit: Unit, slot: int, target: Unit) -> None:
    spell, distance = unit.book.spells[slot], range_to(battle, unit, target)
    for _ in range(magic.throws(spell, unit.figures)):
        if standing(target):
            inches = roll_stray(battle, distance) if magic.may_stray(spell) else 0
            caught = magic.figures_struck(spell, inches, target.troops, target.figures, target.files)
            if magic.may_stray(spell):
                x, y = target.centre_x, target.centre_y
                tell(battle, Strayed(unit.index, spell_kind(spell), inches, not caught, x, y, slot))
            if caught:
                take_effect(battle, unit, slot, target, caught)


def figures_under(unit: Unit, spell: Spell, area: Box) -> int:
    if not near(unit, area, spell.size):
        return 0
    return figures_covered(spell, area, box_of(unit), unit.troops, unit.figures, unit.files)


def throw_template(battle: Battle, unit: Unit, slot: int, x: float, y: float) -> None:
    spell, inches = unit.book.spells[slot], roll_stray(battle, length(x - unit.x, y - unit.y))
    if inches:
        dx, dy = heading(unit.facing + roll(battle.dice, 1, CLOCK) * 360 / CLOCK)
        x, y = x + dx * inches, y + dy * inches
    tell(battle, Strayed(unit.index, spell_kind(spell), inches, False, x, y, slot))
    area = template(spell, unit.x, unit.y, x, y)
    mark_caught(battle, spell, area)
    for victim in battle.units:
        caught = take_mark(victim)
        if caught and standing(victim):
            reveal(battle, victim)
            take_effect(battle, unit, slot, victim, caught)
    scorch_works(battle, unit, spell, area)


def mark_caught(battle: Battle, spell: Spell, area: Box) -> None:
    """All are counted before any fall, because losses move the figures that are left."""
    for unit in battle.units:
        unit.caught = figures_under(unit, spell, area) if standing(unit) else 0


def take_mark(unit: Unit) -> int:
    caught, unit.caught = unit.caught, 0
    return caught
