"""What happens in a duel, for telling it. A unit's strength moves on, so it must not be read later."""

from enum import IntEnum
from typing import NamedTuple

from bookofwar.duel.state import Unit
from bookofwar.rules.hitting import Attack
from bookofwar.rules.ruleset import Weather
from bookofwar.rules.terrain import Terrain


class Means(IntEnum):
    MELEE = 0
    PIKES = 1
    SHOT = 2
    WHIRLWIND = 3


class Began(NamedTuple):
    ground: Terrain
    weather: Weather
    distance: int
    budget: int


class Mustered(NamedTuple):
    unit: Unit
    figures: int
    files: int
    hidden: bool


class TurnBegan(NamedTuple):
    turn: int
    side: int


class Moved(NamedTuple):
    unit: Unit
    inches: int  # negative for falling back
    distance: int


class Spread(NamedTuple):
    unit: Unit
    files: int


class Seen(NamedTuple):
    unit: Unit


class Struck(NamedTuple):
    unit: Unit
    means: Means
    attack: Attack
    hits: int


class Breathed(NamedTuple):
    unit: Unit
    figures_hit: int


class Cast(NamedTuple):
    """One throw of a harmful spell."""

    unit: Unit
    slot: int
    figures_hit: int


class Resisted(NamedTuple):
    unit: Unit


class Hurt(NamedTuple):
    unit: Unit
    damage: int
    lost: int
    left: int


class CheckedMorale(NamedTuple):
    unit: Unit
    fear: bool
    roll: int
    needed: int


class Healed(NamedTuple):
    unit: Unit
    points: int


class ChangedWeather(NamedTuple):
    unit: Unit
    weather: Weather


class MovedEarth(NamedTuple):
    unit: Unit


class Unbound(NamedTuple):
    """Conjured or animated troops are lost with their controller."""

    unit: Unit


Deed = (
    Mustered
    | Moved
    | Spread
    | Seen
    | Struck
    | Breathed
    | Cast
    | Resisted
    | Hurt
    | CheckedMorale
    | Healed
    | ChangedWeather
    | MovedEarth
    | Unbound
)
Event = Began | TurnBegan | Deed
