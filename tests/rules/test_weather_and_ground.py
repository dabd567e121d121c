from collections import Counter
from dataclasses import replace

import pytest

from bookofwar.rules import terrain, weather
from bookofwar.rules.ruleset import CLASSIC, SECOND, Weather
from bookofwar.rules.terrain import Terrain

SUNNY, CLOUDY, RAINY, STORMY = Weather


def test_the_weather_tables():
    classic = [SUNNY] * 6 + [CLOUDY] * 2 + [RAINY] * 2 + [STORMY]
    assert [weather.rolled_weather(CLASSIC, roll) for roll in range(2, 13)] == classic
    assert [weather.rolled_weather(SECOND, roll) for roll in range(1, 7)] == [SUNNY] * 3 + [CLOUDY] * 2 + [RAINY]


def test_what_is_foul():
    assert [kind for kind in Weather if weather.is_foul(CLASSIC, kind)] == [STORMY]
    assert [kind for kind in (SUNNY, CLOUDY, RAINY) if weather.is_foul(SECOND, kind)] == [RAINY]


@pytest.mark.parametrize(
    ("rules", "natural", "present", "steps"),
    [
        (CLASSIC, SUNNY, SUNNY, [1]),
        (CLASSIC, SUNNY, CLOUDY, [-1]),
        (CLASSIC, CLOUDY, CLOUDY, [-1, 1]),
        (CLASSIC, CLOUDY, RAINY, [-1]),  # only natural rain becomes a storm
        (CLASSIC, RAINY, RAINY, [-1, 1]),
        (CLASSIC, RAINY, CLOUDY, [1]),
        (CLASSIC, STORMY, STORMY, [-1]),
        (SECOND, RAINY, RAINY, [-1]),
    ],
)
def test_control_stays_within_a_step_of_natural(rules, natural, present, steps):
    assert [step for step in range(-2, 3) if weather.can_shift(rules, natural, present, step)] == steps


def test_the_terrain_roll():
    rolled = Counter(terrain.rolled_tile(roll).name.lower() for roll in range(1, 31))
    assert rolled == {"open": 7, "woods": 8, "hill": 6, "marsh": 3, "rough": 2, "stream": 2, "gulley": 1, "pond": 1}


@pytest.mark.parametrize(
    ("name", "sky", "open_", "slow", "marsh", "stream"),
    [
        ("Light Foot", RAINY, 1, 2, 3, 4),
        ("Light Foot", STORMY, 2, 4, 6, 8),
        ("Light Horse", SUNNY, 1, 4, 6, 8),
        ("Light Horse", STORMY, 4, 8, 12, 16),
        ("Water Elemental", SUNNY, 1, 2, 3, 1),
        ("Red Dragon", SUNNY, 1, 1, 1, 1),
        ("Red Dragon", STORMY, 2, 2, 2, 2),
    ],
)
def test_movement_cost(t, name, sky, open_, slow, marsh, stream):
    expected = dict.fromkeys((Terrain.HILL, Terrain.GULLEY, Terrain.ROUGH, Terrain.WOODS), slow)
    expected |= {Terrain.OPEN: open_, Terrain.MARSH: marsh, Terrain.STREAM: stream}
    assert {ground: terrain.movement_cost(CLASSIC, t(name), ground, sky) for ground in expected} == expected


def test_a_flyer_moves_at_its_faster_speed(t):
    assert terrain.full_move(t("Red Dragon")) == 24
    assert terrain.full_move(replace(t("Red Dragon"), flight=6)) == 9


def test_woods_and_gulleys_stop_missiles():
    assert {ground for ground in Terrain if terrain.stops_missiles(CLASSIC, ground)} == {Terrain.WOODS, Terrain.GULLEY}


def test_who_hides_where(t):
    assert [ground for ground in Terrain if terrain.hides(CLASSIC, t("Bugbears"), ground)] == [Terrain.WOODS]
    assert terrain.hides(CLASSIC, t("Elf Elite Archers"), Terrain.OPEN)
    assert not terrain.hides(CLASSIC, t("Archers"), Terrain.WOODS)
