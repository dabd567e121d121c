import subprocess
import sys
from dataclasses import replace

import pytest

import bookofwar as bow
from bookofwar.arguments import taking_text
from bookofwar.files.scenario import bundled_scenarios


def test_every_name_is_there_and_none_hides_a_package():
    assert all(getattr(bow, name) is not None for name in dir(bow))
    assert not {"battle", "duel", "matchup", "rules"} & set(dir(bow))
    with pytest.raises(AttributeError, match="run_matchups"):
        bow.run_matchups  # noqa: B018


def test_it_opens_no_window_and_loads_nothing_until_it_is_used():
    code = (
        "import sys, bookofwar; assert 'numpy' not in sys.modules; bookofwar.versus; assert 'pygame' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_it_agrees_with_the_command_line(cli):
    scenario = bow.versus("10 Archers", "12 Medium Foot", weather=bow.Weather.RAINY, terrain=bow.Terrain.ROUGH)
    arguments = ("10 Archers", "12 Medium Foot", "--weather", "rainy", "--terrain", "rough", "--seed", 4, "--json")
    assert bow.run_battle(scenario, seed=4).digest == cli("battle", *arguments).json["digest"]
    duel = cli("duel", "Pikemen", "Ogres", "--trials", 500, "--seed", 4, "--json").json
    assert bow.run_duel("Pikemen", "Ogres", trials=500, seed=4).total.win_rate == duel["win_rate"]
    assert bow.fair_price("Ogres", seed=4).price == cli("price", "Ogres", "--seed", 4, "--json").json["price"]


def test_tables_and_balancing_take_any_list_of_types():
    types = bow.read_roster("basic")[:3]
    rates = bow.duel_table(types, trials=500, seed=1).win_rates
    assert rates[0][1] + rates[1][0] == pytest.approx(1, abs=0.01)
    assert [troops.name for troops in bow.balance_prices(types, seed=1).roster] == [troops.name for troops in types]


def test_bad_input_is_our_own_error():
    with pytest.raises(bow.BadInput, match="Archers"):
        bow.versus("10 Archres", "orc-horde")
    with pytest.raises(bow.BadInput, match="storm"):
        bow.versus("10 Archers", "orc-horde", rules=bow.SECOND, weather=bow.Weather.STORMY)


def test_it_takes_what_the_command_line_does(folder):
    written = bow.versus("2 Ogres", "8 Pikemen", rules="second", weather="Rainy", terrain="open")
    assert written == bow.versus(
        "2 Ogres", "8 Pikemen", rules=bow.SECOND, weather=bow.Weather.RAINY, terrain=bow.Terrain.OPEN
    )
    assert bow.versus("20 Ogres", "80 Pikemen", weather="random", creatures=True).armies[0].figures == 2
    fought = bow.run_battle(written, players="rush", seed=1)
    assert fought.players == ("rush", "rush")
    bow.write_save(fought.game, "rush,rush", "battle.json")
    assert bow.read_save("battle.json").players == ("rush", "rush")

    bow.write_roster([replace(bow.load_roster().find("Ogres"), name="Brutes"), "Pikemen"], "types.csv")
    bow.write_army(bow.load_army("3 Brutes", "types.csv"), "army.toml")
    assert bow.versus(folder / "army.toml", "2 Brutes", roster="types.csv").armies[0].points == 60
    assert bow.load_roster("types.csv").get("Brutes")
    in_rain = bow.attack_odds("5 Archers", "10 Light Foot", bow.Situation(shoot=3, weather="rainy"))
    assert in_rain.odds.kills[0] == pytest.approx((4 / 6) ** 10)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"armor": 5.5}, 'armor must be a whole number, not "5.5"'),
        ({"attacks": 10**10}, "attacks .* over the limit of 20"),
        ({"health": 0}, "health .* at least 1"),
        ({"flight": -3}, "flight must be from 0"),
        ({"move": "fast"}, "move must be a whole number"),
    ],
)
def test_troops_that_no_roster_could_hold_are_refused(change, message):
    troops = replace(bow.load_roster().find("Pikemen"), **change)
    army = bow.load_army("5 Pikemen")
    army = replace(army, companies=(replace(army.companies[0], troops=troops),))
    for call in (
        lambda: bow.run_duel(troops, "Ogres"),
        lambda: bow.duel_table([troops]),
        lambda: bow.versus(army, army),
    ):
        with pytest.raises(bow.BadInput, match=message):
            call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bow.versus("2 Ogres", "2 Ogres", weather="rainey"), 'Did you mean "rainy"'),
        (lambda: bow.versus("2 Ogres", 7), "second must be"),
        (lambda: bow.run_battle("first-battle", players="a,b,c"), "one name or two"),
        (lambda: bow.run_matchup("first-battle", battles=2.5), "battles must be a whole number"),
        (lambda: bow.exact_variance(bow.Melee(ac="7")), "must be a number"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(bow.BadInput, match=message):
        call()


def test_checking_leaves_what_is_right_as_it_is():
    @taking_text
    def same(scenario: bow.Scenario):
        return scenario

    assert all(same(scenario) is scenario for scenario in map(bow.load_scenario, bundled_scenarios()))
