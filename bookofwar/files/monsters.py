"""Lists of D&D monsters, as a CSV of stats or a file of stat lines, converted to troop types."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from bookofwar import limits
from bookofwar.dnd.conversion import Conversion, convert
from bookofwar.errors import BadInput
from bookofwar.files.fields import Problems, located
from bookofwar.files.names import name_key, quoted
from bookofwar.files.roster import load_roster
from bookofwar.files.sheets import OVERLONG, read_sheet
from bookofwar.files.stat_lines import NAME, STATS, cells_of_line, is_stat_line, monster_of
from bookofwar.files.text import is_file, read_text
from bookofwar.files.troops import troops_from_dict, troops_to_dict

MONSTER_COLUMNS = {NAME: ("name", "creature", "monster name"), **STATS}
_LINES_THAT_TELL = 50  # whether a file is a sheet or stat lines
_REQUIRED = (NAME, "HD", "MV")


class Skipped(NamedTuple):
    line: int
    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Converted:
    types: tuple[Conversion, ...]
    skipped: tuple[Skipped, ...] = ()


def convert_monsters(line_or_path: str | Path, *, solos: bool = True) -> Converted:
    """One stat line, or all of a file's. A row that will not convert is skipped, unless none will."""
    if is_file(line_or_path):
        return _convert_file(Path(line_or_path), solos)
    line = str(line_or_path)
    if not is_stat_line(line):
        raise BadInput(
            f'{quoted(line)} is neither a file nor a stat line such as "Ogre: AC 5, HD 4+1, MV 9, Dmg 1d6+2".'
        )
    cells = cells_of_line(line)
    with located(quoted(cells[NAME])):
        return Converted((_converted(cells, solos),))


def _converted(cells: Mapping[str, str], solos: bool) -> Conversion:
    conversion = convert(monster_of(cells), solos=solos)
    troops_from_dict(troops_to_dict(conversion.troops), "as a troop type")  # it must be within a roster's limits
    if namesake := load_roster().get(conversion.troops.name):
        note = f"with --roster it takes the place of the bundled {namesake.name}."
        return replace(conversion, notes=(*conversion.notes, note))
    return conversion


def _convert_file(path: Path, solos: bool) -> Converted:
    rows = list(_rows(path))
    if len(rows) > limits.TYPES_IN_ROSTER:
        raise BadInput(f"{path}: {len(rows):,} monsters, over the limit of {limits.TYPES_IN_ROSTER:,}.")
    types, skipped = [], []
    lines: dict[str, int] = {}
    for line, row in rows:
        name = ""
        try:
            if isinstance(row, BadInput):
                raise row
            cells = cells_of_line(row) if isinstance(row, str) else row
            name = cells[NAME]
            if name_key(name) in lines:
                raise BadInput(f"the name is already on line {lines[name_key(name)]}.")
            types.append(_converted(cells, solos))
            lines[name_key(name)] = line
        except BadInput as error:
            skipped.append(Skipped(line, name, " ".join(error.problems)))
    if not types:
        problems = Problems()
        problems.add(*(reason_in_words(path, each) for each in skipped))
        raise BadInput(*problems.found or [f"{path}: there are no monsters under the header."])
    return Converted(tuple(types), tuple(skipped))


def reason_in_words(path: str | Path, skipped: Skipped) -> str:
    return f"{path}, line {skipped.line}: {quoted(skipped.name) + ': ' if skipped.name else ''}{skipped.reason}"


def _rows(path: Path) -> Iterator[tuple[int, str | Mapping[str, str] | BadInput]]:
    """Each line's number, with its stat line, its cells, or why it has neither."""
    lines = [line[: 2 * limits.STAT_LINE_LETTERS] for line in read_text(path).split("\n")]
    hit_dice = {name_key(header) for header in ("HD", *STATS["HD"])}
    top = lines[:_LINES_THAT_TELL]
    headed = any(name_key(cell) in hit_dice for line in top for cell in re.split(r"[,;\t|]", line)[:100])
    if headed or not any(map(is_stat_line, top)):
        yield from _sheet_rows(path)
        return
    for number, line in enumerate(lines, 1):
        if re.search(r"\d", line) and not line.startswith("#"):  # the others are titles and comments
            yield number, ",".join(next(csv.reader([line])))  # a spreadsheet puts quotes round a line


def _sheet_rows(path: Path) -> list[tuple[int, Mapping[str, str] | BadInput]]:
    problems = Problems()
    sheet = read_sheet(path, MONSTER_COLUMNS, _REQUIRED, problems, lenient=True)
    if not sheet.headers.keys() & {"AC", "AAC"}:
        problems.add(f'{path}: no column "AC".')
    problems.raise_any()
    faults = [(line, BadInput(OVERLONG)) for line in sheet.overlong]
    return sorted([*sheet.rows, *faults], key=lambda row: row[0])
