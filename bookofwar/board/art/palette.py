"""The board's colours."""

from bookofwar.miniatures.paints import LIVERIES

SIDES = LIVERIES
COMMANDS = ((255, 224, 70), (96, 226, 150), (240, 150, 240), (245, 245, 245), (110, 226, 245), (255, 170, 70))

BACKDROP = (22, 20, 19)
PANEL = (36, 33, 30)
PANEL_LIGHT = (56, 51, 45)
EDGE = (92, 81, 64)
TEXT = (238, 230, 212)
MUTED = (168, 158, 140)
GOLD = (228, 186, 92)
GOOD = (134, 206, 160)
BAD = (244, 128, 104)
INK = (18, 16, 14)
