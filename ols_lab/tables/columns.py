"""Cells to a Column of numbers, dates or text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from ols_lab.problems import Note, Problem, settings
from ols_lab.tables.dates import is_date, read_date
from ols_lab.tables.numbers import BLANK, decimal_clues, is_missing, is_number, plain, read_number
from ols_lab.tables.table import Column, Reading

SAMPLE = 60
PLAIN_NUMBERS = re.compile(r"[-+.\deE\n]*", re.ASCII)
WITH_UNIT = re.compile(r"(.*\d) ?([^\W\d]{1,8}|°[CF]?)")
MARKS = {"point": ".", "comma": ","}
Cells = Sequence[str]


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _unit(cell: str) -> str:
    """What follows the number in 12 kg or 2018年."""
    match = len(cell) < 40 and WITH_UNIT.fullmatch(cell)
    return match[2] if match and is_number(match[1]) and not is_value(cell) else ""


def is_quantity(cell: str) -> bool:
    return is_value(cell) or bool(_unit(cell))


def spread_sample(cells: Cells) -> list[str]:
    """Some of the cells that are not missing, from all parts of the column."""
    filled = list(filter(None, cells))
    some = [cell for cell in filled[:: len(filled) // SAMPLE + 1] if not is_missing(cell)]
    return some or [cell for cell in dict.fromkeys(filled) if not is_missing(cell)][:SAMPLE]


def shared_unit(sample: Cells) -> str:
    """The unit that follows most of these numbers."""
    units = Counter(filter(None, map(_unit, sample)))
    unit, count = units.most_common(1)[0] if units else ("", 0)
    return unit if count > 1 and count > 0.7 * len(sample) else ""


def holds_values(cells: Cells) -> bool:
    sample = spread_sample(cells)
    return bool(sample) and (
        2 * sum(map(is_value, sample)) >= len(sample) or bool(shared_unit(sample))
    )


def read_columns(
    names: Cells, columns: Sequence[Cells], separator: str, reading: Reading
) -> list[Column]:
    """A column's own cells settle its decimal mark where they can, and else the other columns'."""
    clues = [decimal_clues(cells) if holds_values(cells) else ("", "") for cells in columns]
    shared = {mark for mark, _ in clues if mark}
    result = []
    for name, cells, (mark, open_cell) in zip(names, columns, clues, strict=True):
        if not mark:
            mark = MARKS.get(reading.decimal) or _likely_mark(open_cell, shared, separator)
        column = _read_column(name, cells, mark or ".", reading)
        if column.kind == "number" and not mark:
            answers = settings("decimal", "point", "comma")
            where = {"column": name, "row": cells.index(open_cell) + 1, "cell": open_cell}
            column = replace(column, fault=Problem("decimal_mark", answers, **where))
        elif column.kind == "number" and open_cell and (mark == "," or "," in plain(open_cell)):
            value = read_number(open_cell, mark)
            said = Note("read_as", {"column": name, "cell": open_cell, "value": f"{value:.15g}"})
            column = replace(column, notes=(*column.notes, said))
        result.append(column)
    return result


def _likely_mark(open_cell: str, shared: set[str], separator: str) -> str:
    """For a column such as 1,234 or 1.234. Empty if the user must be asked."""
    if len(shared) == 1:
        return next(iter(shared))
    if not open_cell:
        return "."
    has_comma = "," in plain(open_cell)
    if has_comma and re.search("[$£¥￥元]", open_cell):
        return "."
    if separator == ";":
        return "," if has_comma and not shared else ""
    return "." if not has_comma or (separator == "," and not shared) else ""


def _read_column(name: str, cells: Cells, mark: str, reading: Reading) -> Column:
    column = Column(
        name, "number", np.array(cells, dtype=np.dtypes.StringDType()), np.empty(0), decimal=mark
    )
    if (values := _plain_values(cells, mark)) is not None:
        return replace(column, values=values)
    if not holds_values(cells):
        return _as_text(column, cells)
    sample, distinct = spread_sample(cells), dict.fromkeys(cells)
    if 2 * sum(map(is_date, sample)) > len(sample):
        column, meaning = _dates(column, list(distinct), reading)
    else:
        unit = shared_unit(sample)
        meaning = {cell: read_number(cell.removesuffix(unit).rstrip(), mark) for cell in distinct}
        # Among percentages, a bare 1.2 could be 1.2% or 120%.
        if 2 * sum("%" in plain(cell) for cell in sample) > len(sample):
            meaning |= {cell: None for cell in distinct if "%" not in plain(cell) and meaning[cell]}
        notes = (Note("unit_dropped", {"column": name, "unit": unit}),) if unit else ()
        column = replace(column, notes=notes)
    column = replace(column, values=np.array([meaning[cell] for cell in cells], dtype=float))
    wrong = {cell for cell, value in meaning.items() if value is None and not is_missing(cell)}
    if not wrong:
        return column
    if reading.typos == "text":
        return _as_text(replace(column, notes=(), fault=None), cells)
    rows = [row for row, cell in enumerate(cells, 1) if cell in wrong]
    if reading.typos == "missing":
        return replace(
            column, notes=(*column.notes, Note("typos_missing", {"column": name, "rows": rows}))
        )
    answers = settings("typos", "missing", "text")
    where = {"column": name, "row": rows[0], "cell": cells[rows[0] - 1]}
    return replace(column, fault=Problem(f"bad_{column.kind}", answers, **where))


def _plain_values(cells: Cells, mark: str) -> Array | None:
    """The quick way, for a column of bare numbers with a few blanks."""
    if "NA" in cells:
        cells = [cell if cell != "NA" else "" for cell in cells]
    text = "\n".join(cells)
    if mark == ",":
        text = "?" if "." in text else text.replace(",", ".")
    if not PLAIN_NUMBERS.fullmatch(text) or text.count("\n") != len(cells) - 1:
        return None
    try:
        values = np.array([float(cell or "nan") for cell in text.split("\n")])
    except ValueError:
        return None
    return None if np.isinf(values).any() or np.isnan(values).all() else values


def _dates(
    column: Column, cells: Cells, reading: Reading
) -> tuple[Column, dict[str, float | None]]:
    """Days since the earliest date."""
    moments = [read_date(cell, reading.dates or "dmy") for cell in cells]
    fault = None
    if not reading.dates and any(re.match(r"\d\d?[-/]\d", plain(cell)) for cell in cells):
        swapped = [read_date(cell, "mdy") for cell in cells]
        if swapped.count(None) < moments.count(None):
            moments = swapped
        elif swapped.count(None) == moments.count(None) and swapped != moments:
            cell = next(c for c, a, b in zip(cells, moments, swapped, strict=True) if a != b)
            where = {
                "column": column.name,
                "row": column.cells.tolist().index(cell) + 1,
                "cell": cell,
            }
            fault = Problem("date_order", settings("dates", "dmy", "mdy"), **where)
    first = min(filter(None, moments), default=None)
    days = {
        cell: (moment - first).total_seconds() / 86400 if moment and first else None
        for cell, moment in zip(cells, moments, strict=True)
    }
    start = first.isoformat(" ").removesuffix("+00:00").removesuffix(" 00:00:00") if first else ""
    note = Note("date_unit", {"column": column.name, "start": start})
    return replace(column, kind="date", fault=fault, notes=(note,)), days


def _as_text(column: Column, cells: Cells) -> Column:
    levels = tuple(sorted(cell for cell in set(cells) if cell.lower() not in BLANK))
    codes = {level: float(k) for k, level in enumerate(levels)}
    values = np.array([codes.get(cell, np.nan) for cell in cells])
    return replace(column, kind="text", values=values, levels=levels)
