"""How each kind of ground looks, from its edge inward. Lengths are inches."""

import functools
from typing import NamedTuple

import numpy as np

from bookofwar.miniatures.paints import Colour
from bookofwar.miniatures.relief import Field
from bookofwar.scenery.props import Prop

STEPS = 2048  # in the table that a coat's bands are blended into
TERRACES = 6  # the most that a hill shows
_EVERYWHERE = 99.0


class Band(NamedTuple):
    """The ground so far inside the edge. It is mottled between two colours, and blends into the next band."""

    depth: float
    colour: Colour
    patches: Colour
    height: float = 0.0
    cover: float = 1.0


class Scatter(NamedTuple):
    """One prop in each square so far `apart`, or in a `share` of them, between two depths."""

    prop: Prop
    apart: float
    radii: tuple[float, float]
    depths: tuple[float, float] = (0.15, _EVERYWHERE)
    share: float = 1.0


class Coat(NamedTuple):
    bands: tuple[Band, ...]
    props: tuple[Scatter, ...] = ()
    wander: float = 0.07  # how far the bands stray from the outline, in long curves
    fray: float = 0.035  # and in short ones
    mottle: float = 0.7  # the size of its patches
    grain: float = 1.0
    pools: float = 0.0  # how far its inner bands break up into pools and islands
    furrows: float = 0.0  # how deep they are
    stepped: bool = False  # a depth counts terraces, and each has its own outline
    rounded: float = 0.5  # the radius of its corners


def _edge(depth: float, colour: Colour) -> Band:
    return Band(depth, colour, colour, cover=0.0)


def _terraces() -> tuple[Band, ...]:
    """Drier toward the top, with a scar of earth at each step."""
    turfs = [(110, 134, 64), (134, 153, 76), (155, 167, 86), (176, 180, 100), (190, 188, 112), (200, 194, 126)]
    bands = [_edge(0.1, (70, 92, 48))]
    for step in range(TERRACES):
        low, high = turfs[step], turfs[min(step + 1, len(turfs) - 1)]
        lush = (high[0] - 14, high[1] - 8, high[2] - 8)
        bands += [
            Band(step + 0.2, low, low, 0.24 * step),
            Band(step + 0.45, (136, 110, 70), (124, 128, 68), 0.24 * step + 0.1),
            Band(step + 0.62, (150, 124, 78), high, 0.24 * step + 0.2),
            Band(step + 0.8, high, lush, 0.24 * step + 0.24),
            Band(step + 1.1, high, lush, 0.24 * step + 0.24),
        ]
    return tuple(bands)


def _rippled(first: float, *colours: Colour, cover: float = 1.0) -> list[Band]:
    """Water, with broken lines of light that follow the bank."""
    bands = []
    for number, colour in enumerate(colours):
        depth, light = first + 0.17 * number, (colour[0] + 44, colour[1] + 40, colour[2] + 32)
        lines = ((0, colour), (0.1, colour), (0.125, light), (0.15, colour))
        bands += [Band(depth + step, colour, patches, cover=cover) for step, patches in lines]
    return bands


def _plain(edge: Colour, colour: Colour, patches: Colour) -> tuple[Band, ...]:
    return _edge(-0.08, edge), Band(0.05, edge, edge, 0.01), Band(0.3, colour, patches, 0.02)


# A scenario's own kind of ground is painted so if its name has one of these words.
BY_NAME = {
    "mud": ("mud", "plough", "plow"),
    "crops": ("crop", "wheat", "corn", "barley", "rye"),
    "sand": ("sand", "dune", "beach", "desert"),
    "snow": ("snow", "ice", "glacier", "frozen"),
    "lava": ("lava", "magma"),
}

_TUFTS = Scatter(Prop.TUFT, 0.45, (0.07, 0.11), share=0.35)

# In the order of painting.
COATS = {
    "open": Coat((_edge(-0.1, (104, 126, 68)), Band(0.15, (106, 127, 68), (113, 131, 72))), (_TUFTS,), mottle=1.6),
    "hill": Coat(
        _terraces(),
        (
            Scatter(Prop.TUFT, 0.5, (0.06, 0.1), (0.5, _EVERYWHERE), 0.25),
            Scatter(Prop.STONE, 0.3, (0.05, 0.13), (0.05, 0.35), 0.16),
            Scatter(Prop.BUSH, 1.3, (0.13, 0.22), (0.55, 1.3), 0.4),
        ),
        mottle=0.55,
        stepped=True,
        rounded=0.9,
    ),
    "mud": Coat(_plain((104, 100, 62), (122, 96, 66), (92, 76, 58)), (_TUFTS,), mottle=1.3, grain=1.8, furrows=0.035),
    "crops": Coat(_plain((132, 132, 66), (204, 176, 90), (178, 162, 80)), grain=2.4, furrows=0.018, rounded=0.2),
    "sand": Coat(_plain((164, 156, 104), (216, 196, 146), (198, 176, 126)), mottle=1.4, grain=0.7),
    "snow": Coat(_plain((170, 186, 176), (234, 240, 246), (204, 218, 234)), mottle=1.4, grain=0.3),
    "lava": Coat(_plain((44, 38, 38), (246, 132, 32), (112, 30, 20)), mottle=0.5, grain=1.5),
    "rough": Coat(
        (
            _edge(-0.08, (110, 116, 66)),
            Band(0.06, (128, 120, 80), (116, 124, 68), 0.01),
            Band(0.45, (160, 140, 102), (128, 110, 78), 0.03),
        ),
        (
            Scatter(Prop.STONE, 0.24, (0.03, 0.07), (0.05, _EVERYWHERE), 0.6),
            Scatter(Prop.TUFT, 0.5, (0.08, 0.12), share=0.5),
            Scatter(Prop.STONE, 0.5, (0.08, 0.16), share=0.6),
            Scatter(Prop.BUSH, 1.0, (0.11, 0.2), (0.3, _EVERYWHERE), 0.4),
            Scatter(Prop.BOULDER, 1.05, (0.2, 0.42), (0.45, _EVERYWHERE), 0.55),
        ),
        fray=0.06,
        grain=1.7,
    ),
    # High or rough ground that nobody can cross.
    "crags": Coat(
        (
            _edge(-0.08, (84, 88, 72)),
            Band(0.06, (96, 94, 88), (84, 90, 72), 0.05),
            Band(0.3, (140, 136, 128), (112, 110, 104), 0.4),
            Band(0.5, (150, 146, 136), (126, 132, 104), 0.42),
            Band(0.75, (132, 128, 122), (104, 102, 100), 0.75),
            Band(1.1, (170, 166, 156), (142, 142, 128), 0.82),
        ),
        (
            Scatter(Prop.STONE, 0.3, (0.05, 0.13), (-0.1, _EVERYWHERE), 0.4),
            Scatter(Prop.BOULDER, 0.9, (0.35, 0.7), (0.6, _EVERYWHERE), 0.8),
        ),
        fray=0.08,
        grain=1.8,
    ),
    "marsh": Coat(
        (
            _edge(-0.08, (76, 88, 50)),
            Band(0.06, (78, 84, 48), (86, 94, 52), 0.05),
            Band(0.25, (96, 106, 58), (128, 124, 68), 0.06),
            Band(0.62, (96, 106, 58), (120, 118, 64), 0.06),
            Band(0.78, (66, 62, 42), (74, 72, 44), 0.0),
            Band(0.82, (96, 122, 104), (116, 142, 76)),
            Band(1.2, (62, 98, 94), (72, 108, 100)),
        ),
        (
            Scatter(Prop.TUFT, 0.3, (0.08, 0.13), (0.1, 0.55), 0.5),
            Scatter(Prop.LILY, 0.4, (0.04, 0.07), (0.9, _EVERYWHERE), 0.2),
            Scatter(Prop.REEDS, 0.45, (0.13, 0.2), share=0.45),
        ),
        pools=0.34,
    ),
    "gulley": Coat(
        (
            _edge(-0.06, (120, 136, 70)),
            Band(0.04, (128, 142, 72), (120, 132, 68)),
            Band(0.12, (188, 148, 98), (176, 140, 92), -0.02),
            Band(0.3, (160, 114, 74), (172, 126, 82), -0.2),
            Band(0.38, (152, 106, 68), (140, 98, 64), -0.21),
            Band(0.56, (126, 88, 58), (136, 94, 62), -0.35),
            Band(0.85, (92, 70, 52), (84, 82, 50), -0.44),
        ),
        (
            Scatter(Prop.STONE, 0.26, (0.03, 0.09), (0.6, _EVERYWHERE), 0.45),
            Scatter(Prop.BUSH, 1.0, (0.1, 0.18), (0.5, _EVERYWHERE), 0.35),
        ),
        fray=0.045,
        grain=1.5,
    ),
    "village": Coat(
        (
            _edge(-0.06, (120, 124, 72)),
            Band(0.08, (146, 132, 90), (126, 130, 74)),
            Band(0.4, (164, 144, 104), (132, 132, 80)),
        ),
        (_TUFTS, Scatter(Prop.BUSH, 0.42, (0.13, 0.24), (0.0, 0.2), 0.7)),
        rounded=0.2,
    ),
    "stakes": Coat((_edge(-0.06, (110, 108, 64)), Band(0.14, (122, 102, 68), (110, 112, 64), 0.02, 0.85)), rounded=0.1),
    "woods": Coat(
        (
            _edge(-0.1, (66, 90, 46)),
            Band(0.05, (70, 92, 48), (88, 90, 52)),
            Band(0.7, (48, 72, 40), (78, 72, 44)),
        ),
        (
            Scatter(Prop.BUSH, 0.4, (0.16, 0.28), (0.12, 0.5), 0.85),
            Scatter(Prop.TREE, 0.6, (0.34, 0.46), (0.3, 0.62), 0.8),
            Scatter(Prop.TREE, 0.98, (0.52, 0.76), (0.58, _EVERYWHERE), 0.96),
        ),
        grain=1.8,
    ),
    "road": Coat(
        (
            _edge(-0.08, (112, 116, 66)),
            Band(0.05, (140, 124, 84), (122, 124, 72), 0.02),
            Band(0.2, (182, 160, 116), (168, 148, 106), 0.01),
            Band(0.42, (186, 164, 120), (174, 152, 110), 0.01),
            Band(0.52, (152, 130, 94), (170, 148, 106), -0.01),
            Band(0.64, (186, 164, 120), (176, 154, 112), 0.01),
            Band(0.95, (184, 162, 118), (166, 154, 104), 0.02),
        ),
        (
            Scatter(Prop.STONE, 0.35, (0.03, 0.06), (0.0, 0.3), 0.3),
            Scatter(Prop.TUFT, 0.3, (0.07, 0.11), (0, 0.1), 0.6),
        ),
        wander=0.035,
        fray=0.022,
        rounded=0.1,
    ),
    # The way down to a ford.
    "gravel": Coat(
        (
            _edge(-0.08, (120, 120, 74)),
            Band(0.15, (170, 154, 112), (134, 122, 88)),
            Band(0.6, (168, 154, 120), (118, 124, 110)),
        ),
        (Scatter(Prop.STONE, 0.22, (0.03, 0.08), (0.05, _EVERYWHERE), 0.4),),
        grain=1.6,
    ),
    "water": Coat(
        (
            _edge(-0.14, (84, 114, 54)),
            Band(-0.04, (86, 114, 56), (104, 122, 64), 0.0, 0.8),
            Band(0.03, (182, 164, 116), (160, 148, 102), -0.02),
            Band(0.13, (112, 100, 72), (132, 118, 84), -0.07),
            Band(0.16, (116, 156, 148), (128, 164, 152), -0.07),
            *(band._replace(height=-0.07) for band in _rippled(0.27, (100, 158, 166), (80, 142, 164), (68, 130, 160))),
            Band(0.9, (66, 128, 160), (74, 136, 166), -0.07),
        ),
        (
            Scatter(Prop.STONE, 0.16, (0.03, 0.09), (0.03, 0.2), 0.35),
            Scatter(Prop.REEDS, 0.4, (0.12, 0.18), (-0.05, 0.15), 0.35),
        ),
        fray=0.03,
        grain=0.35,
        rounded=0.3,
    ),
    "deep": Coat(
        (
            _edge(0.16, (60, 120, 152)),
            *_rippled(0.5, (46, 102, 144), (38, 90, 136), (34, 82, 128), cover=0.92),
            Band(1.3, (30, 74, 120), (36, 84, 130)),
        ),
        fray=0.03,
        grain=0.3,
        rounded=0.3,
    ),
    "ford": Coat(
        (_edge(0.0, (120, 164, 160)), Band(0.4, (128, 168, 164), (164, 170, 142), cover=0.9)),
        (Scatter(Prop.STONE, 0.3, (0.04, 0.12), (0.2, _EVERYWHERE), 0.4),),
        mottle=0.35,
    ),
}


@functools.cache
def blended(name: str) -> Field:
    """A row for each step from the first band to the last: colour, the change to its patches, height and cover."""
    bands = COATS[name].bands
    depths = [band.depth for band in bands]
    rows = np.array(
        [(*band.colour, *np.subtract(band.patches, band.colour), band.height, band.cover) for band in bands]
    )
    steps = np.linspace(depths[0], depths[-1], STEPS)
    return np.array([np.interp(steps, depths, column) for column in rows.T], np.float32)
