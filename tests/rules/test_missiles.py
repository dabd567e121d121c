from dataclasses import replace

import pytest

from bookofwar.rules import missiles
from bookofwar.rules.missiles import Volley
from bookofwar.rules.ruleset import CLASSIC, SECOND, Weather

SUNNY, CLOUDY, RAINY, STORMY = Weather


@pytest.fixture
def shot(t):
    def attack(by, on, figures=5, rules=CLASSIC, band=0, weather=CLOUDY, halved=False):
        return missiles.shot_attack(rules, t(by), t(on), figures, Volley(weather, band, halved))

    return attack


@pytest.mark.parametrize(
    ("inches", "classic", "second"),
    [(0, 0, 0), (5, 0, 0), (5.1, 1, 0), (7, 1, 0), (7.5, 1, 1), (10, 1, 1), (10.1, 2, 1), (15, 2, 1)],
)
def test_range_bands_of_a_15_inch_bow(t, inches, classic, second):
    assert missiles.range_band(CLASSIC, t("Archers"), inches) == classic
    assert missiles.range_band(SECOND, t("Archers"), inches) == second


@pytest.mark.parametrize(
    ("by", "on", "conditions", "needed"),
    [
        ("Archers", "Light Foot", {}, 4),
        ("Archers", "Light Foot", {"band": 2}, 6),
        ("Archers", "Light Foot", {"band": 1, "weather": RAINY}, 6),
        ("Archers", "Heavy Foot", {"band": 1}, 7),
        ("Archers", "Cloud Giant", {}, 5),  # the +1 against a solo is for melee
        ("Halfling Slingers", "Heavy Foot", {}, 5),
        ("Halfling Elite Slingers", "Heavy Foot", {}, 4),
        ("Elephant Archers", "Heavy Foot", {}, 6),  # the beast's health does not aim the bow
        ("Hill Giants", "Medium Foot", {}, 3),
        ("Hill Giants", "Dwarf Medium Foot", {}, 4),
        ("Orc Archers", "Light Foot", {"weather": SUNNY}, 4),
        ("Orc Archers", "Light Foot", {"weather": SUNNY, "rules": SECOND}, 5),
        ("Cloud Giant", "Heavy Foot", {"band": 2}, 1),
    ],
)
def test_number_needed(shot, by, on, conditions, needed):
    assert shot(by, on, **conditions).needed == needed


@pytest.mark.parametrize(
    ("by", "on", "conditions", "dice"),
    [
        ("Archers", "Ogres", {}, 10),
        ("Crossbows", "Ogres", {"halved": True}, 2),
        ("Hill Giants", "Ogres", {"halved": True, "figures": 1}, 0),
        ("Archers", "Ogres", {"weather": STORMY}, 0),
        ("Archers", "Ogres", {"weather": RAINY, "rules": SECOND}, 10),
        ("Horse Archers", "Ogres", {"weather": RAINY}, 10),
        ("Horse Archers", "Ogres", {"weather": RAINY, "rules": SECOND}, 0),
        ("Archers", "Lich & Wyvern", {}, 0),
        ("Hill Giants", "Lich & Wyvern", {}, 5),
        ("Elephant Archers", "Lich & Wyvern", {}, 20),  # its damage figure is 2
        ("Cloud Giant", "Lich & Wyvern", {"figures": 1}, 1),
        ("Archers", "Balrog", {}, 0),
    ],
)
def test_dice(shot, by, on, conditions, dice):
    assert shot(by, on, **conditions).dice == dice


@pytest.mark.parametrize(
    ("by", "damage"), [("Archers", 1), ("Elephant Archers", 1), ("Hill Giants", 2), ("Stone Giants", 3)]
)
def test_damage_of_a_hit(shot, by, damage):
    assert shot(by, "Trolls").damage == shot(by, "Light Foot", rules=SECOND).damage == damage
    assert shot(by, "Light Foot").damage == 1


def test_a_hit_on_a_solo_counts_by_its_base_width(shot):
    assert [shot("Archers", on).confirm for on in ("Lord, 9th Level", "Titan", "Ogres")] == [1, 2, 6]


def test_the_damage_bonus_is_not_for_shots(t):
    thrower = replace(t("Ogres"), rate=1, range=10)
    assert not missiles.shot_attack(CLASSIC, thrower, t("Trolls"), 5, Volley(CLOUDY)).half_again


@pytest.mark.parametrize(
    ("by", "on", "weather", "inches"),
    [
        ("Archers", "Light Foot", CLOUDY, 15),
        ("Archers", "Medium Foot", CLOUDY, 10),
        ("Archers", "Heavy Foot", CLOUDY, 5),
        ("Archers", "Heavy Foot", RAINY, 0),
        ("Archers", "Light Foot", STORMY, 0),
        ("Cloud Giant", "Lord, 9th Level", RAINY, 20),
        ("Pikemen", "Light Foot", CLOUDY, 0),
    ],
)
def test_reach_ends_where_a_six_stops_hitting(t, by, on, weather, inches):
    assert missiles.reach(CLASSIC, t(by), t(on), weather, 0) == inches


def test_who_shoots_all_round(t):
    names = ("Archers", "Horse Archers", "Elephant Archers", "Titan")
    assert [missiles.shoots_all_round(t(name)) for name in names] == [False, True, True, True]
