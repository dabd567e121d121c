"""A duel in progress. The kernel reads the same fields from numpy records."""

from dataclasses import dataclass, field
from typing import Any

from bookofwar.duel.luck import Luck
from bookofwar.rules.ruleset import Rules, Weather
from bookofwar.rules.terrain import Terrain
from bookofwar.rules.troops import Troops


@dataclass(slots=True)
class Unit:
    troops: Troops
    side: int
    figures: int = 0  # none once it is dead or routed
    files: int = 0
    pool: int = 0
    lost: int = 0  # figures, since it last checked morale
    spells_cast: int = 0
    fireballs: int = 0
    lightning_bolts: int = 0
    breaths: int = 0
    hidden: bool = False
    can_teleport: bool = False
    can_control_weather: bool = False
    can_frighten: bool = False
    # These follow from the ground, the weather and who still stands. `size_up` works them out.
    led: bool = False
    caster: bool = False
    speed: int = 0
    reach: int = 0
    detection: int = 0


@dataclass(slots=True)
class Side:
    unit: Unit
    leader: Unit  # of no figures, if there is none
    has_leader: bool


@dataclass(slots=True)
class Duel:
    rules: Rules
    first: Side
    second: Side
    dealer: Luck  # for set-ups, and to start each duel's own luck: runs at two prices then stay in step
    luck: Luck = field(default_factory=Luck)
    ground: Terrain = Terrain.OPEN
    natural: Weather = Weather.CLOUDY
    weather: Weather = Weather.CLOUDY
    distance: int = 0
    first_contact: bool = True
    turn: int = 0
    last_threat: int = 0  # the last turn in which anyone could have been hurt
    changed: bool = True  # whether what `size_up` worked out is of no use to the next duel
    story: list[Any] = field(default_factory=list)


def front(side: Side) -> Unit:
    """The unit, or the leader once it fights on alone."""
    return side.unit if side.unit.figures else side.leader


def tell(duel: Duel, event: object) -> None:
    duel.story.append(event)
