"""Rosters: the bundled troop types, and CSV files of more."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import overload

from bookofwar import limits
from bookofwar.errors import BadInput
from bookofwar.files.fields import Problems
from bookofwar.files.names import name_key, pick, quoted, unknown
from bookofwar.files.sheets import Row, read_sheet, write_csv
from bookofwar.files.text import is_file
from bookofwar.files.troops import NOTHING, STATS, TypeEntry, troops_from_dict, troops_to_dict
from bookofwar.rules.troops import Troops

GROUPS = ("standard", "solos", "extras", "classic")
EVERY_GROUP = "all"

_FOLDER = Path(__file__).parent / "rosters"
_REQUIRED = ("name", "cost", *STATS, "alignment", "abilities")
_COLUMNS = {column: TypeEntry.other_keys.get(column, ()) for column in (*_REQUIRED, "kind", "note")}
_COLUMNS["name"] += ("solo",)
_KINDS = {"troops": False, "solo": True}
# The author's own names for three types that the bundled roster names more plainly.
_SAME_TYPE = {
    name_key(his): name_key(ours)
    for his, ours in (
        ("Superhero (as Lord 9)", "Superhero"),
        ("VO Large Gold Dragon", "Very Old Gold Dragon"),
        ("Ballista (2 figs, 2 each)", "Ballista"),
    )
}


def _key(name: str) -> str:
    return _SAME_TYPE.get(name_key(name), name_key(name))


class Roster(Sequence[Troops]):
    """Troop types in order. A later type replaces an earlier one of the same name, in its place."""

    def __init__(self, types: Iterable[Troops] = ()) -> None:
        self._by_key = {_key(troops.name): troops for troops in types}
        self._types = tuple(self._by_key.values())

    @overload
    def __getitem__(self, index: int) -> Troops: ...
    @overload
    def __getitem__(self, index: slice) -> "Roster": ...
    def __getitem__(self, index: int | slice) -> "Troops | Roster":
        return Roster(self._types[index]) if isinstance(index, slice) else self._types[index]

    def __iter__(self) -> Iterator[Troops]:
        return iter(self._types)

    def __len__(self) -> int:
        return len(self._types)

    def __repr__(self) -> str:
        return f"<Roster of {len(self)} types>"

    def get(self, name: str) -> Troops | None:
        return self._by_key.get(_key(name))

    def find(self, name: str) -> Troops:
        if troops := self.get(name):
            return troops
        raise BadInput(unknown("troop type", name, (troops.name for troops in self)))

    def extended(self, types: Iterable[Troops]) -> "Roster":
        return Roster((*self, *types))


def standard_roster() -> Roster:
    """The 44 standard troop types. The first 12 are the basic ones."""
    return _group("standard")


def load_roster(extra_paths: Iterable[str | Path] | None = None) -> Roster:
    """Every bundled type, with the additions and changes of these files."""
    roster, problems = _group(EVERY_GROUP), Problems()
    for path in extra_paths or ():
        with problems.at():
            roster = roster.extended(read_roster(path))
    problems.raise_any()
    return roster


def read_roster(name_or_path: str | Path) -> Roster:
    """The types of one CSV file, or of one bundled group."""
    if is_file(name_or_path):
        return _read(Path(name_or_path), _group(EVERY_GROUP))
    for group in (*GROUPS, EVERY_GROUP):
        if name_key(group) == name_key(str(name_or_path)):
            return _group(group)
    raise BadInput(f"{name_or_path}: no such file. The bundled rosters are {', '.join(GROUPS)} and {EVERY_GROUP}.")


@functools.cache
def _group(group: str) -> Roster:
    if group == EVERY_GROUP:
        return Roster(troops for name in GROUPS for troops in _group(name))
    return _read(_FOLDER / f"{group}.csv", Roster())


def _read(path: Path, known: Roster) -> Roster:
    sheet = read_sheet(path, _COLUMNS, _REQUIRED)
    if not sheet.rows:
        raise BadInput(f"{path}: there are no troop types under the header.")
    if len(sheet.rows) > limits.TYPES_IN_ROSTER:
        raise BadInput(f"{path}: {len(sheet.rows):,} types, over the limit of {limits.TYPES_IN_ROSTER:,}.")
    all_solos = name_key(sheet.headers["name"]) == name_key("solo")
    problems = Problems()
    types: list[Troops] = []
    lines: dict[str, int] = {}
    for row in sheet.rows:
        place, name = f"{path}, line {row.line}", row.cells["name"]
        if name and (first := lines.setdefault(_key(name), row.line)) != row.line:
            problems.add(f"{place}: the name {quoted(name)} is already on line {first}.")
        solo = False
        with problems.at(place):
            solo = _is_solo(row, all_solos, known)
        with problems.at():
            types.append(troops_from_dict(_filled(row) | {"solo": solo}, place))
    problems.raise_any()
    return Roster(types)


def _filled(row: Row) -> dict[str, object]:
    """A blank or a dash leaves a figure at its default."""
    return {column: cell for column, cell in row.cells.items() if cell.lower() not in NOTHING and column != "kind"}


def _is_solo(row: Row, all_solos: bool, known: Roster) -> bool:
    """Where the file does not say, new figures for a known solo leave it a solo."""
    if kind := row.cells.get("kind"):
        return pick("kind", kind, _KINDS)
    namesake = known.get(row.cells["name"])
    return all_solos or bool(namesake and namesake.solo)


def roster_rows(types: Iterable[Troops]) -> list[list[object]]:
    """A header and a row for each type, in the author's columns. Kind and Note are added only where needed."""
    tables = [troops_to_dict(troops) for troops in types]
    solos = {table["solo"] for table in tables}
    headers = dict(
        zip(
            _REQUIRED,
            ["Unit", "Cost", "Move", "Armor", "Health", "Atks", "Dam", "Rate", "Range", "Width", "Align", "Special"],
            strict=True,
        )
    )
    if solos == {True}:
        headers["name"] = "Solo"
    elif True in solos:
        headers["kind"] = "Kind"
    if any("note" in table for table in tables):
        headers["note"] = "Note"
    for table in tables:
        table["alignment"] = table["alignment"][0].upper()
        table["abilities"] = ", ".join(table["abilities"])
        table["kind"] = "solo" if table["solo"] else "troops"
    return [list(headers.values()), *([table.get(column, "") for column in headers] for table in tables)]


def write_roster(types: Iterable[Troops], path: Path) -> None:
    write_csv(path, roster_rows(types))
