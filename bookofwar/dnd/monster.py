"""A creature as a D&D stat block gives it, and the systems that such blocks are written in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bookofwar.rules.troops import Alignment

MEAN_OF_D6 = 3.5
MANS_MOVE = 12
FEET_A_TURN = 120  # a man's
_MOST_INCHES_UNMARKED = 48  # a roc's flight; a larger bare number is feet


class Damage(NamedTuple):
    """Of one attack."""

    dice: float
    mean: float


class Length(NamedTuple):
    number: int
    unit: str  # ' or ", or nothing


class System(NamedTuple):
    """How a family of games means the figures that others write alike."""

    title: str
    mans_feet: int = FEET_A_TURN  # what a man's 12" is written as
    bare_feet: bool = False  # whether `MV 30` is feet
    ascending: bool = False  # whether even an AC of 10 or less is
    ascends_from: int = 20  # an unmarked ascending AC and its descending twin add up to this
    morale_on_2d6: bool = True

    def in_feet(self, length: Length) -> bool:
        if length.unit:
            return length.unit == "'"
        return length.number > _MOST_INCHES_UNMARKED or (self.bare_feet and length.number % 5 == 0)

    def inches(self, length: Length) -> int:
        """To the nearest inch, a half up. Whatever moves at all moves 1."""
        if not self.in_feet(length) or not length.number:
            return length.number
        return max((2 * MANS_MOVE * length.number + self.mans_feet) // (2 * self.mans_feet), 1)


UNKNOWN_SYSTEM = System("B/X and OSRIC")
BASIC_FANTASY = System("Basic Fantasy", mans_feet=40, bare_feet=True, ascending=True)
D20 = System("the d20 games", mans_feet=30, bare_feet=True, ascending=True, morale_on_2d6=False)
_BX = System("B/X", bare_feet=True, ascends_from=19)
_ADND = System("AD&D", morale_on_2d6=False)
SYSTEMS = {
    "odd": System("OD&D", ascends_from=19),
    "bx": _BX,
    "adnd": _ADND,
    "sw": System("Swords & Wizardry", ascends_from=19),
    "bfrpg": BASIC_FANTASY,
    "d20": D20,
    "ose": _BX,
    "ll": _BX,
    "osric": _ADND,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Monster:
    """None, or no damage, is what the block does not give."""

    name: str
    ac: int  # as written
    ascends_from: int = 0  # 19 or 20 for an ascending AC
    hit_dice: int  # whole dice, without modifiers; 0 for less than one
    move: Length | None = None
    attacks: int | None = None
    damage: tuple[Damage, ...] = ()
    range: Length | None = None
    rate: int | None = None
    alignment: Alignment = Alignment.NEUTRAL
    specials: tuple[str, ...] = ()
    description: str = ""
    unused: tuple[str, ...] = ()  # the labels that have no bearing on the game
    system: System = UNKNOWN_SYSTEM
    system_in_doubt: bool = False  # it was not given, and another would make the move differ
    attacks_vary: bool = False
    written: Mapping[str, str] = field(default_factory=dict)  # each stat in the user's words, for the working

    @property
    def descending_ac(self) -> int:
        return self.ascends_from - self.ac if self.ascends_from else self.ac
