"""Two lone units on open ground fare the same on the board and in the duel."""

import math
from dataclasses import replace

import pytest

from bookofwar.battle import orders, turns
from bookofwar.battle.state import Phase, standing
from bookofwar.battle.view import copy_of
from bookofwar.duel.state import MOST_BOUTS
from bookofwar.duel.turns import take_turn
from bookofwar.players.fire import nearest_attack
from bookofwar.rules.dice import reseed
from bookofwar.rules.formation import files_to_wrap, perimeter
from bookofwar.rules.ruleset import CLASSIC, SECOND
from bookofwar.rules.spells import Energy, Shape, Spell
from tests.battle.field import company, field, foe, troops
from tests.duel.line import staged
from tests.duel.line import turn as duel_turn

GAP = 6
FIGHTS = 3 * MOST_BOUTS
VOLLEYS = 200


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
        ((5, troops("Medium Foot", fire_breath=1)), (18, "Heavy Foot"), CLASSIC),
        ((1, "Lord, 9th Level"), (5, "Gnoll Medium Foot"), SECOND),
    ],
)
def test_wins_and_the_length_of_the_fight_agree(ours, theirs, rules):
    board, duel = (zip(*fights(ours, theirs, rules), strict=True) for fights in (on_the_board, in_the_duel))
    for here, there in zip(map(mean_and_variance, board), map(mean_and_variance, duel), strict=True):
        assert there[1] > 0
        assert abs(here[0] - there[0]) < 3.5 * math.sqrt(here[1] + there[1])


def mage(spell):
    return troops("Light Foot", own_spells=(spell,))


STORM = Spell(name="Storm", shape=Shape.CIRCLE, size=1.5, range=18, energy=Energy.COLD, points=6)
STEADY = troops("Light Foot", fearless=1)


@pytest.mark.parametrize(
    ("ours", "theirs", "gap"),
    [
        ((10, troops("Longbows")), (10, troops("Light Foot")), 10),
        ((2, troops("Hill Giants")), (1, troops("Lord, 9th Level")), 8),
        ((1, troops("Wizard, 11th Level")), (6, troops("Ogres")), 14),
        ((1, troops("Wizard, 11th Level")), (1, troops("Cloud Giant")), 8),
        ((2, troops("Light Foot", spells=1)), (10, troops("Light Foot")), 20),
        ((8, troops("Light Foot", fireball=1)), (60, STEADY), 14),
        ((8, troops("Light Foot", lightning_bolt=1)), (32, STEADY), 14),
        ((1, mage(STORM)), (20, troops("Bugbears")), 9),
        ((1, mage(replace(STORM, shape=Shape.CONE, size=6.0))), (32, STEADY), 8),
        ((1, mage(replace(STORM, shape=Shape.UNIT, points=9))), (1, troops("Lord, 9th Level")), 8),
    ],
)
def test_a_shot_or_a_spell_does_the_same_harm(ours, theirs, gap):
    """The harm is the hit points that the enemy has lost or run away with, after one turn."""
    game = field(company(ours[1], ours[0], y=8), foe(theirs[1], theirs[0], y=8 + gap), rules=SECOND)
    order, whole = nearest_attack(game.battle, game.battle.units[0]), theirs[0] * theirs[1].health
    board, duel = [], []
    for trial in range(VOLLEYS):
        battle = copy_of(game.battle)
        reseed(battle.dice, 5, trial)
        turns.obey(battle, order)
        if battle.turn.phase != Phase.OVER:
            turns.finish_turn(battle)
        enemy = battle.units[1]
        board.append(whole - (enemy.figures * theirs[1].health - enemy.pool) * standing(enemy))
        bout = staged(ours, theirs, gap, seed=trial)
        duel_turn(bout)
        body = bout.theirs.unit.bodies[0]
        duel.append(whole - max(body.figures * theirs[1].health - body.pool, 0))
    here, there = mean_and_variance(board), mean_and_variance(duel)
    assert here[0] > 0
    assert abs(here[0] - there[0]) <= 3.5 * math.sqrt(here[1] + there[1])
