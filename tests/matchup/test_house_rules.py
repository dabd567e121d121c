"""House rules in compiled battles and duels, and the questions that can be asked about them."""

import random
from dataclasses import replace

import pytest

from bookofwar.api import rules_effect, run_duel, run_matchup, versus
from bookofwar.battle.game import Game
from bookofwar.battle.setup.table import set_table
from bookofwar.duel.arena import Arena, Series
from bookofwar.duel.pairing import Conditions, Entrant, one_duel
from bookofwar.duel.tables import tally_of
from bookofwar.files.muster import company_of, muster
from bookofwar.players.registry import player_named
from bookofwar.players.simulation import Simulator
from bookofwar.rules.ruleset import CLASSIC
from bookofwar.rules.troops import Charge, OwnAbility
from tests.battle.chaos import assert_sound, random_scenario
from tests.battle.field import troops
from tests.battle.test_own_spells import CONE, DART, LANCE, STORM

LANCES = OwnAbility(name="Lances", damage=1, charging=Charge.ONLY, given_to=("Mounts",))
DOGGED = OwnAbility(name="Dogged", armor=1, morale=-1, ground=(0,), given_to=("chaotic",))
EVERYTHING = {
    **dict.fromkeys(("flank_bonus", "charge_bonus", "higher_ground_bonus"), 1),
    "morale_target": 10,
    "rally": True,
    "panic_range": 8.0,
    "leader_panic": True,
    "own_abilities": (LANCES, DOGGED),
}
PLAIN = troops("Lord, 9th Level", name="Witch", attacks=0, sweep_attack=0, rate=0)
WITCH = replace(PLAIN, own_spells=(STORM, LANCE, CONE, DART))
PLAYERS = ("captain/balanced", "captain/balanced")


@pytest.mark.parametrize("seed", range(3))
def test_with_every_house_rule_a_compiled_battle_is_the_one_that_python_plays(seed):
    drawn = random_scenario(random.Random(seed), turn_limit=8)
    armies = tuple(replace(army, companies=(*army.companies, company_of(WITCH, 1))) for army in drawn.armies)
    scenario = replace(drawn, first=0, armies=armies, rules=replace(drawn.rules, **EVERYTHING))
    game, players = Game(scenario, seed), [player_named("captain") for _ in armies]
    while not game.over:
        game.apply(players[game.side].decide(game.view(game.side)))
        assert_sound(game.battle, scenario)
    compiled = Simulator(set_table(scenario), ("captain", "captain")).run(seed, 0, 1)
    assert compiled.figures[0].tolist() == [unit.figures for unit in game.battle.units]
    assert compiled.status[0].tolist() == [unit.status for unit in game.battle.units]


def test_a_home_made_spell_is_cast_in_a_matchup():
    """Nothing else that she has can kill."""
    killed = []
    for witch in (PLAIN, WITCH):
        scenario = versus(muster("Coven", [company_of(witch, 1)]), "12 Heavy Foot")
        killed.append(run_matchup(scenario, players=PLAYERS, battles=20, seed=1).armies[1].total.killed.mean)
    assert killed[0] == 0
    assert killed[1] > 20


def test_the_duel_values_spells_and_abilities_as_python_plays_them():
    rules, pair = replace(CLASSIC, **EVERYTHING), (Entrant(troops("Light Horse"), WITCH), Entrant(troops("Ogres")))
    for seed in range(8):
        (counts,) = Arena(Conditions(rules=rules), seed).play([Series(*pair, 1)])
        assert tally_of(counts).wins == (one_duel(*pair, Conditions(rules=rules), seed).winner == 0)
    plain, armed = (run_duel(witch, "Heavy Foot", trials=500, seed=1).total.win_rate for witch in (PLAIN, WITCH))
    assert plain == 0 < armed


def test_what_if_rules_change_the_odds_on_the_same_seeds(cli, tmp_path):
    def change(text):
        flags = ("--battles", 60, "--seed", 1, "--players", "rush,rush", "--json")
        rules = tmp_path / "house.toml"
        rules.write_text(text)
        return cli("matchup", "12 Pikemen", "12 Light Foot", "--what-if-rules", rules, *flags).json["what_if"]

    assert change("leader_panic = true")["change"] == 0  # nobody has a leader
    assert change('[[abilities]]\nname = "Clumsy"\nto_hit = -9\ngiven_to = "Pikes"')["win_rate"] == 0


def test_a_table_shows_whom_rules_help_and_what_has_no_meaning_in_a_duel(cli, tmp_path):
    keen = OwnAbility(name="Keen", to_hit=2, given_to=("Archers",))
    types = [troops(name) for name in ("Light Foot", "Archers", "Pikemen")]
    effect = rules_effect(replace(CLASSIC, own_abilities=(keen,), rally=True), types, trials=500, seed=1)
    assert (effect.shifts[0].troops.name, effect.shifts[0].ci95[0] > 0) == ("Archers", True)
    assert all(shift.ci95[1] < 0 for shift in effect.shifts[1:])
    assert (effect.counted, effect.ignored) == (("own_abilities",), ("rally",))
    (tmp_path / "flanks.toml").write_text("flank_bonus = 1")
    run = cli("table", "--first", 2, "--trials", 10, "--what-if-rules", tmp_path / "flanks.toml")
    assert "No meaning in these duels: flank_bonus = 1" in run.out
