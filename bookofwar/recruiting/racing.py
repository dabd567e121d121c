"""Races between army lists: all fight the same battles, and the weak drop out early."""

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from bookofwar.battle.setup.army import Army
from bookofwar.battle.setup.scale import suited
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.compiling.records import Floats3D
from bookofwar.errors import BadInput
from bookofwar.files.muster import muster
from bookofwar.players.pilot import BALANCED, Plans
from bookofwar.recruiting.lists import ArmyList, Market
from bookofwar.recruiting.posts import joined, with_army
from bookofwar.recruiting.trials import COLUMNS, DEALT, LOST, WON, Contest, Series, Trials

MARGIN = 0.3  # what wiping out the enemy unscathed counts beside a win. It tells lists apart in far fewer battles.
_TABLES_KEPT = 160

Heats = Sequence[tuple[int, int]]  # for each heat, how many lists run in it, and how many more battles each fights


@dataclass
class Course:
    """Where the lists are tried."""

    scenarios: Sequence[Scenario]  # one for each enemy, with the troops that are already there on our side
    side: int
    market: Market
    trials: Trials
    leading: Callable[[ArmyList], None]  # is told each new favourite
    records: dict[ArmyList, Floats3D] = field(default_factory=dict)  # by enemy, battle and column
    plans: dict[ArmyList, list[Plans]] = field(default_factory=dict)  # against each enemy, where they are settled
    misfit: BadInput | None = None  # why the last list that could not take the field could not

    def __post_init__(self) -> None:
        self.contests = functools.lru_cache(max(1, _TABLES_KEPT // len(self.scenarios)))(self._contests)
        # A list with no plans of its own meets these in half of its battles, so that it suits no single plan.
        self.answers = [BALANCED] * len(self.scenarios)

    def army(self, hired: ArmyList) -> Army:
        return joined(self.scenarios[0].armies[self.side], self.market.companies(hired))

    def _contests(self, hired: ArmyList) -> list[Contest]:
        """There are none if the army breaks a limit, or has no room to deploy."""
        try:
            army = self.army(hired)
            muster(army.name, army.companies)
            return [Contest(suited(with_army(each, self.side, army)), self.side) for each in self.scenarios]
        except BadInput as error:
            self.misfit = error
            return []

    def let_enemies_answer(self, hired: ArmyList) -> None:
        """Each takes the plan that does best against that list."""
        self.answers = [self.trials.pilot(each).answer(BALANCED, 1 - self.side) for each in self.contests(hired)]

    def settle_plans(self, hired: ArmyList) -> None:
        """For both sides, as a matchup does."""
        if hired not in self.plans and (contests := self.contests(hired)):
            self.plans[hired] = [self.trials.pilot(each).choose((0, 1)) for each in contests]

    def fight(self, lists: Iterable[ArmyList], battles: int) -> dict[ArmyList, Floats3D]:
        """Each that can fights the same new battles, shared among the enemies. They are added to its record."""
        numbers, fit = self.trials.unseen(math.ceil(battles / len(self.scenarios))), []

        def series() -> Iterator[Series]:
            for hired in lists:
                if contests := self.contests(hired):
                    fit.append(hired)
                    for contest, plans in zip(contests, self.plans.get(hired, self.answers), strict=True):
                        plain = 0 if hired in self.plans or plans == BALANCED else len(numbers) // 2
                        yield from [Series(contest, numbers[:plain])] if plain else []
                        yield Series(contest, numbers[plain:], plans)

        rows = list(self.trials.fight(series()))
        shape = (len(fit), len(self.scenarios), len(numbers), len(COLUMNS))
        fought = dict(zip(fit, np.concatenate(rows).reshape(shape), strict=True)) if fit else {}
        for hired, more in fought.items():
            self.records[hired] = np.concatenate([self.records[hired], more], 1) if hired in self.records else more
        return fought

    def wins(self, hired: ArmyList) -> tuple[int, int]:
        """And battles, in its whole record."""
        won = self.records[hired][..., WON] if hired in self.records else np.empty(0)
        return int(won.sum()), won.size

    def race(
        self, lists: Iterable[ArmyList], heats: Heats, *, margin: float = MARGIN, apart: float = 0.0
    ) -> list[ArmyList]:
        """The lists from best to worst. All run in the first heat, and later ones keep places for lists `apart`.

        Only this race's battles count, because all its runners have fought those.
        """
        ranked, scores = [hired for hired in dict.fromkeys(lists) if hired], dict[ArmyList, float]()
        first_race = not any(self.records)
        for heat, (runners, battles) in enumerate(heats):
            fought = self.fight(self.market.varied(ranked, runners, apart) if heat else ranked, battles)
            for hired, rows in fought.items():
                score = rows[..., WON] + margin * (rows[..., DEALT] - rows[..., LOST])
                scores[hired] = scores.get(hired, 0.0) + float(score.sum())
            dropped = [hired for hired in ranked if hired in scores and hired not in fought]
            ranked = [*sorted(fought, key=lambda hired: -scores[hired]), *dropped]
            if ranked and (first_race or heat == len(heats) - 1):
                self.leading(ranked[0])
        return ranked
