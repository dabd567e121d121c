"""Tells which of our formats a file is in, so that the right reader can judge it."""

from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path

from bookofwar.errors import BadInput
from bookofwar.files.army import ARMY_COLUMNS, SHEET_SUFFIXES, ArmyEntry
from bookofwar.files.fields import Problems
from bookofwar.files.names import name_key, nearest
from bookofwar.files.roster import BUNDLED_ROSTERS, ROSTER_COLUMNS
from bookofwar.files.ruleset import RulesEntry
from bookofwar.files.scenario import ScenarioEntry, bundled_scenarios
from bookofwar.files.sheets import read_sheet
from bookofwar.files.text import is_file, read_toml
from bookofwar.files.troops import STATS
from bookofwar.rules.ruleset import RULE_SETS


class Kind(Enum):
    ARMY = auto()
    ROSTER = auto()
    RULES = auto()
    SCENARIO = auto()
    MONSTERS = auto()
    SAVE = auto()


_TOML_KEYS = {
    Kind.ARMY: ArmyEntry.model_fields,
    Kind.SCENARIO: ScenarioEntry.model_fields,
    Kind.RULES: RulesEntry.model_fields,
}


def identify(name_or_path: str) -> Kind:
    """Anything that is neither a file nor the name of something bundled is taken for an army."""
    if not is_file(name_or_path):
        named: dict[Kind, Iterable[str]] = {
            Kind.RULES: RULE_SETS,
            Kind.SCENARIO: bundled_scenarios(),
            Kind.ROSTER: BUNDLED_ROSTERS,
        }
        kinds = (kind for kind, names in named.items() if name_key(name_or_path) in map(name_key, names))
        return next(kinds, Kind.ARMY)
    path = Path(name_or_path)
    suffix = path.suffix.lower()
    if suffix == ".json":
        return Kind.SAVE
    if suffix in SHEET_SUFFIXES:
        return _sheet_kind(path)
    if suffix == ".toml":
        return _toml_kind(path)
    raise BadInput(f"{path}: our files end in .toml, .csv or .json. Save a spreadsheet as CSV.")


def _sheet_kind(path: Path) -> Kind:
    every_header = {
        name: () for columns in (ARMY_COLUMNS, ROSTER_COLUMNS) for key in columns for name in (key, *columns[key])
    }
    found = read_sheet(
        path, every_header | {"ac": ("armor class", "armour class", "aac")}, problems=Problems()
    ).headers.keys()
    if "ac" in found and not found & {"armor", "armour"}:
        return Kind.MONSTERS
    return Kind.ROSTER if len(found & set(STATS)) > 1 else Kind.ARMY


def _toml_kind(path: Path) -> Kind:
    """Each key votes for the formats that have it, and a misspelt key for those with the nearest."""
    every_key = [key for keys in _TOML_KEYS.values() for key in keys]
    keys = [nearest(key, every_key) for key in list(read_toml(path))[: len(every_key)]]
    return max(_TOML_KEYS, key=lambda kind: sum(key in _TOML_KEYS[kind] for key in keys))
