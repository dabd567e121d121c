"""A battlefield as the painter takes it. Features that look alike are joined, so that no seam shows."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bookofwar.battle.setup.features import Feature, Point
from bookofwar.battle.setup.land import kind_of
from bookofwar.battle.setup.regions import polygons, region_of
from bookofwar.battle.setup.scenario import TilePlace
from bookofwar.rules.ground import Ground
from bookofwar.rules.terrain import Terrain
from bookofwar.scenery.buildings import bridge, houses, stakes
from bookofwar.scenery.coats import BY_NAME, COATS, TERRACES
from bookofwar.scenery.facets import Building
from bookofwar.scenery.works import Condition, works_of

SQUARE = 256  # pixels each way
MARGIN = 2.5  # inches beyond a square within which anything can show in it
TILE_REACH = 6.0  # from a tile's centre to its farthest corner, at most
_DEEP = ("river", "pond")
_WATERS = ("stream", *_DEEP)


class Layer(NamedTuple):
    coat: str
    outlines: tuple[BaseGeometry, ...]  # one, or one for each terrace


class Square(NamedTuple):
    """All that shows in one square of the picture. Equal squares are painted alike."""

    detail: float  # pixels an inch
    column: int  # counted from the left, and rows from the first army's edge
    row: int
    ground: Terrain
    tiles: tuple[TilePlace, ...]
    layers: tuple[Layer, ...]
    buildings: tuple[Building, ...]


class Battlefield(NamedTuple):
    table: Point
    ground: Terrain
    tiles: tuple[TilePlace, ...]
    features: tuple[Feature, ...]
    grounds: tuple[Ground, ...]
    conditions: tuple[Condition, ...] = ()  # of each section of the works; none is all whole


def square_of(field: Battlefield, detail: float, column: int, row: int) -> Square:
    size = SQUARE / detail
    left, near = column * size - MARGIN, row * size - MARGIN
    right, far = left + size + 2 * MARGIN, near + size + 2 * MARGIN
    box = shapely.box(left, near, right, far)
    layers, buildings, tree = _parts(field.table, field.features, field.grounds, field.conditions)
    cut = [Layer(coat, tuple(each for each in shapely.intersection(whole, box) if each.area)) for coat, whole in layers]
    tiles = tuple(tile for tile in field.tiles if box.distance(shapely.Point(tile.x, tile.y)) < TILE_REACH - MARGIN)
    near_by = tuple(buildings[number] for number in sorted(tree.query(box.buffer(1 - MARGIN))))
    return Square(detail, column, row, field.ground, tiles, tuple(layer for layer in cut if layer.outlines), near_by)


def look_of(ground: Ground) -> str:
    return ground.look or ground.name


def _painted_as(ground: Ground) -> str:
    """Bare ground and water may be named for what they are. A hill or a wood must still look like one."""
    if look_of(ground) in ("open", "rough", "marsh", *_WATERS):
        words = ground.name.lower().split()
        for coat, starts in BY_NAME.items():
            if any(word.startswith(starts) for word in words) and (coat == "lava" or not ground.impassable):
                return coat
    return "crags" if ground.impassable and look_of(ground) in ("hill", "rough") else look_of(ground)


@functools.lru_cache(maxsize=8)
def _parts(
    table: Point, features: tuple[Feature, ...], grounds: tuple[Ground, ...], conditions: tuple[Condition, ...]
) -> tuple[list[Layer], list[Building], shapely.STRtree]:
    layers, buildings = _land(table, features, grounds)
    buildings = [*buildings, *works_of(table, features, grounds, conditions)]
    return layers, buildings, shapely.STRtree([building.region for building in buildings])


@functools.lru_cache(maxsize=8)
def _land(
    table: Point, features: tuple[Feature, ...], grounds: tuple[Ground, ...]
) -> tuple[list[Layer], list[Building]]:
    rows = [(feature, grounds[kind_of(feature, grounds)]) for feature in features]
    flat = [(feature, _painted_as(row), region_of(feature, row, table)) for feature, row in rows if not row.strength]
    works = shapely.union_all([work.region for work in works_of(table, features, grounds, ())])
    regions: dict[str, list[BaseGeometry]] = defaultdict(list)
    buildings = []
    for number, (feature, look, whole) in enumerate(flat):
        over = [(other, region) for _, other, region in flat[number + 1 :] if region.intersects(whole)]
        shown = whole if look == "hill" else _without(whole, over, look, *["bridge", *_WATERS] * (look in _WATERS))
        if look in _DEEP:
            regions["water"].append(shown)
            regions["deep"].append(_without(whole, over, "bridge", *_DEEP))
        elif look == "stream":
            rivers = shapely.union_all([region for _, other, region in flat[:number] if other in _DEEP])
            is_ford = whole.intersection(rivers).area > 0.2 * whole.area
            regions["gravel" if is_ford else "water"].append(shown)
            regions["ford"] += [shown.intersection(rivers)] * is_ford
        elif look == "bridge":
            buildings.append(bridge(feature, whole))
        elif look == "road":
            regions[look].append(_without(whole, over, "road", "bridge"))
        else:
            regions[look].append(shown.difference(works) if look in ("woods", "village") else shown)
            buildings += stakes(feature, shown, table) if look == "stakes" else []
    joined = {coat: _run_off(shapely.union_all(regions[coat]), table) for coat in COATS if regions[coat]}
    layers = [Layer(coat, (_rounded(region, COATS[coat].rounded),)) for coat, region in joined.items()]
    layers = [_terraced(layer, regions["hill"], table) if layer.coat == "hill" else layer for layer in layers]
    return layers, [*houses(shapely.union_all(regions["village"])), *buildings]


def _without(region: BaseGeometry, over: Sequence[tuple[str, BaseGeometry]], *but: str) -> BaseGeometry:
    hiding = [other for look, other in over if look not in but]
    return region.difference(shapely.union_all(hiding)) if hiding else region


def _run_off(region: BaseGeometry, table: Point) -> BaseGeometry:
    """What reaches the table's edge goes on beyond it, so that it shows no edge of its own there."""
    inner = shapely.box(0.05, 0.05, table[0] - 0.05, table[1] - 0.05)
    reaching = region.intersection(inner.exterior).buffer(4 * MARGIN, cap_style="flat", join_style="mitre")
    return shapely.union_all(polygons(region.union(reaching.difference(inner))))


def _rounded(region: BaseGeometry, radius: float) -> BaseGeometry:
    """No corner loses more than would matter to a ruler, and a narrow part is kept."""
    eased = region.buffer(-radius, quad_segs=4).buffer(radius, quad_segs=4)
    return eased.union(region.difference(eased.buffer(0.6 * radius)).buffer(radius).intersection(region)).simplify(
        0.015
    )


def _terraced(layer: Layer, hills: Sequence[BaseGeometry], table: Point) -> Layer:
    """Three steps to each hill, wider on a larger one, and one more for a hill that stands upon another."""
    steps: list[list[BaseGeometry]] = [[] for _ in range(3)]
    for hill in polygons(layer.outlines[0]):
        tread = min(max(0.42 * hill.area / hill.length + 0.25, 0.85), 3.0)
        steps[0].append(hill)
        for step in (1, 2):
            steps[step].append(hill.buffer(-tread * step - 0.45 * tread, quad_segs=3).buffer(0.45 * tread, quad_segs=4))
    upon = [hill for at, hill in enumerate(hills) if any(lower.contains(hill) for lower in hills[:at])]
    knolls = [_rounded(_run_off(hill, table), 0.9) for hill in upon[: TERRACES - 3]]
    return Layer("hill", (*(shapely.union_all(step).simplify(0.02) for step in steps), *knolls))
