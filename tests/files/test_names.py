import pytest

from bookofwar.files.names import name_key, nearest
from bookofwar.files.roster import load_roster


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  light   FOOT ", "Light Foot"),
        ("lightfoot", "Light Foot"),
        ("horse_archer", "Horse Archers"),
        ("horsearchers", "Horse Archers"),
        ("pikeman", "Pikemen"),
        ("Ogre", "Ogres"),
        ("zombie", "Zombies"),
        ("Storm Giants", "Storm Giant"),
        ("lords 9th level", "Lord, 9th Level"),
        ("Liches and Wyverns", "Lich & Wyvern"),
        ("superheroes", "Superhero"),
        ("Elves Archers", "Elf Archers"),
        ("ballistae", "Ballista"),
        ("Ballista (2 figs, 2 each)", "Ballista"),
    ],
)
def test_names_match_whatever_their_case_spacing_or_plural(typed, name):
    assert load_roster().find(typed).name == name


@pytest.mark.parametrize(
    ("one", "other"),
    [("Harpy", "Harpies"), ("Dwarf", "Dwarves"), ("E\u0301lite", "élite"), ("d’Or", "d'Or"), ("ОРКИ", "орки")],
)
def test_two_spellings_of_a_custom_name_match(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Orcs 1", "Orcs 2"), ("軍", "隊"), ("Orcs +1", "Orcs -1"), ("किला", "कली")]
)
def test_different_names_stay_different(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Pikmen", "Pikemen"),
        ("orcs", "Orc Light Foot"),
        ("wizard", "Wizard, 11th Level"),
        ("crossbowmen", "Crossbows"),
        ("Hobgoblin Medium Foot", "Hobgoblin Med Foot"),
        ("xyzzy", None),
    ],
)
def test_a_wrong_name_gets_the_nearest(typed, meant):
    assert nearest(typed, load_roster().names) == meant
