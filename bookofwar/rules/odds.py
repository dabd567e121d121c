"""The exact odds of one attack."""

import math
from typing import NamedTuple

from bookofwar.rules.formation import casualties
from bookofwar.rules.hitting import IMPOSSIBLE, Attack, total_damage
from bookofwar.rules.troops import Troops

NEGLIGIBLE = 1e-18

Chances = dict[int, float]  # of each total of damage


class Odds(NamedTuple):
    kills: list[float]  # the chance of losing 0, 1, ... figures, up to the most that the attack can kill
    rout: float  # the chance that the target survives and routs

    @property
    def expected_kills(self) -> float:
        return sum(lost * chance for lost, chance in enumerate(self.kills))


def binomial(dice: int, chance: float) -> dict[int, float]:
    """The chance of each possible number of successes. Logarithms keep thousands of dice from overflowing."""
    if chance in (0, 1):
        return {dice * int(chance): 1.0}
    return {
        hits: math.exp(
            math.lgamma(dice + 1)
            - math.lgamma(hits + 1)
            - math.lgamma(dice - hits + 1)
            + hits * math.log(chance)
            + (dice - hits) * math.log1p(-chance)
        )
        for hits in range(dice + 1)
    }


def damage_odds(attack: Attack, target: Troops) -> dict[int, float]:
    """The chance of each total of damage."""
    odds: dict[int, float] = {}
    for hits, chance in binomial(attack.dice, (IMPOSSIBLE - attack.needed) * attack.confirm / 36).items():
        paralysing = (IMPOSSIBLE - attack.paralyse) / 6 if chance > NEGLIGIBLE else 0
        for paralysed, share in binomial(hits, paralysing).items():
            damage = total_damage(attack, target, hits, paralysed)
            odds[damage] = odds.get(damage, 0.0) + chance * share
    return odds


def kill_odds(damage: Chances, target: Troops, figures: int, pool: int) -> list[float]:
    """The chance that a unit which carries `pool` loses 0, 1, ... figures."""
    kills = [0.0] * (casualties(target, figures, pool + max(damage))[0] + 1)
    for points, chance in damage.items():
        kills[casualties(target, figures, pool + points)[0]] += chance
    return kills
