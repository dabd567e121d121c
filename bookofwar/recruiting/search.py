"""Looks for the best lists that a budget buys. It surveys the types, and then varies the winners again and again."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from bookofwar.recruiting.lists import ArmyList, Drafter, Wish
from bookofwar.recruiting.racing import Course
from bookofwar.stats import rate_interval

SURVEY = ((110, 8), (36, 12), (12, 24))
GENERATION = ((44, 8), (16, 16), (6, 40))
SEMI_FINAL, FINALISTS, FINAL_BATTLES = (8, 80), 3, 240
GENERATIONS = 7
MIXTURES = 40  # in the survey, beside every type alone
PARENTS = 6
LAST_MARGIN = 0.03  # in the final, losses only break ties
TWINS, KIN, REALLY_DIFFERENT = 0.1, 0.2, 0.5  # shares of the money that two lists spend otherwise


@dataclass
class Search:
    course: Course
    drafter: Drafter
    effort: float

    @property
    def generations(self) -> int:
        return max(1, round(GENERATIONS * self.effort))

    @property
    def thorough(self) -> bool:
        """Whether there is time to settle plans for more lists than the best."""
        return self.effort >= 0.5 * len(self.course.scenarios)

    def battles(self, usual: int) -> int:
        return max(8, round(usual * min(self.effort, 2)))

    def survey(self, budget: int) -> list[ArmyList]:
        """Every type alone, and some mixtures. Types that do well here are tried more often afterwards."""
        market = self.course.market
        alone = [market.bought([Wish(offer, 1.0)], budget) for offer in range(len(market.offers))]
        ranked = self.course.race([*alone, *(self.drafter.fresh(budget) for _ in range(MIXTURES))], SURVEY, apart=TWINS)
        places = {hired: place for place, hired in enumerate(ranked)}
        for offer, hired in enumerate(alone):
            scarce = market.points(hired) < 0.7 * budget  # then it had no fair trial
            place = min(places.get(hired, len(ranked)), len(ranked) / 4 if scarce else math.inf)
            self.drafter.favour[offer] = 1 / (8 + place)
        return ranked

    def generation(self, number: int, ranked: list[ArmyList], budget: int) -> list[ArmyList]:
        """The best race against variations of themselves. The earlier lists follow, for those who want others."""
        if number % 4 == 1 and self.thorough:
            self.course.let_enemies_answer(ranked[0])
        parents = self._scaled(self.course.market.varied(ranked, PARENTS, KIN), budget)
        lists, runners = dict.fromkeys(parents), GENERATION[0][0]
        for _ in range(10 * runners if parents else 0):
            if len(lists) < runners:
                pair = self.drafter.chance.choices(parents, [1 / (2 + place) for place in range(len(parents))], k=2)
                lists[self.drafter.varied(pair[0], pair[1], budget)] = None
        raced = self.course.race(lists, GENERATION, apart=TWINS)
        return list(dict.fromkeys([*raced[: GENERATION[1][0]], *ranked]))

    def _scaled(self, lists: Iterable[ArmyList], budget: int) -> list[ArmyList]:
        """Each with as much as that budget buys of the same mixture."""
        market = self.course.market
        bought = (
            each if 0.97 * budget <= market.points(each) <= budget else market.bought(market.wishes(each), budget)
            for each in lists
        )
        return [hired for hired in dict.fromkeys(bought) if hired]

    def best(self, budget: int, count: int) -> list[ArmyList]:
        """The best list, and then others that are really different from it and from each other."""
        course, market, ranked = self.course, self.course.market, self.survey(budget)
        for number in range(self.generations if ranked else 0):
            ranked = self.generation(number, ranked, budget)
        runners, battles = SEMI_FINAL
        semi_final = course.race(market.varied(ranked, runners, REALLY_DIFFERENT), [(runners, self.battles(battles))])
        proven = [*semi_final, *sorted(ranked, key=lambda hired: -rate_interval(*course.wins(hired))[0])]
        finalists = dict.fromkeys([*semi_final[:FINALISTS], *market.unlike(proven, count, REALLY_DIFFERENT)])
        for hired in finalists if self.thorough else ():
            course.settle_plans(hired)
        final = course.race(finalists, [(len(finalists), self.battles(FINAL_BATTLES))], margin=LAST_MARGIN)
        return market.unlike([*final, *proven], count, REALLY_DIFFERENT)
