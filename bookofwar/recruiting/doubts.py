"""Whether the best list's lead holds if the enemy fights to another plan."""

from typing import NamedTuple

from bookofwar.matchup.figures import Rate, rate_of
from bookofwar.players.memory import Plan
from bookofwar.players.pilot import Plans, with_plan
from bookofwar.players.plans import plans_for
from bookofwar.recruiting.lists import ArmyList
from bookofwar.recruiting.racing import Course
from bookofwar.recruiting.trials import WON, Series

SERIOUS = 0.1  # a fall in the win rate that is worth a warning


class WorstPlan(NamedTuple):
    """The enemy's other plan that hurts the best list most, and each list's odds against it."""

    enemy: int
    plan: Plan
    rates: tuple[Rate, ...]

    def hurts(self, usual: Rate) -> bool:
        return self.rates[0].rate < usual.rate - SERIOUS and self.rates[0].ci95[1] < usual.ci95[0]

    def overtaker(self) -> int | None:
        """The place of a list that plainly does better against that plan."""
        place = max(range(len(self.rates)), key=lambda place: self.rates[place].rate)
        ours, theirs = self.rates[0], self.rates[place]
        return place if ours.rate < theirs.ci95[0] and ours.ci95[1] < theirs.rate else None


def worst_plan(course: Course, lists: list[ArmyList], usual: tuple[Rate, ...], battles: int) -> WorstPlan:
    """A short look at every plan finds it. Fresh battles then measure it, so that bad luck raises no alarm."""
    enemy_side, trials, contests = 1 - course.side, course.trials, course.contests(lists[0])

    def plans(hired: ArmyList, enemy: int, plan: Plan) -> Plans:
        return with_plan(course.plans[hired][enemy], enemy_side, plan)

    others = [
        (enemy, plan)
        for enemy, contest in enumerate(contests)
        for plan in plans_for(contest.battle, enemy_side)
        if plan != course.plans[lists[0]][enemy][enemy_side]
    ]
    numbers = trials.unseen(max(battles // 2 // len(contests), 8))
    looks = trials.fight(Series(contests[enemy], numbers, plans(lists[0], enemy, plan)) for enemy, plan in others)
    falls = [usual[enemy].rate - rows[:, WON].mean() for (enemy, _), rows in zip(others, looks, strict=True)]
    (enemy, plan), numbers = others[falls.index(max(falls))], trials.unseen(battles)
    fought = trials.fight(Series(course.contests(hired)[enemy], numbers, plans(hired, enemy, plan)) for hired in lists)
    return WorstPlan(enemy, plan, tuple(rate_of(int(rows[:, WON].sum()), len(rows)) for rows in fought))
