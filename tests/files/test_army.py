import pytest

from bookofwar.files.army import bundled_armies, load_army, write_army
from bookofwar.files.roster import load_roster

TOML = """
name = "Гвардия Ünïcode"

[[units]]
type = "Pikemen"
figures = 10
files = 4
leader = "Lord, 9th Level"
name = "Gate Company"

[[units]]
type = "Crossbows"
creatures = 64
"""
CSV = 'type,figures,creatures,files,leader,name\nPikemen,10,,4,"Lord, 9th Level",Gate Company\nCrossbows,,64,,,\n'
OWN_TYPES = """
types = [
    { name = "Militia", cost = 3, move = 9, armor = 4, health = 1, abilities = ["Pikes"] },
    { name = "Ogres", cost = 25, move = 9, armor = 6, health = 4 },
    { name = "Mage", cost = 99, move = 12, armor = 6, health = 1, solo = true, abilities = "Fireball (2), Wand" },
]
units = [{ type = "militia", creatures = 183, leader = "Mage" }, { type = "Ogres", figures = 2 }, { type = "Mage" }]
"""


def test_an_army_file(file):
    army = load_army(file("軍隊/army.toml", TOML))
    gate, bows = army.companies
    assert (army.name, army.figures, army.creatures, army.points) == ("Гвардия Ünïcode", 17, 165, 50 + 50 + 36)
    assert (gate.name, gate.files, gate.leader.name) == ("Gate Company", 4, "Lord, 9th Level")
    assert (bows.name, bows.figures, bows.files) == ("Crossbows", 6, 5)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.toml", TOML.encode("utf-8-sig")),
        ("a.toml", TOML.replace("\n", "\r\n").encode("utf-16")),
        ("a.toml", TOML.replace("[[units]]", "[[Unit]]").replace("figures = 10", 'Figures = "10"')),
        ("a.toml", TOML.replace(" = ", "\u00a0=\u00a0")),
        ("a.csv", CSV),
        ("A.CSV", "Our army\n\n" + CSV.replace("type", "Unit") + "Total,10,64\n"),
        ("a.txt", CSV.replace(",", "\t").replace("Lord\t", "Lord,").encode("utf-16")),
    ],
    ids=range(7),
)
def test_an_army_as_people_save_it(file, name, content):
    assert load_army(file(name, content)).companies == load_army(file("clean.toml", TOML)).companies


def test_each_unit_is_paid_once_and_heads_round_a_half_up(file):
    army = load_army(file("a.csv", "type,creatures\nArchers,4\nArchers,64\nArchers,65\n"))
    assert ([unit.figures for unit in army.companies], army.creatures, army.points) == ([1, 6, 7], 133, 112)


def test_an_army_may_define_and_redefine_types(file):
    army = load_army(file("a.toml", OWN_TYPES))
    assert (army.name, army.points, army.leaders[0].fireball) == ("a", 18 * 3 + 99 + 2 * 25 + 99, 2)
    assert load_roster().find("Ogres").cost == 20


def test_a_listed_unit_is_never_split_but_a_likely_slip_is_noted(file):
    army = load_army(file("a.csv", "type,figures\nPikemen,300\n"))
    assert len(army.companies) == 1
    assert "give them as creatures" in army.notes[0]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.toml", "", "no units"),
        ("a.toml", TOML.replace('"Pikemen"', "Pikemen"), "line 5"),
        ("a.toml", TOML.replace("figures", "figgers"), 'unit 1: unknown key "figgers". Did you mean "figures"?'),
        ("a.toml", TOML.replace("figures = 10", "figures = true"), "not a whole number"),
        ("a.toml", TOML.replace("creatures = 64", ""), "unit 2: give the unit's figures or creatures"),
        ("a.toml", TOML + "figures = 64", "64 creatures make 6 figures, not 64"),
        ("a.toml", TOML + "files = 7", "7 files are more than its 6 figures"),
        ("a.toml", TOML + "x = 7", "only a scenario"),
        ("a.toml", TOML + f'name = "{"x" * 101}"', "over the limit of 100 letters"),
        ("a.toml", '[units]\ntype = "Ogres"', "[[double brackets]]"),
        ("a.toml", 'units = ["10 Ogres"]', "unit 1: expected keys with values"),
        ("a.toml", OWN_TYPES.replace('name = "Ogres"', 'name = "militia"'), "type 2: the name"),
        ("a.toml", OWN_TYPES.replace("cost = 3, ", ""), "type 1: cost is missing"),
        ("a.toml", "[[units]]\n" * 201, "201 entries, over the limit of 200"),
        ("a.csv", "type,name\nOgres,Brutes\n", 'needs a column "figures" or "creatures"'),
        ("a.csv", CSV.replace("leader", "leeder"), 'Is "leeder" meant for it?'),
        ("a.csv", CSV.replace("Crossbows", "Crosbows"), 'line 3: type: unknown troop type "Crosbows"'),
        ("a.csv", "type,figures\n" + "Ogres,1\n" * 201, "over the limit of 200"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_army_gets_a_message(file, refusal, name, text, message):
    path = file(name, text)
    assert message in refusal(load_army, path)
    assert refusal(load_army, path).startswith(str(path))


def test_all_problems_come_at_once(file, refusal):
    text = "colour = 1\n" + TOML.replace("Pikemen", "Pykes").replace("10", "-1").replace("Crossbows", "Bows")
    assert len(refusal(load_army, file("a.toml", text)).splitlines()) == 4


@pytest.mark.parametrize("heads", [False, True])
@pytest.mark.parametrize("text", [TOML, OWN_TYPES], ids=["bundled types", "own types"])
def test_a_written_army_reads_back(file, tmp_path, text, heads):
    army = load_army(file("a.toml", text))
    write_army(army, tmp_path / "b.toml", heads=heads)
    assert load_army(tmp_path / "b.toml") == army
    assert ("figures" in (tmp_path / "b.toml").read_text(encoding="utf-8")) != heads


def test_the_bundled_armies_span_100_to_1000_points():
    armies = {name: load_army(name) for name in bundled_armies()}
    points = sorted(army.points for army in armies.values())
    assert (points[0], points[-1]) == (100, 1000)
    assert not any(army.notes for army in armies.values())
    ready = armies["border-watch"], armies["orc-horde"]
    assert abs(ready[0].points - ready[1].points) <= 10
    assert all(any(unit.troops.weather_control for unit in army.companies) for army in ready)
    assert load_army("Border Watch") == ready[0]
