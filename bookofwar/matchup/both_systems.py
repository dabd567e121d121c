"""The same whole battle under the game's dice and under D&D's."""

from dataclasses import replace
from typing import NamedTuple

from bookofwar.battle.setup.scenario import Scenario
from bookofwar.compiling.batches import Progress
from bookofwar.matchup.fight import CAPTAINS, Players
from bookofwar.matchup.figures import Matchup
from bookofwar.matchup.many import matchup
from bookofwar.rules.ruleset import Combat
from bookofwar.stats import checked_seed, difference_interval


class BothSystems(NamedTuple):
    bow: Matchup
    dnd: Matchup

    @property
    def gap(self) -> float:
        """The first army's win rate in the game, less its rate man by man."""
        return self.bow.odds.win_rate - self.dnd.odds.win_rate

    @property
    def gap_ci95(self) -> tuple[float, float]:
        return difference_interval(
            self.bow.odds.win_rate, self.bow.odds.ci95, self.dnd.odds.win_rate, self.dnd.odds.ci95
        )


def compare_battles(
    scenario: Scenario,
    *,
    players: Players = CAPTAINS,
    battles: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> BothSystems:
    """A matchup with `combat = "game"`, and one with `"dnd"`, on the same terrain and in the same weather.

    >>> compare_battles(versus("border-watch", "orc-horde"), battles=200).gap
    """
    seed, found = checked_seed(seed), list[Matchup]()

    def report(done: int, total: int) -> None:
        if progress:
            progress(len(found) * total + done, 2 * total)

    for combat in (Combat.GAME, Combat.DND):
        each = replace(scenario, rules=replace(scenario.rules, combat=combat))
        found.append(matchup(each, players=players, battles=battles, seed=seed, workers=workers, progress=report))
    return BothSystems(*found)
