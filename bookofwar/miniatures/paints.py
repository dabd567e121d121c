"""The paint box, and the two sides' liveries."""

from typing import NamedTuple

Colour = tuple[int, int, int]


class Livery(NamedTuple):
    """Blue and orange-red stay apart in every common kind of colour blindness, and their shapes differ too."""

    name: str
    main: Colour
    dark: Colour
    light: Colour
    cloth: Colour
    trim: Colour
    rounded: bool  # round shields and tokens and a plain front edge; otherwise pointed ones and a chequered edge


LIVERIES = (
    Livery("Blue", (44, 98, 200), (20, 42, 100), (140, 188, 255), (84, 146, 250), (246, 248, 255), rounded=True),
    Livery("Red", (206, 62, 32), (104, 24, 16), (255, 158, 118), (244, 76, 40), (255, 212, 84), rounded=False),
)

STEEL = (214, 221, 230)
CHAIN = (138, 148, 162)
IRON = (112, 116, 126)
BRASS = (240, 192, 70)
ASH = (244, 218, 160)  # pale wood, which shows from far away
OAK = (140, 96, 54)
LEATHER = (150, 106, 62)
HAIR = (58, 40, 30)
SKIN = (238, 188, 148)
BONE = (240, 234, 212)
STONE = (168, 164, 156)
LEAF = (84, 140, 52)
