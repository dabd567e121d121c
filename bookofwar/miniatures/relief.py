"""A small relief modeller: shapes are pressed into a height map, which is then lit like a painted model."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
Paint = Sequence[float] | Field
Spot = tuple[float, float]
Joint = tuple[float, float, float, float]  # x, y, height and radius

BARE = -1.0  # the height where there is no relief


def blurred(field: Field, pixels: float) -> Field:
    """A Gaussian blur that wraps round the edges."""
    down, across = np.fft.fftfreq(field.shape[0])[:, None], np.fft.rfftfreq(field.shape[1])
    gain = np.exp(-2 * (np.pi * pixels) ** 2 * (down**2 + across**2))
    return np.fft.irfft2(np.fft.rfft2(field) * gain, field.shape)


def outline_depth(corners: Sequence[Spot], x: Field, y: Field) -> Field:
    """How far inside a polygon each point is; negative outside."""
    shape = np.broadcast_shapes(x.shape, y.shape)
    nearest, inside = np.full(shape, np.inf), np.zeros(shape, bool)
    for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
        nearest = np.minimum(nearest, _along((ax, ay), (bx, by), x, y)[1])
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return np.where(inside, nearest, -nearest)


def _along(a: Spot, b: Spot, x: Field, y: Field) -> tuple[Field, Field]:
    """The share of the way from a to b of the nearest point on that segment, and the distance to it."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = np.clip(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy + 1e-12), 0, 1)
    return share, np.hypot(x - a[0] - share * dx, y - a[1] - share * dy)


class Relief:
    """A slab centred on the origin, y up, with `detail` pixels to the unit. Its edges wrap round."""

    def __init__(self, width: float, depth: float, detail: float) -> None:
        self.detail = detail
        self.shape = rows, columns = round(depth * detail), round(width * detail)
        self.x: Field = (np.arange(columns)[None, :] + 0.5 - columns / 2) / detail
        self.y: Field = (rows / 2 - 0.5 - np.arange(rows)[:, None]) / detail
        self.height: Field = np.full(self.shape, BARE)
        self.colour: Field = np.zeros((*self.shape, 3))
        self.gloss: Field = np.zeros(self.shape)

    def ball(self, joint: Joint, paint: Paint, gloss: float = 0.0, flat: float = 1.0) -> None:
        self.limb([joint, joint], paint, gloss, flat)

    def limb(self, joints: Sequence[Joint], paint: Paint, gloss: float = 0.0, flat: float = 1.0) -> None:
        """A round, tapering rod through the joints. `flat` below 1 squashes it."""
        for (ax, ay, az, ar), (bx, by, bz, br) in pairwise(joints):
            x, y, cells = self._patch([(ax, ay), (bx, by)], max(ar, br))
            share, away = _along((ax, ay), (bx, by), x, y)
            bulge = (ar + (br - ar) * share) ** 2 - away**2
            top = az + (bz - az) * share + flat * np.sqrt(np.maximum(bulge, 0))
            self._press(cells, np.where(bulge > 0, top, -np.inf), paint, gloss)

    def plate(
        self, corners: Sequence[Spot], height: float, paint: Paint, gloss: float = 0.0, bevel: float = 0.05
    ) -> None:
        """A polygon whose edges slope up over the width of `bevel`."""
        x, y, cells = self._patch(corners, 0)
        depth = outline_depth(corners, x, y)
        self._press(cells, np.where(depth > 0, height + 0.6 * np.minimum(depth, bevel), -np.inf), paint, gloss)

    @contextmanager
    def shrunk(self, scale: float) -> Iterator[None]:
        """Model at a smaller scale for a while, as for the crew of an elephant."""
        self.detail *= scale
        self.height /= scale
        yield
        self.detail /= scale
        self.height *= scale
        self.height[self.height < 0.9 * BARE] = BARE

    def trim(self, margin: float) -> None:
        """Cut away the bare border, evenly, so that the origin stays in the middle."""
        spare = [
            max(0, min(used[0], size - 1 - used[-1]) - round(margin * self.detail))
            for used, size in zip(map(np.unique, np.nonzero(self.height > BARE)), self.shape, strict=True)
        ]
        down, across = (slice(cut, size - cut) for cut, size in zip(spare, self.shape, strict=True))
        self.height, self.colour, self.gloss = (layer[down, across] for layer in (self.height, self.colour, self.gloss))
        self.x, self.y, self.shape = self.x[:, across], self.y[down], self.height.shape

    def lit(self, sun: tuple[float, float, float], *, crevice: float, wash: float) -> Field:
        """The colours under a light from `sun`, with a dark wash in hollows about `crevice` wide."""
        down, across = (
            (np.roll(self.height, -1, axis) - np.roll(self.height, 1, axis)) * self.detail / 2 for axis in (0, 1)
        )
        normal = np.dstack([-across, down, np.ones(self.shape)])
        normal /= np.linalg.norm(normal, axis=2, keepdims=True)
        light = np.array(sun) / math.hypot(*sun)
        halfway = (light + np.array([0, 0, 1])) / math.hypot(light[0], light[1], light[2] + 1)
        shade = 0.45 + 0.55 * np.maximum(normal @ light, 0) / light[2]
        sunk = np.maximum(blurred(self.height, crevice * self.detail) - self.height, 0) / crevice
        shade *= 1 - wash * np.minimum(sunk, 1)
        glint = 255 * self.gloss * np.maximum(normal @ halfway, 0) ** 24
        painted: Field = np.clip(self.colour * shade[..., None] + glint[..., None], 0, 255)
        return painted

    def _patch(self, spots: Sequence[Spot], margin: float) -> tuple[Field, Field, Any]:
        """The coordinates and the indices of the pixels round these spots."""
        xs, ys = zip(*spots, strict=True)
        rows, columns = self.shape
        across = np.arange(
            math.floor((min(xs) - margin) * self.detail + columns / 2),
            math.ceil((max(xs) + margin) * self.detail + columns / 2),
        )
        down = np.arange(
            math.floor(rows / 2 - (max(ys) + margin) * self.detail),
            math.ceil(rows / 2 - (min(ys) - margin) * self.detail),
        )
        x, y = (across[None, :] + 0.5 - columns / 2) / self.detail, (rows / 2 - 0.5 - down[:, None]) / self.detail
        return x, y, (down % rows, across % columns)

    def _press(self, cells: Any, top: Field, paint: Paint, gloss: float) -> None:
        down, across = np.nonzero(top > self.height[np.ix_(*cells)])
        showing = cells[0][down], cells[1][across]
        self.height[showing] = top[down, across]
        self.colour[showing] = paint
        self.gloss[showing] = gloss
