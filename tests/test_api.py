import subprocess
import sys

import pytest

import bookofwar as bow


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
