import csv
import io

import pytest

from bookofwar.files.roster import read_roster

HEADER = "Unit,Cost,Move,Armor,Health,Atks,Dam,Rate,Range,Width,Align,Special\n"


@pytest.fixture
def roster(tmp_path):
    def write(*lines):
        path = tmp_path / "brew.csv"
        path.write_text(HEADER + "\n".join(lines), encoding="utf-8")
        return path

    return write


def test_a_drawn_seed_repeats_the_duel(cli):
    first = cli("duel", "pikemen", "light horse", "--trials", 999, "--json").json
    assert first["ci95"][0] < first["win_rate"] < first["ci95"][1]
    assert sum(part["trials"] for part in first["by_terrain"].values()) == first["trials"] == 999
    assert cli("duel", "Pikemen", "Light Horse", "--trials", 999, "--seed", first["seed"], "--json").json == first


def test_fixed_ground_and_weather_and_leaders_reach_the_duel(cli):
    arguments = ("duel", "Archers", "Ogres", "--terrain", "woods", "--weather", "rainy", "--trials", 50, "--json")
    result = cli(*arguments, "--leader", "Titan", "--enemy-leader", "Red Dragon").json
    assert (list(result["by_terrain"]), list(result["by_weather"])) == (["woods"], ["rainy"])
    assert result["types"] == ["Archers led by Titan", "Ogres led by Red Dragon"]


def test_animated_troops_get_the_first_solo(cli):
    assert "Zombies led by Lord, 9th Level against Ogres" in cli("duel", "Zombies", "Ogres", "--trials", 9).out


def test_a_draw_is_no_win_for_either_and_is_told_briefly(cli, roster):
    path = roster("[bold]Statues,5,9,7,1,1,1,0,0,3,N,-")
    result = cli("table", path, "--json").json
    assert (result["win_rates"], result["draw_rates"]) == ([[0]], [[1]])
    told = cli("duel", "[bold]Statues", "[bold]Statues", "--roster", path, "--log", "--terrain", "open").out
    assert "[bold]Statues (B): melee, no roll can hit" in told
    assert "A draw" in told
    assert len(told.splitlines()) < 40


def test_the_log_names_the_winner(cli):
    for seed in range(4):
        told = cli("duel", "Archers", "Titan", "--leader", "Red Dragon", "--log", "--seed", seed, "--json").json
        assert told["log"][-1] == ("Winner: Archers led by Red Dragon.", "Winner: Titan.")[told["winner"]]


def test_a_square_table_plays_each_pair_once(cli):
    result = cli("table", "--first", 4, "--trials", 1000, "--json").json
    rates = result["win_rates"]
    assert result["rows"] == result["columns"] == ["Light Foot", "Medium Foot", "Heavy Foot", "Pikemen"]
    assert result["duels"] == 10 * 1000
    assert all(rates[row][column] + rates[column][row] == pytest.approx(1) for row in range(4) for column in range(4))


def test_a_table_as_csv_and_as_a_heat_map(cli, tmp_path):
    arguments = ("table", "solos", "--against", "basic", "--first", 3, "--seed", 1, "--trials", 1000)
    header, *rows = csv.reader(io.StringIO(cli(*arguments, "--csv", "--plot", tmp_path / "map.svg").out))
    assert header[1:4] == ["Light Foot", "Medium Foot", "Heavy Foot"]
    assert [list(map(float, row[1:4])) for row in rows] == cli(*arguments, "--json").json["win_rates"]
    assert "Lord, 15th Level (75)" in (tmp_path / "map.svg").read_text(encoding="utf-8")


def test_a_mispriced_type_stands_out_and_an_unpriced_one_is_left_out(cli, roster):
    path = roster("Ogres,5,9,5,4,1,1,0,0,6,C,-", "Mystery,?,9,5,4,1,1,0,0,6,C,-")
    run = cli("table", "--roster", path, "--trials", 50)
    assert next(line for line in run.out.splitlines() if "too cheap" in line).startswith("Ogres")
    assert "Mystery" in run.err
    assert "Mystery" not in run.out


def test_price_of_an_unpriced_homebrew_type(cli, roster):
    path = roster("Levy,?,12,4,1,1,1,0,0,3,N,-", "Sheep,?,12,4,1,0,1,0,0,3,N,-")
    result = cli("price", "Levy", "--roster", path, "--rules", "second", "--json").json
    assert (result["price"], result["range"], result["round_price"]) == (4, [4, 4], 4)  # as the author's Light Foot
    assert len(result["against"]) == 12
    assert "never wins" in cli("price", "Sheep", "--roster", path).out


def test_a_balanced_roster_loads_again(cli, tmp_path):
    out = tmp_path / "fair.csv"
    prices = cli("balance", "--first", 5, "--seed", 1, "--out", out, "--json").json["prices"]
    assert {troops.name: troops.cost for troops in read_roster(out)} == prices
    assert "Stable after 1 round;" in cli("balance", out, "--seed", 1).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("duel", "Pikmen", "Ogres"), 'Did you mean "Pikemen"'),
        (("duel", "Ogres", "Ogres", "--trials", 0), "--trials"),
        (("duel", "Ogres", "Ogres", "--rules", "second", "--weather", "stormy"), "storm"),
        (("table", "--csv", "--json"), "not both"),
        (("table", "--plot", "map.gif"), ".png"),
        (("price", "Ogres", "--as-leader"), "only a solo"),
        (("price", "Titan", "--as-leader", "--against", "solos"), "nobody to lead"),
        (("balance", "--first", 1), "at least two"),
    ],
)
def test_bad_input(cli, arguments, message):
    run = cli(*arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
