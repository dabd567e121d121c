import pytest

from bookofwar.dnd.archery import Archery, Ranges, shot_at


@pytest.fixture
def shot(cli):
    def shoot(line):
        result = cli("archery", *line.split(), "--json").json
        return result["modifier"], result["hit_chance"]

    return shoot


@pytest.mark.parametrize(
    ("line", "modifier", "faces"),
    [
        ("--range 0", 4, 16),
        ("--range 6", 4, 16),
        ("--range 6.5", 2, 14),
        ("--range 12", 2, 14),
        ("--range 24", 0, 12),
        ("--range 25", None, 0),
        ("--range 25 --outdoors", -10, 2),
        ("--range 48 --outdoors", -10, 2),
        ("--range 49 --outdoors", None, 0),
        ("--range 3 --weapon thrown", 0, 12),
        ("--range 13 --weapon thrown --outdoors --long-shots", None, 0),
        ("--range 7 --weapon-ranges", 4, 16),
        ("--range 14 --weapon-ranges", 2, 14),
        ("--range 22 --weapon-ranges", None, 0),
        ("--range 22 --weapon-ranges --outdoors", -10, 2),
        ("--range 6 --weapon-ranges --weapon shortbow", 2, 14),
        ("--range 50 --long-shots", -8, 4),
        ("--range 100 --long-shots --level 9", -16, 4),
        ("--range 126 --long-shots --level 15", -24, 2),
        ("--range 127 --long-shots --level 15", None, 0),
        ("--range 10 --modifier -4", -2, 10),
        ("--range 5 --level 20", 4, 20),
    ],
)
def test_range_bands_against_no_armor(shot, line, modifier, faces):
    assert shot(f"--ac 10 {line}") == (modifier, pytest.approx(faces / 20))


@pytest.mark.parametrize(("group", "rerolled"), [(1, 0), (2, 4), (3, 6), (8, 12), (20, 17), (32, 18), (5000, 18)])
def test_low_misses_at_a_group_are_rolled_until_one_stands(shot, group, rerolled):
    chance = sum((rerolled / 20) ** again * 2 / 20 for again in range(500))
    assert shot(f"--ac 10 --range 30 --outdoors --group {group}")[1] == pytest.approx(chance)


def test_no_group_helps_a_shot_that_no_roll_could_make(shot):
    assert shot("--ac 2 --range 30 --outdoors --group 1000") == (-10, 0)


def test_kills_stand_beside_the_games_bands(cli):
    hits_to_kill = (7 / 6) ** 6 - 1
    bow, crossbow = (
        cli("archery", "--range", 20, "--weapon", name, "--json").json for name in ("Long Bows", "crossbow")
    )
    assert bow["kills_per_turn"] == pytest.approx(10 * 3 * 0.45 / hits_to_kill)
    assert crossbow["kills_per_turn"] == pytest.approx(bow["kills_per_turn"] / 2)
    assert (bow["game_kills_per_turn"], crossbow["game_kills_per_turn"]) == (10, 5)
    game = [(row["inches"], row["game_needed"]) for row in bow["rows"]]
    assert game == [(6, 4), (12, 4), (24, 4), (28, 4), (56, 5), (84, 6)]


def test_the_second_rules_have_two_bands(cli):
    rows = cli("archery", "--rules", "second", "--json").json["rows"]
    assert [(row["inches"], row["game_needed"]) for row in rows[-2:]] == [(40, 4), (84, 5)]


def test_past_the_games_range_it_kills_nobody():
    far = shot_at(Archery(ac=10, level=9, ranges=Ranges(long_shots=True)), 90)
    assert (far.game_needed, far.game_kills_per_turn, far.hit_chance) == (None, 0, 0.2)


def test_the_table_and_the_plot(cli, tmp_path):
    run = cli("archery", "--ac", 4, "--range", 99, "--plot", tmp_path / "shots.svg")
    assert "out of range" in run.out
    assert "Chance that one shot hits" in (tmp_path / "shots.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--range -1", "the range must be"),
        ("--range nan", "the range must be"),
        ("--group 0", "the group must be"),
        ("--weapon crosbow", 'Did you mean "crossbow"'),
    ],
)
def test_bad_input(cli, line, message):
    run = cli("archery", *line.split())
    assert run.status == 2
    assert message in run.err
