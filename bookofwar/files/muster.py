"""Turns counts of troops into units and armies, and says what a referee should know about the result."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bookofwar import limits
from bookofwar.battle.setup.army import Army, Company
from bookofwar.errors import BadInput
from bookofwar.rules.formation import base_depth, default_files
from bookofwar.rules.troops import UNPRICED, Troops, creatures_per_figure, figures_for, needs_controller

LARGEST_FOOT_UNIT = 24
LARGEST_BULKY_UNIT = 16  # horse, ogres and the like
_FOOT_BASE = 4
LIKELY_HEADS = 100  # a number this large is more often heads than figures


def company_of(troops: Troops, count: int, *, heads: bool = False, leader: Troops | None = None) -> Company:
    """One unit of `count` figures, or of `count` creatures if `heads`, in its default formation."""
    figures = figures_for(troops, count) if heads else count
    if count < 1:
        raise BadInput(f"a unit needs at least one {'creature' if heads else 'figure'}.")
    if figures > limits.FIGURES_IN_ARMY:
        advice = "" if heads else " If the number counts heads, give it as creatures (--creatures)."
        raise BadInput(f"{figures:,} figures, over the limit of {limits.FIGURES_IN_ARMY:,}.{advice}")
    if leader and not leader.solo:
        raise BadInput(f"{leader.name} cannot be a leader: only a solo can.")
    if leader and troops.solo:
        raise BadInput(f"{troops.name} is a solo, and only troops can have a leader.")
    creatures = count if heads else count * creatures_per_figure(troops)
    files = default_files(figures)
    return Company(troops=troops, figures=figures, creatures=creatures, files=files, name=troops.name, leader=leader)


def heads_hint(companies: Sequence[Company], heads: bool, remedy: str = "add --creatures") -> list[str]:
    """A warning for each number, given in figures, that looks more like heads."""
    return [
        f"{each.figures:,} figures of {each.troops.name} are {each.creatures:,} creatures."
        f" If you meant {each.figures:,} creatures, {remedy}."
        for each in companies
        if not heads and each.figures >= LIKELY_HEADS and not each.troops.solo
    ]


def largest_unit(troops: Troops) -> int:
    if troops.solo:
        return 1
    return LARGEST_FOOT_UNIT if base_depth(troops) <= _FOOT_BASE else LARGEST_BULKY_UNIT


def split_contingents(contingents: Sequence[Company]) -> tuple[list[Company], list[str]]:
    """Units small enough to manoeuvre, and a note on each split. They are larger if the army would have too many."""
    room = limits.UNITS_IN_ARMY - sum(1 for contingent in contingents if contingent.leader)
    parts = [1] * len(contingents)
    for scale in range(1, limits.FIGURES_IN_ARMY + 1) if len(contingents) < room else ():
        parts = [math.ceil(each.figures / (scale * largest_unit(each.troops))) for each in contingents]
        if sum(parts) <= room:
            break
    splits = [split(contingent, count) for contingent, count in zip(contingents, parts, strict=True)]
    notes = [_split_note(units) for units in splits if len(units) > 1]
    return [unit for units in splits for unit in units], notes


def split(contingent: Company, parts: int) -> list[Company]:
    """The leader rides with the first unit, and the last takes the odd heads."""
    if parts == 1:
        return [contingent]
    size, larger = divmod(contingent.figures, parts)
    units = [
        replace(company_of(contingent.troops, size + (part < larger)), name=numbered(contingent.name, part + 1))
        for part in range(parts)
    ]
    odd_heads = contingent.creatures - sum(unit.creatures for unit in units)
    units[0] = replace(units[0], leader=contingent.leader)
    units[-1] = replace(units[-1], creatures=units[-1].creatures + odd_heads)
    return units


def numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return name[: limits.NAME_LETTERS - len(suffix)].rstrip() + suffix


def _split_note(units: Sequence[Company]) -> str:
    troops, figures, creatures = units[0].troops, sum(u.figures for u in units), sum(u.creatures for u in units)
    if units[0].figures == 1:
        return f"{troops.name}: each of the {figures} is a unit of its own."
    sizes = " or ".join(map(str, sorted({unit.figures for unit in units})))
    return (
        f"{troops.name}: {creatures:,} creatures ({figures:,} figures) fight as {len(units)} units of {sizes} figures."
    )


def types_in(army: Army) -> list[Troops]:
    """Each once, the leaders' last."""
    return list(dict.fromkeys([*(company.troops for company in army.companies), *army.leaders]))


def muster(name: str, companies: Sequence[Company], notes: Sequence[str] = ()) -> Army:
    """An army that may take the field. Raises BadInput, without a place, if it may not."""
    army = Army(name=name, companies=tuple(companies))
    types = types_in(army)
    problems = []
    if not companies:
        problems.append("the army has no units.")
    if (units := len(companies) + len(army.leaders)) > limits.UNITS_IN_ARMY:
        problems.append(f"{units:,} units and leaders, over the limit of {limits.UNITS_IN_ARMY}.")
    if army.figures > limits.FIGURES_IN_ARMY:
        problems.append(f"{army.figures:,} figures, over the limit of {limits.FIGURES_IN_ARMY:,}.")
    if not any(troops.solo and not needs_controller(troops) for troops in types):
        problems += [
            f"{troops.name}: {'conjured' if troops.conjured else 'animated'} troops need a solo to control them."
            ' Add one, such as "Wizard, 11th Level".'
            for troops in types
            if needs_controller(troops)
        ]
    if problems:
        raise BadInput(*problems)
    unpriced = [
        f"{troops.name} has no price, and counts as 0 points. `bookofwar price` finds one."
        for troops in types
        if troops.cost == UNPRICED
    ]
    return replace(army, notes=(*notes, *unpriced))
