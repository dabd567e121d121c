"""Excel and OpenDocument workbooks. A sheet becomes text with tabs, and is then read as a CSV is."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from bookofwar import limits
from bookofwar.errors import BadInput
from bookofwar.files.names import pick, quoted
from bookofwar.files.text import read_bytes, read_text, workbook_and_sheet

_MOST_CELLS = 200 * limits.ROWS_IN_SHEET


def text_of(path: Path, fits: Callable[[str], bool]) -> str:
    """A text file, or one sheet of a workbook: the one that the path names, else the only one that `fits`."""
    workbook = workbook_and_sheet(path)
    if workbook is None:
        return read_text(path)
    file, wanted = workbook
    sheets = _sheets(file)
    if wanted:
        try:
            return pick("sheet", wanted, sheets)
        except BadInput as error:
            raise BadInput(f"{file}: {error}") from None
    fitting = [name for name, text in sheets.items() if fits(text)]
    if len(fitting) > 1:
        listed = ", ".join(map(quoted, fitting))
        raise BadInput(f'{file}: several sheets would do: {listed}. Name one, as in "{file}#{fitting[0]}".')
    return sheets[fitting[0]] if fitting else next((text for text in sheets.values() if text.strip()), "")


def _sheets(file: Path) -> dict[str, str]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(file)))
        for name in (each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
            sheet = book.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (0, 0)
            if (last_row + 1) * (last_column + 1) > _MOST_CELLS:
                raise BadInput(f"{file}: the sheet {quoted(name)} has more cells than the limit of {_MOST_CELLS:,}.")
            text = io.StringIO()
            rows = ([_cell(value) for value in row] for row in sheet.to_python(skip_empty_area=False))
            csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
            sheets[name] = text.getvalue()
    except (CalamineError, OSError) as error:
        raise BadInput(f"{file}: this is not a workbook, or it is damaged or has a password ({error}).") from None
    return sheets


def _cell(value: object) -> str:
    """A date is written as one, so that the reader can say that the spreadsheet made it."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else " ".join(str(value).split())
