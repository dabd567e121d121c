"""What scripts depend on, for every command alike."""

import pytest

from bookofwar import limits

ARMIES = ("20 Pikemen", "10 Light Horse")
KEYS = {
    ("battle", *ARMIES): "winner turns weather weather_by_turn armies digest seed",
    ("matchup", *ARMIES, "--battles", 10): "wins draws battles win_rate ci95 seed",
    ("odds", *ARMIES): "kills rout",
    ("duel", "Pikemen", "Ogres", "--trials", 100): "win_rate ci95 draw_rate trials seed",
    ("table", "--first", 2, "--trials", 100): "rows columns win_rates seed",
    ("price", "Ogres", "--trials", 100): "price range round_price seed",
    ("balance", "--first", 2, "--trials", 100): "prices seed",
    ("variance", "--simulate", 100): "rows seed",
    ("core-rule",): "rows",
    ("compare", *ARMIES, "--trials", 30): "bow dnd seed",
    ("archery", "--ac", 7, "--range", 10): "modifier hit_chance",
    ("convert", "Ogre: AC 5, HD 4+1, MV 9, Dmg 1d6+2", "--price", "--trials", 100): "types seed",
    ("units",): "types",
    ("check", "border-watch"): "figures creatures points",
    ("tiles", "tiles.pdf"): "file pages",
}
RANDOM = [command for command, keys in KEYS.items() if "seed" in keys.split()]


def each_of(commands):
    return pytest.mark.parametrize("command", commands, ids=lambda command: command[0])


@each_of(KEYS)
def test_json_is_one_object_with_the_promised_keys(cli, folder, command):
    assert set(cli(*command, "--json").json) >= set(KEYS[command].split())


@each_of(RANDOM)
def test_the_reported_seed_gives_the_same_result_on_any_workers(cli, command):
    first = cli(*command, "--workers", 1, "--json").json
    assert cli(*command, "--workers", 3, "--seed", first["seed"], "--json").json == first


@each_of(RANDOM)
@pytest.mark.parametrize("seed", [-1, 2**63])
def test_a_seed_out_of_range_is_refused(cli, command, seed):
    run = cli(*command, "--seed", seed)
    assert (run.status, run.out) == (2, "")
    assert "--seed must be from 0" in run.err


@pytest.mark.parametrize("command", [("table", "--plot"), ("balance", "--out")], ids=lambda command: command[0])
def test_a_file_that_cannot_be_written_is_refused_before_the_long_run(cli, folder, command):
    (folder / "taken.png").mkdir()
    run = cli(*command, "taken.png", "--trials", limits.DUEL_TRIALS)
    assert (run.status, run.out) == (2, "")
    assert "this is a folder" in run.err


def test_troops_that_cannot_hurt_each_other_draw_at_the_turn_limit_and_a_draw_is_no_win(cli, folder):
    (folder / "proof.csv").write_text(
        "Unit,Cost,Move,Armor,Health,Atks,Dam,Rate,Range,Width,Align,Special\nProof,9,9,7,1,1,1,0,0,3,N,-\n"
    )
    setting = ("1 Proof", "1 Proof", "--roster", "proof.csv", "--terrain", "open", "--seed", 1, "--json")
    battle, matchup = cli("battle", *setting).json, cli("matchup", *setting, "--battles", 4).json
    assert (battle["winner"], battle["turns"]) == (None, 30)
    assert (matchup["wins"], matchup["draws"], matchup["win_rate"]) == ([0, 0], 4, 0)
