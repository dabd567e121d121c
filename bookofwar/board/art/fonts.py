"""Lettering for the board."""

import functools
from pathlib import Path
from typing import Any

import pygame

from bookofwar import fonts
from bookofwar.miniatures.paints import Colour

_SMALL = 17  # pixels; below this, kerning and rounding can all but close Lato's own space
_WIDE_SPACE = "\N{THREE-PER-EM SPACE}"


class Face(pygame.font.Font):
    """A bundled font that borrows Chinese, Japanese and Korean from one of the system's."""

    space = " "

    def size(self, text: str | bytes, /) -> tuple[int, int]:
        text = text.replace(" ", self.space) if isinstance(text, str) else text
        if not (isinstance(text, str) and fonts.EAST_ASIAN.search(text)):
            return super().size(text)
        width = sum(pygame.font.Font.size(face, run)[0] for face, run in self._runs(text))
        return width, self.get_linesize() + baseline(self, text) - self.get_ascent()

    def render(self, text: str | bytes | None, *style: Any, **named: Any) -> pygame.Surface:
        text = text.replace(" ", self.space) if isinstance(text, str) else text
        if not (isinstance(text, str) and fonts.EAST_ASIAN.search(text)):
            return super().render(text, *style, **named)
        line = pygame.Surface(self.size(text), pygame.SRCALPHA)
        x = 0
        for face, run in self._runs(text):
            piece = pygame.font.Font.render(face, run, *style, **named)
            line.blit(piece, (x, baseline(self, text) - baseline(face, run)))
            x += piece.get_width()
        return line

    def _runs(self, text: str) -> list[tuple[pygame.font.Font, str]]:
        faces = (self, _east_asian(self.point_size))
        return [(faces[k % 2], run) for k, run in enumerate(fonts.EAST_ASIAN.split(text)) if run]


def baseline(face: pygame.font.Font, text: str) -> int:
    """How far down a rendered line its letters stand. A tall accent pushes them lower."""
    return max([face.get_ascent(), *(glyph[3] for glyph in face.metrics(text) if glyph)])


def font(px: int, bold: bool = False) -> Face:
    return _face(fonts.BOLD if bold else fonts.TEXT, px)


def title_font(px: int) -> Face:
    return _face(fonts.TITLE, px)


@functools.lru_cache(maxsize=2048)
def lettering(text: str, px: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    return font(px, bold).render(text, True, colour)


def shortened(text: str, face: pygame.font.Font, width: int) -> str:
    """On one line, and cut short with an ellipsis if it is wider than `width`."""
    return fonts.fitted(text, lambda part: face.size(part)[0], width)


@functools.cache
def _face(path: Path, px: int) -> Face:
    pygame.font.init()
    pygame.register_quit(_forget)
    face = Face(path, px)
    if px < _SMALL and path != fonts.TITLE:
        face.space = _WIDE_SPACE
    return face


@functools.cache
def _east_asian(px: int) -> pygame.font.Font:
    return pygame.font.Font(pygame.font.match_font(fonts.EAST_ASIAN_FAMILIES) or fonts.TEXT, px)


def _forget() -> None:
    """A font does not outlive pygame.quit()."""
    _face.cache_clear()
    _east_asian.cache_clear()
