"""What `rush` and `captain` remember between orders. Like the battle, it compiles as numpy records."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from bookofwar.battle.orders import Kind
from bookofwar.battle.state import NOBODY
from bookofwar.players.features import FEATURES, SITUATIONS
from bookofwar.players.weights import HIDDEN, Role, Weights, trained_weights

# A unit weighs only its nearest neighbours, so that thinking grows no faster than the armies do.
FOES = 5
FRIENDS = 4
OPTIONS = 36


class Skill(IntEnum):
    RUSH = 0
    CAPTAIN = 1


class Plan(IntEnum):
    """How an army means to fight. `plans.py` says what each asks of its units."""

    BALANCED = 0
    ATTACK = 1
    CHARGE = 2
    HOLD = 3
    SKIRMISH = 4
    FLANK = 5
    HUNT = 6


class Stage(IntEnum):
    WEATHER = 0
    MOVE = 1
    FIRE = 2
    MOVE_AGAIN = 3


@dataclass(kw_only=True)
class Staff:
    skill: Skill
    plan: Plan = Plan.BALANCED
    stamp: int = NOBODY  # the turn that the fields below were worked out for
    stage: Stage = Stage.WEATHER
    cursor: int = 0
    figures: int = 0  # on both sides, when it last looked
    quiet: int = 0  # turns since that changed
    restless: float = 0.0  # grows with those, and as the turn limit nears
    army: float = 0.0  # points standing
    enemy: float = 0.0
    lead_on_time: float = 0.0
    outshot: float = 0.0
    engaged: float = 0.0
    line: float = 0.0  # how far the foot will be from the enemy after this turn's march
    ward: int = NOBODY  # its own unit that is kept safe
    baited: bool = False  # a solo has been offered to it this turn
    awaited: bool = False  # it has come out of its zone, and the enemy has not
    prize: int = NOBODY  # the enemy that has the most extra worth
    searched: int = 0  # a bit for each part of the table in which it has looked for hidden troops
    left: float = 0.0  # the ends of the line of battle, as it deploys
    right: float = 0.0
    row: int = 0  # half inches behind the front of the zone, where a crowded army is being set down

    storms: bool = False  # the enemy has fortifications
    defends: bool = False
    point: int = NOBODY  # the section that its engines work on
    breaches: int = 0
    waits: bool = False  # for them, out of shot

    # The unit in hand, whose options are listed.
    in_hand: int = NOBODY
    stake: float = 0.0
    foes: int = 0  # how much of each list in the memory is filled
    friends: int = 0
    options: int = 0
    target: int = NOBODY  # the place in `foes` of the one that it is after
    direct: bool = False  # the goal is the target itself
    narrow: bool = False  # a bridge or the like comes next on the way to this point
    end_x: float = 0.0
    end_y: float = 0.0
    goal_x: float = 0.0
    goal_y: float = 0.0
    aim_x: float = 0.0  # the goal, or the middle of the target if that is the goal
    aim_y: float = 0.0
    way: float = 0.0  # inches that it has to go from where it stands
    situation: list[float] = field(default_factory=lambda: [0.0] * SITUATIONS, metadata={"shape": (SITUATIONS,)})
    primed: list[float] = field(
        default_factory=lambda: [0.0] * HIDDEN, metadata={"shape": (HIDDEN,)}
    )  # the network's hidden sums for the situation alone
    sums: list[float] = field(default_factory=lambda: [0.0] * HIDDEN, metadata={"shape": (HIDDEN,)})


@dataclass(kw_only=True)
class Onward:
    """The second part of a move: toward this point, keeping back a reserve of its move."""

    wanted: bool = False
    x: float = 0.0
    y: float = 0.0
    reserve: float = 0.0


@dataclass(kw_only=True)
class Task:
    """For one unit. Of an enemy's, only `extra` and the nearest are used."""

    role: Role = Role.LINE
    extra: float = 0.0  # points that its loss would cost beyond its price
    ward: int = NOBODY  # the unit that a guard stays by
    post_x: float = 0.0
    post_y: float = 0.0
    radius: float = 0.0  # it is at its post when this near
    urgency: float = 0.0  # 0 if it has no post; at 1 it leaves only for a great gain, and at 3 never

    area: int = NOBODY  # that it is sent to hold
    anchored: bool = False  # it holds its ground, about this point
    anchor_x: float = 0.0
    anchor_y: float = 0.0
    section: int = NOBODY  # of the works, that it is making for
    inside: bool = False  # on the ground behind the walls
    crossing: int = -2  # the last turn in which it led the way into a narrow
    files: int = 0  # that it had before it closed up for one
    steps: int = 0  # orders of a march this turn

    moves: int = 0  # times that it may still be considered in this stage
    nearest: int = NOBODY
    gap: float = 0.0
    mark: int = NOBODY  # what it last meant to shoot
    volley: float = 0.0  # and the points that it hoped for
    listed_files: int = 0  # that it began the battle with
    idle: int = 0  # turns in a row that it has neither shot, fought nor got on
    onward: Onward = field(default_factory=Onward)


@dataclass(kw_only=True)
class Blows:
    """What one unit can do to another. Melee is in shares of the victim, and the rest in points."""

    opening: float = 0.0
    steady: float = 0.0
    from_rear: float = 1.0  # a factor on both
    pips: int = 0  # the faces of a die that hit, if it rolls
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
    """An enemy near the unit in hand."""

    index: int = NOBODY
    gap: float = 0.0
    stake: float = 0.0  # the whole of it, where the unit in hand is 1
    per_point: float = 0.0  # the same for a point of its worth
    pace: float = 0.0  # on open ground
    touching: bool = False
    busy: bool = False  # in melee with another
    has_mark: bool = False  # it has a friend of the unit's in range
    has_charge: bool = False  # or within a move
    menace: float = 0.0  # how soon it could charge the one who is kept safe
    seconded: float = 0.0  # the stakes of friends who have yet to move and could charge it
    shot_at: float = 0.0  # points that friends hope to shoot off it
    gain: float = 0.0  # by charging its front
    mine: Blows = field(default_factory=Blows)
    its: Blows = field(default_factory=Blows)


@dataclass(kw_only=True)
class Option:
    """A choice for the unit in hand: the fields of an order, where END_TURN stands for staying."""

    kind: Kind = Kind.END_TURN
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    distance: float = 0.0
    number: int = 0  # the files to take, or the unit to join
    onward: Onward = field(default_factory=Onward)
    end_x: float = 0.0
    end_y: float = 0.0
    end_facing: float = 0.0
    mark: int = NOBODY
    volley: float = 0.0
    urge: float = 0.0  # the part of the score that its role, its post and the clock add to the network's
    score: float = 0.0
    features: list[float] = field(default_factory=lambda: [0.0] * FEATURES, metadata={"shape": (FEATURES,)})


class Memory(NamedTuple):
    staff: Staff
    weights: Weights
    tasks: list[Task]
    enemies: list[Neighbour]  # the nearest, as they are ranked
    foes: list[Foe]
    friends: list[Neighbour]
    options: list[Option]


def new_memory(skill: Skill, units: int, weights: Weights | None = None, plan: Plan = Plan.BALANCED) -> Memory:
    return Memory(
        Staff(skill=skill, plan=plan),
        weights or trained_weights(),
        [Task() for _ in range(units)],
        [Neighbour() for _ in range(FOES)],
        [Foe() for _ in range(FOES)],
        [Neighbour() for _ in range(FRIENDS)],
        [Option() for _ in range(OPTIONS)],
    )
