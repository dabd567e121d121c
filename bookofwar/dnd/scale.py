"""The smallest fight for which the game stands in for D&D. The manual's chart is the evidence."""

from collections.abc import Sequence

from bookofwar.battle.army import Army

FEWEST_CREATURES = 100


def small_fight_warning(armies: Sequence[Army]) -> str | None:
    smallest = min(army.creatures for army in armies)
    if smallest >= FEWEST_CREATURES:
        return None
    return "This is a small fight."
