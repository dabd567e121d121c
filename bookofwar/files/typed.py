"""Armies and units typed on one line: `12 Orc Light Foot + 2 Ogres led by Lord, 9th Level`."""

import re
import textwrap

from bookofwar import limits
from bookofwar.battle.setup.army import Army, Company
from bookofwar.errors import BadInput
from bookofwar.files.fields import Problems, located, whole_number
from bookofwar.files.muster import company_of, heads_hint, muster, split_contingents
from bookofwar.files.names import quoted
from bookofwar.files.roster import Roster

_COUNTED = re.compile(r"(-?\d[\d,.]*)(?: ?[x×*] | ?)(.*)")
_LED_BY = re.compile(r"(?i) led by (?:an? |1 )?")
_ANOTHER_UNIT = re.compile(r"(?:[,;+&]| and) ?\d+ ")
_MOST_PLUSES_IN_NAME = 2


def parse_unit(text: str, roster: Roster, creatures: bool = False) -> Company:
    """One unit, however large. With no number it is one figure."""
    unit, *leader = _LED_BY.split(" ".join(text.split()), maxsplit=1)
    count, name = _count_and_name(unit, roster)
    if not name:
        raise BadInput(f'{quoted(text.strip())} names no troop type. Write a unit like "10 Pikemen".')
    if not roster.get(name) and _ANOTHER_UNIT.search(name):
        raise BadInput(f'{quoted(name)} is not one troop type. An army joins its units with "+".')
    troops = roster.find(name)
    led_by = roster.find(leader[0]) if leader else None
    if count is None:
        return company_of(troops, 1, leader=led_by)
    return company_of(troops, whole_number(count), heads=creatures, leader=led_by)


def _count_and_name(unit: str, roster: Roster) -> tuple[str | None, str]:
    """A name may itself begin with a digit, as `1st Guards` does."""
    counted = None if roster.get(unit) else _COUNTED.fullmatch(unit)
    return (counted[1], counted[2]) if counted else (None, unit)


def _contingents(line: str, roster: Roster) -> list[str]:
    """The parts between plus signs, but for those that belong to a name such as `Orcs +1`."""
    pieces, parts = line.split("+"), []
    while pieces:
        runs = ("+".join(pieces[:length]) for length in range(_MOST_PLUSES_IN_NAME + 1, 1, -1))
        names = ((run, _count_and_name(_LED_BY.split(run.strip())[0], roster)[1]) for run in runs)
        parts.append(next((run for run, name in names if "+" in name and roster.get(name)), pieces[0]))
        del pieces[: parts[-1].count("+") + 1]
    return [part.strip() for part in parts if part.strip()]


def parse_army(line: str, roster: Roster, creatures: bool = False) -> Army:
    """Large contingents are split into units, and the army's notes say how."""
    line = " ".join(line.split())
    if line.count("+") >= limits.UNITS_IN_ARMY:
        raise BadInput(f"{quoted(line)}: more units than the limit of {limits.UNITS_IN_ARMY}.")
    problems, contingents = Problems(), []
    for part in _contingents(line, roster):
        with problems.at(quoted(part)):
            contingents.append(parse_unit(part, roster, creatures))
    problems.raise_any()
    units, notes = split_contingents(contingents)
    with located(quoted(line)):
        return muster(_name(contingents, creatures), units, [*heads_hint(contingents, creatures), *notes])


def _name(contingents: list[Company], creatures: bool) -> str:
    listed = " + ".join(f"{each.creatures if creatures else each.figures} {each.name}" for each in contingents)
    return textwrap.shorten(listed, limits.NAME_LETTERS, placeholder=" ...")
