import pytest

from bookofwar.errors import BadInput
from bookofwar.files.army import load_army
from bookofwar.matchup.what_if import changed_army

ARMY = load_army("10 Archers + 5 Pikemen led by Lord, 9th Level + 4 Archers")


def listed(army):
    return " + ".join(f"{each.creatures} {each.name}{' led' * bool(each.leader)}" for each in army.companies)


@pytest.mark.parametrize(
    ("change", "heads", "result"),
    [
        ("+ 1 Storm Giant", False, "100 Archers + 50 Pikemen led + 40 Archers + 1 Storm Giant"),
        ("+storm giant +2 Ogres", False, "100 Archers + 50 Pikemen led + 40 Archers + 1 Storm Giant + 20 Ogres"),
        ("- 6 Archers + 3 Longbows", False, "80 Archers + 50 Pikemen led + 30 Longbows"),
        ("-1 Lord, 9th Level", False, "100 Archers + 50 Pikemen + 40 Archers"),
        ("− 5 Pikemen", False, "100 Archers + 1 Lord, 9th Level + 40 Archers"),
        ("- 13 Archers + 12 Ogres", True, "100 Archers + 50 Pikemen led + 27 Archers + 12 Ogres"),
        ("- 14 Archers + 30 Light-Foot", False, "50 Pikemen led + 150 Light Foot 1 + 150 Light Foot 2"),
        ("2 Ogres + 3 Trolls", False, "20 Ogres + 30 Trolls"),
    ],
)
def test_a_change(change, heads, result):
    assert listed(changed_army(ARMY, change, creatures=heads)) == result


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("- 15 Archers", "has 14 figures of Archers"),
        ("- 1 Ogres", "has 0 figures"),
        ("+ 1 Strom Giant", "Storm Giant"),
        ("+", "names no troop type"),
        ("", "no units"),
        ("- 14 Archers - 5 Pikemen - Lord, 9th Level", "no units"),
        ("- 5 Pikemen led by Lord, 9th Level", "by itself"),
        ("- Lord, 9th Level + 5 Skeletons", "need a solo"),
    ],
)
def test_a_change_that_cannot_be_made(change, complaint):
    with pytest.raises(BadInput, match=complaint):
        changed_army(ARMY, change)


def test_an_armys_own_type_can_be_added(tmp_path):
    stats = "cost = 7\nmove = 9\narmor = 5\nhealth = 1\nattacks = 1\ndamage = 1\nwidth = 3"
    (tmp_path / "a.toml").write_text(f'[[units]]\ntype = "Orcs +1"\nfigures = 4\n[[types]]\nname = "Orcs +1"\n{stats}')
    assert changed_army(load_army(tmp_path / "a.toml"), "+ 2 Orcs +1").points == 42
