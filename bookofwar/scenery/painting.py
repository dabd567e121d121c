"""Paints one square. Every blotch and tree is fixed by its place on the table, so squares meet without a seam."""

import functools
import math

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps
from shapely.geometry.base import BaseGeometry

from bookofwar.battle.setup.regions import polygons
from bookofwar.battle.setup.scenario import TilePlace
from bookofwar.bundled import TILES
from bookofwar.miniatures.relief import Field, blurred
from bookofwar.rules.terrain import Terrain
from bookofwar.scenery.coats import COATS, STEPS, Scatter, blended
from bookofwar.scenery.layers import MARGIN, SQUARE, Layer, Square
from bookofwar.scenery.props import VARIANTS, prop_picture

TILE_WIDTH = 10.0  # inches across a tile's picture
MAT_WIDTH = 16.0  # inches before a mat repeats
_COARSE = 4  # pixels between the points at which depths are measured
_NOISE, _BLOTCH = 256, 12  # pixels across the pattern of noise, and across one of its blotches
_RISER = 0.75  # inches that one step of a hill takes
_FURROWS = math.tau / 0.45  # so they lie that many inches apart
_DEEPEST = 1.5  # no band lies farther in
_SMALLEST_PROP = 1.3  # pixels of radius
_SUN = (0.55, 0.6)  # it stands to the left, and beyond the far edge
_SHADOW = (14, 18, 26, 105)


def paint(square: Square) -> Image.Image:
    """RGB, with the far edge at the top."""
    picture = _mat(square)
    for tile in square.tiles:
        _lay_tile(picture, square, tile)
    if square.layers:
        picture = _Easel(square).coated(picture)
    for layer in square.layers:
        for number, scatter in enumerate(COATS[layer.coat].props):
            _strew(picture, square, layer, scatter, number)
    return _built_on(picture, square) if square.buildings else picture


def _pixels(square: Square, points: Field) -> Field:
    """From rows of x and y on the table."""
    pixels: Field = points * (square.detail, -square.detail) + (-square.column * SQUARE, (square.row + 1) * SQUARE)
    return pixels


def _mat(square: Square) -> Image.Image:
    steps = np.arange(SQUARE)
    rows = _mat_pixels(square.ground, square.detail).take(steps - (square.row + 1) * SQUARE, 0, mode="wrap")
    return Image.fromarray(rows.take(steps + square.column * SQUARE, 1, mode="wrap"))


@functools.lru_cache(maxsize=8)
def _mat_pixels(ground: Terrain, detail: float) -> NDArray[np.uint8]:
    mat = Image.open(TILES / "mats" / f"{ground.name.lower()}.jpg")
    return np.asarray(mat.resize((max(1, round(MAT_WIDTH * detail)),) * 2, Image.Resampling.BICUBIC))


def _lay_tile(picture: Image.Image, square: Square, tile: TilePlace) -> None:
    source, (x, y) = _tile_pixels(tile.kind, square.detail), _pixels(square, np.array([tile.x, tile.y]))
    cos, sin = math.cos(math.radians(tile.angle)), math.sin(math.radians(tile.angle))

    def placed(layer: Image.Image, x: float, y: float) -> Image.Image:
        matrix = (cos, sin, source.width / 2 - cos * x - sin * y, -sin, cos, source.height / 2 + sin * x - cos * y)
        return layer.transform(picture.size, Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC)

    drop = 0.07 * square.detail  # a board lying on the mat casts a shadow
    picture.paste((0, 0, 0), mask=placed(source.getchannel("A"), x + drop, y + drop).point(lambda alpha: alpha // 3))
    turned = placed(source, x, y)
    picture.paste(turned, mask=turned)


@functools.lru_cache(maxsize=16)
def _tile_pixels(kind: Terrain, detail: float) -> Image.Image:
    tile = Image.open(TILES / f"{kind.name.lower()}.png").convert("RGBA")
    width = TILE_WIDTH * detail
    tile = tile.resize((math.ceil(width), math.ceil(width * tile.height / tile.width)), Image.Resampling.LANCZOS)
    return ImageOps.expand(tile, 2)


@functools.cache
def _noise(octaves: int) -> Field:
    """Blotches with finer ones on top, of deviation 1. It repeats without a seam."""
    rng = np.random.default_rng(octaves)
    layers = [blurred(rng.normal(size=(_NOISE, _NOISE)), _BLOTCH / 3 / 2**k) for k in range(octaves)]
    total = np.sum([0.6**k * layer / layer.std() for k, layer in enumerate(layers)], axis=0)
    return np.asarray(total / total.std(), np.float32)


def _sampled(field: Field, down: Field, across: Field) -> Field:
    """Between its rows and columns, which wrap round."""
    for axis, places in enumerate((down, across)):
        first = np.floor(places).astype(int)
        share = np.expand_dims((places - first).astype(np.float32), 1 - axis)
        low = field.take(first % field.shape[axis], axis)
        field = low + (field.take((first + 1) % field.shape[axis], axis) - low) * share
    return field


def _depth(region: BaseGeometry, x: Field, y: Field) -> Field:
    """How far inside the region each point of a grid lies, up to `_DEEPEST` either way."""
    nearest = np.full((len(y), len(x)), _DEEPEST**2, np.float32)
    crossings = np.zeros((len(y), len(x) + 1), int)
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons(region))]
    for ax, ay, bx, by in (side for ring in rings for side in np.hstack([ring[:-1], ring[1:]]).tolist()):
        dx, dy = bx - ax, by - ay
        if (rows := np.flatnonzero((ay > y) != (by > y))).size:
            crossings[rows, x.searchsorted(ax + (y[rows] - ay) * dx / dy)] += 1
        across = slice(*x.searchsorted((min(ax, bx) - _DEEPEST, max(ax, bx) + _DEEPEST)))
        down = slice(*(-y).searchsorted((-max(ay, by) - _DEEPEST, _DEEPEST - min(ay, by))))
        if (patch := nearest[down, across]).size:
            right, up = x[across] - ax, y[down, None] - ay
            share = np.clip((right * dx + up * dy) / (dx * dx + dy * dy + 1e-12), 0, 1)
            np.minimum(patch, (right - share * dx) ** 2 + (up - share * dy) ** 2, out=patch)
    return np.where(crossings[:, :-1].cumsum(1) % 2, 1, -1).astype(np.float32) * np.sqrt(nearest)


class _Easel:
    """A square's pixels, and one more all round so that slopes can be lit up to its edges."""

    def __init__(self, square: Square) -> None:
        self.square = square
        self.x, self.y = self._places(np.arange(-1, SQUARE + 1) + 0.5)
        self.nodes = self._places(np.arange(-_COARSE, SQUARE + 2 * _COARSE, _COARSE, dtype=float))
        self.among_nodes = (np.arange(-1, SQUARE + 1) + 0.5) / _COARSE + 1
        self.fray, self.grit = self.noise(0.45), self.noise(max(0.2, 8 / square.detail))
        self.flock = self.noise(0.035, 1) * min(1.0, 0.35 + square.detail / 90)

    def _places(self, pixels: Field) -> tuple[Field, Field]:
        detail, column, row = self.square[:3]
        return (column * SQUARE + pixels) / detail, ((row + 1) * SQUARE - pixels) / detail

    def noise(self, size: float, octaves: int = 3, at: tuple[Field, Field] | None = None) -> Field:
        x, y = at or (self.x, self.y)
        return _sampled(_noise(octaves), y * _BLOTCH / size + 97 * size, x * _BLOTCH / size)

    def level(self, layer: Layer) -> Field:
        """The depth that picks each pixel's band."""
        coat, depths = COATS[layer.coat], [_depth(outline, *self.nodes) for outline in layer.outlines]
        wander = np.clip(self.noise(1.7, at=self.nodes), -2, 2)
        level = depths[0] + np.float32(coat.wander) * wander
        if coat.stepped:
            steps = [
                (depth + (0.15 if step else coat.wander) * wander) / _RISER + 0.3 for step, depth in enumerate(depths)
            ]
            level = np.clip(steps, 0, 1).sum(0)
        level = _sampled(level, self.among_nodes, self.among_nodes)
        if coat.pools:
            level = np.minimum(level, 0.84 + coat.pools * np.maximum(self.noise(0.95), -1.7))
        frayed: Field = level + np.float32(coat.fray) * np.clip(self.fray, -2, 2)
        return frayed

    def coated(self, under: Image.Image) -> Image.Image:
        colour = np.pad(np.asarray(under).transpose(2, 0, 1), ((0, 0), (1, 1), (1, 1))).astype(np.float32)
        height = np.zeros(colour.shape[1:], np.float32)
        for layer in self.square.layers:
            coat = COATS[layer.coat]
            first, last = coat.bands[0].depth, coat.bands[-1].depth
            steps = np.clip((self.level(layer) - first) * ((STEPS - 1) / (last - first)), 0, STEPS - 1).astype(np.intp)
            if not (inside := np.flatnonzero(steps)).size:
                continue
            rows = blended(layer.coat).take(steps.take(inside), 1)
            patchy = np.clip(0.4 * self.noise(coat.mottle).take(inside) + 0.35, 0, 1)
            grain = 1 + coat.grain * (0.04 * self.flock.take(inside) + 0.018 * self.grit.take(inside))
            for plane, plain, patches in zip(colour.reshape(3, -1), rows[:3], rows[3:6], strict=True):
                before = plane.take(inside)
                plane[inside] = before + ((plain + patches * patchy) * grain - before) * rows[7]
            if coat.furrows:
                lines = self.x + 0.2 * self.y[:, None] + 0.012 * self.fray
                rows[6] += coat.furrows * min(1.0, self.square.detail / 24) * np.sin(_FURROWS * lines.take(inside))
            height.reshape(-1)[inside] += rows[6] * rows[7]
        toward_sun = _SUN[0] * (height[1:-1, 2:] - height[1:-1, :-2]) + _SUN[1] * (height[2:, 1:-1] - height[:-2, 1:-1])
        shade = 1 + np.clip(toward_sun * (0.4 * self.square.detail), -0.5, 0.2)
        lit = np.clip(colour[:, 1:-1, 1:-1] * shade, 0, 255).astype(np.uint8)
        return Image.merge("RGB", [Image.fromarray(plane) for plane in lit])


@functools.cache
def _lots(number: int) -> Field:
    """Six chances for each square of a grid, which repeats."""
    return np.random.default_rng(number).random((61, 67, 6))


def _strew(picture: Image.Image, square: Square, layer: Layer, scatter: Scatter, number: int) -> None:
    if scatter.radii[1] * square.detail < _SMALLEST_PROP:
        return
    size, reach = SQUARE / square.detail, 2 * scatter.radii[1]
    across, up = (
        np.arange(math.floor((at * size - reach) / scatter.apart), math.ceil(((at + 1) * size + reach) / scatter.apart))
        for at in (square.column, square.row)
    )
    columns, rows = (each.ravel() for each in np.meshgrid(across, up))
    lots = _lots(number)[columns % 61, rows % 67]
    places = (np.column_stack([columns, rows]) + 0.1 + 0.8 * lots[:, :2]) * scatter.apart
    kept = lots[:, 2] < scatter.share
    for depth, wanted in zip(scatter.depths, (True, False), strict=True):
        if depth < MARGIN:
            kept[kept] = shapely.contains_xy(layer.outlines[0].buffer(-depth, quad_segs=3), places[kept]) == wanted
    for above in square.layers[square.layers.index(layer) + 1 :]:
        if above.coat != "deep":  # which leaves the banks as they are
            kept[kept] = ~shapely.contains_xy(above.outlines[0], places[kept])
    # A few sizes will do, and each is scaled only once.
    radii = np.interp(np.round(lots[kept, 3] * 4), (0, 4), scatter.radii)
    widths = np.maximum(np.round(4 * radii * square.detail), 2)
    corners = np.floor(_pixels(square, places[kept]) - widths[:, None] / 2 + 0.5)
    variants = lots[kept, 4] ** 1.25 * (VARIANTS - 0.75)  # the last is rare
    props = np.column_stack([corners, widths, variants]).astype(int)[np.argsort(lots[kept, 5], kind="stable")]
    for left, top, width, variant in props.tolist():
        prop = prop_picture(scatter.prop, variant, width)
        picture.paste(prop, (left, top), prop)


def _built_on(picture: Image.Image, square: Square) -> Image.Image:
    """Drawn at a larger size, for smooth edges."""
    over = 2
    picture = picture.resize((over * SQUARE,) * 2, Image.Resampling.NEAREST)
    shade = Image.new("L", picture.size)
    shadows, pen = ImageDraw.Draw(shade), ImageDraw.Draw(picture, "RGBA")
    for building in square.buildings:
        for outline in building.shadows():
            shadows.polygon((over * _pixels(square, outline)).ravel().tolist(), _SHADOW[3])
    picture.paste(_SHADOW[:3], mask=shade)
    for building in square.buildings:
        corners, facets = building.facets()
        pixels = np.floor(over * _pixels(square, corners)).ravel().tolist()
        for first, last, tint in facets:
            pen.polygon(pixels[2 * first : 2 * last], tint)
    return picture.reduce(over)
