"""The exact odds against icepool, which is given the rules as dice and shares no code with ours."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d6

from bookofwar.battle.forecast import losses
from bookofwar.battle.setup.face_off import Situation, face_off
from bookofwar.files.muster import company_of
from bookofwar.rules.hitting import IMPOSSIBLE, Attack, Bonus
from bookofwar.rules.odds import binomial, damage_odds
from bookofwar.rules.troops import Troops

NO_BONUS = Bonus(*[0] * len(Bonus._fields))


@given(
    dice=st.integers(0, 8),
    needed=st.integers(1, 7),
    damage=st.integers(1, 3),
    confirm=st.sampled_from([1, 2, 6]),
    twist=st.sampled_from(["none", "half again", "paralysis"]),
    health=st.integers(1, 6),
    figures=st.integers(1, 10),
    wounds=st.integers(0, 5),
    lost_already=st.integers(0, 2),
)
def test_odds_agree_with_icepool(dice, needed, damage, confirm, twist, health, figures, wounds, lost_already):
    pool, paralyse = wounds % health, (health + 1) // 2 if twist == "paralysis" else IMPOSSIBLE
    each = ((d6 >= needed) & (d6 <= confirm)).if_else((d6 >= paralyse).if_else(health, damage), 0)
    total = dice @ each if dice else Die([0])
    if twist == "half again":
        total = total.map(lambda points: points + points // 2)
    kills = total.map(lambda points: min(figures, (pool + points) // health))

    def routs(lost):
        if lost == figures or not lost + lost_already:
            return False
        return 2 @ d6 + health + (figures - lost) // (lost + lost_already) < 9

    target = Troops(name="Target", cost=1, move=6, armor=4, health=health)
    attack = Attack(dice, needed, NO_BONUS, damage, True, confirm, twist == "half again", paralyse)
    battle, _, unit = face_off(company_of(target, 1), company_of(target, figures), Situation())
    unit.pool, unit.lost = pool, lost_already
    odds = losses(battle, unit, damage_odds(attack, target))
    assert odds.kills == pytest.approx([float(kills.probability(lost)) for lost in range(len(odds.kills))])
    assert sum(odds.kills) == pytest.approx(1)
    assert odds.rout == pytest.approx(float(kills.map(routs).probability(True)))
    assert odds.expected_kills == pytest.approx(float(kills.mean()))


def test_thousands_of_dice_do_not_overflow():
    chances = binomial(20_000, 1 / 3)
    assert sum(chances.values()) == pytest.approx(1)
    assert sum(hits * chance for hits, chance in chances.items()) == pytest.approx(20_000 / 3)
