"""What tells one people from another on the table: skin, hair, build and the shape of the head."""

import re
from typing import NamedTuple

from bookofwar.miniatures.paints import BONE, SKIN, Colour


class Race(NamedTuple):
    skin: Colour
    hair: Colour | None = None
    stature: float = 1.0
    ears: float = 0.0  # how far they stand out, in widths of a base
    snout: float = 0.0
    beard: bool = False


MAN = Race(SKIN, hair=(120, 78, 44))
ORC = Race((112, 168, 70), ears=0.1, snout=0.06)
GOBLIN = Race((206, 214, 74), stature=0.86, ears=0.22)
SKELETON = Race(BONE)
_RACES = {
    "hobgoblin": Race((240, 138, 60), hair=(40, 30, 30), ears=0.17),
    "goblin": GOBLIN,
    "kobold": Race((176, 96, 70), stature=0.8, ears=0.1, snout=0.14),
    "orc": ORC,
    "gnoll": Race((214, 190, 128), hair=(110, 56, 34), ears=0.12, snout=0.2),
    "bugbear": Race((150, 100, 56), hair=(92, 58, 34), stature=1.06, ears=0.16, snout=0.08),
    "lizard(m[ae]n)?": Race((70, 164, 140), snout=0.22),
    "el(f|ve|ven)": Race((252, 226, 200), hair=(255, 236, 130), ears=0.13),
    "(dwar(f|ve|ven)|gnome)": Race(SKIN, hair=(226, 104, 36), stature=0.94, beard=True),
    "(halfling|hobbit)": Race((244, 178, 140), hair=(96, 140, 60), stature=0.78),
    "skeleton": SKELETON,
    "zombie": Race((150, 176, 160), hair=(70, 76, 70)),
    "(ghoul|wight)": Race((190, 170, 214), ears=0.1),
    "ogre": Race((206, 176, 96)),
    "troll": Race((96, 150, 104)),
}


def race_named(name: str) -> Race | None:
    """The people that a troop type's name speaks of, as `Orc Archers` does."""
    return next((race for word, race in _RACES.items() if re.search(rf"(?i)\b{word}(s|ish)?\b", name)), None)
