import json

import pytest

from bookofwar.battle.setup.army import Position
from bookofwar.battle.setup.scenario import TilePlace
from bookofwar.cli.options import ScenarioOptions
from bookofwar.files.scenario import bundled_scenarios, load_scenario, scenario_from_dict, scenario_to_dict
from bookofwar.rules.ruleset import SECOND, ControllerDeath, Weather
from bookofwar.rules.terrain import Terrain

TEXT = """
rules = "second"
table = [48, '30"']
weather = "sunny"
ground = "rough"
first = 2
tiles = [{ kind = "wood", x = 10, y = 15, angle = 30 }]

[[armies]]
units = [{ type = "Pikemen", figures = 10, x = 20, y = 5 }, { type = "Archers", creatures = 43 }]

[[armies]]
units = [{ type = "Ogres", figures = 3, x = 20, y = 25 }]
"""


def test_a_scenario_file(file):
    scenario = load_scenario(file("fight.toml", TEXT))
    assert (scenario.name, scenario.rules, scenario.table, scenario.first) == ("fight", SECOND, (48, 30), 1)
    assert (scenario.weather, scenario.ground) == (Weather.SUNNY, Terrain.ROUGH)
    assert scenario.tiles == (TilePlace(kind=Terrain.WOODS, x=10, y=15, angle=30),)
    positions = [unit.position for army in scenario.armies for unit in army.companies]
    assert positions == [Position(x=20, y=5, facing=0), None, Position(x=20, y=25, facing=180)]


def test_a_scenario_may_name_armies_and_rules_from_its_own_folder(file):
    file("war/ours.csv", "type,figures\nPikemen,7\n")
    file("war/house.toml", "turn_limit = 9")
    scenario = load_scenario(file("war/s.toml", 'rules = "house.toml"\narmies = ["ours.csv", "2 Ogres"]'))
    assert ([army.points for army in scenario.armies], scenario.rules.turn_limit) == ([35, 40], 9)
    assert (scenario.tiles, scenario.table, scenario.weather, scenario.first) == (None, None, None, None)


def test_plain_data_never_opens_a_file(file, refusal):
    army = str(file("ours.csv", "type,figures\nPikemen,7\n"))
    assert "expected keys with values" in refusal(scenario_from_dict, {"armies": [army, army]}, "save")


@pytest.mark.parametrize("name", [*bundled_scenarios(), None])
def test_a_scenario_reads_back_from_json_without_a_roster(file, name):
    scenario = load_scenario(name or file("s.toml", TEXT))
    assert scenario_from_dict(json.loads(json.dumps(scenario_to_dict(scenario))), "save") == scenario


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sunny", "stormy", 'the rules "second" have no stormy weather'),
        ("rough", "pond", "a pond cannot cover the field"),
        ('"wood"', '"wod"', 'tile 1: kind: unknown terrain "wod". Did you mean "woods"?'),
        ("[48,", "[5000,", "over the limit of 1,200"),
        ("[48, ", "[", "table needs 2 entries, not 1"),
        ("y = 25", "y = 4", "Army 2, unit 1 (Ogres)"),
        ("30 }]", '30 }, { kind = "hill", x = 12, y = 15 }]', "Tile 2, the hill"),
        ("first = 2", "first = 0", "must be at least 1"),
        (", y = 25", "", "army 2, unit 1: a position needs both x and y"),
        ('"second"', '"secund"', 'rules: unknown rule set "secund"'),
        ('"second"', "{ turn_limit = -1 }", "rules: turn_limit"),
    ],
)
def test_a_faulty_scenario_gets_a_message(file, refusal, old, new, message):
    assert message in refusal(load_scenario, file("s.toml", TEXT.replace(old, new)))


def test_options_override_a_scenario(file):
    path = str(file("s.toml", TEXT))
    chosen = ScenarioOptions(scenario=path, controller_death="gradual", weather="rainy", terrain="woods").chosen()
    assert (chosen.rules.name, chosen.rules.controller_death) == ("second", ControllerDeath.GRADUAL)
    assert (chosen.weather, chosen.ground, chosen.tiles, chosen.table) == (Weather.RAINY, Terrain.WOODS, (), (48, 30))
    chosen = ScenarioOptions(armies=["1 Ogre", "2 Ogres"], scenario=path, terrain="random").chosen()
    assert ([army.points for army in chosen.armies], chosen.ground, chosen.tiles) == ([20, 40], Terrain.OPEN, None)


@pytest.mark.parametrize("armies", [None, ["1 Ogre"], ["10", "Pikemen", "5", "Ogres"]])
def test_a_battle_needs_two_armies(refusal, armies):
    assert "two armies, each in quotes" in refusal(ScenarioOptions(armies=armies).chosen)
