"""An army as it is mustered, before any battle."""

from dataclasses import dataclass

from bookofwar.rules.troops import Troops


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """The middle of a unit's front, in inches from the left end of the first army's edge.

    `facing` is in degrees clockwise; 0 looks from the first army's edge to the second's.
    """

    x: float
    y: float
    facing: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Company:
    """One unit on an army list. Its counts leave out the leader."""

    troops: Troops
    figures: int
    creatures: int  # the true head count, which need not be ten a figure
    files: int
    name: str  # the type's name unless the list gives one
    leader: Troops | None = None
    position: Position | None = None  # only a scenario fixes one


@dataclass(frozen=True, slots=True, kw_only=True)
class Army:
    name: str
    companies: tuple[Company, ...]
    notes: tuple[str, ...] = ()  # for reports to repeat: how a contingent was split, a likely slip

    @property
    def leaders(self) -> list[Troops]:
        return [company.leader for company in self.companies if company.leader]

    @property
    def figures(self) -> int:
        return sum(company.figures for company in self.companies) + len(self.leaders)

    @property
    def creatures(self) -> int:
        return sum(company.creatures for company in self.companies) + len(self.leaders)

    @property
    def points(self) -> int:
        troops = sum(company.figures * company.troops.cost for company in self.companies)
        return troops + sum(leader.cost for leader in self.leaders)
