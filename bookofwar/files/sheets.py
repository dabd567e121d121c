"""CSV files as spreadsheets save them. Columns are found by their headers, never by position."""

import csv
import io
import itertools
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bookofwar.errors import BadInput
from bookofwar.files.names import name_key, nearest, quoted
from bookofwar.files.text import read_text, write_atomic

Columns = Mapping[str, Sequence[str]]  # each column's name, and the other headers that it goes by

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 50
_HEADER_LETTERS = 5000
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by column name, stripped; every column that the file has, blank or not


class Sheet(NamedTuple):
    headers: dict[str, str]  # each column that was found, and its header as the file writes it
    rows: list[Row]
    ignored: list[str]  # the headers of the other columns


def read_sheet(path: Path, columns: Columns, required: Collection[str] = ()) -> Sheet:
    """The rows under the header. Titles above it, blank rows and unknown columns are passed over."""
    lines = read_text(path).split("\n")
    by_key = {name_key(header): column for column, others in columns.items() for header in (column, *others)}
    start = _header_line(lines, by_key)
    if start is None:
        wanted = ", ".join(required or columns)
        raise BadInput(f"{path}: no header row. The first row should name the columns: {wanted}.")
    (_, header), *body = _records(path, lines, start)
    places = _places(f"{path}, line {start + 1}", header, by_key, required)
    body = [(line, cells) for line, cells in body if any(cells) and cells != header]
    if overlong := [line for line, cells in body if any(cells[len(header) :])]:
        advice = "more cells than the header has. Put quotes round a cell that holds a comma."
        raise BadInput(*(f"{path}, line {line}: {advice}" for line in overlong))
    rows = [
        Row(line, {column: cells[at] if at < len(cells) else "" for column, at in places.items()})
        for line, cells in body
    ]
    ignored = [cell for at, cell in enumerate(header) if cell and at not in places.values()]
    return Sheet({column: header[at] for column, at in places.items()}, rows, ignored)


def _header_line(lines: list[str], by_key: Mapping[str, str]) -> int | None:
    """The first of the lines that name the most columns, and at least two."""
    counts = [
        len({by_key.get(name_key(cell)) for cell in re.split(f"[{_DELIMITERS}]", line[:_HEADER_LETTERS])} - {None})
        for line in lines[:_HEADER_WITHIN_LINES]
    ]
    return counts.index(max(counts)) if max(counts) >= 2 else None


def _records(path: Path, lines: list[str], start: int) -> list[tuple[int, list[str]]]:
    """Each record from the header on, with the line where it begins."""
    records, line = [], start + 1
    try:
        delimiter = csv.Sniffer().sniff(lines[start][:_HEADER_LETTERS].replace('"', ""), _DELIMITERS).delimiter
        reader = csv.reader((f"{text}\n" for text in lines[start:]), delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            records.append((line, [_unguarded(" ".join(cell.split())) for cell in cells]))
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{path}, line {line}: not valid CSV: {error}.") from None
    return records


def _places(place: str, header: list[str], by_key: Mapping[str, str], required: Collection[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    problems, strangers = [], []
    for at, cell in enumerate(header):
        column = by_key.get(name_key(cell))
        if column is None:
            strangers.append(cell)
        elif places.setdefault(column, at) != at:
            problems.append(f"{place}: {quoted(header[places[column]])} and {quoted(cell)} are the same column.")
    for column in itertools.filterfalse(places.__contains__, required):
        close = nearest(column, strangers)
        problems.append(f'{place}: no column "{column}".' + (f" Is {quoted(close)} meant for it?" if close else ""))
    if problems:
        raise BadInput(*problems)
    return places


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
