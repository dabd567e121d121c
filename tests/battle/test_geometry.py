"""Shapely is the independent check."""

import random

import pytest
from shapely import LineString, Point, Polygon, affinity

from bookofwar.battle.field import geometry as g
from bookofwar.battle.field import tiles
from bookofwar.battle.field.outlines import HALF_DEPTH, HALF_WIDTH, standard_outlines
from bookofwar.rules.terrain import Terrain
from tests.battle.field import company, field, foe, tile


def shape(box):
    return Polygon([g.corner(box, number) for number in range(4)])


def boxes(count):
    rng = random.Random(1)
    for _ in range(count):
        yield [
            g.box_behind(
                rng.uniform(0, 9), rng.uniform(0, 9), rng.uniform(0, 360), rng.uniform(1, 6), rng.uniform(1, 3)
            )
            for _ in range(2)
        ]


def test_a_box_lies_behind_the_middle_of_its_front():
    assert shape(g.box_behind(10, 5, 90, 4, 2)).bounds == pytest.approx((8, 3, 10, 7))


def test_separation_tells_overlap_and_never_exceeds_the_distance():
    for a, b in boxes(400):
        assert (g.separation(a, b) < 0) == shape(a).intersects(shape(b))
        assert g.separation(a, b) <= shape(a).distance(shape(b)) + 1e-9
        assert g.distance_to(a, b.x, b.y) == pytest.approx(shape(a).distance(Point(b.x, b.y)))


def test_a_sweep_stops_at_the_first_touch():
    met = 0
    for a, b in boxes(600):
        if g.separation(a, b) > 0:
            distance = g.sweep(a, a.dx, a.dy, b)
            reached = shape(g.shifted(a, a.dx * min(distance, 30), a.dy * min(distance, 30)))
            assert shape(a).union(reached).convex_hull.intersection(shape(b)).area < 1e-9
            assert (reached.distance(shape(b)) < 1e-9) == (distance < g.FAR)
            met += distance < g.FAR
    assert met > 30


@pytest.mark.parametrize("kind", list(standard_outlines()))
def test_the_ground_is_that_of_the_turned_outline(kind):
    outline = Polygon(standard_outlines()[kind])
    assert outline.is_valid
    assert outline.within(Polygon.from_bounds(-HALF_WIDTH, -HALF_DEPTH, HALF_WIDTH, HALF_DEPTH))
    outline = affinity.translate(affinity.rotate(outline, -40, origin=(0, 0)), 18, 18)
    battle = field(company("Archers", y=3), foe("Archers", y=33), tiles=(tile(kind, 18, 18, 40),)).battle
    rng = random.Random(2)
    for _ in range(200):
        x, y, to_x, to_y = (rng.uniform(11, 25) for _ in range(4))
        assert tiles.ground_at(battle, x, y) == (kind if outline.contains(Point(x, y)) else Terrain.OPEN)
        crossings = LineString([(x, y), (to_x, to_y)]).intersection(outline.exterior)
        nearest = g.FAR if crossings.is_empty else crossings.distance(Point(x, y))
        assert tiles.next_edge(battle, g.line_box(x, y, to_x, to_y), 0.0) == pytest.approx(nearest)
