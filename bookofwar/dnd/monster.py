"""A creature as a D&D stat line gives it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bookofwar.rules.troops import Alignment

MEAN_OF_D6 = 3.5
_FEET_PER_INCH_OF_MOVE = 10


class Damage(NamedTuple):
    """Of one attack."""

    dice: int
    mean: float


class Distance(NamedTuple):
    number: int
    in_feet: bool

    @property
    def inches(self) -> int:
        """Feet are divided by 10, to the nearest inch, and whatever moves at all moves 1."""
        if not self.in_feet or not self.number:
            return self.number
        return max((self.number + _FEET_PER_INCH_OF_MOVE // 2) // _FEET_PER_INCH_OF_MOVE, 1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Monster:
    """None, or no damage, is what the line does not give."""

    name: str
    ac: int
    ascending: bool = False
    hit_dice: int  # whole dice, without modifiers; 0 for less than one
    move: Distance | None = None
    attacks: int | None = None
    damage: tuple[Damage, ...] = ()
    range: Distance | None = None
    rate: int | None = None
    alignment: Alignment = Alignment.NEUTRAL
    specials: tuple[str, ...] = ()
    written: Mapping[str, str] = field(default_factory=dict)  # each stat in the user's words, for the working
