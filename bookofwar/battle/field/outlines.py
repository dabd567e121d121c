"""The shapes of the terrain tiles, which the rules, the board and the printed tiles share."""

import functools
import json

from bookofwar.bundled import TILES
from bookofwar.rules.terrain import Terrain

CORNERS = 32
# Every outline lies within this many inches of its centre, before the tile is turned.
HALF_WIDTH = 5.0
HALF_DEPTH = 3.75

Outline = tuple[tuple[float, float], ...]


@functools.cache
def standard_outlines() -> dict[Terrain, Outline]:
    """CORNERS points round the centre for each kind of tile."""
    shapes = json.loads((TILES / "outlines.json").read_text(encoding="utf-8"))
    return {Terrain[name.upper()]: tuple((float(x), float(y)) for x, y in points) for name, points in shapes.items()}
