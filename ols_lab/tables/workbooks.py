"""One sheet of an xlsx or xls workbook as CSV text, within bounded time and memory."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables import size
from ols_lab.tables.numbers import is_number
from ols_lab.tables.write import values_as_csv
from ols_lab.tables.xlsx import Sheets, xlsx_sheets

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
Rows = Sequence[Sequence[Any]]


def read_workbook(raw: bytes, wanted: str) -> tuple[str, str, tuple[str, ...]]:
    """The text, the name of its sheet, and all the names. By default the first that holds a table."""
    try:
        sheets = xlsx_sheets(raw) if raw.startswith(ZIP) else _xls_sheets(raw)
        if wanted and wanted not in sheets:
            raise Problem("unknown_sheet", name=wanted, names=list(sheets))
        best: tuple[str, Rows] | None = None
        for name in [wanted] if wanted else islice(sheets, limits.COLUMNS):
            rows = _closed_up(sheets[name]())
            cells = ([str(cell) for cell in row if cell != ""] for row in rows[:200])
            numeric = sum(len(row) > 1 and any(map(is_number, row)) for row in cells)
            if numeric > 2 or best is None or len(rows) > len(best[1]):
                best = name, rows
            if numeric > 2:
                break
    except Problem:
        raise
    except Exception as error:  # The libraries raise anything at all on a damaged file.
        raise Problem("bad_workbook") from error
    if best is None:
        raise Problem("bad_workbook")
    return values_as_csv(best[1]), best[0], tuple(sheets)


def _xls_sheets(raw: bytes) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=raw, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )

    def value_of(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return "NA" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    def rows_of(name: str) -> Iterator[Sequence[Any]]:
        for row in book.sheet_by_name(name).get_rows():
            yield [value_of(cell) for cell in row]
        book.unload_sheet(name)

    return {name: partial(rows_of, name) for name in book.sheet_names()}


def _closed_up(rows: Iterable[Sequence[Any]]) -> Rows:
    """The cells, with each run of empty rows or columns shortened to one."""
    kept: list[Sequence[Any]] = []
    used: set[int] = set()
    seen = 0
    for row in rows:
        size.check_cells(seen := seen + len(row), size.MOST_FIELDS)
        if row.count("") < len(row):
            kept.append(row)
            if len(used) < len(row) or max(used) >= len(used):
                used.update(j for j, cell in enumerate(row) if cell != "")
        elif kept and kept[-1]:
            kept.append(())
    columns = [j for j in range(max(used, default=-1) + 1) if j in used or j - 1 in used]
    size.check_cells(len(kept) * len(columns), size.MOST_FIELDS)
    is_full = bool(columns) and columns[-1] + 1 == len(columns)
    return [
        row
        if is_full and len(row) == len(columns)
        else [row[j] if j < len(row) else "" for j in columns]
        for row in kept
    ]
