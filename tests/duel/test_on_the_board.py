"""Two lone units in contact on open ground fare the same on the board and in the duel."""

import math

import pytest

from bookofwar.battle import orders, turns
from bookofwar.battle.state import Phase
from bookofwar.battle.view import copy_of
from bookofwar.duel.state import MOST_BOUTS
from bookofwar.duel.turns import take_turn
from bookofwar.rules.dice import reseed
from bookofwar.rules.formation import files_to_wrap, perimeter
from bookofwar.rules.ruleset import CLASSIC, SECOND
from tests.battle.field import company, field, foe
from tests.duel.line import staged

GAP = 6
FIGHTS = 3 * MOST_BOUTS


def on_the_board(ours, theirs, rules):
    """Whether we won each fight, and in which turn it ended. Each side spreads out as it would in a duel."""
    game = field(company(ours[1], ours[0], y=15), foe(theirs[1], theirs[0], y=15 + GAP), rules=rules)
    game.apply(orders.advance(0, 0, GAP))
    for trial in range(FIGHTS):
        battle, turn = copy_of(game.battle), 1
        reseed(battle.dice, 3, trial)
        turns.finish_turn(battle)
        while battle.turn.phase != Phase.OVER:
            unit, enemy = battle.units[battle.turn.side], battle.units[1 - battle.turn.side]
            around = perimeter(enemy.troops, enemy.figures, enemy.files)
            if (files := files_to_wrap(rules, unit.troops, unit.figures, unit.files, around)) > unit.files:
                assert not turns.check(battle, orders.reform(unit.index, files))
                turns.obey(battle, orders.reform(unit.index, files))
            turns.finish_turn(battle)
            turn += 1
        yield battle.turn.winner == 0, turn


def in_the_duel(ours, theirs, rules):
    for seed in range(10):
        duel = staged(ours, theirs, GAP, rules=rules, bouts=MOST_BOUTS, seed=seed)
        side, rival = duel.ours, duel.theirs
        while duel.going:
            going, wins = duel.going, duel.wins
            take_turn(duel, side, rival)
            side, rival, duel.turn = rival, side, duel.turn + 1
            yield from ((ended < duel.wins - wins, duel.turn) for ended in range(going - duel.going))


def mean_and_variance(samples):
    """The variance is the mean's own."""
    mean = sum(samples) / len(samples)
    return mean, sum((sample - mean) ** 2 for sample in samples) / len(samples) ** 2


@pytest.mark.parametrize(
    ("ours", "theirs", "rules"),
    [
        ((18, "Light Foot"), (14, "Medium Foot"), CLASSIC),
        ((12, "Pikemen"), (6, "Medium Horse"), SECOND),
        ((4, "Ogres"), (14, "Dwarf Medium Foot"), CLASSIC),
        ((1, "Elephant Archers"), (1, "Trolls"), SECOND),
        ((1, "Red Dragon"), (8, "Heavy Foot"), SECOND),
        ((8, "Ghouls"), (5, "Bugbears"), CLASSIC),
    ],
)
def test_wins_and_the_length_of_the_fight_agree(ours, theirs, rules):
    board, duel = (zip(*fights(ours, theirs, rules), strict=True) for fights in (on_the_board, in_the_duel))
    for here, there in zip(map(mean_and_variance, board), map(mean_and_variance, duel), strict=True):
        assert there[1] > 0
        assert abs(here[0] - there[0]) < 3.5 * math.sqrt(here[1] + there[1])
