"""CSV files as spreadsheets save them. Columns are found by their headers, never by position."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bookofwar import limits
from bookofwar.errors import BadInput
from bookofwar.files.fields import Problems
from bookofwar.files.names import name_key, near_spelling, quoted
from bookofwar.files.text import read_text, write_atomic

Columns = Mapping[str, Sequence[str]]  # each column's name, and the other headers that it goes by

OVERLONG = "more cells than the header has. Put quotes round a cell with a comma."

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 50
_HEADER_LETTERS = 5000
_COLUMNS_SUGGESTED = 6
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")
_TOTAL = re.compile(r"(?i)(grand |sub-?)?totals?:?")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by column name, stripped; every column that the file has, blank or not


class Sheet(NamedTuple):
    headers: dict[str, str]  # each column that was found, and its header as the file writes it
    rows: list[Row]
    overlong: list[int]  # the lines of rows that were left out for having too many cells


def read_sheet(
    path: Path, columns: Columns, required: Collection[str], problems: Problems, lenient: bool = False
) -> Sheet:
    """The rows under the header. Titles above it, blank rows, totals and unknown columns are passed over.

    What it can read past goes into `problems`, so that the caller can add its own. If `lenient`, overlong rows do not.
    """
    lines = read_text(path).split("\n")
    known = {name_key(header) for column, others in columns.items() for header in (column, *others)}
    start = _header_line(lines, known)
    if start is None:
        wanted = ", ".join(list(dict.fromkeys((*required, *columns)))[:_COLUMNS_SUGGESTED])
        raise BadInput(f"{path}: no header row. The first row should name the columns, such as: {wanted}.")
    if sum(1 for line in lines if line.strip(f'{_DELIMITERS} "')) > limits.ROWS_IN_SHEET:
        raise BadInput(f"{path}: more rows than the limit of {limits.ROWS_IN_SHEET:,}.")
    (_, header), *body = _records(path, lines, start)
    places = _places(header, columns)
    problems.add(*(f"{path}, line {start + 1}: {fault}" for fault in _header_faults(header, columns, required, places)))
    rows, overlong = [], []
    for line, cells in body:
        if any(cells[len(header) :]):
            overlong.append(line)
        elif any(cells) and cells != header and not _TOTAL.fullmatch(next(filter(None, cells))):
            rows.append(Row(line, {column: cells[at] if at < len(cells) else "" for column, at in places.items()}))
    if not lenient:
        problems.add(*(f"{path}, line {line}: {OVERLONG}" for line in overlong))
    return Sheet({column: header[at] for column, at in places.items()}, rows, overlong)


def _header_key(cell: str) -> str:
    """`Move (inches)` is `Move`."""
    return name_key(cell.partition("(")[0].strip(" *"))


def _header_line(lines: list[str], known: set[str]) -> int | None:
    """The first of the lines that name the most columns, and at least two."""
    counts = [
        len(known.intersection(map(_header_key, re.split(f"[{_DELIMITERS}]", line[:_HEADER_LETTERS]))))
        for line in lines[:_HEADER_WITHIN_LINES]
    ]
    return counts.index(max(counts)) if max(counts) >= 2 else None


def _records(path: Path, lines: list[str], start: int) -> list[tuple[int, list[str]]]:
    """Each record from the header on, with the line where it begins."""
    records, line = [], start + 1
    try:
        delimiter = csv.Sniffer().sniff(lines[start][:_HEADER_LETTERS].replace('"', ""), _DELIMITERS).delimiter
        # The added blank line is a record of its own, unless an open quote has swallowed it.
        reader = csv.reader((f"{text}\n" for text in (*lines[start:], "")), delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            records.append((line, [_unguarded(" ".join(cell.split())) for cell in cells]))
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{path}, line {line}: not valid CSV: {error}.") from None
    if records[-1][1]:
        raise BadInput(f"{path}, line {records[-1][0]}: a quotation mark is never closed.")
    return records


def _places(header: list[str], columns: Columns) -> dict[str, int]:
    """Where a file has several of a column's headers, the one listed first counts."""
    keys = [_header_key(cell) for cell in header]
    places: dict[str, int] = {}
    for column, others in columns.items():
        for key in map(name_key, (column, *others)):
            if key in keys:
                places.setdefault(column, keys.index(key))
    return places


def _header_faults(
    header: list[str], columns: Columns, required: Collection[str], places: Mapping[str, int]
) -> Iterator[str]:
    """A misspelt header is a fault even if its column is optional, or its cells would be dropped in silence."""
    keys = [_header_key(cell) for cell in header]
    strangers = [cell for at, cell in enumerate(header) if at not in places.values()]
    for column, others in columns.items():
        if column not in places:
            misspelt = next(filter(None, (near_spelling(name, strangers) for name in (column, *others))), None)
            if misspelt or column in required:
                yield f'no column "{column}".' + (f" Is {quoted(misspelt)} meant for it?" if misspelt else "")
        elif keys.count(keys[places[column]]) > 1:
            yield f"there is more than one column {quoted(header[places[column]])}."


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Text that would run as a formula gets a leading apostrophe, which `read_sheet` takes off. Numbers do not."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Excel reads UTF-8 only after a byte-order mark, so text outside ASCII gets one."""
    text = csv_text(rows)
    write_atomic(path, text if text.isascii() else f"\ufeff{text}")
