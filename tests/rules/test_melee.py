from dataclasses import replace

import pytest

from bookofwar.rules import melee
from bookofwar.rules.hitting import IMPOSSIBLE, can_hurt, mean_damage, total_damage
from bookofwar.rules.house import Contact
from bookofwar.rules.ruleset import CLASSIC, SECOND, Weather
from bookofwar.rules.terrain import Terrain

SUNNY, CLOUDY, RAINY, STORMY = Weather


@pytest.fixture
def blow(t):
    def attack(by, on, figures=5, rules=CLASSIC, ground=Terrain.OPEN, weather=CLOUDY, rear=False, pikes=False):
        return melee.melee_attack(rules, t(by), t(on), figures, Contact(weather, ground, rear=rear, pike_strike=pikes))

    return attack


@pytest.mark.parametrize(
    ("by", "on", "conditions", "needed"),
    [
        ("Light Foot", "Zombies", {}, 3),
        ("Light Foot", "Heavy Foot", {}, 6),
        ("Light Horse", "Heavy Foot", {}, 6),  # health 2 gives nothing
        ("Bugbears", "Heavy Foot", {}, 5),  # health 3 gives +1
        ("Hill Giants", "Heavy Foot", {}, 4),  # health 8 gives +2
        ("Elephant Spears", "Heavy Foot", {}, 4),  # mounts keep the bonus in melee
        ("Light Foot", "Heavy Foot", {"rear": True}, 5),
        ("Light Foot", "Lord, 9th Level", {}, 6),  # +1 against a lone solo
        ("Light Foot", "Lord, 9th Level", {"rear": True}, 6),  # and not +2 from the rear
        ("Ogres", "Medium Foot", {}, 4),
        ("Ogres", "Dwarf Medium Foot", {}, 5),
        ("Bugbears", "Dwarf Medium Foot", {}, 4),  # dwarves dodge only giants
        ("Orc Light Foot", "Light Foot", {"weather": SUNNY}, 4),
        ("Orc Light Foot", "Light Foot", {"weather": SUNNY, "rules": SECOND}, 5),
        ("Orc Light Foot", "Light Foot", {"rules": SECOND}, 4),
        ("Ghouls", "Light Foot", {"weather": SUNNY}, 5),
        ("Light Foot", "Light Foot", {"weather": RAINY}, 4),  # rain spoils only shots
        ("Orc Light Foot", "Heavy Foot", {"weather": SUNNY, "rules": SECOND}, IMPOSSIBLE),  # a 6 can miss
        ("Fire Giants", "Zombies", {}, 1),  # and a 1 can hit
        ("Cloud Giant", "Lord, 9th Level", {}, 1),
    ],
)
def test_number_needed(blow, by, on, conditions, needed):
    assert blow(by, on, **conditions).needed == needed


@pytest.mark.parametrize(
    ("by", "on", "conditions", "dice"),
    [
        ("Light Foot", "Ogres", {}, 5),
        ("Light Foot", "Ogres", {"ground": Terrain.MARSH, "weather": STORMY}, 5),
        ("Pikemen", "Ogres", {}, 10),
        ("Pikemen", "Ogres", {"ground": Terrain.WOODS}, 5),
        ("Light Horse", "Ogres", {"ground": Terrain.HILL}, 5),
        ("Light Horse", "Ogres", {"weather": RAINY}, 10),
        ("Light Horse", "Ogres", {"weather": RAINY, "rules": SECOND}, 5),
        ("Light Horse", "Ogres", {"weather": STORMY, "ground": Terrain.HILL}, 5),  # halved once
        ("Elephant Spears", "Ogres", {"weather": STORMY}, 7),  # 15 // 2
        ("Lord, 15th Level", "Light Foot", {"figures": 1}, 4),
        ("Lord, 15th Level", "Light Horse", {"figures": 1}, 1),
        ("Lord, 15th Level", "Cloud Giant", {"figures": 1}, 1),
        ("Ballista", "Light Foot", {}, 0),
        ("Ogres", "Balrog", {}, 0),
    ],
)
def test_dice(blow, by, on, conditions, dice):
    assert blow(by, on, **conditions).dice == dice


def test_halving_leaves_at_least_one_die(t):
    assert melee.melee_dice(CLASSIC, replace(t("Pikemen"), attacks=1), t("Ogres"), 1, Terrain.WOODS, CLOUDY) == 1


def test_the_attacker_meets_the_width_and_then_wraps_round(t):
    assert melee.exposed_length(t("Ogres"), 4, 2, True) == 12
    assert melee.exposed_length(t("Ogres"), 4, 2, False) == 48


@pytest.mark.parametrize(("files", "exposed", "fighting"), [(3, 15, 3), (5, 20, 5), (8, 15, 4), (8, 16, 4), (8, 17, 5)])
def test_figures_fighting_round_up(t, files, exposed, fighting):
    assert melee.figures_fighting(t("Orc Light Foot"), files, t("Light Foot"), 10, exposed) == fighting


def test_one_figure_fights_each_solo(t):
    assert melee.figures_fighting(t("Light Foot"), 5, t("Cloud Giant"), 2, 12) == 2


@pytest.mark.parametrize(
    ("by", "on", "conditions", "damage"),
    [
        ("Hill Giants", "Light Foot", {}, 1),
        ("Hill Giants", "Light Foot", {"rules": SECOND}, 2),
        ("Hill Giants", "Ogres", {}, 2),
        ("Pikemen", "Light Horse", {"pikes": True}, 2),
        ("Pikemen", "Light Foot", {"pikes": True}, 1),  # doubled, then capped
        ("Pikemen", "Light Foot", {"pikes": True, "rules": SECOND}, 2),
    ],
)
def test_damage_of_a_hit(blow, by, on, conditions, damage):
    assert blow(by, on, **conditions).damage == damage


def test_damage_bonus_adds_half_the_total_rounded_down(blow, t):
    assert [total_damage(blow("Ogres", "Trolls"), t("Trolls"), hits, 0) for hits in range(5)] == [0, 1, 3, 4, 6]


@pytest.mark.parametrize(("on", "roll"), [("Light Horse", 1), ("Bugbears", 2), ("Trolls", 3), ("Fire Giants", 6)])
def test_paralysis_needs_half_the_health(blow, on, roll):
    assert blow("Ghouls", on).paralyse == roll


def test_paralysis_takes_a_whole_figure_but_no_elf_or_solo(blow, t):
    assert total_damage(blow("Ghouls", "Trolls"), t("Trolls"), 3, 1) == 2 + 6
    assert blow("Ghouls", "Elf Elite Archers").paralyse == blow("Ghouls", "Titan").paralyse == IMPOSSIBLE


def test_mean_damage(blow, t):
    assert mean_damage(blow("Pikemen", "Ogres"), t("Ogres")) == pytest.approx(10 * 2 / 6)
    assert mean_damage(blow("Ghouls", "Trolls"), t("Trolls")) == pytest.approx(5 * 2 / 6 * (2 / 6 * 1 + 4 / 6 * 6))


@pytest.mark.parametrize(("ability", "health"), [("silver_to_hit", 4), ("magic_to_hit", 6)])
def test_who_can_hurt_the_enchanted(t, ability, health):
    foot = t("Light Foot")
    enchanted = replace(foot, **{ability: 1})
    assert not can_hurt(replace(foot, health=health - 1), enchanted)
    assert can_hurt(replace(foot, health=health), enchanted)
    assert can_hurt(enchanted, enchanted)
    assert can_hurt(t("Cloud Giant"), enchanted)


@pytest.mark.parametrize(
    ("name", "first", "later"),
    [
        ("Light Horse", False, False),
        ("Red Dragon", True, False),
        ("Unicorn Warriors", True, False),
        ("Lord & Griffon", True, True),
    ],
)
def test_flyers_and_teleporters_strike_as_from_the_rear(t, name, first, later):
    assert (melee.strikes_as_rear(t(name), True), melee.strikes_as_rear(t(name), False)) == (first, later)


def test_pikes_need_open_ground_and_fair_weather(t):
    assert melee.pikes_ready(CLASSIC, t("Pikemen"), Terrain.OPEN, RAINY)
    assert not melee.pikes_ready(SECOND, t("Pikemen"), Terrain.OPEN, RAINY)
    assert not melee.pikes_ready(CLASSIC, t("Pikemen"), Terrain.ROUGH, SUNNY)
    assert not melee.pikes_ready(CLASSIC, t("Heavy Foot"), Terrain.OPEN, SUNNY)


def test_a_whirlwind_kills_half_of_the_small_troops_in_its_path(t):
    targets = ("Heavy Foot", "Light Horse", "Cloud Giant")
    assert [melee.whirls_through(t("Air Elemental"), t(name)) for name in targets] == [True, False, False]
    assert mean_damage(melee.whirlwind_attack(6), t("Heavy Foot")) == 3
