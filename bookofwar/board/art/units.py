"""Units on the table: a movement tray with a bright front edge, and on it the figures on their bases."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pygame

from bookofwar.board.art import sprites
from bookofwar.board.art.camera import Camera, Point, bounds
from bookofwar.board.art.palette import SIDES
from bookofwar.miniatures.looks import Body, look_of
from bookofwar.miniatures.paints import Colour
from bookofwar.rules.formation import QUARTERS_PER_INCH, base_depth, ranks
from bookofwar.rules.troops import Troops


class _Frame(NamedTuple):
    """A unit's own directions on the screen, from the middle of its front."""

    x: float
    y: float
    facing: float

    def at(self, places: Iterable[Point]) -> list[Point]:
        """Where these lie, each given as pixels to the unit's right and pixels behind its front."""
        sin, cos = math.sin(math.radians(self.facing)), math.cos(math.radians(self.facing))
        return [(self.x + right * cos - back * sin, self.y + right * sin + back * cos) for right, back in places]


class _Block(NamedTuple):
    """A formation, in pixels."""

    figures: int
    files: int
    ranks: int
    base_width: float
    base_depth: float

    @property
    def width(self) -> float:
        return self.files * self.base_width

    @property
    def depth(self) -> float:
        return self.ranks * self.base_depth

    def places(self) -> list[Point]:
        """The middle of each figure. Those too few to count as a rank crowd the back edge of the tray."""
        places: list[Point] = []
        for rank, first in enumerate(range(0, self.figures, self.files)):
            count = min(self.files, self.figures - first)
            back = min((rank + 0.5) * self.base_depth, self.depth + 0.1 * self.base_depth)
            start = (self.files - count) // 2 + (0.5 if rank < self.ranks else 1) - self.files / 2
            places += [((start + file) * self.base_width, back) for file in range(count)]
        return places


def token_radius(troops: Troops, camera: Camera) -> float:
    """In pixels. A solo's true base is too small to see, so it stands on a token that never gets that small."""
    large = troops.width > 1
    return max((0.9 if large else 0.55) * camera.scale, 18 if large else 13)


def draw_unit(
    surface: pygame.Surface,
    camera: Camera,
    troops: Troops,
    side: int,
    x: float,
    y: float,
    facing: float,
    figures: int,
    files: int,
    *,
    leader: Troops | None = None,
    alpha: int = 255,
    routed: bool = False,
) -> None:
    """(x, y) is the middle of the front edge, and `facing` is in degrees clockwise from +y."""
    if figures < 1:
        return
    files = max(1, min(files, figures))
    quarter = camera.scale / QUARTERS_PER_INCH
    block = _Block(figures, files, ranks(figures, files), troops.width * quarter, base_depth(troops) * quarter)
    frame = _Frame(*camera.to_screen((x, y)), facing)
    overhang = 2 * max(block.base_depth, token_radius(leader or troops, camera))
    area = bounds(frame.at(_box(block.width + 2 * overhang, -overhang, block.depth + overhang)))
    area = area.clip(surface.get_clip())
    if not area:
        return
    canvas = surface
    if alpha < 255:
        canvas = pygame.Surface(area.size, pygame.SRCALPHA)
        frame = _Frame(frame.x - area.x, frame.y - area.y, facing)
    if troops.solo:
        _solos(canvas, troops, side, frame.at(block.places()), token_radius(troops, camera), facing)
    elif routed:
        _rabble(canvas, troops, side, frame, block)
    else:
        _ranks(canvas, troops, side, frame, block)
    if leader:
        radius = token_radius(leader, camera)
        _solos(canvas, leader, side, frame.at([(0, max(block.depth, 1.5 * radius))]), radius, facing)
    if canvas is not surface:
        canvas.set_alpha(alpha)
        surface.blit(canvas, area)


@functools.lru_cache(maxsize=256)
def portrait(troops: Troops, side: int, px: int) -> pygame.Surface:
    """One figure on its base, in a square."""
    picture = pygame.Surface((px, px), pygame.SRCALPHA)
    look, middle = look_of(troops), [(px / 2, px / 2)]
    if troops.solo:
        _solos(picture, troops, side, middle, 0.37 * px, 0)
        return picture
    pygame.draw.rect(picture, SIDES[side].dark, picture.get_rect(), border_radius=px // 10)
    _stamp(picture, sprites.base(side, px, False, 0, flocked=False), middle)
    if troops.pikes:
        _stamp(picture, sprites.figure(look, side, 0.56 * px, 40), [(0.27 * px, 0.66 * px)])
    elif look.body in (Body.HORSE, Body.ELEPHANT):
        _stamp(picture, sprites.figure(look, side, 0.53 * px, 45), middle)
    else:
        _stamp(picture, sprites.figure(look, side, (0.66 if troops.flight else 0.8) * px, 0), middle)
    return picture


def _ranks(canvas: pygame.Surface, troops: Troops, side: int, frame: _Frame, block: _Block) -> None:
    facing, long = round(frame.facing) % 360, troops.mounts > 0
    drop = max(1.5, 0.09 * block.base_width)
    slots = frame.at(block._replace(figures=block.files * block.ranks).places())
    _stamp(canvas, sprites.shadow(block.base_width, long, facing), [(x + drop, y + drop) for x, y in slots])
    _fill(canvas, SIDES[side].dark, frame, (0, block.depth / 2), block.width, block.depth)
    places = frame.at(block.places())
    _stamp(canvas, sprites.base(side, block.base_width, long, facing), places[: len(slots)])
    _front_edge(canvas, side, frame, block)
    _stamp(canvas, sprites.figure(look_of(troops), side, block.base_width, facing), places)


def _front_edge(canvas: pygame.Surface, side: int, frame: _Frame, block: _Block) -> None:
    """A stripe, plain or broken by side, and an arrowhead. The stripe stays on the tray, to show in a melee."""
    livery = SIDES[side]
    thick = max(2.0, 0.075 * block.base_width)
    nose = min(max(8.0, 0.3 * block.base_width), block.width / 2)
    _stamp(canvas, sprites.arrowhead(side, nose, round(frame.facing) % 360), frame.at([(0, 0.5)]))
    if livery.rounded:
        _fill(canvas, livery.trim, frame, (0, thick / 2), block.width, thick)
    else:
        for right, _ in block._replace(figures=block.files).places():
            _fill(canvas, livery.trim, frame, (right, thick / 2), 0.7 * block.base_width, thick)


def _rabble(canvas: pygame.Surface, troops: Troops, side: int, frame: _Frame, block: _Block) -> None:
    """Out of their ranks, and each running its own way."""
    for k, (right, back) in enumerate(block.places()):
        stray = 0.3 * block.base_width
        place = frame.at([(right + stray * math.sin(2.4 * k), back + stray * math.cos(5.1 * k))])
        facing = round(frame.facing + 20 * (k * 3 % 5 - 2)) % 360
        _stamp(canvas, sprites.base(side, 0.85 * block.base_width, troops.mounts > 0, facing), place)
        _stamp(canvas, sprites.figure(look_of(troops), side, 0.9 * block.base_width, facing), place)


def _solos(
    canvas: pygame.Surface, troops: Troops, side: int, places: Sequence[Point], radius: float, facing: float
) -> None:
    turn = round(facing) % 360
    _stamp(canvas, sprites.token(side, radius, turn), places)
    _stamp(canvas, sprites.figure(look_of(troops), side, (1.8 if troops.flight else 1.65) * radius, turn), places)


def _stamp(canvas: pygame.Surface, picture: pygame.Surface, places: Sequence[Point]) -> None:
    dx, dy = picture.get_width() / 2, picture.get_height() / 2
    canvas.fblits([(picture, (round(x - dx), round(y - dy))) for x, y in places])


def _fill(canvas: pygame.Surface, colour: Colour, frame: _Frame, middle: Point, width: float, depth: float) -> None:
    """A rectangle with smooth edges: filled a pixel short, and finished with two soft lines."""
    [(x, y)] = frame.at([middle])
    centred = _Frame(x - 0.5, y - 0.5, frame.facing)
    inner, outer = (centred.at(_box(width - 2 * by, by - depth / 2, depth / 2 - by)) for by in (1, 0.5))
    pygame.draw.polygon(canvas, colour, [(round(x), round(y)) for x, y in inner])
    pygame.draw.aalines(canvas, colour, True, inner)
    pygame.draw.aalines(canvas, colour, True, outer)


def _box(width: float, front: float, back: float) -> list[Point]:
    return [(-width / 2, front), (width / 2, front), (width / 2, back), (-width / 2, back)]
