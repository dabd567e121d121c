"""The forecast of a whole exchange, against that exchange rolled many times."""

import math

import pytest

from bookofwar.battle import orders, turns
from bookofwar.battle.state import Status
from bookofwar.battle.view import copy_of
from bookofwar.reports.attack import Situation, attack_odds
from bookofwar.rules.dice import reseed
from tests.battle.field import company, field, foe, troops

TRIALS = 500


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (company("Light Horse", 6), foe("Pikemen", 6, y=11)),
        (company("Red Dragon", 1), foe("Ogres", 6, y=11)),
        (company(troops("Medium Foot", fear=1, fire_breath=1), 8), foe("Pikemen", 16, y=11)),
        (company("Elephant Archers", 2), foe("Heavy Foot", 8, y=11)),
        (company("Medium Foot", 6, leader="Red Dragon"), foe("Heavy Foot", 12, y=11)),
    ],
)
def test_the_odds_of_an_exchange_are_those_of_the_dice(ours, theirs):
    game, exchange = field(ours, theirs), attack_odds(ours, theirs, Situation()).exchange
    game.apply(orders.advance(0, 0, 1))
    ends = []
    for trial in range(TRIALS):
        battle = copy_of(game.battle)
        reseed(battle.dice, 8, trial)
        turns.finish_turn(battle)
        ends.append((battle.units[0], battle.units[-1]))
    for odds, start, units in zip(exchange, (ours, theirs), zip(*ends, strict=True), strict=True):
        routs = sum(unit.status == Status.ROUTED for unit in units) / TRIALS
        assert routs == pytest.approx(odds.rout, abs=3.5 * math.sqrt(odds.rout * (1 - odds.rout) / TRIALS))
        for lost, chance in enumerate(odds.kills):
            share = sum(start.figures - unit.figures == lost for unit in units) / TRIALS
            assert share == pytest.approx(chance, abs=3.5 * math.sqrt(chance * (1 - chance) / TRIALS) + 1 / TRIALS)
