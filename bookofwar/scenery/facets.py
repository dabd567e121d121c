"""Built things are flat facets, lit from the upper left. Lengths are inches."""

import functools
import itertools
import math
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bookofwar.battle.setup.features import Point
from bookofwar.miniatures.paints import Colour
from bookofwar.miniatures.relief import Field

Tint = tuple[int, ...]  # with a fourth number it is see-through
Facet = tuple[Field, Tint]

LINING = (38, 32, 28)
TIMBER = (150, 112, 70)
SHADE = (16, 18, 26, 95)
_AWAY = np.array([0.68, -0.73])  # from the sun


class Frame(NamedTuple):
    """A place, and the direction that is ahead from it."""

    x: float
    y: float
    dx: float = 0.0
    dy: float = 1.0

    def points(self, *spots: Point) -> Field:
        """Each is so far to the right and so far ahead."""
        points: Field = np.array(spots) @ ((self.dy, -self.dx), (self.dx, self.dy)) + (self.x, self.y)
        return points

    def box(self, left: float, back: float, right: float, front: float) -> Field:
        return self.points((left, back), (right, back), (right, front), (left, front))

    def disc(self, right: float, ahead: float, radius: float) -> Field:
        turns = np.arange(12) * math.tau / 12
        return self.points(*((right + radius * math.cos(turn), ahead + radius * math.sin(turn)) for turn in turns))

    def extent(self, region: BaseGeometry) -> tuple[float, float, float, float]:
        """The left, back, right and front of a region."""
        own = (shapely.get_coordinates(region) - (self.x, self.y)) @ ((self.dy, self.dx), (-self.dx, self.dy))
        return *own.min(0), *own.max(0)

    def sunny(self) -> float:
        """From -1 to 1, how nearly a slope that falls ahead faces the sun."""
        return -float(_AWAY @ (self.dx, self.dy))


def frame_along(start: Point, end: Point) -> Frame:
    """At `start`, with `end` to the right."""
    length = math.dist(start, end)
    return Frame(*start, (start[1] - end[1]) / length, (end[0] - start[0]) / length)


class Building(NamedTuple):
    """`model(region, dice, *particulars)` gives its facets, the lowest first."""

    model: Callable[..., Iterator[Facet]]
    region: BaseGeometry
    height: float
    particulars: tuple[Any, ...] = ()

    def facets(self) -> tuple[Field, list[tuple[int, int, Tint]]]:
        """All their corners, and which of those each has."""
        return _facets(self)

    def shadows(self) -> list[Field]:
        rings = outlines(self.region) if self.height else []
        fall = self.height * _AWAY
        return [np.array([a, b, b + fall, a + fall]) for ring in rings for a, b in itertools.pairwise(ring)]


@functools.lru_cache(maxsize=2048)
def _facets(building: Building) -> tuple[Field, list[tuple[int, int, Tint]]]:
    dice = random.Random(str([round(each, 1) for each in building.region.bounds]))
    facets = list(building.model(building.region, dice, *building.particulars))
    ends = list(itertools.accumulate(len(outline) for outline, _ in facets))
    corners = np.vstack([np.empty((0, 2)), *(outline for outline, _ in facets)])
    return corners, [(end - len(outline), end, tint) for end, (outline, tint) in zip(ends, facets, strict=True)]


def outlines(region: Any) -> list[Field]:
    """Of a region, or of an array of them."""
    rings = shapely.get_exterior_ring(shapely.get_parts(region))
    corners, numbers = shapely.get_coordinates(rings, return_index=True)
    return np.split(corners, np.flatnonzero(np.diff(numbers)) + 1) if len(corners) else []


def filled(region: BaseGeometry, tint: Tint) -> list[Facet]:
    return [(outline, tint) for outline in outlines(region)]


def toned(colour: Colour, light: float) -> Tint:
    return tuple(min(255, round(part * light)) for part in colour)


def block(outline: Field, colour: Colour, light: float = 1.0, height: float = 0.08) -> list[Facet]:
    """Something that stands proud, with its shadow and a bright edge."""
    middle = outline.mean(0)
    top = outline - np.sign(outline - middle) * 0.018
    return [
        (outline + height * _AWAY, SHADE),
        (outline, toned(colour, 0.45 * light)),
        (top - 0.008 * _AWAY, toned(colour, 1.2 * light)),
        (top + 0.012 * _AWAY, toned(colour, light)),
    ]


def paved(region: BaseGeometry, frame: Frame, size: Point, colour: Colour, dice: random.Random) -> list[Facet]:
    """Stones or planks of that size, in courses that run from left to right, and cut to fit."""
    if not region.area:
        return []
    left, back, right, front = frame.extent(region)
    coarser = max(1.0, math.sqrt((right - left) * (front - back) / (size[0] * size[1]) / 1500))
    long, wide, joint = size[0] * coarser, size[1] * coarser, 0.022
    boxes = [
        frame.box(x + joint, y + joint, x + long, y + wide)
        for y in np.arange(back, front, wide).tolist()
        for x in np.arange(left - dice.random() * long, right, long).tolist()
    ]
    stones = shapely.intersection(shapely.polygons(boxes), region)
    laid = [(stone, toned(colour, dice.gauss(1, 0.055))) for stone in outlines(stones)]
    return [*filled(region, toned(colour, 0.62)), *laid]
