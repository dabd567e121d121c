"""Houses, bridges and stakes."""

import itertools
import math
import random
from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bookofwar.battle.setup.features import Feature, Point
from bookofwar.battle.setup.regions import polygons, sides_of, without_repeats
from bookofwar.scenery.facets import (
    LINING,
    SHADE,
    TIMBER,
    Building,
    Facet,
    Frame,
    block,
    filled,
    frame_along,
    paved,
    toned,
)

_ROOFS = ((196, 164, 92), (182, 150, 88), (204, 176, 108), (170, 88, 60), (156, 96, 66), (112, 116, 124))
_MOST_HOUSES = 250  # in one village; a larger has them only round its edge
_MOST_STAKES = 3000


def houses(villages: BaseGeometry) -> Iterator[Building]:
    """In rows that follow each village's edge, and so line any road through it."""
    for village in polygons(villages):
        dice, built = random.Random(round(village.area)), list[BaseGeometry]()
        for inset in np.arange(0.62, 9, 1.3).tolist():
            for ring in shapely.get_rings(polygons(village.buffer(-inset, join_style="mitre"))):
                along = 0.0
                while along < ring.length and len(built) < _MOST_HOUSES:
                    long, wide = dice.uniform(0.5, 0.8), dice.uniform(0.34, 0.44)
                    start, end = ((p.x, p.y) for p in (ring.interpolate(along + step) for step in (0, 0.01)))
                    along += 0.3
                    if start != end:
                        frame = frame_along(start, (end[0] + dice.gauss(0, 5e-4), end[1] + dice.gauss(0, 5e-4)))
                        plot = shapely.Polygon(frame.box(-long, -wide, long, wide))
                        if village.contains(plot) and not shapely.dwithin(plot, built, 0.22).any():
                            built.append(plot)
                            yield Building(_house, plot, 0.3, (frame, long, wide))


def _house(plot: BaseGeometry, dice: random.Random, frame: Frame, long: float, wide: float) -> Iterator[Facet]:
    roof, hip = dice.choice(_ROOFS), dice.choice((0, 0.6, 0.85)) * wide
    yield from filled(plot.buffer(0.025, join_style="mitre"), LINING)
    for side in (frame, frame._replace(dx=-frame.dx, dy=-frame.dy)):
        for course in range(5):
            low, high = 1 - course / 5, 1 - (course + 1) / 5
            cuts = np.linspace(-1, 1, 6).tolist()
            for first, last in itertools.pairwise(cuts):
                spots = [(first, low), (last, low), (last, high), (first, high)]
                outline = side.points(*((x * (long - hip * (1 - y)), y * wide) for x, y in spots))
                yield outline, toned(roof, 0.92 + 0.24 * side.sunny() + dice.gauss(0, 0.025))
            reach = long - hip * (1 - low)
            yield side.box(-reach, low * wide - 0.014, reach, low * wide), (30, 20, 10, 50)
        if hip:
            end = side._replace(dx=side.dy, dy=-side.dx)
            yield side.points((long, -wide), (long, wide), (long - hip, 0)), toned(roof, 0.92 + 0.24 * end.sunny())
    yield frame.box(hip - long, -0.025, long - hip, 0.025), toned(roof, 0.62)
    chimney = dice.uniform(-0.4, 0.3) * long
    yield from block(frame.box(chimney, 0.04, chimney + 0.16, 0.2), (150, 142, 132))
    yield frame.box(chimney + 0.05, 0.09, chimney + 0.11, 0.15), LINING


def _course(feature: Feature, region: BaseGeometry) -> tuple[Point, ...]:
    """Its path, or else a line the long way through it."""
    if len(path := without_repeats(feature.path)) > 1:
        return tuple(path)
    a, b, c, d = shapely.get_coordinates(region.minimum_rotated_rectangle)[:4]
    ends = ((a + d) / 2, (b + c) / 2) if math.dist(a, b) > math.dist(b, c) else ((a + b) / 2, (c + d) / 2)
    return tuple((float(x), float(y)) for x, y in ends)


def bridge(feature: Feature, region: BaseGeometry) -> Building:
    return Building(_bridge, region, 0.22, (_course(feature, region),))


def _bridge(deck: BaseGeometry, dice: random.Random, course: tuple[Point, ...]) -> Iterator[Facet]:
    yield from filled(deck.buffer(0.02), LINING)
    for number, (start, end) in enumerate(itertools.pairwise(course)):
        frame = frame_along(start, end)
        span = (
            deck.intersection(shapely.LineString([start, end]).buffer(frame.extent(deck)[3] + 0.1)) if number else deck
        )
        yield from paved(span, frame._replace(dx=frame.dy, dy=-frame.dx), (9, 0.26), (164, 128, 84), dice)
    ends = shapely.MultiPoint([course[0], course[-1]])
    for polygon in polygons(deck.buffer(-0.1, join_style="mitre")):
        for start, end in sides_of(polygon):
            if shapely.LineString([start, end]).distance(ends) > 0.2 and (length := math.dist(start, end)) > 0.3:
                rail = frame_along(start, end)
                yield from block(rail.box(0, -0.07, length, 0.07), TIMBER, 0.85, 0.12)
                for at in np.linspace(0, length, round(length / 0.9) + 2).tolist():
                    yield from block(rail.box(at - 0.11, -0.11, at + 0.11, 0.11), TIMBER, 0.95)


def stakes(feature: Feature, region: BaseGeometry, table: Point) -> list[Building]:
    """They point across their line, toward the middle of the table."""
    if not region.area:
        return []
    course = _course(feature, region)
    frame = frame_along(*course[:2]) if course[0] == course[-1] else frame_along(course[0], course[-1])
    if (table[0] / 2 - region.centroid.x) * frame.dx + (table[1] / 2 - region.centroid.y) * frame.dy < 0:
        frame = frame._replace(dx=-frame.dx, dy=-frame.dy)
    return [Building(_stakes, region, 0, (frame,))]


def _stakes(region: BaseGeometry, dice: random.Random, frame: Frame) -> Iterator[Facet]:
    left, back, right, front = frame.extent(region)
    sparse = max(1.0, math.sqrt((right - left) * (front - back) / 0.13 / _MOST_STAKES))
    for row, ahead in enumerate(np.arange(front - 0.27, back, -0.46 * sparse).tolist()):
        for across in np.arange(left + 0.14 * (1 + row % 2), right, 0.28 * sparse).tolist():
            ((x, y),) = frame.points((across + dice.gauss(0, 0.025), ahead + dice.gauss(0, 0.04)))
            if shapely.contains_xy(region, x, y):
                lean = dice.gauss(0, 0.14)
                stake = Frame(x, y, frame.dx + lean * frame.dy, frame.dy - lean * frame.dx)
                outline = stake.points((-0.055, -0.24), (0.055, -0.24), (0.055, 0.12), (0, 0.32), (-0.055, 0.12))
                yield outline + np.array([[0], [0], [1], [1.5], [1]]) * (0.08, -0.08), SHADE
                yield outline, LINING
                yield stake.box(-0.035, -0.22, 0.035, 0.12), toned(TIMBER, dice.gauss(0.95, 0.08))
                yield stake.points((-0.04, 0.1), (0.04, 0.1), (0, 0.3)), (238, 216, 164)
