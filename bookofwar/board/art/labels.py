"""Name plates beside the units."""

import functools
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame

from bookofwar.board.art.camera import Camera, Point, bounds
from bookofwar.board.art.fonts import baseline, font, shortened
from bookofwar.board.art.icons import badge
from bookofwar.board.art.palette import INK, SIDES, TEXT

_WIDEST = 16  # times the height of the letters


class Label(NamedTuple):
    text: str
    side: int
    corners: Sequence[Point]  # of the unit, in inches


def draw_labels(surface: pygame.Surface, camera: Camera, labels: Sequence[Label], px: int) -> list[pygame.Rect]:
    """Put each plate by its unit, clear of units and other plates. One with no room nearby is left out.

    Returns where the plates went.
    """
    outlines = [[camera.to_screen(corner) for corner in label.corners] for label in labels]
    units = [bounds(corners).inflate(4, 4) for corners in outlines]
    placed: list[tuple[pygame.Surface, pygame.Rect]] = []
    taken = list(units)
    for label, corners, unit in zip(labels, outlines, units, strict=True):
        if not unit.colliderect(camera.viewport):
            continue
        picture = plate(label.text, label.side, px)
        for place in _places(unit, picture.get_rect(), label.side):
            place.clamp_ip(camera.viewport)
            if place.collidelist(taken) < 0:
                # A unit that stands aslant may be far from a plate that touches its bounds.
                if not any(place.inflate(2 * px, 2 * px).clipline(*edge) for edge in pairwise([*corners, corners[0]])):
                    _tether(surface, place, corners, label.side)
                taken.append(place.inflate(2, 2))
                placed.append((picture, place))
                break
    surface.fblits(placed)
    return [place for _, place in placed]


@functools.lru_cache(maxsize=512)
def plate(text: str, side: int, px: int) -> pygame.Surface:
    face = font(px, bold=True)
    text = shortened(text, face, _WIDEST * px)
    words = face.render(text, True, TEXT)
    height = round(1.45 * px)
    picture = pygame.Surface((words.get_width() + height + px // 2, height), pygame.SRCALPHA)
    pygame.draw.rect(picture, (*INK, 205), picture.get_rect(), border_radius=px // 3)
    mark = badge(side, round(0.9 * px))
    picture.blit(mark, mark.get_rect(center=(height // 2 + 1, height // 2)))
    picture.blit(words, (height, round(height / 2 + 0.36 * px) - baseline(face, text)))
    return picture


def _places(unit: pygame.Rect, size: pygame.Rect, side: int) -> Iterator[pygame.Rect]:
    """The best first: toward the side's own edge, then the flanks, then further out."""
    for step in range(4):
        gap = 2 + step * (size.height + 2)
        below = size.move_to(midtop=(unit.centerx, unit.bottom + gap))
        above = size.move_to(midbottom=(unit.centerx, unit.top - gap))
        home, away = (above, below) if side else (below, above)
        yield from (home, home.move(-size.width // 3, 0), home.move(size.width // 3, 0))
        yield size.move_to(midleft=(unit.right + gap, unit.centery))
        yield size.move_to(midright=(unit.left - gap, unit.centery))
        yield away


def _tether(surface: pygame.Surface, place: pygame.Rect, corners: Sequence[Point], side: int) -> None:
    """A line from a plate that stands off to just inside its unit's nearest corner."""
    nearest = min(corners, key=pygame.Vector2(place.center).distance_to)
    end = pygame.Vector2(nearest).lerp(bounds(corners).center, 0.35)
    start = pygame.Rect(end, (0, 0)).clamp(place.inflate(-4, -2)).topleft
    pygame.draw.aaline(surface, SIDES[side].trim, start, end)
