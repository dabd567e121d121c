"""The widgets' shades and type sizes."""

from typing import NamedTuple

import pygame

from bookofwar.board.art import fonts
from bookofwar.board.art.palette import BACKDROP, BAD, EDGE, GOLD, GOOD, INK, MUTED, PANEL, PANEL_LIGHT, TEXT
from bookofwar.miniatures.paints import Colour

__all__ = ["BACKDROP", "BAD", "EDGE", "GOLD", "GOOD", "INK", "MUTED", "PANEL", "PANEL_LIGHT", "TEXT", "Colour"]

Tint = tuple[int, int, int, int]

HOVER = (76, 69, 59)
CHOSEN = (84, 67, 34)
BRIGHT_GOLD = (248, 214, 132)
FAINT = (122, 113, 99)
SHADOW = (0, 0, 0, 140)


class Style(NamedTuple):
    size: float
    leading: float
    bold: bool = False
    display: bool = False

    def font(self, scale: float) -> pygame.Font:
        size = max(1, round(self.size * scale))
        return fonts.title_font(size) if self.display else fonts.font(size, self.bold)


CAPTION = Style(11, 15, bold=True)
TINY = Style(11.5, 15)
SMALL = Style(13, 17)
BODY = Style(14.5, 20)
STRONG = Style(14.5, 20, bold=True)
LARGE = Style(18, 24, bold=True)
HEADING = Style(23, 30, display=True)
TITLE = Style(34, 44, display=True)
BANNER = Style(62, 74, display=True)
