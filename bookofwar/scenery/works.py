"""Walls, palisades, towers and gates, whole, cracked or thrown down."""

import functools
import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from bookofwar.battle.field.geometry import heading
from bookofwar.battle.setup.features import Feature, Point
from bookofwar.battle.setup.land import kind_of
from bookofwar.battle.setup.regions import polygons
from bookofwar.battle.setup.sections import cut_works
from bookofwar.errors import BadInput
from bookofwar.miniatures.paints import LIVERIES
from bookofwar.rules.ground import Ground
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

RUINED = 5  # the damage of a section that is down
_STONE = (180, 172, 156)
_FLAGS = (156, 149, 134)
_CAPPING = (214, 206, 186)
_IRON = (52, 52, 58)


class Condition(NamedTuple):
    damage: int = 0  # from 0 to RUINED
    open: bool = False  # a gate


def damage_of(strength: int, full_strength: int) -> int:
    return RUINED if strength <= 0 else math.ceil((RUINED - 1) * (1 - strength / full_strength))


class _Section(NamedTuple):
    frame: Frame  # ahead is outward
    faces: tuple[tuple[Point, Point], ...]  # the sides that meet no other work, with the open air on their left
    stone: bool
    owner: int | None
    condition: Condition


def works_of(
    table: Point, features: tuple[Feature, ...], grounds: tuple[Ground, ...], conditions: tuple[Condition, ...]
) -> list[Building]:
    """In the order of painting. `conditions` are in the order of the battle's sections."""
    ruins, walls, towers = list[Building](), list[Building](), list[Building]()
    for (region, ground, section), condition in zip(
        _sections(table, features, grounds), itertools.chain(conditions, itertools.repeat(Condition())), strict=False
    ):
        particulars = (section._replace(condition=condition),)
        if condition.damage == RUINED:
            ruins.append(Building(_rubble, region, 0, particulars))
        elif ground.tower:
            towers.append(Building(_tower, region, 0.95, particulars))
        elif ground.gate:
            ruins.append(Building(_gate, region, 0, particulars))
        else:
            walls.append(Building(_wall, region, 0.55 if ground.stone else 0.35, particulars))
    return [*ruins, *walls, *towers]


@functools.lru_cache(maxsize=8)
def _sections(
    table: Point, features: tuple[Feature, ...], grounds: tuple[Ground, ...]
) -> list[tuple[BaseGeometry, Ground, _Section]]:
    rows = {number: (feature, grounds[kind_of(feature, grounds)]) for number, feature in enumerate(features)}
    works = {number: row for number, row in rows.items() if row[1].strength}
    try:
        pieces = cut_works(works, table)
    except BadInput:  # the editor shows a gate that has lost its wall as a fault
        pieces = cut_works({number: row for number, row in works.items() if not row[1].gate}, table)
    tree, sections = shapely.STRtree([piece.region for piece in pieces]), []
    for piece in pieces:
        feature, ground = rows[piece.feature]
        beside = [pieces[at] for at in tree.query(piece.region, "dwithin", 0.05) if pieces[at] is not piece]
        joined = shapely.union_all([other.region for other in beside if not ground.tower]).buffer(0.01)
        faces = []
        for polygon in polygons(piece.region.simplify(0.005)):
            for side in itertools.pairwise(orient(polygon, -1).exterior.coords):
                parts = shapely.get_parts(shapely.LineString(side).difference(joined))
                faces += [(part.coords[0], part.coords[-1]) for part in parts if part.length > 0.08]
        stone = any(rows[other.feature][1].stone for other in beside) if ground.gate else ground.stone
        frame = Frame(*piece.centre, *heading(piece.facing))
        sections.append((piece.region, ground, _Section(frame, tuple(faces), stone, feature.owner, Condition())))
    return sections


def _floor(region: BaseGeometry, dice: random.Random, section: _Section, light: float = 1.0) -> list[Facet]:
    frame = section.frame
    if section.stone:
        red, green, blue = toned(_FLAGS, light)
        return paved(region, frame, (0.48, 0.3), (red, green, blue), dice)
    return paved(region, frame._replace(dx=frame.dy, dy=-frame.dx), (9, 0.19), (158, 124, 82), dice)


def _battlements(face: tuple[Point, Point], dice: random.Random, section: _Section) -> Iterator[Facet]:
    """Merlons on a parapet, or a row of sharpened trunks. Damage knocks some away."""
    frame, length, lost = frame_along(*face), math.dist(*face), 0.14 * section.condition.damage
    if section.stone:
        yield from block(frame.box(0, -0.26, length, 0), _STONE, 0.74, 0.06)
    count = max(1, round(length / (0.6 if section.stone else 0.25)))
    for at in ((step + 0.5) * length / count for step in range(count)):
        light, half = dice.gauss(1, 0.04), min(0.19, length / 2)
        if dice.random() < lost:
            continue
        if section.stone:
            yield from block(frame.box(at - half, -0.31, at + half, 0.03), _CAPPING, light, 0.11)
        else:
            trunk = frame.disc(at, -0.1, 0.15)
            tip = trunk.mean(0)
            yield trunk + np.array([0.07, -0.07]), SHADE
            yield trunk, LINING
            yield tip + 0.84 * (trunk - tip), toned(TIMBER, 0.72 * light)
            yield np.vstack([tip + 0.8 * (trunk[2:8] - tip), tip]), toned((226, 192, 134), light)


def _wall(region: BaseGeometry, dice: random.Random, section: _Section) -> Iterator[Facet]:
    yield from _floor(region, dice, section)
    for face in section.faces:
        frame = frame_along(*face)
        yield frame.box(0, -0.02, math.dist(*face), 0.035), LINING
        if frame.dx * section.frame.dx + frame.dy * section.frame.dy > -0.3:
            yield from _battlements(face, dice, section)
        elif section.stone:
            yield from block(frame.box(0, -0.11, math.dist(*face), 0), _STONE, 1, 0.04)
    yield from _cracks(region, dice, section)


def _tower(region: BaseGeometry, dice: random.Random, section: _Section) -> Iterator[Facet]:
    for outline in Building(_tower, region, 0.3).shadows():
        yield outline, SHADE
    yield from filled(region.buffer(0.045, join_style="mitre"), LINING)
    yield from _floor(region, dice, section, 1.1)
    frame = section.frame
    if region.contains(shapely.Point(frame.x, frame.y).buffer(1.0)):
        yield from block(frame.box(-0.32, -0.32, 0.32, 0.32), TIMBER, 0.8, 0.03)
        for at in (-0.2, 0.14):
            yield frame.box(-0.3, at, 0.3, at + 0.06), _IRON
    for face in section.faces:
        yield from _battlements(face, dice, section)
    yield from _cracks(region, dice, section)
    if section.owner is not None:
        livery, pole = LIVERIES[section.owner], Frame(*frame.points((0, 0))[0] + (0.25, 0.6))
        pennant = pole.points(
            (0, 0.22), (0.45, 0.26), (1.0, 0.12), (0.66, 0.02), (0.95, -0.14), (0.4, -0.14), (0, -0.2)
        )
        yield pennant + np.array([0.16, -0.18]), SHADE
        yield from filled(shapely.Polygon(pennant).buffer(0.025), livery.trim)
        yield pennant, livery.main
        yield from block(pole.disc(0, 0, 0.08), (228, 186, 92))


def _gate(region: BaseGeometry, dice: random.Random, section: _Section) -> Iterator[Facet]:
    """Two leaves, which swing inward."""
    frame = section.frame
    left, back, right, front = frame.extent(region)
    yield from paved(region, frame, (0.24, 0.2), (132, 122, 104), dice)
    post = min(0.3, (right - left) / 6)
    leaf = (right - left) / 2 - post
    for hinge, inward in ((left + post, 1), (right - post, -1)):
        swing = math.radians(80 * section.condition.open)
        start, end = frame.points((hinge, 0), (hinge + inward * leaf * math.cos(swing), -leaf * math.sin(swing)))
        door = frame_along((start[0], start[1]), (end[0], end[1]))
        yield from block(door.box(0, -0.22, leaf, 0.22), TIMBER, 0.7, 0.25)
        yield from paved(
            shapely.Polygon(door.box(0.02, -0.19, leaf - 0.03, 0.19)), door, (9, 0.13), (146, 98, 54), dice
        )
        for at in (0.2 * leaf, 0.5 * leaf, 0.8 * leaf):
            yield door.box(at - 0.05, -0.22, at + 0.05, 0.22), _IRON
        if not section.condition.open:
            yield from _cracks(shapely.Polygon(door.box(0, -0.22, leaf, 0.22)), dice, section)
    for first, last in ((left, left + post), (right - post, right)):
        yield from block(
            frame.box(first, back - 0.08, last, front + 0.12), _CAPPING if section.stone else TIMBER, 1, 0.2
        )


def _cracks(region: BaseGeometry, dice: random.Random, section: _Section) -> Iterator[Facet]:
    """They run in from the outer face. Each stays as it is when more come."""
    frame, dice = section.frame, random.Random(str(region.bounds))
    left, back, right, front = frame.extent(region)
    for _ in range(2 * section.condition.damage):
        x, run = dice.uniform(left + 0.1, right - 0.1), min(front - back, 2.5) * dice.uniform(0.6, 1.1)
        spots = [(x := x + dice.gauss(0, 0.13), front - run * step / 6) for step in range(7)]
        for step, pair in enumerate(itertools.pairwise(frame.points(*spots))):
            yield from filled(shapely.LineString(pair).buffer(0.04 - 0.005 * step, 1).intersection(region), LINING)
        ((x, y),) = frame.points((spots[0][0], front + dice.uniform(0.1, 0.35)))
        yield from _debris(x, y, 0.1, dice, section.stone)


def _debris(x: float, y: float, size: float, dice: random.Random, stone: bool) -> list[Facet]:
    frame = Frame(x, y, *heading(dice.uniform(0, 360)))
    if not stone:
        return block(frame.box(-2.6 * size, -0.06, 2.6 * size, 0.06), TIMBER, dice.uniform(0.55, 1.1), 0.05)
    outline = frame.box(-size, -0.7 * size, size, 0.7 * size) + [[dice.gauss(0, 0.15 * size)] for _ in range(4)]
    return block(outline, _STONE, dice.uniform(0.75, 1.15), 0.5 * size)


def _rubble(region: BaseGeometry, dice: random.Random, section: _Section) -> Iterator[Facet]:
    for spread in (0.45, 0.3, 0.15, 0):
        yield from filled(region.buffer(spread), (132, 120, 100, 90))
    heap = region.buffer(0.4)
    left, near, right, far = heap.bounds
    count = min(round((right - left) * (far - near) * (22 if section.stone else 7)), 1500)
    for number in range(count):
        x, y = dice.uniform(left, right), dice.uniform(near, far)
        if shapely.contains_xy(heap if number % 3 == 0 else region, x, y):
            yield from _debris(x, y, 0.05 + 0.17 * (number / count) ** 3, dice, section.stone)
