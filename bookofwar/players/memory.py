"""What `rush` and `captain` remember between orders. Like the battle, it compiles as numpy records."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from bookofwar.battle.orders import Kind
from bookofwar.battle.state import NOBODY
from bookofwar.players.weights import Weights

# A unit weighs only its nearest neighbours, so that thinking grows no faster than the armies do.
FOES = 5
FRIENDS = 4
OPTIONS = 48


class Skill(IntEnum):
    RUSH = 0
    CAPTAIN = 1


class Stage(IntEnum):
    WEATHER = 0
    MOVE = 1
    FIRE = 2
    MOVE_AGAIN = 3


@dataclass(kw_only=True)
class Staff:
    skill: Skill
    stamp: int = NOBODY  # the turn that the fields below were worked out for
    stage: Stage = Stage.WEATHER
    cursor: int = 0
    figures: int = 0  # on both sides, when it last looked
    quiet: int = 0  # turns since that changed
    haste: float = 0.0
    dash: float = 0.0
    line: float = 0.0  # how far the foot will be from the enemy after this turn's march
    foes: int = 0  # how much of each list in the memory is filled
    friends: int = 0
    options: int = 0
    prey: int = NOBODY  # the place in `foes` of the one that the unit in hand is after
    left: float = 0.0  # how far the line of battle reaches from the middle of the table
    right: float = 0.0
    direct: bool = False  # the goal is the prey itself
    goal_x: float = 0.0
    goal_y: float = 0.0


@dataclass(kw_only=True)
class Plan:
    """For one unit."""

    moves: int = 0  # times that it may still be considered in this stage
    nearest: int = NOBODY
    gap: float = 0.0
    mark: int = NOBODY  # what it last meant to shoot
    volley: float = 0.0  # and the points that it hoped for


@dataclass(kw_only=True)
class Blows:
    """What one unit can do to another. Melee is in shares of the victim, and the rest in points."""

    opening: float = 0.0
    steady: float = 0.0
    from_rear: float = 1.0  # a factor on both
    pikes: float = 0.0
    shot: float = 0.0
    needed: int = 0  # at short range
    # A caster's magic, or a leader's magic or missiles: within 6 inches, 12, and `far_range`.
    near: float = 0.0
    middle: float = 0.0
    far: float = 0.0
    far_range: float = 0.0


@dataclass(kw_only=True)
class Neighbour:
    index: int = NOBODY
    gap: float = 0.0


@dataclass(kw_only=True)
class Foe:
    index: int = NOBODY
    gap: float = 0.0
    worth: float = 0.0
    mine: Blows = field(default_factory=Blows)
    its: Blows = field(default_factory=Blows)


@dataclass(kw_only=True)
class Option:
    """A move that the unit in hand could make. END_TURN stands for staying where it is."""

    kind: Kind = Kind.END_TURN
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    distance: float = 0.0
    score: float = 0.0
    mark: int = NOBODY
    volley: float = 0.0


class Memory(NamedTuple):
    staff: Staff
    weights: Weights
    plans: list[Plan]
    foes: list[Foe]
    friends: list[Neighbour]
    options: list[Option]


def new_memory(skill: Skill, units: int, weights: Weights | None = None) -> Memory:
    return Memory(
        Staff(skill=skill),
        weights or Weights(),
        [Plan() for _ in range(units)],
        [Foe() for _ in range(FOES)],
        [Neighbour() for _ in range(FRIENDS)],
        [Option() for _ in range(OPTIONS)],
    )
