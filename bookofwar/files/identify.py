"""Tells which of our formats a file is in, so that the right reader can judge it."""

from enum import Enum, auto
from pathlib import Path

from bookofwar.errors import BadInput
from bookofwar.files.army import ARMY_COLUMNS, SHEET_SUFFIXES, ArmyEntry
from bookofwar.files.fields import Problems
from bookofwar.files.monsters import MONSTER_COLUMNS
from bookofwar.files.names import near_spelling, nearest
from bookofwar.files.roster import BUNDLED_ROSTERS, ROSTER_COLUMNS, Roster
from bookofwar.files.ruleset import RulesEntry
from bookofwar.files.scenario import ScenarioEntry, bundled_scenarios
from bookofwar.files.sheets import read_sheet
from bookofwar.files.stat_lines import is_stat_line
from bookofwar.files.text import is_file, read_text, read_toml
from bookofwar.files.troops import STATS
from bookofwar.rules.ruleset import RULE_SETS


class Kind(Enum):
    ARMY = auto()
    ROSTER = auto()
    RULES = auto()
    SCENARIO = auto()
    MONSTERS = auto()
    SAVE = auto()


_LINES_SAMPLED = 20
_TOML_KEYS = {
    Kind.ARMY: ArmyEntry.model_fields,
    Kind.SCENARIO: ScenarioEntry.model_fields,
    Kind.RULES: RulesEntry.model_fields,
}


def identify(name_or_path: str, roster: Roster) -> Kind:
    """What is neither a file nor bundled is taken for a typed army, unless it is a slip for a bundled name."""
    path = Path(name_or_path)
    if not is_file(path):
        bundled = dict.fromkeys(BUNDLED_ROSTERS, Kind.ROSTER) | dict.fromkeys(RULE_SETS, Kind.RULES)
        bundled |= dict.fromkeys(bundled_scenarios(), Kind.SCENARIO)
        close = None if roster.get(name_or_path) else near_spelling(name_or_path, bundled)
        return bundled[close] if close else Kind.ARMY
    suffix = path.suffix.lower()
    if suffix == ".json":
        return Kind.SAVE
    if suffix in SHEET_SUFFIXES:
        return _sheet_kind(path)
    if suffix == ".toml":
        return _toml_kind(path)
    raise BadInput(f"{path}: our files end in .toml, .csv or .json. Save a spreadsheet as CSV.")


def _sheet_kind(path: Path) -> Kind:
    columns = {**ARMY_COLUMNS, **ROSTER_COLUMNS, **MONSTER_COLUMNS}
    try:
        found = read_sheet(path, columns, (), Problems(), lenient=True).headers.keys()
    except BadInput:
        if any(map(is_stat_line, read_text(path).split("\n")[:_LINES_SAMPLED])):
            return Kind.MONSTERS
        raise
    if found & {"AC", "AAC"} and not found & {"cost", "figures"}:
        return Kind.MONSTERS
    has_stats = len(found & set(STATS)) > 1
    return Kind.ROSTER if has_stats and "figures" not in found else Kind.ARMY


def _toml_kind(path: Path) -> Kind:
    """Each key votes for the formats that have it, and a misspelt key for those with the nearest."""
    every_key = [key for keys in _TOML_KEYS.values() for key in keys]
    keys = [nearest(key, every_key) for key in list(read_toml(path))[: len(every_key)]]
    return max(_TOML_KEYS, key=lambda kind: sum(key in _TOML_KEYS[kind] for key in keys))
