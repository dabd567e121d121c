"""Whom a change of rules helps and hurts: the same table of duels, played under both."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from bookofwar.compiling.batches import Progress
from bookofwar.duel.arena import Arena
from bookofwar.duel.tables import DuelTable, table
from bookofwar.rules.ruleset import Rules
from bookofwar.rules.troops import Troops

# The settings that a duel between two units without leaders reads. It has no flanks, heights, neighbours or table.
DUEL_SETTINGS = frozenset(
    (
        "weather_dice", "foul_weather", "sun_spoils_aim", "range_bands", "cap_damage", "alignment_morale",
        "charge_bonus", "morale_target", "files_added_in_melee", "own_spells", "own_abilities",
        "health_per_bonus", "regeneration_save", "damage_bonus_on_men", "longest_bow",
    )
)  # fmt: skip


class Shift(NamedTuple):
    """One type's mean win rate under each rule set."""

    troops: Troops
    before: float
    after: float
    ci95: tuple[float, float]  # of the change

    @property
    def change(self) -> float:
        return self.after - self.before


@dataclass(frozen=True, slots=True)
class RulesEffect:
    before: DuelTable
    after: DuelTable
    rules: Rules  # the changed ones
    counted: tuple[str, ...]  # the settings that differ
    ignored: tuple[str, ...]  # those that differ too, but have no meaning in a duel

    @property
    def shifts(self) -> list[Shift]:
        """The most helped first. The intervals take the two tables as independent, so they are on the wide side."""
        found = []
        sides = [zip(each.means, each.mean_intervals, strict=True) for each in (self.before, self.after)]
        for troops, (before, old), (after, new) in zip(self.before.rows, *sides, strict=True):
            margin = math.hypot(old[1] - old[0], new[1] - new[0]) / 2
            found.append(Shift(troops, before, after, (after - before - margin, after - before + margin)))
        return sorted(found, key=lambda shift: -shift.change)


def differences(rules: Rules, other: Rules) -> list[str]:
    """The settings in which they differ."""
    names = (each.name for each in fields(Rules) if each.name != "name")
    return [name for name in names if getattr(rules, name) != getattr(other, name)]


def rules_effect(
    arena: Arena,
    rules: Rules,
    rows: Sequence[Troops],
    columns: Sequence[Troops],
    trials: int,
    progress: Progress | None = None,
) -> RulesEffect:
    """The table under the arena's rules, and then under these, from the same seed."""
    changed = differences(arena.conditions.rules, rules)
    counted = tuple(name for name in changed if name in DUEL_SETTINGS)
    before = after = table(arena, rows, columns, trials, progress)
    if counted:
        after = table(
            replace(arena, conditions=replace(arena.conditions, rules=rules)), rows, columns, trials, progress
        )
    return RulesEffect(before, after, rules, counted, tuple(name for name in changed if name not in counted))
