"""Shooting: who may, how far, and with how many dice."""

from typing import NamedTuple

from bookofwar.rules.hitting import (
    IMPOSSIBLE,
    Attack,
    Bonus,
    can_hurt,
    capped,
    counts_on,
    dodging_modifier,
    health_modifier,
    number_needed,
    sun_modifier,
)
from bookofwar.rules.house import OPEN, Contact, extras_in, with_extras
from bookofwar.rules.ruleset import Rules, Weather
from bookofwar.rules.troops import Troops, Weapons
from bookofwar.rules.weather import is_foul


def has_missiles(troops: Troops) -> bool:
    return troops.rate > 0 and troops.range > 0


def shoots_all_round(troops: Troops) -> bool:
    return troops.solo or troops.melee_shot > 0 or troops.split_move > 0


def weather_allows_shot(rules: Rules, shooter: Troops, weather: Weather) -> bool:
    return weather != Weather.STORMY and not (shooter.no_rain_shot > 0 and is_foul(rules, weather))


def shot_can_hurt(shooter: Troops, target: Troops) -> bool:
    warded = target.missile_ward > 0 and shooter.damage == 1 and not shooter.solo
    return not warded and can_hurt(shooter, target)


def band_end(rules: Rules, shooter: Troops, band: int) -> float:
    """The far end of a range band, in inches. The nearest band is 0, and each further one is -1 to hit."""
    if rules.range_bands == 2:
        return float(shooter.range if band else shooter.range // 2)
    return shooter.range * (band + 1) / rules.range_bands


def range_band(rules: Rules, shooter: Troops, distance: float) -> int:
    """A band includes its far end. Beyond the range the answer is the last band."""
    band = 0
    while band < rules.range_bands - 1 and distance > band_end(rules, shooter, band):
        band += 1
    return band


def shot_dice(shooter: Troops, figures: int, halved: bool) -> int:
    """There is no minimum, so a lone giant that moved throws nothing."""
    dice = figures * shooter.rate
    return dice // 2 if halved else dice


def shot_damage(shooter: Troops) -> int:
    return (1 if shooter.mounts else shooter.damage) + (1 if shooter.big_stones else 0)


class Volley(NamedTuple):
    """How a shot is made."""

    weather: Weather
    band: int = 0
    halved: bool = False  # after a move, or in melee
    own_ground: int = OPEN
    target_ground: int = OPEN
    in_melee: bool = False  # where cover is no help


def shot_attack(rules: Rules, shooter: Troops, target: Troops, figures: int, shot: Volley) -> Attack:
    """It has no dice if the weather or the target forbids it."""
    weather = shot.weather
    extras = extras_in(shooter, target, Contact(weather, OPEN, shot.own_ground, shot.target_ground), Weapons.SHOOTING)
    bonus = Bonus(
        health=0 if shooter.mounts else health_modifier(rules, shooter),
        giant_dodging=dodging_modifier(shooter, target),
        shot_bonus=shooter.shot_bonus,
        range=-shot.band,
        rain=-1 if weather == Weather.RAINY else 0,
        sun=sun_modifier(rules, shooter, weather),
        cover=0 if shot.in_melee else rules.grounds[shot.target_ground].cover,
    )
    allowed = weather_allows_shot(rules, shooter, weather) and shot_can_hurt(shooter, target)
    return Attack(
        dice=shot_dice(shooter, figures, shot.halved) if allowed else 0,
        needed=number_needed(shooter, target, bonus, extras),
        bonus=bonus,
        damage=capped(rules, with_extras(shot_damage(shooter), extras), target),
        rolled=not shooter.solo,
        confirm=min(target.width, 6) if target.solo else counts_on(rules, target),
        half_again=False,
        paralyse=IMPOSSIBLE,
        extras=extras,
    )


def reach(rules: Rules, shooter: Troops, target: Troops, weather: Weather, ground: int) -> float:
    """The far end of the farthest band in which a 6 would hit, or 0, with both on that ground.

    Ground that stops missiles, and hiding, are the caller's to check.
    """
    if has_missiles(shooter):
        for band in range(rules.range_bands - 1, -1, -1):
            attack = shot_attack(rules, shooter, target, 1, Volley(weather, band, False, ground, ground))
            if attack.dice and attack.needed < IMPOSSIBLE:
                return band_end(rules, shooter, band)
    return 0.0
