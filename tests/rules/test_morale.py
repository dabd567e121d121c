import icepool
import pytest

from bookofwar.rules import morale
from bookofwar.rules.ruleset import CLASSIC, SECOND, Weather

SUNNY, CLOUDY = Weather.SUNNY, Weather.CLOUDY


@pytest.mark.parametrize(
    ("name", "left", "lost", "rules", "weather", "led", "needed"),
    [
        ("Light Foot", 7, 3, CLASSIC, CLOUDY, False, 9 - 1 - 2),
        ("Light Foot", 4, 6, CLASSIC, CLOUDY, False, 9 - 1),
        ("Light Foot", 10, 0, CLASSIC, CLOUDY, False, 9 - 1),  # against Fear
        ("Ogres", 1, 1, CLASSIC, CLOUDY, False, 9 - 4 - 1),
        ("Gnoll Medium Foot", 1, 2, CLASSIC, CLOUDY, False, 9 - 2 - 2),
        ("Orc Light Foot", 1, 2, CLASSIC, CLOUDY, False, 9 - 1),
        ("Orc Light Foot", 1, 2, CLASSIC, SUNNY, False, 9 - 1 + 1),
        ("Orc Light Foot", 1, 2, SECOND, SUNNY, False, 9 - 1 + 1 + 1),
        ("Elf Archers", 1, 2, CLASSIC, SUNNY, True, 9 - 1),
        ("Elf Archers", 1, 2, SECOND, SUNNY, False, 9 - 1 - 1),
        ("Elf Archers", 1, 2, SECOND, SUNNY, True, 9 - 1 - 1 - 1),
    ],
)
def test_roll_to_stand(t, name, left, lost, rules, weather, led, needed):
    assert morale.roll_to_stand(morale.nerve(rules, t(name), left, lost, morale.Surroundings(weather, led))) == needed


def test_solos_and_the_fearless_never_roll(t):
    assert [morale.checks_morale(t(name)) for name in ("Trolls", "Ghouls", "Titan")] == [True, False, False]


def test_the_chances_of_2d6_agree_with_icepool():
    for needed in range(-3, 17):
        assert morale.chance_below(needed) == pytest.approx(float((2 @ icepool.d6).probability("<", needed)))
