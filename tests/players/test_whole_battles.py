"""What must be true of many battles between the computer players."""

import dataclasses
import itertools
import math
import random

import numpy as np
import pytest

from bookofwar.battle.game import Game
from bookofwar.battle.orders import Kind
from bookofwar.battle.setup.army import Army
from bookofwar.battle.setup.scale import suited
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.setup.table import set_table
from bookofwar.files.army import bundled_armies, load_army
from bookofwar.matchup import fight
from bookofwar.players.registry import player_named
from bookofwar.players.simulation import Simulator, orders_of
from bookofwar.rules.ruleset import Weather
from tests.battle.chaos import assert_sound, random_scenario

CAPTAINS = ("captain", "captain")


def battles(first, second, count, players=CAPTAINS, seed=1, **setting):
    scenario = Scenario(armies=(load_army(first), load_army(second)), **setting)
    return Simulator(set_table(scenario), players).run(seed, 0, count)


@pytest.mark.parametrize("seed", range(12))
def test_a_compiled_battle_is_the_one_that_python_plays_from_each_sides_view(seed):
    """The compiled players are handed the whole state, so this also shows that they use nothing hidden."""
    scenario = dataclasses.replace(random_scenario(random.Random(seed)), first=0)
    names = ("captain", "rush" if seed % 3 == 0 else "captain")
    game, players = Game(scenario, seed), [player_named(name) for name in names]
    while not game.over:
        game.apply(players[game.side].decide(game.view(game.side)))
        assert_sound(game.battle, scenario)
    compiled = Simulator(set_table(scenario), names).run(seed, 0, 1)
    assert compiled.figures[0].tolist() == [unit.figures for unit in game.battle.units]
    assert compiled.status[0].tolist() == [unit.status for unit in game.battle.units]
    assert (compiled.winner[0], compiled.turns[0]) == (game.battle.turn.winner, game.battle.turn.number)


def test_no_army_of_the_whole_roster_makes_a_player_give_an_illegal_order():
    rng = random.Random(2)
    for seed in range(150):
        players = (rng.choice(["rush", "captain"]), "captain")
        assert Simulator(set_table(random_scenario(rng)), players).run(seed, 0, 4).turns.max() <= 30


def test_an_army_against_itself_wins_half():
    winners = battles("border-watch", "border-watch", 1000).winner
    decided = np.sum(winners >= 0)
    assert abs(np.sum(winners == 0) - decided / 2) < 3 * math.sqrt(decided) / 2


def test_few_battles_between_the_bundled_armies_reach_the_turn_limit():
    pairs = itertools.combinations(bundled_armies(), 2)
    assert np.mean([battles(*pair, 4).out_of_time for pair in pairs]) < 0.03


def test_three_to_one_nearly_always_wins():
    small = "5 Archers + 4 Medium Foot + 4 Light Horse"
    assert np.mean(battles(" + ".join([small] * 3), small, 300).winner == 0) > 0.95


def test_archers_do_worse_in_a_storm():
    cloudy, stormy = (
        np.mean(battles("15 Archers", "28 Light Foot", 200, weather=weather).winner == 0)
        for weather in (Weather.CLOUDY, Weather.STORMY)
    )
    assert stormy < cloudy - 0.3


def test_the_captain_beats_rush():
    armies = ("border-watch", "orc-horde", "elven-host", "dwarf-hold", "steppe-riders", "feudal-levy")
    assert np.mean([battles(army, army, 100, ("captain", "rush")).winner == 0 for army in armies]) > 0.7


def test_trolls_against_trolls_comes_to_an_end():
    assert battles("2 Trolls", "2 Trolls", 20).turns.max() <= 30


def test_three_thousand_points_a_side_keep_a_legal_position():
    armies = tuple(Army(name=name, companies=load_army(name).companies * 3) for name in ("royal-army", "chaos-legion"))
    game, players = Game(Scenario(armies=armies), 1), [player_named(name) for name in CAPTAINS]
    while game.battle.turn.number < 4:
        order = players[game.side].decide(game.view(game.side))
        game.apply(order)
        if order.kind == Kind.END_TURN:
            assert_sound(game.battle, game.scenario)


@pytest.mark.parametrize(
    ("first", "second", "least"),
    [
        ("17 Elf Elite Archers", "3 Elf Elite Archers", 0.95),
        ("2 Fire Elemental + Lord, 9th Level", "1 Fire Elemental + Lord, 9th Level", 0.7),
    ],
)
def test_the_larger_of_two_like_armies_wins(first, second, least):
    assert np.mean(battles(first, second, 100).winner == 0) > least


def test_horse_archers_shoot_down_foot_that_cannot_catch_them():
    results = battles("16 Horse Archers", "40 Medium Foot", 100, weather=Weather.CLOUDY, tiles=())
    assert np.mean(results.winner == 0) > 0.9


def test_the_kernel_finds_the_orders_that_python_would_give():
    scenario = Scenario(armies=(load_army("town-militia"), load_army("goblin-raiders")))
    game, players = Game(scenario, 3), ("captain/attack", "rush")
    found = orders_of(game.battle, players)
    game.play_out([player_named(name) for name in players])
    assert found == [step.order for step in game.history]


def test_a_large_army_gets_more_turns_and_a_table_that_its_wings_can_cross():
    host = load_army("2000 Medium Foot + 800 Archers")
    plain = Scenario(armies=(host, host))
    large, small = suited(plain), Scenario(armies=(load_army("royal-army"), load_army("chaos-legion")))
    assert large.table[0] < set_table(plain).table.width and large.rules.turn_limit > 60
    assert suited(large) == large and suited(small) == small
    assert (
        suited(dataclasses.replace(plain, rules=dataclasses.replace(plain.rules, turn_limit=8))).rules.turn_limit == 8
    )


def test_a_battle_that_the_kernel_fought_has_the_log_and_history_of_one_fought_in_python(monkeypatch):
    scenario = Scenario(armies=(load_army("town-militia"), load_army("goblin-raiders")))
    slow = fight.fight(scenario, seed=4).game
    monkeypatch.setattr(fight, "LARGE_BATTLE", 0)
    quick = fight.fight(scenario, seed=4).game
    assert type(quick) is not Game
    assert (quick.log, quick.battle) == (slow.log, slow.battle)
    assert (quick.history, quick.log, quick.battle) == (slow.history, slow.log, slow.battle)
