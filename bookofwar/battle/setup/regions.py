"""Features as polygons, cut so that none overlaps another. Only set-up and painters use shapely."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookofwar.battle.setup.features import Feature, Point, Points
from bookofwar.errors import BadInput
from bookofwar.rules.ground import Ground

SMALLEST = 0.01  # square inches; less than this is a sliver that cutting left
_ROUND = 4  # corners in a quarter of a circle


class Piece(NamedTuple):
    """What lies on the table of one feature, or one section of it."""

    feature: int
    region: BaseGeometry
    centre: Point
    facing: float = 0.0  # a fortification's is outward


def polygon_of(outline: Points) -> Polygon:
    """Raises BadInput if the outline encloses nothing or crosses itself."""
    if len(set(outline)) < 3:
        raise BadInput("an outline needs at least three different corners.")
    polygon = Polygon(outline)
    if polygon.convex_hull.area < SMALLEST:
        raise BadInput("the outline encloses nothing: its corners lie in a line.")
    if not polygon.is_valid:
        x, y = map(float, shapely.is_valid_reason(polygon).rstrip("]").rpartition("[")[2].split())
        raise BadInput(f"the outline crosses itself, at [{x:.3g}, {y:.3g}]. List its corners in order round it.")
    return polygon


def width_of(feature: Feature, ground: Ground) -> float:
    return ground.width if feature.width is None else feature.width


def region_of(feature: Feature, ground: Ground, table: Point) -> BaseGeometry:
    """All that it covers, before anything is laid over it. A strip that ends at the table's edge runs off it."""
    if feature.outline:
        return polygon_of(feature.outline)
    width, path = width_of(feature, ground), without_repeats(feature.path)
    if len(path) == 1:
        return shapely.Point(path[0]).buffer(width / 2, quad_segs=_ROUND)
    if path[0] != path[-1]:
        path = [*_run_off(path[0], path[1], width, table), *path, *_run_off(path[-1], path[-2], width, table)]
    return LineString(path).buffer(width / 2, quad_segs=_ROUND // 2, cap_style="flat").simplify(0.01)


def without_repeats(path: Points) -> list[Point]:
    return [point for point, _ in itertools.groupby(path)]


def _run_off(end: Point, before: Point, width: float, table: Point) -> list[Point]:
    if all(0 < along < size for along, size in zip(end, table, strict=True)):
        return []
    share = 2 * width / math.dist(end, before)
    return [(end[0] + (end[0] - before[0]) * share, end[1] + (end[1] - before[1]) * share)]


def polygons(region: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(region)
    return [part for part in parts if isinstance(part, Polygon) and part.area > SMALLEST]


def sides_of(region: BaseGeometry) -> Iterator[tuple[Point, Point]]:
    """Those of its holes too."""
    for polygon in polygons(region):
        for ring in (polygon.exterior, *polygon.interiors):
            yield from itertools.pairwise((x, y) for x, y in ring.coords)


def uncovered(region: BaseGeometry, ground: Ground, above: Sequence[BaseGeometry]) -> BaseGeometry:
    """What shows of a region. High ground stays whole, since it still blocks sight under a road or a wood."""
    over = [] if ground.high else [other for other in above if other.intersects(region)]
    return region.difference(shapely.union_all(over)) if over else region


def middle_of(region: BaseGeometry) -> Point:
    left, near, right, far = region.bounds
    return (left + right) / 2, (near + far) / 2
