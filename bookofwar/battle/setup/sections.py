"""Fortifications, cut into sections that each face outward."""

import itertools
import math
from collections.abc import Iterator, Mapping

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookofwar.battle.field.geometry import bearing
from bookofwar.battle.setup.features import Feature, Point
from bookofwar.battle.setup.regions import Piece, polygons, region_of, width_of, without_repeats
from bookofwar.errors import BadInput
from bookofwar.rules.ground import Ground

SECTION = 3.0  # inches, or as near as will divide a stretch of wall evenly
_SHORTEST = 0.05
_JOINED = 1.0  # inches within which a gate or the end of a wall meets another work

Works = Mapping[int, tuple[Feature, Ground]]  # by the feature's number


def cut_works(works: Works, table: Point) -> list[Piece]:
    """Towers and gates lie over walls, in whatever order they are listed."""
    walls = {number: each for number, each in works.items() if not (each[1].tower or each[1].gate)}
    taken: list[BaseGeometry] = []
    pieces = []
    for number, (feature, ground) in sorted(works.items(), key=lambda item: not item[1][1].tower):
        if number not in walls:
            if ground.gate:
                ground = _fitted_gate(number, feature, ground, walls)
            whole = region_of(feature, ground, table)
            outward = _outward(_line(feature), feature, works, table) if ground.gate else _tower_facing(whole, feature)
            pieces.append(Piece(number, whole.difference(shapely.union_all(taken)), _centre(whole), outward))
            taken.append(whole)
    openings = shapely.union_all(taken)
    for number, (feature, ground) in walls.items():
        others = shapely.union_all([_line(other) for at, (other, _) in walls.items() if at != number])
        for line, strip in _sections(feature, width_of(feature, ground), openings, others.union(openings)):
            region = strip.difference(shapely.union_all([other for other in taken if other.intersects(strip)]))
            if polygons(region):
                pieces.append(Piece(number, region, _middle(line, region), _outward(line, feature, works, table)))
            taken.append(strip)
    return sorted((piece for piece in pieces if polygons(piece.region)), key=lambda piece: piece.feature)


def _line(feature: Feature) -> BaseGeometry:
    """A wall that is given as an outline runs round it."""
    points = without_repeats((*feature.outline, *feature.outline[:1]) or feature.path)
    return LineString(points) if len(points) > 1 else shapely.Point(points[0])


def _centre(shape: BaseGeometry) -> Point:
    return shape.centroid.x, shape.centroid.y


def _middle(line: LineString, region: BaseGeometry) -> Point:
    """Of what is left of a section, along its middle line."""
    (x, y), (end_x, end_y) = line.coords
    dx, dy = (end_x - x) / line.length, (end_y - y) / line.length
    along = (shapely.get_coordinates(polygons(region)) - (x, y)) @ (dx, dy)
    middle = float(along.min() + along.max()) / 2
    return x + dx * middle, y + dy * middle


def _fitted_gate(number: int, gate: Feature, ground: Ground, walls: Works) -> Ground:
    """It is as thick as the wall that it stands in."""
    for wall, kind in walls.values():
        if wall.owner == gate.owner and _line(wall).distance(_line(gate)) <= _JOINED:
            return Ground(width=width_of(wall, kind), gate=True)
    raise BadInput(f"feature {number + 1} ({ground.name}): a gate must stand in a wall or palisade of the same owner.")


def _mitre(before: Point, bend: Point, after: Point) -> float:
    """In half-widths, how far each wall must run on past a bend to close its outer corner."""
    turn = bearing(after[0] - bend[0], after[1] - bend[1]) - bearing(bend[0] - before[0], bend[1] - before[1])
    return min(abs(math.tan(math.radians(turn) / 2)), 1.0)


def _sections(
    wall: Feature, width: float, openings: BaseGeometry, neighbours: BaseGeometry
) -> Iterator[tuple[LineString, Polygon]]:
    """Each section's middle line and its rectangle, which runs on into any bend or work that it meets."""
    corners = [(x, y) for x, y in _line(wall).coords]
    ring = [corners[-2], *corners] if corners[0] == corners[-1] else corners
    mitres = {bend: _mitre(before, bend, after) for before, bend, after in zip(ring, ring[1:], ring[2:], strict=False)}

    def run_on(end: shapely.Point) -> float:
        if neighbours.distance(end) < _SHORTEST:
            return width / 2
        return width / 2 * sum(share for bend, share in mitres.items() if math.dist(bend, (end.x, end.y)) < _SHORTEST)

    for start, end in itertools.pairwise(corners):
        for stretch in shapely.get_parts(LineString([start, end]).difference(openings)):
            if stretch.length < _SHORTEST:
                continue
            count = max(round(stretch.length / SECTION), 1)
            cuts = [stretch.interpolate(step / count, normalized=True) for step in range(count + 1)]
            for step, (first, last) in enumerate(itertools.pairwise(cuts)):
                before = run_on(first) * (step == 0)
                after = run_on(last) * (step == count - 1)
                dx, dy = (last.x - first.x) / first.distance(last), (last.y - first.y) / first.distance(last)
                ends = [(first.x - dx * before, first.y - dy * before), (last.x + dx * after, last.y + dy * after)]
                yield LineString([first, last]), LineString(ends).buffer(width / 2, cap_style="flat")


def _tower_facing(tower: BaseGeometry, feature: Feature) -> float:
    """Square to its longest side, or if it is round to the table, and as nearly as that allows toward the enemy."""
    (outline,) = polygons(tower)
    sides = list(itertools.pairwise(outline.exterior.coords))
    start, end = max(sides, key=lambda side: math.dist(*side))
    square = bearing(end[0] - start[0], end[1] - start[1]) if len(sides) < 8 else 0.0
    wanted = 180.0 * (feature.owner or 0)
    return square + 90.0 * round((wanted - square) / 90)


def _outward(line: BaseGeometry, feature: Feature, works: Works, table: Point) -> float:
    """Away from the ground that its own wall encloses, or else all its owner's works do, or else its owner's edge."""
    (x0, y0), *_, (x1, y1) = line.coords
    facing, (x, y) = bearing(y0 - y1, x1 - x0), _centre(line)
    dx, dy = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    ahead, behind = (shapely.Point(x + dx * step, y + dy * step) for step in (_JOINED + 0.1, -_JOINED - 0.1))
    lines = [_line(other) for other, _ in works.values() if other.owner == feature.owner]
    near = [each for each in lines if each.geom_type == "LineString" and each.distance(line) <= _JOINED]
    own = max(near, key=lambda each: each.length)
    enclosures = [shapely.make_valid(Polygon(own.coords))] if len(own.coords) > 2 else []
    enclosures = [each for each in enclosures if _is_enclosure(each, own)]
    hull = shapely.union_all(lines).convex_hull
    for enclosure in (*enclosures, *[hull] * _is_enclosure(hull, hull.boundary if hull.area else hull)):
        if enclosure.contains(ahead) != enclosure.contains(behind):
            return facing + 180.0 * enclosure.contains(ahead)
    toward_home = (table[1] * (feature.owner or 0) - y) * dy
    return facing + 180.0 * (toward_home > 0 if abs(dy) > 0.1 else (table[0] / 2 - x) * dx < 0)


def _is_enclosure(area: BaseGeometry, wall: BaseGeometry) -> bool:
    """A wall that only wanders a little from the straight encloses nothing."""
    return bool(area.area > wall.length**2 / 30)
