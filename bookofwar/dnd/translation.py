"""A unit of the game as D&D creatures. Every ruling here is ours."""

import math
from dataclasses import replace
from typing import Any

from bookofwar.battle.setup.army import Company
from bookofwar.dnd.archery import INCHES_PER_GAME_INCH, MOST_BANDS, Ranges, Weapon, bands
from bookofwar.dnd.fight_state import THIRDS_PER_INCH, Arrows, Blows, Side
from bookofwar.dnd.man_to_man import (
    HIT_DICE_PER_SOLO_HEALTH,
    MEN_IN_FRONT,
    PIPS_PER_POINT,
    ac_for,
    d20_needed,
    hitting_faces,
)
from bookofwar.rules.abilities import abilities_of
from bookofwar.rules.house import Contact
from bookofwar.rules.melee import melee_attack
from bookofwar.rules.missiles import Volley, has_missiles, reach, shot_attack
from bookofwar.rules.ruleset import Rules, Weather
from bookofwar.rules.terrain import Terrain
from bookofwar.rules.troops import Troops

MAN_TO_MAN_ABILITIES = frozenset(
    (
        "Mounts", "Pikes", "SweepAttack", "DamageBonus", "GiantClass", "GiantDodging", "Paralysis", "Elf",
        "ShotBonus", "BigStones", "MissileWard", "SilverToHit", "MagicToHit", "Regeneration",
        "MoraleBonus", "Fearless", "Fear",
    )
)  # fmt: skip
_DAMAGE_BONUS_PER_DIE = 2  # an ogre's d6 + 2


def left_out(company: Company) -> list[str]:
    """What it has that has no man-to-man meaning in a fight on open ground under cloud."""
    abilities = [written for each, written in abilities_of(company.troops) if each.name not in MAN_TO_MAN_ABILITIES]
    return abilities + ([f"its leader, {company.leader.name}"] if company.leader else [])


def comparable(company: Company) -> Company:
    """The unit without all that is left out, so that both systems fight with the same troops."""
    troops = company.troops
    gone: dict[str, Any] = {
        each.field: () if each.held_in else 0
        for each, _ in abilities_of(troops)
        if each.name not in MAN_TO_MAN_ABILITIES
    }
    return replace(company, troops=replace(troops, **gone), leader=None)


def hit_dice_of(troops: Troops) -> int:
    return troops.health * HIT_DICE_PER_SOLO_HEALTH if troops.solo else troops.health


def blows_of(rules: Rules, troops: Troops, enemy: Troops) -> Blows:
    """Each of a figure's dice is a blow a round by each front man."""
    uncapped = replace(rules, cap_damage=False)
    attack = melee_attack(uncapped, troops, enemy, 1, Contact(Weather.CLOUDY))
    return Blows(
        count=attack.dice,
        needed=d20_needed(ac_for(enemy.armor), hit_dice_of(troops) + PIPS_PER_POINT * attack.bonus.giant_dodging),
        damage_dice=attack.damage,
        damage_bonus=_DAMAGE_BONUS_PER_DIE * attack.damage if attack.half_again else 0,
        paralyse=attack.paralyse,
    )


def arrows_of(rules: Rules, troops: Troops, enemy: Troops, ranges: Ranges) -> Arrows:
    """A rider shoots as one ordinary man, since the rest of the hit dice are the mount's."""
    attack = shot_attack(replace(rules, cap_damage=False), troops, enemy, 1, Volley(Weather.CLOUDY))
    level = 1 if troops.mounts else hit_dice_of(troops)
    bonus = level + PIPS_PER_POINT * (attack.bonus.shot_bonus + attack.bonus.giant_dodging)
    armed = has_missiles(troops) and attack.dice > 0
    weapon_bands = bands(Weapon(troops.name, troops.range, troops.rate), ranges) if armed else []
    padding = (0.0,) * (MOST_BANDS - len(weapon_bands))
    return Arrows(
        rate=attack.dice * (MEN_IN_FRONT if troops.solo else 1),
        damage_dice=attack.damage,
        ends=(*(band.end * THIRDS_PER_INCH / INCHES_PER_GAME_INCH for band in weapon_bands), *padding),
        faces=(*(hitting_faces(d20_needed(ac_for(enemy.armor), bonus + b.modifier)) for b in weapon_bands), *padding),
    )


def side_of(rules: Rules, company: Company, enemy: Troops, ranges: Ranges, man_by_man: bool) -> Side:
    troops = company.troops
    arrows = arrows_of(rules, troops, enemy, ranges)
    if man_by_man:
        farthest = max((end for end, faces in zip(arrows.ends, arrows.faces, strict=True) if faces), default=0)
    else:
        farthest = THIRDS_PER_INCH * reach(rules, troops, enemy, Weather.CLOUDY, Terrain.OPEN)
    return Side(
        troops=troops,
        mustered=company.creatures if man_by_man else company.figures,
        mustered_files=company.files,
        reach=math.floor(farthest),
        hit_dice=hit_dice_of(troops),
        blows=blows_of(rules, troops, enemy),
        arrows=arrows,
    )
