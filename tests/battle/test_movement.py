import math

import pytest

from bookofwar.battle import orders
from bookofwar.battle.events import Charged, Moved
from bookofwar.battle.field.geometry import Face
from bookofwar.battle.field.tiles import ground_at
from bookofwar.battle.game import IllegalOrder
from bookofwar.battle.orders import Kind
from bookofwar.battle.outcome import digest
from bookofwar.battle.routes import toward
from bookofwar.rules.ruleset import Weather
from bookofwar.rules.terrain import Terrain
from tests.battle.field import company, end_turns, field, foe, only, tile

FAR_FOE = foe("Light Foot", x=4, y=34)


def reach(kind, **setting):
    game = field(company(kind, 5, y=4), FAR_FOE, **setting)
    return toward(game.battle, game.battle.units[0], 18, 35)[1].distance


@pytest.mark.parametrize(
    ("kind", "ground", "weather", "inches"),
    [
        ("Light Foot", Terrain.OPEN, Weather.RAINY, 12),
        ("Light Foot", Terrain.OPEN, Weather.STORMY, 6),
        ("Light Foot", Terrain.WOODS, Weather.CLOUDY, 6),
        ("Light Foot", Terrain.MARSH, Weather.CLOUDY, 4),
        ("Light Foot", Terrain.STREAM, Weather.CLOUDY, 3),
        ("Light Horse", Terrain.HILL, Weather.CLOUDY, 6),
        ("Light Horse", Terrain.OPEN, Weather.STORMY, 6),
        ("Heavy Horse", Terrain.STREAM, Weather.STORMY, 1),  # 16 an inch, but anything can move an inch
    ],
)
def test_the_ground_and_the_weather_set_the_pace(kind, ground, weather, inches):
    assert reach(kind, ground=ground, weather=weather) == pytest.approx(inches)


def test_only_the_inches_inside_a_tile_cost_more():
    game = field(company("Light Foot", y=10), FAR_FOE, tiles=(tile(Terrain.MARSH, 18, 18),))
    _, move = toward(game.battle, game.battle.units[0], 18, 35)
    dry = next(inch / 100 for inch in range(1200) if ground_at(game.battle, 18, 10 + inch / 100) == Terrain.MARSH)
    assert move.distance == pytest.approx(dry + (12 - dry) / 3, abs=0.01)


@pytest.mark.parametrize(
    ("order", "cost", "place"),
    [
        (orders.advance(0, 0, 5), 5, (18, 15, 0, 5)),
        (orders.back(0, 2), 4, (18, 8, 0, 5)),
        (orders.sidestep(0, -3), 6, (15, 10, 0, 5)),
        (orders.advance(0, 90, 1), 3.75 * math.pi / 2 + 1, (18 + 1.875 + 1, 10 + 1.875, 90, 5)),
        (orders.turn(0, 180), 3, (18, 8.5, 180, 5)),
        (orders.turn(0, -90), 3, (18 - 1.875, 9.25, 270, 2)),
        (orders.reform(0, 10), 6, (18, 10, 0, 10)),
    ],
)
def test_each_manoeuvre_has_its_cost(order, cost, place):
    moved = only(field(company("Light Foot"), FAR_FOE).apply(order), Moved)
    assert (moved.cost, moved.x, moved.y, moved.facing, moved.files) == pytest.approx((cost, *place))


def test_a_solo_turns_freely():
    moved = only(field(company("Storm Giant", 1, x=5), FAR_FOE).apply(orders.advance(0, 90, 15)), Moved)
    assert (moved.cost, moved.facing) == (15, 90)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (orders.advance(0, 0, 12.1), "in the way"),
        (orders.advance(1, 0, 12.1), "not enough move"),
        (orders.sidestep(0, 5), "pond"),
        (orders.sidestep(3, -4), "leave the table"),
        (orders.turn(0, 45), "it wheels"),
        (orders.reform(0, 11), "Files run from"),
        (orders.advance(0, 0, math.nan), "no sense"),
        (orders.advance(4, 0, 1), "not one of your"),
        (orders.advance(99, 0, 1), "not one of your"),
        (orders.teleport(0, 5, 5, 0), "does not have"),
        (orders.attack(Kind.FIGHT, 0, 4), "not in contact"),
        (orders.attack(Kind.SHOOT, 0, 1), "no such enemy"),
        (orders.deploy(0, 5, 5, 0, 5), "this stage"),
    ],
)
def test_an_illegal_order_gives_its_reason_and_changes_nothing(order, reason):
    own = [company("Light Foot", x=x, y=y) for x, y in ((18, 10), (18, 15), (10, 10), (4, 5))]
    game = field(own, FAR_FOE, tiles=(tile(Terrain.POND, 26, 9),))
    before = digest(game.battle)
    with pytest.raises(IllegalOrder, match=reason):
        game.apply(order)
    assert digest(game.battle) == before


@pytest.mark.parametrize(("x", "y"), [(25, 16), (12, 14), (21, 12), (18, 20)])
def test_one_wheel_and_advance_reach_a_point(x, y):
    game = field(company("Light Horse", 3), FAR_FOE)
    moved = only(game.apply(toward(game.battle, game.battle.units[0], x, y)[0]), Moved)
    assert (moved.x, moved.y) == pytest.approx((x, y))


@pytest.mark.parametrize(
    ("facing", "face", "squared"), [(170, Face.FRONT, 350), (95, Face.RIGHT, 5), (10, Face.REAR, 10)]
)
def test_a_charge_stops_at_the_enemy_and_squares_up(facing, face, squared):
    game = field(
        company("Light Foot", 2), foe("Light Foot", 25, facing=facing, x=18 + 1.5 * (face == Face.RIGHT), y=18)
    )
    assert only(game.apply(orders.advance(0, 0, 12)), Charged).face == face
    assert game.battle.units[0].facing == pytest.approx(squared)
    assert [unit.foes for unit in game.battle.units] == [1, 1]
    assert "has charged" in game.check(orders.back(0, 1))


def test_a_charge_at_the_table_edge_stays_on_the_table():
    game = field(company("Light Foot", x=3.9, y=10, files=10), foe("Light Foot", 2, x=1.2, y=14, facing=150))
    game.apply(orders.advance(0, 0, 12))
    unit = game.battle.units[0]
    assert unit.foes
    assert unit.centre_x - unit.half_width * abs(unit.dy) - unit.half_depth * abs(unit.dx) > -1e-6


def test_a_unit_in_melee_may_add_six_files_once():
    game = field(company("Heavy Foot", 20, y=16, files=5), foe("Heavy Foot", 20))
    assert "only add a few" in game.check(orders.reform(0, 12))
    assert "in melee" in game.check(orders.sidestep(0, 1))
    game.apply(orders.reform(0, 11))
    assert "already spread" in game.check(orders.reform(0, 12))
    assert game.check(orders.attack(Kind.FIGHT, 0, 1)) is None


def test_a_unit_that_withdraws_does_not_attack():
    game = field(company("Archers", y=16), foe("Heavy Foot"))
    game.apply(orders.back(0, 2))
    assert "withdraws" in game.check(orders.attack(Kind.SHOOT, 0, 1))
    end_turns(game, 2)
    assert game.check(orders.attack(Kind.SHOOT, 0, 1)) is None


def test_a_unit_attacked_from_behind_may_turn_and_still_fight():
    game = field(company("Heavy Foot", y=14.5, facing=180), foe("Heavy Foot"))
    game.apply(orders.face(0, 1))
    assert (game.battle.units[0].facing, game.battle.units[0].y) == pytest.approx((0, 16))
    assert game.check(orders.attack(Kind.FIGHT, 0, 1)) is None


def test_nobody_moves_after_the_first_shot():
    game = field([company("Archers"), company("Light Foot", x=8)], foe("Medium Foot"))
    game.apply(orders.attack(Kind.SHOOT, 0, 2))
    assert "Too late" in game.check(orders.advance(1, 0, 1))
