"""Morale: 2d6 and modifiers, to reach MORALE_TARGET or rout."""

from typing import NamedTuple

from bookofwar.rules.formation import as_number, times
from bookofwar.rules.ruleset import Rules, Weather
from bookofwar.rules.troops import Troops

MORALE_TARGET = 9
# Of 36 throws of 2d6, how many come to less than 2, 3, ... 13.
_THROWS_BELOW = (0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36)


class Nerve(NamedTuple):
    """Every modifier to morale, by name."""

    health: int
    losses: int
    morale_bonus: int
    sun: int
    alignment: int
    leader: int


def checks_morale(troops: Troops) -> bool:
    return not troops.solo and not troops.fearless


def nerve(rules: Rules, troops: Troops, left: int, lost: int, weather: Weather, led: bool) -> Nerve:
    """Light losses in a big unit can hardly fail. `lost` is 0 for a check against Fear."""
    ratio = times(max(lost, 1), left)
    return Nerve(
        health=troops.health,
        losses=ratio if lost else 0,
        morale_bonus=troops.morale_bonus,
        sun=-1 if troops.light_weakness and weather == Weather.SUNNY else 0,
        alignment=as_number(troops.alignment) if rules.alignment_morale else 0,
        leader=1 if rules.alignment_morale and led else 0,
    )


def roll_to_stand(nerve: Nerve) -> int:
    """The unit routs if 2d6 come to less than this."""
    modifiers = nerve.health + nerve.losses + nerve.morale_bonus + nerve.sun + nerve.alignment + nerve.leader
    return MORALE_TARGET - modifiers


def chance_below(needed: int) -> float:
    """The chance that 2d6 come to less than `needed`."""
    return _THROWS_BELOW[min(max(needed, 2), 13) - 2] / 36
