"""What a battle leaves of each army, in heads, ready to fight again."""

from dataclasses import replace
from pathlib import Path

from bookofwar import limits
from bookofwar.battle.fates import hit_points_of
from bookofwar.battle.outcome import heads_of, mustered_units
from bookofwar.battle.setup.army import Army, Company
from bookofwar.battle.state import NOBODY, Fate, Status, Unit
from bookofwar.files.army import write_army
from bookofwar.files.characters import with_hit_points
from bookofwar.files.muster import company_of
from bookofwar.files.text import is_file, safe_file_name
from bookofwar.matchup.fight import Fought
from bookofwar.rules.troops import Troops, is_character

_PREFIX = "Survivors of "


def survivors(fought: Fought, side: int, *, fled: bool = True) -> Army:
    """Those still standing and, unless told not to, those who fled. It has no units if nobody is left.

    A leader goes back to the unit that it was listed with, if both are left. Each unit keeps its command.
    A character keeps its wounds. One that was down, and is neither dead nor captured, has 1 hit point.
    """
    army, battle = fought.game.scenario.armies[side], fought.game.battle

    def left(unit: Unit) -> int:
        if is_character(unit.troops) and unit.status == Status.DEAD:
            return int(unit.fate == Fate.WOUNDED)
        heads = heads_of(unit)
        lost_control = unit.controller != NOBODY and not left(battle.units[unit.controller])
        return 0 if lost_control else heads.standing + (heads.fled if fled else 0)

    def as_left(troops: Troops, unit: Unit) -> Troops:
        return with_hit_points(troops, max(hit_points_of(battle, unit), 1)) if is_character(troops) else troops

    units = iter(mustered_units(battle, side))
    companies: list[Company] = []
    for listed in army.companies:
        heads = left(unit := next(units))
        leader = as_left(listed.leader, rider) if listed.leader and left(rider := next(units)) else None
        if heads:
            company = company_of(as_left(listed.troops, unit), heads, heads=True, leader=leader)
            files = min(listed.files, company.figures)
            companies.append(replace(company, name=listed.name, files=files, command=listed.command))
        elif leader:
            companies.append(replace(company_of(leader, 1), command=listed.command))
    name = (_PREFIX + army.name.removeprefix(_PREFIX))[: limits.NAME_LETTERS].rstrip()
    return Army(name=name, companies=tuple(companies))


def write_survivors(fought: Fought, folder: Path, *, fled: bool = True) -> list[Path | None]:
    """Each side's file, or None if it has nobody left. Then an older file is emptied, so that it cannot mislead."""
    armies = [survivors(fought, side, fled=fled) for side in (0, 1)]
    stems = [safe_file_name(army.name) for army in armies]
    if stems[0] == stems[1]:
        stems = [f"{stem}-{number}" for number, stem in enumerate(stems, 1)]
    written: list[Path | None] = []
    for army, stem in zip(armies, stems, strict=True):
        path = folder / f"{stem}.toml"
        if army.companies or is_file(path):
            write_army(army, path, heads=True)
        written.append(path if army.companies else None)
    return written
