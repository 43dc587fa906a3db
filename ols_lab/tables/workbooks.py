"""One sheet of an xlsx or xls workbook as CSV text, within bounded time and memory."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables import size
from ols_lab.tables.numbers import is_number
from ols_lab.tables.write import as_csv

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_UNPACKED = 64 * 1024 * 1024
MOST_TAGS = {"styles": 200_000, "sharedStrings": 2_200_000, "worksheets": 4_000_000}
"""By the kind of part; any other may have as many as the styles."""
LAST_EXCEL_ROW = 1_048_576
Sheets = dict[str, Callable[[], Iterable[Sequence[Any]]]]

warnings.filterwarnings("ignore", module="openpyxl")


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP, OLE))


def read_workbook(raw: bytes, wanted: str) -> tuple[str, str, tuple[str, ...]]:
    """The text, the name of its sheet, and all the names. By default the first that holds a table."""
    try:
        sheets = _xlsx(raw) if raw.startswith(ZIP) else _xls(raw)
        if wanted and wanted not in sheets:
            raise Problem("unknown_sheet", name=wanted, names=list(sheets))
        fallback: tuple[str, list[list[str]]] | None = None
        for name in [wanted] if wanted else sheets:
            rows = _compact(sheets[name]())
            numeric = (
                row for row in rows[:200] if sum(map(bool, row)) > 1 and any(map(is_number, row))
            )
            if len(list(numeric)) > 2 - (len(sheets) == 1):
                return as_csv(rows), name, tuple(sheets)
            if fallback is None or len(rows) > len(fallback[1]):
                fallback = name, rows
    except Problem:
        raise
    except Exception as error:  # the libraries raise anything at all on a damaged file
        raise Problem("bad_workbook") from error
    if fallback is None:
        raise Problem("bad_workbook")
    return as_csv(fallback[1]), fallback[0], tuple(sheets)


def unpacked_size(raw: bytes) -> int:
    """Of a zip archive, even amid other bytes, as in a form. 0 if there is none."""
    try:
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return 0


def _xlsx(raw: bytes) -> Sheets:
    import openpyxl
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

    # A sheet's stated size may be false. Where none is stated, looking for it reads the whole sheet.
    ReadOnlyWorksheet._get_size = lambda _: None  # type: ignore[attr-defined]
    if unpacked_size(raw) > MOST_UNPACKED:
        raise TooLarge("workbook_unpacked", limit=MOST_UNPACKED >> 20)
    archive = zipfile.ZipFile(io.BytesIO(raw))
    extents = {
        part.filename: _survey(part.filename, archive.open(part).read(part.file_size))
        for part in archive.infolist()
    }
    book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)

    def rows_of(sheet: Any) -> Iterable[Sequence[Any]]:
        rows, columns, cells = extents[sheet._worksheet_path]
        size.check_table(rows, 0)
        size.check_table(0, columns)
        size.check_cells(cells)
        values: Iterable[Sequence[Any]] = sheet.iter_rows(max_row=LAST_EXCEL_ROW, values_only=True)
        return values

    in_order = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    return {sheet.title: lambda sheet=sheet: rows_of(sheet) for sheet in in_order}  # type: ignore[misc]


def _survey(name: str, part: bytes) -> tuple[int, int, int]:
    """The rows, columns and cells that a part holds at the least, from a count of its tags. That
    refuses a sheet past the limits seconds sooner than parsing it would."""
    xml = part.replace(b"\0", b"")  # so that UTF-16 hides nothing
    if not xml.lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").startswith(b"<"):
        return 0, 0, 0
    if b"<!ENTITY" in xml:
        raise Problem("bad_workbook")
    kind = next((kind for kind in MOST_TAGS if kind in name), "styles")
    size.check_cells(xml.count(b"<"), MOST_TAGS[kind])
    if b"</sheetData>" not in xml:
        return 0, 0, 0
    values = xml.count(b"</v>") + xml.count(b"</is>")
    numbers = [row.count(b"</v>") - row.count(b't="s') for row in xml.split(b"</row>")]
    # Titles and headers are not part of the table, but rows of several numbers are.
    rows = max(
        sum(count > 1 for count in numbers), min(len(numbers), values) - size.SURROUNDING_LINES
    )
    return rows, max(numbers), max(sum(numbers), values - 10 * limits.COLUMNS)


def _xls(raw: bytes) -> Sheets:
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

    return {name: lambda name=name: rows_of(name) for name in book.sheet_names()}  # type: ignore[misc]


def _compact(rows: Iterable[Sequence[Any]]) -> list[list[str]]:
    """The cells as text, without empty columns or runs of empty rows, however far apart they lie."""
    kept: list[dict[int, str]] = []
    seen = letters = 0
    for row in rows:
        if not row and not (kept and kept[-1]):
            continue
        seen += len(row)
        size.check_cells(seen, size.MOST_FIELDS)
        # One stored string may stand in any number of cells.
        letters += sum([len(value) for value in row if isinstance(value, str)])
        if letters > limits.BYTES:
            raise TooLarge("too_many_bytes", limit=limits.BYTES >> 20)
        cells = {
            j: _text(value) for j, value in enumerate(row) if value is not None and value != ""
        }
        if cells or (kept and kept[-1]):
            kept.append(cells)
    columns = sorted({j for cells in kept for j in cells})
    size.check_cells(len(kept) * len(columns), size.MOST_FIELDS)
    return [[cells.get(j, "") for j in columns] for cells in kept]


def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
