import copy
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookofwar.battle import orders
from bookofwar.battle.field.outlines import standard_outlines
from bookofwar.battle.game import Game
from bookofwar.battle.outcome import digest
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.errors import BadInput
from bookofwar.files.army import load_army
from bookofwar.files.roster import load_roster
from bookofwar.files.save import read_save, write_save
from bookofwar.files.scenario import load_scenario
from bookofwar.matchup.fight import fight
from tests.battle.field import company, field, foe
from tests.files.test_damaged import EDITS, ODD_VALUES, outcome, places

SAMPLES = Path(__file__).parent / "saves"
PLAYERS = ("human", "captain")
SHOT = orders.attack(orders.Kind.SHOOT, 0, 1)


def load(path):
    return read_save(path).resume()


def reloaded(game, folder):
    write_save(game, PLAYERS, folder / "save.json")
    return load(folder / "save.json")


def skirmish():
    return field(company("Archers"), foe("Light Foot", 20))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The text of a short battle's save."""
    path = tmp_path_factory.mktemp("saves") / "short.json"
    scenario = Scenario(armies=(load_army("6 Horse Archers"), load_army("8 Light Horse")))
    write_save(fight(scenario, players=("rush", "rush"), seed=4).game, PLAYERS, path)
    return path.read_text()


def test_a_format_1_save_is_written_back_as_format_2(tmp_path):
    table, game = json.loads((SAMPLES / "version-1.json").read_text()), load(SAMPLES / "version-1.json")
    again = reloaded(game, tmp_path)
    assert read_save(tmp_path / "save.json").version == 2
    assert (digest(again.battle), len(again.history)) == (table["digest"], len(table["orders"]))
    assert (again.scenario, again.opening, again.history) == (game.scenario, game.opening, game.history)


def test_loading_opens_no_other_file_of_ours_and_imports_no_player(file):
    """So no edit to a roster, a rule set or a tile can change it."""
    table = json.loads((SAMPLES / "version-1.json").read_text()) | {"players": ["planted:Player"] * 2}
    path = file("save.json", json.dumps(table))
    file("planted.py", "raise SystemExit('imported')")
    script = """
import sys
from bookofwar.cli.main import main
def watch(event, arguments):
    if event == "open" and str(arguments[0]).endswith((".csv", ".toml", "outlines.json")):
        raise SystemExit(f"opened {arguments[0]}")
sys.addaudithook(watch)
main(["replay", "save.json", "--json"])
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=path.parent, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert json.loads(run.stdout)["digest"] == table["digest"]


def test_a_save_keeps_its_own_troop_figures_and_outlines(file, tmp_path):
    columns = "Unit,Cost,Move,Armor,Health,Attacks,Damage,Rate,Range,Width,Alignment,Specials\n"
    roster = load_roster([file("roster.csv", columns + "Pikemen,77,3,6,2,1,1,0,0,3,N,Pikes\n")])
    outlines = {kind: tuple((x / 2, y / 2) for x, y in points) for kind, points in standard_outlines().items()}
    scenario = Scenario(armies=(load_army("50 Pikemen", roster), load_army("5 Pikemen")))
    again = reloaded(Game(scenario, 2**63 - 1, 5, outlines), tmp_path)
    assert [army.companies[0].troops.cost for army in again.scenario.armies] == [77, 5]
    assert (again.scenario, again.outlines, again.seed, again.stream) == (scenario, outlines, 2**63 - 1, 5)


def test_a_battle_resumes_at_any_point_and_ends_the_same(tmp_path):
    scenario = Scenario(armies=(load_army("8 Elf Archers led by Wizard, 11th Level"), load_army("10 Light Horse")))
    whole = fight(scenario, players=("rush", "rush"), seed=2).game
    game = Game(scenario, 2)
    for step in whole.history:
        game = reloaded(game, tmp_path)
        game.apply(step.order)
    assert (game.log, game.battle) == (whole.log, whole.battle)


def test_hidden_units_are_still_hidden(tmp_path):
    game = Game(load_scenario("forest-ambush"), 1)
    assert [unit.hidden for unit in reloaded(game, tmp_path).battle.units[:4]] == [False, True, True, True]


def test_reloading_gives_no_new_dice(tmp_path):
    game = skirmish()
    write_save(game, PLAYERS, tmp_path / "save.json")
    volley = game.apply(SHOT)
    assert len(volley[0].dice) >= 10
    assert [load(tmp_path / "save.json").apply(SHOT) for _ in range(2)] == [volley] * 2


def test_after_a_load_undo_reaches_back_only_to_the_last_dice(tmp_path):
    game = skirmish()
    game.apply(orders.advance(0, 0.0, 1.0))
    assert reloaded(game, tmp_path).can_undo
    game.apply(SHOT)
    assert not reloaded(game, tmp_path).can_undo


def test_an_order_in_numpys_numbers_is_saved(tmp_path):
    game = skirmish()
    game.apply(orders.advance(np.int64(0), np.float64(10 / 3), np.float64(0.1)))
    assert reloaded(game, tmp_path).history[-1].order == orders.advance(0, 10 / 3, 0.1)


def test_names_and_folders_outside_ascii(file, tmp_path):
    army = load_army(file("a.toml", 'name = "Гвардия Ünïcode"\n[[units]]\ntype = "Pikemen"\nfigures = 5'))
    assert reloaded(Game(Scenario(armies=(army, army)), 1), tmp_path / "軍隊").scenario.armies[0].name == army.name
    assert "Гвардия Ünïcode" in (tmp_path / "軍隊/save.json").read_text(encoding="utf-8")


def test_each_order_is_a_line_with_its_dice(tmp_path):
    game = skirmish()
    dice = [face for entry in game.apply(SHOT) for face in entry.dice]
    reloaded(game, tmp_path)
    assert {"kind": "shoot", "unit": 0, "target": 1, "dice": dice} == json.loads(
        next(line for line in (tmp_path / "save.json").read_text().splitlines() if '"shoot"' in line)
    )


def first_with(key, table):
    return next(order for order in table["orders"] if key in order)


def weaken(table):
    table["scenario"]["armies"][0]["types"][0]["move"] = 1


TAMPERING = {
    "a die": (lambda table: first_with("dice", table)["dice"].append(6), "rolls other dice"),
    "the opening": (lambda table: table["opening_dice"].append(1), "opening dice"),
    "the seed": (lambda table: table.update(seed=5), "does not verify"),
    "an order": (lambda table: first_with("unit", table).update(unit=99), "it is refused"),
    "a lost order": (lambda table: table["orders"].pop(), "the position that was saved"),
    "the digest": (lambda table: table.update(digest="0" * 16), "the position that was saved"),
    "the turn": (lambda table: table.update(turn=0), "the position that was saved"),
    "the troops": (weaken, "does not verify"),
    "a later version": (lambda table: table.update(version=3), 'versions 1 to 2, not "3"'),
    "an unknown order": (lambda table: first_with("unit", table).update(kind="shot"), 'Did you mean "shoot"?'),
    "half a unit": (lambda table: first_with("unit", table).update(unit=0.5), "not a whole number"),
    "no number": (lambda table: first_with("unit", table).update(x=float("nan")), "must be a number"),
    "a lost outline": (lambda table: table["outlines"].pop("pond"), "outlines must be those of"),
    "an army in a file": (lambda table: table["scenario"].update(armies=["orc-horde"] * 2), "expected keys"),
}


@pytest.mark.parametrize("change", TAMPERING)
def test_a_changed_save_of_format_1_is_refused(file, refusal, change):
    edit, complaint = TAMPERING[change]
    table = json.loads((SAMPLES / "version-1.json").read_text())
    edit(table)
    path = file("save.json", json.dumps(table))
    message = refusal(load, path)
    assert message.startswith(str(path))
    assert complaint in message


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        ("\0" * 4096, "the save is damaged"),
        ('{"format": "bookof', "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"a": 1}', "not a saved battle"),
    ],
    ids=["empty", "zeros", "half written", "deep", "other JSON"],
)
def test_what_is_not_a_save_is_refused(file, refusal, text, complaint):
    assert complaint in refusal(read_save, file("save.json", text))


def test_a_save_opens_after_an_editor_has_reformatted_it(saved, file):
    text = json.dumps(json.loads(saved), indent=1, sort_keys=True).replace("\n", "\r\n")
    assert load(file("save.json", text.encode("utf-16"))).over


@settings(max_examples=60)
@given(edits=EDITS)
def test_a_damaged_save_is_refused_or_is_the_same_battle(saved, tmp_path_factory, edits):
    data = saved.encode()
    for share, cut, scrap in edits:
        at = int(share * len(data))
        data = data[:at] + scrap + data[at + cut :]
    refused_or_the_same(data, saved, tmp_path_factory)


@settings(max_examples=150)
@given(data=st.data(), value=ODD_VALUES)
def test_any_value_anywhere_is_refused_or_is_the_same_battle(saved, tmp_path_factory, data, value):
    table = inner = json.loads(saved)
    part = data.draw(st.sampled_from(list(table)))
    place = data.draw(st.sampled_from(list(places({part: table[part]}))))
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = copy.deepcopy(value)
    refused_or_the_same(json.dumps(table).encode(), saved, tmp_path_factory)


def refused_or_the_same(data, saved, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_bytes(data)
    result = outcome(load, path)
    if isinstance(result, BadInput):
        assert str(result).startswith(str(path))
    else:
        assert digest(result.battle) == json.loads(saved)["digest"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
@pytest.mark.parametrize(
    ("mishap", "status"),
    [
        ("os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)", -getattr(signal, "SIGKILL", 0)),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))", 2),
    ],
    ids=["killed", "no room"],
)
def test_a_save_that_is_cut_short_leaves_the_last_one_whole(saved, file, mishap, status):
    path = file("save.json", saved)
    script = f"""
import os, resource, signal
from bookofwar.cli.main import main
{mishap}
main(["battle", "2 Ogres", "2 Ogres", "--save", "save.json"])
"""
    run = subprocess.run([sys.executable, "-B", "-c", script], cwd=path.parent, capture_output=True)
    assert run.returncode == status, run.stderr
    assert path.read_text() == saved
    assert list(path.parent.glob("*.json")) == [path]


def test_the_next_save_clears_away_what_a_killed_one_left(tmp_path):
    old, fresh, theirs = (tmp_path / name for name in (f".{'a' * 16}.part", f".{'b' * 16}.part", ".film.part"))
    for path in (old, fresh, theirs):
        path.touch()
    for path in (old, theirs):
        os.utime(path, (0, 0))
    reloaded(skirmish(), tmp_path)
    assert (old.exists(), fresh.exists(), theirs.exists()) == (False, True, True)
