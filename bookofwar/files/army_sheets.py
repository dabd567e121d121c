"""Armies in a CSV or a workbook, under a header such as `type,figures` or `Unit,Qty`."""

import re
from pathlib import Path

from bookofwar import limits
from bookofwar.errors import BadInput
from bookofwar.files.fields import Problems
from bookofwar.files.roster import Roster
from bookofwar.files.sheets import Columns, columns_in, read_sheet
from bookofwar.files.synonyms import fitting, understood
from bookofwar.files.troops import NOTHING

QUANTITY = "qty"  # does not say what it counts, as a typed number does not
QUANTITY_COLUMN = {QUANTITY: ("quantity", "number", "count", "no", "#", "figs", "stands", "models")}
_ROW_OF_NUMBERS = re.compile(r"(?:[,;\t|] *\d+ *){3}[,;\t|]")


def army_columns(text: str, columns: Columns) -> Columns | None:
    """The columns to read this text by. None if it has no header, and so is a typed list."""
    found = columns_in(text, {**columns, **QUANTITY_COLUMN})
    if not found:  # rows of many numbers are a sheet that has lost its header
        return columns if _ROW_OF_NUMBERS.search(text) else None
    if found & {"figures", "creatures"} or QUANTITY not in found:
        return columns
    if "type" not in found:  # `Name,Qty`
        columns = {key: others for key, others in columns.items() if key != "name"} | {"type": ("name",)}
    return {**columns, **QUANTITY_COLUMN}


def units_in_sheet(
    path: Path, columns: Columns, roster: Roster, creatures: bool, problems: Problems
) -> tuple[dict[str, dict[str, str]], list[str]]:
    """Each row as the table of a unit, under its place; and notes on the names that were taken for others."""
    sheet = read_sheet(path, columns, ["type"], problems)
    if not sheet.headers.keys() & {"figures", "creatures", QUANTITY}:
        raise BadInput(*problems.found, f'{path}: an army needs a column "figures" or "creatures".')
    if "type" not in sheet.headers:
        problems.raise_any()
    if len(sheet.rows) > limits.UNITS_IN_ARMY:
        raise BadInput(f"{path}: {len(sheet.rows):,} units, over the limit of {limits.UNITS_IN_ARMY}.")
    units, notes = {}, list[str]()
    for line, cells in sheet.rows:
        unit = {key: cell for key, cell in cells.items() if cell.lower() not in NOTHING}
        if QUANTITY in unit:
            unit["creatures" if creatures else "figures"] = unit.pop(QUANTITY)
        with problems.at(f"{path}, line {line}"):
            for key in ("type", "leader"):
                if key in unit and fitting(unit[key], roster.names):
                    unit[key] = understood(unit[key], roster, notes).name
            units[f"{path}, line {line}"] = unit
    return units, list(dict.fromkeys(notes))
