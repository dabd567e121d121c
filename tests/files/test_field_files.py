"""Features, objectives, arrivals and stances in a scenario file."""

import pytest

from bookofwar.battle.setup.features import Arrival, Edge, Goal, Stance
from bookofwar.battle.setup.reach import warnings_for
from bookofwar.errors import BadInput
from bookofwar.files.scenario import bundled_scenarios, load_scenario, scenario_from_dict, scenario_to_dict

RIVER = '{ kind = "river", path = [[0, 18], [36, 18]] }'
WALL = '{ kind = "wall", name = "The Wall", path = [[0, 10], [36, 10]], owner = 1 }'
SQUARE = "[[10, 2], [26, 2], [26, 8], [10, 8]]"


@pytest.fixture
def scenario(tmp_path):
    def load(top="", first="", second="", army="", foe="Medium Foot"):
        text = f"""table = [36, 36]
{top}
[[armies]]
name = "Blue"
{army}
units = [{{ type = "Pikemen", figures = 10, name = "The Guard"{first and ", " + first} }}]
[[armies]]
name = "Red"
units = [{{ type = "{foe}", figures = 6{second and ", " + second} }}]
"""
        (tmp_path / "field.toml").write_text(text)
        return load_scenario(tmp_path / "field.toml")

    return load


def test_names_and_shares_are_read_as_people_write_them(scenario):
    read = scenario(
        f"""features = [{{ kind = "Hills", name = "The Ridge", outline = {SQUARE} }}]
objectives = [{{ army = 1, kind = "Hold", area = "the ridge" }}, {{ army = 2, kind = "slay", unit = "the guards" }}]""",
        first='guards = "THE RIDGE", until = 4',
        second='arrives = "D6 + 2", edge = "Left", command = "Allies"',
        army='breaks_at = "60%"',
    )
    guard, late = (army.companies[0] for army in read.armies)
    assert [(each.kind, each.area, each.unit) for each in read.objectives] == [
        (Goal.HOLD, "The Ridge", ""),
        (Goal.SLAY, "", "The Guard"),
    ]
    assert (read.features[0].kind, read.armies[0].breaks_at) == ("hill", 0.6)
    assert (guard.stance, guard.guards, guard.until) == (Stance.GUARD, "The Ridge", 4)
    assert (late.arrives, late.command) == (Arrival(turn=2, dice=1, sides=6, edge=Edge.LEFT), "Allies")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (
            {"top": 'features = [{ kind = "hill", outline = [[0, 0], [8, 8], [8, 0], [0, 8]] }]'},
            r"feature 1: outline: the outline crosses itself, at \[4, 4\]",
        ),
        ({"top": 'features = [{ kind = "hill", outline = [[0, 0], [4, 4], [8, 8]] }]'}, "encloses nothing"),
        ({"top": 'features = [{ kind = "hill", outline = [[0, 0], [4, "x"], [8, 0]] }]'}, "point 2.* not a pair"),
        ({"top": 'features = [{ kind = "hill", path = [[0, nan], [4, 4]] }]'}, "point 1.* far off"),
        ({"top": 'features = [{ kind = "rivver", path = [[0, 0], [4, 4]] }]'}, 'kind: .*Did you mean "river"'),
        ({"top": 'features = [{ kind = "hill" }]'}, "either an outline or a path"),
        ({"top": 'features = [{ kind = "hill", path = [[90, 90], [99, 99]] }]'}, "feature 1 .* off the table"),
        ({"top": f"features = [{', '.join([RIVER] * 101)}]"}, "over the limit of 100"),
        ({"top": f'features = [{{ kind = "road", path = {[[n, n % 2] for n in range(201)]} }}]'}, "limit of 200"),
        ({"top": 'objectives = [{ army = 1, kind = "hold", area = "The Moon" }]'}, "objective 1: area: unknown"),
        ({"top": 'objectives = [{ army = 2, kind = "slay", unit = "The Gard" }]'}, 'Did you mean "The Guard"'),
        ({"top": 'objectives = [{ army = 1, kind = "slay", unit = "The Guard" }]'}, "unit of Red: unknown"),
        ({"top": 'objectives = [{ army = 1, kind = "exit" }]'}, "edge is missing"),
        ({"top": 'objectives = [{ army = 1, kind = "exit", edge = "far", share = 50 }]'}, "share: .*fraction"),
        ({"top": f"features = [{RIVER}]", "first": "x = 18, y = 18"}, r"unit 1 \(The Guard\): .* lies on the river"),
        ({"army": "zone = [[0, 0], [3, 0], [3, 3], [0, 3]]"}, "Blue, zone: it is too small"),
        ({"first": 'arrives = "soon"'}, "arrives: .* is not a turn"),
        ({"first": 'edge = "left"'}, "for a unit that arrives"),
        ({"first": 'stance = "guard"'}, "goes with guards"),
        ({"first": 'guards = "The Moon"'}, "unit 1: guards: unknown"),
        ({"top": 'features = [{ kind = "wall", path = [[0, 9], [36, 9]] }]'}, "feature 1: owner is missing"),
        ({"top": 'features = [{ kind = "gate", path = [[4, 9], [8, 9]], owner = 1 }]'}, "must stand in a wall"),
        ({"top": f"features = [{WALL}]", "second": "x = 18, y = 10", "foe": "Light Horse"}, "horse.* cannot go up"),
    ],
)
def test_bad_input_is_named_before_the_battle(scenario, given, message):
    with pytest.raises(BadInput, match=message):
        scenario(**given)


@pytest.mark.parametrize(
    ("given", "warning"),
    [
        (
            {"top": f"features = [{RIVER}]\nobjectives = [{{ army = 2, kind = 'hold', area = {SQUARE} }}]"},
            "no way leads",
        ),
        ({"top": "rules = { turn_limit = 2 }\nobjectives = [{ army = 2, kind = 'exit', edge = 'near' }]"}, "too far"),
        ({"top": f"features = [{WALL}]", "foe": "Light Horse"}, "Red has no way in"),
        ({"first": "arrives = 31"}, "after the limit"),
        ({"top": f"features = [{WALL}]\nobjectives = [{{ army = 2, kind = 'hold', area = {SQUARE} }}]"}, None),
        ({"top": f"features = [{WALL}]", "foe": "Catapult"}, None),
    ],
)
def test_what_cannot_be_done_is_warned_of(scenario, given, warning):
    warnings = warnings_for(scenario(**given))
    assert [warning in each for each in warnings] == [True] * bool(warning)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_has_no_warning_and_is_written_back_whole(name):
    bundled = load_scenario(name)
    assert not warnings_for(bundled)
    assert scenario_from_dict(scenario_to_dict(bundled), name) == bundled
