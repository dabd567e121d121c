"""Looks for good army lists. They race over the same battles, the weak drop out early, and the best are varied."""

import functools
import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from bookofwar.battle.setup.army import Army
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.compiling.records import Floats2D
from bookofwar.errors import BadInput
from bookofwar.files.muster import muster
from bookofwar.recruiting.lists import ArmyList, Drafter, Market, Wish
from bookofwar.recruiting.posts import joined, with_army
from bookofwar.recruiting.trials import COLUMNS, DEALT, LOST, WON, Contest, Series, Trials
from bookofwar.stats import rate_interval

# Each race is a row of heats: how many lists run in it, and how many more battles each fights.
SURVEY = ((160, 8), (40, 12), (14, 32))
GENERATION = ((44, 8), (16, 16), (6, 48))
FINAL = ((8, 100), (4, 200))
GENERATIONS = 7
MIXTURES = 40  # in the survey, beside every type alone
PARENTS = 6
MARGIN = 0.3  # what wiping out the enemy unscathed counts beside a win. It tells lists apart in far fewer battles.
LAST_MARGIN = 0.03  # in the final it only breaks ties
KIN, REALLY_DIFFERENT = 0.2, 0.5  # shares of the money spent otherwise
STEEPNESS = 6.0  # the log of the odds rises about so much with the log of the budget
LONGEST_STRIDE = 0.6  # in the log of the budget
FINEST_STEP = 1.02

Heats = Sequence[tuple[int, int]]


def battles_in(heats: Heats) -> int:
    return sum(lists * battles for lists, battles in heats)


@dataclass
class Search:
    scenarios: Sequence[Scenario]  # one for each enemy, with the troops that are already there on our side
    side: int
    market: Market
    trials: Trials
    chance: random.Random
    effort: float
    leading: Callable[[ArmyList], None]  # is told each new favourite
    # Every battle that each list has fought: by enemy, battle and column.
    records: dict[ArmyList, Floats2D] = field(default_factory=dict)
    misfit: BadInput | None = None  # why the last list that could not take the field could not

    def __post_init__(self) -> None:
        self.drafter = Drafter(self.market, self.chance, [1.0] * len(self.market.offers))
        self.contests = functools.lru_cache(maxsize=max(1, 48 // len(self.scenarios)))(self._contests)

    def army(self, hired: ArmyList) -> Army:
        return joined(self.scenarios[0].armies[self.side], self.market.companies(hired))

    def _contests(self, hired: ArmyList) -> list[Contest]:
        """None, if the army breaks a limit or has no room to deploy."""
        try:
            army = self.army(hired)
            muster(army.name, army.companies)
            return [Contest(with_army(scenario, self.side, army), self.side) for scenario in self.scenarios]
        except BadInput as error:
            self.misfit = error
            return []

    def fight(self, lists: Iterable[ArmyList], battles: int) -> dict[ArmyList, Floats2D]:
        """Each that can fights the same new battles, shared among the enemies. They are added to its record."""
        numbers, fit = self.trials.unseen(math.ceil(battles / len(self.scenarios))), []

        def series() -> Iterable[Series]:
            for hired in lists:
                if contests := self.contests(hired):
                    fit.append(hired)
                    yield from (Series(contest, numbers) for contest in contests)

        shape = (-1, len(self.scenarios), len(numbers), len(COLUMNS))
        rows = list(self.trials.fight(series()))
        fought = dict(zip(fit, np.reshape(rows, shape), strict=True)) if fit else {}
        for hired, more in fought.items():
            self.records[hired] = np.concatenate([self.records[hired], more], 1) if hired in self.records else more
        return fought

    def race(self, lists: Iterable[ArmyList], heats: Heats, margin: float = MARGIN) -> list[ArmyList]:
        """The lists from best to worst. Only this race's battles count, as all its runners have fought those."""
        ranked, scores = [hired for hired in dict.fromkeys(lists) if hired], dict[ArmyList, float]()
        for heat, (runners, battles) in enumerate(heats):
            running = self.varied_best(ranked, runners, KIN / 2) if heat and margin == MARGIN else ranked
            fought = self.fight(running[:runners] if heat else running, battles)
            for hired, rows in fought.items():
                score = rows[..., WON] + margin * (rows[..., DEALT] - rows[..., LOST])
                scores[hired] = scores.get(hired, 0.0) + float(score.sum())
            dropped = [hired for hired in ranked if hired in scores and hired not in fought]
            ranked = [*sorted(fought, key=lambda hired: -scores[hired]), *dropped]
            if ranked and (heat or not self.records.keys() - scores.keys()):
                self.leading(ranked[0])
        return ranked

    def varied_best(self, ranked: Sequence[ArmyList], count: int, apart: float) -> list[ArmyList]:
        """The best half of so many, and then the best of those that are unlike all before them, in their order."""
        chosen = self.unlike(ranked, count, apart, ranked[: count // 2])
        chosen += [hired for hired in ranked if hired not in chosen][: count - len(chosen)]
        return sorted(chosen, key=ranked.index)

    def unlike(
        self, ranked: Iterable[ArmyList], count: int, apart: float, start: Sequence[ArmyList] = ()
    ) -> list[ArmyList]:
        chosen = list(start)
        for hired in ranked:
            if len(chosen) < count and all(self.market.unlikeness(hired, other) >= apart for other in chosen):
                chosen.append(hired)
        return chosen

    def survey(self, budget: int) -> list[ArmyList]:
        """Every type alone and some mixtures. Types that do well here are tried more often afterwards."""
        market, offers = self.market, range(len(self.market.offers))
        alone = [market.bought([Wish(offer, 1.0)], budget) for offer in offers]
        mixed = [self.drafter.fresh(budget) for _ in range(MIXTURES)]
        ranked = self.race([*alone, *mixed], SURVEY)
        places = {hired: place for place, hired in enumerate(ranked)}
        for offer, hired in zip(offers, alone, strict=True):
            scarce = market.points(hired) < 0.7 * budget  # then it had no fair trial
            place = min(places.get(hired, len(ranked)), len(ranked) / 4 if scarce else math.inf)
            self.drafter.favour[offer] = 1 / (8 + place)
        return ranked

    def generation(self, ranked: list[ArmyList], budget: int) -> list[ArmyList]:
        """The best race against variations of themselves. The earlier lists follow, for those who want others."""
        parents = self.scaled(self.varied_best(ranked, PARENTS, KIN), budget)
        lists = dict.fromkeys(parents)
        for _ in range(10 * GENERATION[0][0] if parents else 0):
            if len(lists) < GENERATION[0][0]:
                first, second = self.chance.choices(parents, [1 / (2 + place) for place in range(len(parents))], k=2)
                lists[self.drafter.varied(first, second, budget)] = None
        raced = self.race(lists, GENERATION)
        return list(dict.fromkeys([*raced[: GENERATION[1][0]], *ranked]))

    def scaled(self, lists: Iterable[ArmyList], budget: int) -> list[ArmyList]:
        """Each with as much as that budget buys of the same mixture."""
        market = self.market
        near = 0.97 * budget
        bought = (
            each if near <= market.points(each) <= budget else market.bought(market.wishes(each), budget)
            for each in lists
        )
        return [hired for hired in dict.fromkeys(bought) if hired]

    def generations(self) -> int:
        return max(1, round(GENERATIONS * self.effort))

    def battles(self, usual: int) -> int:
        return max(8, round(usual * min(self.effort, 2)))

    def best(self, budget: int, count: int) -> list[ArmyList]:
        """The best list, and then others that are really different from it and from each other."""
        ranked = self.survey(budget)
        for _ in range(self.generations()):
            ranked = self.generation(ranked, budget)
        heats = [(runners, self.battles(battles)) for runners, battles in FINAL]
        final = self.race(self.varied_best(ranked, FINAL[0][0], REALLY_DIFFERENT), heats, LAST_MARGIN)
        return self.unlike(
            [*final, *sorted(ranked, key=lambda hired: -self.least_rate(hired))], count, REALLY_DIFFERENT
        )

    def rate(self, hired: ArmyList) -> float:
        """Of wins, drawn a little towards a half."""
        won = self.records[hired][..., WON]
        return float((won.sum() + 0.5) / (won.size + 1))

    def least_rate(self, hired: ArmyList) -> float:
        won = self.records[hired][..., WON]
        return rate_interval(won.sum(), won.size)[0]

    def cheapest(self, target: float, start: int, most: int, count: int) -> list[ArmyList]:
        """The cheapest lists of different mixtures that win so often, or else the best that `most` buys."""
        budget, ranked = start, self.survey(start)
        while not ranked and budget > (least := min(map(self.market.cost, range(len(self.market.offers))))):
            budget = max(budget // 2, least)  # no list had room to deploy
            ranked = self.survey(budget)
        if not ranked:
            return []
        found = self.trimmed(ranked[0], target, most, 60)
        budget = self.market.points(found) if found else most
        if not 0.75 < budget / start < 1.33:
            ranked = self.survey(budget) or ranked
        for _ in range(self.generations()):
            ranked = self.generation(ranked, budget)
            gap = _log_odds(min(target, 0.97)) - _log_odds(self.rate(ranked[0]))
            stride = math.exp(min(max(gap / STEEPNESS, -LONGEST_STRIDE), LONGEST_STRIDE))
            budget = min(max(round((self.market.points(ranked[0]) if gap < 0 else budget) * stride), 1), most)
        mixtures = self.unlike(ranked, count, REALLY_DIFFERENT)
        trimmed = [
            self.trimmed(each, target, most, self.battles(100 if place else 300)) for place, each in enumerate(mixtures)
        ]
        enough = [self.made_sure(hired, target, most) for hired in trimmed if hired]
        return self.unlike(sorted(filter(None, enough), key=self.market.points), count, KIN) or ranked[:1]

    def reaches(self, hired: ArmyList, target: float, battles: int) -> bool | None:
        """It fights until that is plain, or until it has fought so many. None is for a list with no room to deploy."""
        while True:
            won = self.records[hired][..., WON] if hired in self.records else np.empty(0)
            low, high = rate_interval(won.sum(), won.size)
            if won.size >= battles or low > target or high < target:
                return bool(won.mean() >= target)
            if not self.fight([hired], min(max(16, 2 * won.size), battles - won.size)):
                return None

    def trimmed(self, hired: ArmyList, target: float, most: int, battles: int) -> ArmyList:
        """The least of this mixture that wins so often, or nothing if no budget up to `most` does."""
        wishes, low, high, found = self.market.wishes(hired), 0, most + 1, ArmyList()
        budget, stride = min(self.market.points(hired), most), 1.08
        while high > max(low * FINEST_STEP, low + 1):
            trial = self.market.bought(wishes, budget)
            verdict = self.reaches(trial, target, battles) if trial else False
            if verdict:
                found, high = trial, self.market.points(trial)
            elif verdict is None:
                high = budget
            else:
                low = budget
            aim = low * stride if high > most else math.sqrt(low * high) if low else high / stride
            budget, stride = min(max(round(aim), low + 1), high - 1), stride**2
        return found

    def made_sure(self, hired: ArmyList, target: float, most: int) -> ArmyList:
        """The cheapest of many tries has had luck. So it fights afresh, and grows until it does win so often."""
        wishes, budget = self.market.wishes(hired), self.market.points(hired)
        for stride in (1.03, 1.03, 1.05, 1.08, 1.15, 1.3):
            fought = self.fight([hired], self.battles(300))
            if fought and fought[hired][..., WON].mean() >= target:
                return hired
            before = hired
            while hired == before and budget < most:
                budget = min(max(round(budget * stride), budget + 1), most)
                hired = self.market.bought(wishes, budget)
            if hired == before:
                break
        return ()


def _log_odds(rate: float) -> float:
    return math.log(rate / (1 - rate))
