"""Random armies from the whole roster, random orders, and what must hold whatever they do."""

import dataclasses
import itertools

from shapely import Polygon, affinity

from bookofwar.battle import orders
from bookofwar.battle.field.geometry import TOUCH, corner, separation
from bookofwar.battle.field.outlines import standard_outlines
from bookofwar.battle.field.tiles import in_play
from bookofwar.battle.orders import Aim, Kind, Order, row_of
from bookofwar.battle.outcome import army_heads
from bookofwar.battle.routes import toward
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import box_of, on_table, setting_up, standing
from bookofwar.files.muster import company_of, muster
from bookofwar.rules.ruleset import CLASSIC, SECOND, ControllerDeath, WeatherControl
from bookofwar.rules.terrain import Terrain
from bookofwar.rules.troops import needs_controller
from tests.battle.field import ROSTER, troops

TYPES = [*ROSTER, troops("Wizard, 14th Level", name="Battle Mage", fireball=2, lightning_bolt=2)]
LEADERS = [kind for kind in TYPES if kind.solo and not needs_controller(kind)]


def random_army(rng, name):
    companies = [company_of(rng.choice(LEADERS), 1)]
    for kind in rng.choices(TYPES, k=rng.randint(1, 4)):
        leader = rng.choice(LEADERS) if not kind.solo and rng.random() < 0.2 else None
        count = rng.randint(1, 2) if kind.solo else rng.randint(4, 40 + 700 // max(kind.cost, 1))
        companies.append(company_of(kind, count, heads=True, leader=leader))
    return muster(name, companies)


def random_scenario(rng, turn_limit=30):
    rules = dataclasses.replace(
        rng.choice([CLASSIC, SECOND]),
        controller_death=rng.choice(list(ControllerDeath)),
        weather_control=rng.choice(list(WeatherControl)),
        square_feet_per_tile=rng.choice([1.0, 2.0]),
        turn_limit=turn_limit,
    )
    return Scenario(armies=(random_army(rng, "Blue"), random_army(rng, "Red")), rules=rules, table=(36, 30))


def random_order(rng, view):
    """Mostly illegal, and of every kind."""
    own = [unit for unit in view.units if unit.side == view.turn.side]
    unit, other = rng.choice(own), rng.choice(view.units)
    if rng.random() < 0.02:
        return orders.end_turn()
    if not setting_up(view.turn) and on_table(unit) and other.side != unit.side and rng.random() < 0.3:
        return toward(view, unit, other.centre_x, other.centre_y)[0]
    x, y = (other.x, other.y) if rng.random() < 0.5 else (rng.uniform(0, 36), rng.uniform(0, 30))
    kind = rng.choice([kind for kind in Kind if kind not in (Kind.END_TURN, Kind.CONCEDE)])
    target = rng.randrange(len(view.tiles)) if row_of(kind).aim == Aim.TERRAIN else other.index
    angle = rng.choice([0.0, 90.0, 180.0, rng.uniform(-180, 180)])
    return Order(kind, unit.index, target, x, y, angle, rng.uniform(-3, 8), rng.randint(-1, 8))


def assert_sound(battle, scenario):
    placed = [unit for unit in battle.units if on_table(unit)]
    shapes = [Polygon([corner(box_of(unit), number) for number in range(4)]).buffer(-1e-4) for unit in placed]
    ground = {
        index: affinity.translate(
            affinity.rotate(Polygon(standard_outlines()[tile.kind]), -tile.angle, origin=(0, 0)), tile.x, tile.y
        )
        for index, tile in enumerate(battle.tiles)
        if in_play(tile)
    }
    ponds = [shape for index, shape in ground.items() if battle.tiles[index].kind == Terrain.POND]
    for first, second in [*itertools.combinations(shapes, 2), *itertools.combinations(ground.values(), 2)]:
        assert not first.intersects(second)
    for unit, shape in zip(placed, shapes, strict=True):
        assert shape.within(Polygon.from_bounds(0, 0, battle.table.width, battle.table.depth))
        assert not any(shape.intersects(pond) for pond in ponds)
        assert 1 <= unit.files <= unit.figures and 0 <= unit.pool < unit.troops.health
        enemies = [other for other in placed if other.side != unit.side]
        assert unit.foes == sum(separation(box_of(unit), box_of(other)) <= TOUCH for other in enemies)
        assert not (unit.hidden and unit.foes)
    for unit in filter(standing, battle.units):
        assert unit.host < 0 or (battle.units[unit.host].leader == unit.index and standing(battle.units[unit.host]))
        assert unit.controller < 0 or battle.units[unit.controller].status <= unit.status
    for side, army in enumerate(scenario.armies):
        assert min(army_heads(battle, side)) >= 0
        assert sum(army_heads(battle, side)) == army.creatures
    assert abs(battle.turn.weather - battle.turn.natural) <= 1
