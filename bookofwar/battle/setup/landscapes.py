"""Random battlefields. The same landscape, table and seed always give the same features."""

import math
import random
from collections.abc import Callable
from enum import IntEnum

from bookofwar.battle.setup.features import Feature, Point, Points

_PLOT = 18.0  # inches of table for each repeat of a landscape's pieces
_MOST_PLOTS = 5  # across; a wider table gets larger pieces
_TRIES = 40


class Landscape(IntEnum):
    RIVER_VALLEY = 0
    FARMLAND = 1
    HILLS = 2
    FOREST = 3


class _Sketch:
    """A battlefield being drawn. Only `random()` is used, since Python keeps that alike in every version."""

    def __init__(self, width: float, depth: float, zone: float, seed: int) -> None:
        self.width, self.depth, self.zone = width, depth, zone
        self.draw = random.Random(seed).random
        self.plots = min(max(round(width / _PLOT), 1), _MOST_PLOTS)
        self.scale = min(max(width / self.plots / _PLOT, 1.0), depth / 24)
        self.features: list[Feature] = []
        self.taken: list[tuple[Point, float]] = []

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.draw()

    def add(
        self, kind: str, name: str = "", outline: Points = (), path: Points = (), width: float | None = None
    ) -> None:
        outline, path = (tuple((round(x, 1), round(y, 1)) for x, y in points) for points in (outline, path))
        self.features.append(Feature(kind=kind, name=name, outline=outline, path=path, width=width))

    def blob(self, kind: str, centre: Point, across: float, along: float, name: str = "") -> None:
        """An uneven oval, with those half-sizes."""
        waves = [(count, self.between(0.04, 0.13), self.between(0, math.tau)) for count in (2, 3, 5)]
        tilt, corners = self.between(-0.35, 0.35), []
        for step in range(16):
            angle = math.tau * step / 16
            swell = 1 + sum(size * math.sin(count * angle + start) for count, size, start in waves)
            x, y = across * swell * math.cos(angle), along * swell * math.sin(angle)
            corners.append(_turned(centre, x, y, tilt))
        self.add(kind, name, outline=tuple(corners))
        self.taken.append((centre, (across + along) / 2))

    def plot(self, kind: str, centre: Point, across: float, along: float, name: str = "") -> None:
        """A field or a village: four straight sides."""
        tilt = self.between(-0.25, 0.25)
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        sizes = [(x * across * self.between(0.9, 1.1), y * along * self.between(0.9, 1.1)) for x, y in signs]
        self.add(kind, name, outline=tuple(_turned(centre, x, y, tilt) for x, y in sizes))
        self.taken.append((centre, (across + along) / 2))

    def scatter(self, kind: str, count: int, across: float, along: float, square: bool = False) -> None:
        """In each half of the table by turns, clear of the rest and of most of the armies' own ground."""
        for number in range(count):
            size = self.between(0.8, 1.2) * self.scale
            reach = (across + along) / 2 * size
            for _ in range(_TRIES):
                y = self.between(min(self.zone + along * size / 2, self.depth / 2), self.depth / 2)
                centre = self.between(1, self.width - 1), self.depth - y if number % 2 else y
                if all(math.dist(centre, other) > reach + room + 1 for other, room in self.taken):
                    (self.plot if square else self.blob)(kind, centre, across * size, along * size)
                    break

    def road(self, x: float, y: float, straight: float = 0.0) -> Points:
        """From one army's edge to the other's through that point, and straight for so far each side of it."""
        ends = [min(max(x + self.between(-7, 7), 3), self.width - 3) for _ in range(2)]
        before, after = y - max(straight, 2.0), y + max(straight, 2.0)
        path = (
            (ends[0], 0.0),
            ((ends[0] + x) / 2 + self.between(-1.5, 1.5), before / 2),
            (x, before),
            (x, after),
            ((ends[1] + x) / 2 + self.between(-1.5, 1.5), (after + self.depth) / 2),
            (ends[1], self.depth),
        )
        self.taken += [(point, 1.0) for point in path]
        return path


def _turned(centre: Point, x: float, y: float, angle: float) -> Point:
    return centre[0] + x * math.cos(angle) - y * math.sin(angle), centre[1] + x * math.sin(angle) + y * math.cos(angle)


def _river_valley(sketch: _Sketch) -> None:
    """The river runs between the armies, with a bridge and at least one ford."""
    width, middle = sketch.width, sketch.depth / 2
    sway = min(sketch.between(1.0, 2.2), max(middle - sketch.zone - 4, 0))
    start, bends = sketch.between(0, math.tau), sketch.plots * sketch.between(0.4, 0.6)

    def course(x: float) -> Point:
        return x, middle + sway * math.sin(start + math.tau * bends * x / width)

    count = 5 * sketch.plots
    river = tuple(course(width * step / count) for step in range(count + 1))
    crossings = [
        course(width * (step + sketch.between(0.35, 0.65)) / max(sketch.plots, 2))
        for step in range(max(sketch.plots, 2))
    ]
    bridge = crossings.pop(int(sketch.draw() * len(crossings)))
    road = sketch.road(*bridge, straight=4.5)
    sketch.taken += [(point, 1.5) for point in river] + [(ford, 4.0) for ford in crossings]
    sketch.scatter("hill", 2, 5.0, 2.6)
    sketch.scatter("woods", sketch.plots, 3.2, 2.3)
    sketch.scatter("marsh", 1, 2.5, 1.8)
    sketch.add("road", path=road, width=2.5)
    sketch.add("river", path=river)
    for x, _ in crossings:
        sketch.add("stream", path=tuple(course(x + step) for step in (-3.5, -1.2, 1.2, 3.5)), width=2.9)
    sketch.add("bridge", "The Bridge", path=((bridge[0], bridge[1] - 2.8), (bridge[0], bridge[1] + 2.8)), width=4.5)


def _farmland(sketch: _Sketch) -> None:
    """A village at a crossroads, among ploughed fields."""
    x, y = sketch.width * sketch.between(0.38, 0.62), sketch.depth / 2
    road = sketch.road(x, y)
    lane = ((0.0, y + sketch.between(-4, 4)), (x - 4, y), (x + 4, y), (sketch.width, y + sketch.between(-4, 4)))
    sketch.plot("village", (x, y), 4.6 * sketch.scale, 3.6 * sketch.scale, "The Village")
    sketch.scatter("rough", sketch.plots + 1, 3.2, 2.2, square=True)
    sketch.scatter("woods", sketch.plots, 2.6, 2.0)
    sketch.scatter("pond", 1, 1.6, 1.2)
    sketch.add("road", path=lane, width=1.5)
    sketch.add("road", path=road)


def _hills(sketch: _Sketch) -> None:
    """A height in the middle, lesser ones about it, and a road through the gap."""
    x, side = sketch.width * sketch.between(0.42, 0.58), 1 if sketch.draw() < 0.5 else -1
    sketch.blob("hill", (x, sketch.depth / 2), 6.5 * sketch.scale, 3.6 * sketch.scale, "The Height")
    road = sketch.road(min(max(x + side * 9 * sketch.scale, 2), sketch.width - 2), sketch.depth / 2, straight=4)
    sketch.scatter("hill", sketch.plots, 4.8, 2.8)
    sketch.scatter("rough", sketch.plots, 2.6, 1.8)
    sketch.scatter("gulley", 1, 3.4, 1.0)
    sketch.scatter("woods", 1, 2.6, 2.0)
    sketch.add("road", path=road)


def _forest(sketch: _Sketch) -> None:
    """A belt of trees across the table, broken by a glade, a road and a ride or two."""
    width, middle = sketch.width, sketch.depth / 2
    half, count = max(min(middle - sketch.zone - 3, 8 * sketch.scale), 2.0), 4 * sketch.plots
    near, far = (
        [(width * n / count, middle + sign * half * sketch.between(0.7, 1.1)) for n in range(count + 1)]
        for sign in (-1, 1)
    )
    sketch.add("woods", outline=(*near, *reversed(far)))
    x = width * sketch.between(0.4, 0.6)
    road = sketch.road(x, middle)
    for ride in (sketch.between(0.08, 0.18), sketch.between(0.82, 0.92))[: sketch.plots]:
        sketch.blob("open", (width * ride, middle), 2.8 * sketch.scale, half * 1.4)
    sketch.blob("open", (x, middle), 7 * sketch.scale, min(5 * sketch.scale, half), "The Glade")
    sketch.add("road", path=road, width=3.0)


_DRAWINGS: dict[Landscape, Callable[[_Sketch], None]] = {
    Landscape.RIVER_VALLEY: _river_valley,
    Landscape.FARMLAND: _farmland,
    Landscape.HILLS: _hills,
    Landscape.FOREST: _forest,
}


def draw_landscape(landscape: Landscape, table: Point, zone: float, seed: int) -> tuple[Feature, ...]:
    """Features that leave room to deploy `zone` inches deep. The one in the middle, worth fighting for, has a name."""
    sketch = _Sketch(*table, zone, seed)
    _DRAWINGS[landscape](sketch)
    return tuple(sketch.features)
