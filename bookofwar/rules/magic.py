"""Energy, breath, wands and spells."""

from enum import IntEnum

from bookofwar.rules.formation import QUARTERS_PER_INCH, as_number, base_depth, ranks, unit_depth
from bookofwar.rules.troops import Troops

MAGIC_RANGE = 24
BREATHS = 3
BOLTS_PER_FIGURE = 2
SPELL_POINTS = 6  # of a wand's bolt, a fireball or a lightning bolt
RESISTS_ON = 6
NO_SAVE = 13
DEATH_SPELL_DAMAGE = 4
DEATH_SPELL_HEALTH = 8
FIREBALL_RADIUS = 2.0
LIGHTNING_LENGTH = 6.0
LIGHTNING_WIDTH = 0.75
TREES_RANGE = 6
TREES_PER_FIGURE = 2
TREES_MOVE = 3


class Energy(IntEnum):
    FIRE = 0
    COLD = 1
    LIGHTNING = 2
    ACID = 3
    POISON = 4
    MULTI = 5  # fire or poison, whichever hurts


def breath_of(troops: Troops) -> tuple[Energy, int]:
    """Its kind and points, the strongest if it has several. The points are 0 if it has none."""
    kind, points = Energy.MULTI, troops.multi_breath
    for other, other_points in (
        (Energy.FIRE, troops.fire_breath),
        (Energy.COLD, troops.cold_breath),
        (Energy.LIGHTNING, troops.volt_breath),
        (Energy.ACID, troops.acid_breath),
        (Energy.POISON, troops.poison_breath),
    ):
        if other_points > points:
            kind, points = other, other_points
    return kind, points


def figures_breathed_on(fighting: int, target: Troops, figures: int, files: int) -> int:
    """A breath reaches two inches into the ranks."""
    deep = max(1, min(2 * QUARTERS_PER_INCH // base_depth(target), ranks(figures, files)))
    return min(fighting * deep, figures)


def immune(target: Troops, energy: Energy) -> bool:
    both = min(target.fire_immunity, target.poison_immunity)
    by_kind = (
        target.fire_immunity,
        target.cold_immunity,
        target.volt_immunity,
        target.acid_immunity,
        target.poison_immunity,
        both,
    )
    return by_kind[as_number(energy)] > 0


def vulnerable(target: Troops, energy: Energy) -> bool:
    if energy == Energy.FIRE or energy == Energy.MULTI:
        return target.fire_vulnerability > 0
    if energy == Energy.COLD:
        return target.cold_vulnerability > 0
    return energy == Energy.LIGHTNING and target.volt_vulnerability > 0


def saves(target: Troops, energy: Energy, points: int) -> tuple[int, int]:
    """What 2d6 must reach for magic resistance, and then for a solo's save. Either ignores the attack.

    NO_SAVE is not rolled for. The vulnerable get neither.
    """
    if vulnerable(target, energy):
        return NO_SAVE, NO_SAVE
    return RESISTS_ON if target.magic_resistance else NO_SAVE, min(points, NO_SAVE) if target.solo else NO_SAVE


def energy_damage(target: Troops, figures_hit: int, points: int) -> int:
    return figures_hit * min(points, target.health)


def stray_die(distance: float) -> int:
    """The sides of the two dice that a bolt strays by. A one-sided die cannot stray."""
    return 6 if distance > 12 else 3 if distance > 6 else 1


def stray(die: int, roll: int) -> int:
    """Inches off the mark, given the sum of two such dice."""
    return abs(roll - die - 1)


def bolt_hits(strayed: int, target: Troops, figures: int, files: int) -> bool:
    """It may stray by half the target's depth."""
    return 2 * QUARTERS_PER_INCH * strayed <= unit_depth(target, figures, files)


def death_spell_affects(target: Troops) -> bool:
    return target.health <= DEATH_SPELL_HEALTH and not (target.solo or target.undead or target.animated)


def death_spell_damage(caster_figures: int) -> int:
    return DEATH_SPELL_DAMAGE * caster_figures
