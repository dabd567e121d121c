"""A scenario's own battlefield and aims. Points are inches from the left end of the first army's edge."""

from dataclasses import dataclass
from enum import IntEnum

Point = tuple[float, float]
Points = tuple[Point, ...]


class Edge(IntEnum):
    """Seen from the first army's edge. The first two have the numbers of the sides that own them."""

    NEAR = 0
    FAR = 1
    LEFT = 2
    RIGHT = 3


class Goal(IntEnum):
    HOLD = 0
    SLAY = 1
    EXIT = 2
    SURVIVE = 3


class Stance(IntEnum):
    """A standing order to the computer."""

    NONE = 0
    HOLD = 1
    GUARD = 2
    SKIRMISH = 3
    ADVANCE = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    """A piece of ground: an `outline`, or a strip along a `path`. A path of one point is a disc.

    >>> ford = Feature(kind="stream", path=((20, 14), (20, 22)), width=4)
    """

    kind: str
    name: str = ""
    outline: Points = ()
    path: Points = ()
    width: float | None = None  # of the strip; None is the kind's own
    owner: int | None = None  # of a fortification: side 0 or 1
    strength: int | None = None  # of each section of a fortification; None is the kind's own


@dataclass(frozen=True, slots=True, kw_only=True)
class Objective:
    """What one side must do.

    >>> ridge = Objective(side=0, kind=Goal.HOLD, area="The Ridge")
    """

    side: int
    kind: Goal
    area: str | Points = ""  # to hold: a feature's name, or an outline
    unit: str = ""  # to slay, or to survive; none is the whole army
    edge: Edge | None = None  # to exit by
    share: float = 0.5  # of the army's points, to exit


@dataclass(frozen=True, slots=True, kw_only=True)
class Arrival:
    """The turn in which a unit marches on: `turn`, plus so many dice of so many sides."""

    turn: int
    dice: int = 0
    sides: int = 6
    edge: Edge | None = None  # None is its own
    at: float | None = None  # inches along that edge; None is the middle

    def __str__(self) -> str:
        if not self.dice:
            return str(self.turn)
        return f"{self.dice}d{self.sides}" + (f"{self.turn:+d}" if self.turn else "")
