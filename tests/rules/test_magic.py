from dataclasses import replace

import pytest

from bookofwar.rules import magic
from bookofwar.rules.magic import NO_SAVE, Energy
from bookofwar.rules.spells import DEATH_SPELL


@pytest.mark.parametrize(
    ("colour", "energy", "points"),
    [
        ("White", Energy.COLD, 9),
        ("Black", Energy.ACID, 9),
        ("Green", Energy.POISON, 9),
        ("Blue", Energy.LIGHTNING, 9),
        ("Red", Energy.FIRE, 10),
        ("Gold", Energy.MULTI, 11),
    ],
)
def test_each_dragon_has_its_breath(t, colour, energy, points):
    assert magic.breath_of(t(f"{colour} Dragon")) == (energy, points)


@pytest.mark.parametrize(
    ("name", "figures", "fighting", "caught"),
    [
        ("Light Foot", 20, 1, 2),  # 2" reaches two bases of 3/4"
        ("Light Foot", 20, 3, 6),
        ("Light Foot", 5, 1, 1),  # one rank
        ("Ogres", 20, 1, 1),
        ("Elephant Spears", 20, 1, 1),  # deeper than 2", and still one
    ],
)
def test_a_breath_reaches_two_inches(t, name, figures, fighting, caught):
    assert magic.figures_breathed_on(fighting, t(name), figures, 5) == caught


@pytest.mark.parametrize(
    ("abilities", "energies"),
    [
        (["fire"], {Energy.FIRE}),
        (["cold"], {Energy.COLD}),
        (["volt"], {Energy.LIGHTNING}),
        (["acid"], {Energy.ACID}),
        (["poison"], {Energy.POISON}),
        (["fire", "poison"], {Energy.FIRE, Energy.POISON, Energy.MULTI}),
    ],
)
def test_immunity_is_by_kind(t, abilities, energies):
    target = replace(t("Ogres"), **{f"{kind}_immunity": 1 for kind in abilities})
    assert {energy for energy in Energy if magic.immune(target, energy)} == energies


def test_solos_save_against_the_points_and_the_resistant_on_six(t):
    assert magic.saves(t("Ogres"), Energy.FIRE, 9) == (NO_SAVE, NO_SAVE)
    assert magic.saves(t("Titan"), Energy.FIRE, 9) == (NO_SAVE, 9)
    assert magic.saves(t("Titan"), Energy.FIRE, 18) == (NO_SAVE, NO_SAVE)
    assert magic.saves(t("Balrog"), Energy.COLD, 9) == (6, 9)


@pytest.mark.parametrize(("kind", "energy"), [("fire", Energy.FIRE), ("cold", Energy.COLD), ("volt", Energy.LIGHTNING)])
def test_the_vulnerable_have_no_save(t, kind, energy):
    target = replace(t("Titan"), **{f"{kind}_vulnerability": 1})
    assert magic.saves(target, energy, 6) == (NO_SAVE, NO_SAVE)
    assert magic.saves(target, Energy.ACID, 6) == (NO_SAVE, 6)


def test_energy_does_at_most_a_figures_health(t):
    assert magic.energy_damage(t("Ogres"), 3, 6) == 12
    assert magic.energy_damage(t("Hill Giants"), 3, 6) == 18


def test_a_bolt_strays_more_at_long_range():
    assert [magic.stray_die(inches) for inches in (6, 6.1, 12, 12.1)] == [1, 3, 3, 6]
    assert [magic.stray(6, roll) for roll in (2, 7, 11)] == [5, 0, 4]
    assert [magic.stray(3, roll) for roll in (2, 4, 5)] == [2, 0, 1]
    assert magic.stray(1, 2) == 0


def test_a_bolt_may_stray_by_half_the_depth_unrounded(t):
    assert not magic.bolt_hits(1, t("Light Foot"), 10, 5)  # 1.5" deep
    assert magic.bolt_hits(1, t("Orc Light Foot"), 10, 5)  # 2" deep
    assert magic.bolt_hits(0, t("Lord, 9th Level"), 1, 1)


def test_a_death_spell_spares_the_great_the_solos_and_the_dead(t):
    names = ("Hill Giants", "Stone Giants", "Cloud Giant", "Ghouls", "Zombies")
    assert [magic.death_spell_affects(t(name)) for name in names] == [True, False, False, False, False]
    assert magic.spell_burst(DEATH_SPELL, 2, t("Hill Giants"), 1).damage == 8
