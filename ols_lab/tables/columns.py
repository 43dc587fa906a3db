"""Cells to a Column of numbers, dates or text."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import accumulate, pairwise

import numpy as np

from ols_lab.arrays import Array
from ols_lab.problems import Choice, Note, Problem
from ols_lab.tables import dates
from ols_lab.tables.dates import is_date, read_date
from ols_lab.tables.numbers import (
    BLANK,
    MAGNITUDES,
    decimal_clues,
    is_missing,
    is_number,
    plain,
    read_compound,
    read_number,
)
from ols_lab.tables.table import Column, Pairs, Reading, as_texts

SAMPLE = 60
PLAIN_NUMBERS = re.compile(r"[-+.\deE\n]*", re.ASCII)
WITH_UNIT = re.compile(r"(.*\d) ?([^\W\d]{1,8}|°[CF]?)")
Options = list[tuple[Choice, Callable[[str], str]]]
"""Each answer to a question about a column, with how a cell would look under it."""
MARKS = {"point": ".", "comma": ","}
MISSING_CODES = (-9, -99, -99.9, -99.99, -999, -999.9, -999.99, -9999, -99999, 999, 9999, 99999)
Cells = Sequence[str]
Meaning = dict[str, float | None]
"""What each different cell of a column stands for. None is a missing value or a typo."""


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


def shared_unit(sample: Cells, least: int = 2) -> str:
    """The unit that follows most of these numbers."""
    units = Counter(filter(None, map(_unit, sample)))
    unit, count = units.most_common(1)[0] if units else ("", 0)
    return unit if count >= least and count > 0.7 * len(sample) else ""


def holds_values(cells: Cells) -> bool:
    sample = spread_sample(cells)
    return bool(sample) and (
        2 * sum(map(is_value, sample)) >= len(sample) or bool(shared_unit(sample))
    )


def read_columns(
    names: Cells, columns: Sequence[Cells], separator: str, reading: Reading
) -> list[Column]:
    """A column's own cells settle its decimal mark where they can, and else the other columns'."""
    clues = [_clues(cells) for cells in columns]
    shared = {mark for mark, _ in clues if mark}
    result = []
    for name, cells, (mark, open_cell) in zip(names, columns, clues, strict=True):
        if not mark:
            mark = MARKS.get(reading.decimal) or _likely_mark(open_cell, shared, separator)
        column = Column(name, "number", as_texts(cells), np.empty(0), decimal=mark or ".")
        column = _read_column(column, cells, reading)
        if column.kind == "number" and not mark:
            options = [
                (Choice(f"decimal.{word}", {"decimal": word}), _shown_as_number(sign))
                for word, sign in MARKS.items()
            ]
            column = _with_question(column, "decimal_mark", open_cell, options)
        elif column.kind == "number" and open_cell and (mark == "," or "," in plain(open_cell)):
            column = _with_example(column, open_cell, read_number(open_cell, mark))
        result.append(column if column.fault or reading.rules < 2 else _doubted(column, reading))
    return result


def _clues(cells: Cells) -> tuple[str, str]:
    text = "".join(cells)
    marked = "." in text or "," in text or not text.isascii()
    return decimal_clues(cells) if marked and holds_values(cells) else ("", "")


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


def _read_column(column: Column, cells: Cells, reading: Reading) -> Column:
    kind, code = dict(reading.kinds).get(column.name), dict(reading.missing).get(column.name)
    if code:
        number = read_number(code, ".")
        coded = {
            c for c in set(cells) if number is not None and read_number(c, column.decimal) == number
        }
        cells = ["" if cell == code or cell in coded else cell for cell in cells]
    if kind == "groups":
        return _as_text(
            column, list(accumulate(cells, lambda above, cell: cell or above, initial=""))[1:]
        )
    if kind == "text":
        return _as_text(column, cells)
    if kind != "date" and (values := _plain_values(cells, column.decimal)) is not None:
        return replace(column, values=values)
    sample, distinct = spread_sample(cells), list(dict.fromkeys(cells))
    forms = dates.EVERY_FORM if kind == "date" else dates.FORMS
    if reading.rules > 1 and sample and all(is_date(cell, dates.WORDY_FORMS) for cell in sample):
        kind, forms = kind or "date", dates.EVERY_FORM
    compound = reading.rules > 1 and _is_compound(sample, column.decimal, kind == "number")
    if not (kind or compound or holds_values(cells)):
        return _as_text(column, cells)
    if kind == "date" or (not kind and 2 * sum(map(is_date, sample)) > len(sample)):
        column, meaning = _dates(column, distinct, forms, reading)
    else:
        column, meaning = _numbers(column, distinct, sample, compound)
    column = replace(column, values=np.array([meaning[cell] for cell in cells], dtype=float))
    wrong = {cell for cell, value in meaning.items() if value is None and not is_missing(cell)}
    if not wrong:
        return column
    if reading.typos == "text" and not kind:
        return _as_text(replace(column, notes=(), fault=None), cells)
    rows = [row for row, cell in enumerate(cells, 1) if cell in wrong]
    if reading.typos == "missing":
        said = Note("typos_missing", {"column": column.name, "rows": rows})
        return replace(column, notes=(*column.notes, said))
    as_text = {"kind": _set(reading.kinds, column.name, "text")} if kind else {"typos": "text"}
    options: Options = [
        (
            Choice("typos.missing", {"typos": "missing"}),
            lambda cell: "NA" if cell in wrong else cell,
        ),
        (Choice("typos.text", as_text), "“{}”".format),
    ]
    return _with_question(column, f"bad_{column.kind}", cells[rows[0] - 1], options)


def _is_compound(sample: Cells, mark: str, is_told: bool) -> bool:
    """Whether a column holds fractions, times or numbers such as 850K. Some columns only seem to:
    1/5 may be a day, so a plain number must be near, and a lone K may be a unit."""
    odd = [cell for cell in sample if not is_number(cell)]
    if not odd or any(read_compound(cell, mark) is None for cell in odd):
        return False
    if "/" in odd[0]:
        return is_told or len(odd) < len(sample)
    suffixes = {cell[-1].upper() for cell in odd if cell[-1] in MAGNITUDES}
    return len(suffixes) > 1 or (not suffixes and len(odd) == len(sample))


def _numbers(column: Column, cells: Cells, sample: Cells, compound: bool) -> tuple[Column, Meaning]:
    unit = "" if compound else shared_unit(sample, 1)
    meaning = {c: read_number(c.removesuffix(unit).rstrip(), column.decimal) for c in cells}
    if compound:
        odd = {c: read_compound(c, column.decimal) for c in cells if meaning[c] is None}
        example = max(odd, key=lambda cell: (odd[cell] is not None, bool((odd[cell] or 0) % 1)))
        return _with_example(column, example, odd[example]), meaning | odd
    # Among percentages, a bare 1.2 could be 1.2% or 120%.
    if 2 * sum("%" in plain(cell) for cell in sample) > len(sample):
        meaning |= {cell: None for cell in cells if "%" not in plain(cell) and meaning[cell]}
    notes = (Note("unit_dropped", {"column": column.name, "unit": unit}),) if unit else ()
    return replace(column, notes=notes), meaning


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
        values = np.array([cell or "nan" for cell in text.split("\n")], dtype=float)
    except ValueError:
        return None
    return None if np.isinf(values).any() or np.isnan(values).all() else values


def _dates(
    column: Column, cells: Cells, forms: dates.Forms, reading: Reading
) -> tuple[Column, Meaning]:
    """Days since the earliest date."""
    order, century = reading.dates or "dmy", reading.century or dates.CENTURY

    def shown(order: str, century: int) -> Callable[[str], str]:
        return lambda cell: _spelt(read_date(cell, order, century, forms))

    moments = [read_date(cell, order, century, forms) for cell in cells]
    if any(re.match(r"\d\d?[-/]\d", plain(cell)) for cell in cells):
        swapped = moments if reading.dates else [read_date(c, "mdy", century, forms) for c in cells]
        if swapped.count(None) < moments.count(None):
            moments, order = swapped, "mdy"
        elif swapped.count(None) == moments.count(None) and swapped != moments:
            cell = next(c for c, a, b in zip(cells, moments, swapped, strict=True) if a != b)
            options = [
                (Choice(f"dates.{o}", {"dates": o}), shown(o, century)) for o in ("dmy", "mdy")
            ]
            column = _with_question(column, "date_order", cell, options)
        column = replace(column, order="" if column.fault else order)
    if not (column.fault or reading.century or reading.rules < 2):
        # Two-digit years lie on a circle of a hundred, which should be cut at its widest gap.
        found = (dates.match_date(cell, forms) for cell in cells)
        short = {int(f["year"]): f.string for f in found if f and len(f["year"]) == 2}
        years = sorted(century + (year - century) % 100 for year in short)
        gap, year = max(((b - a, b) for a, b in pairwise(years)), default=(0, 0))
        if years and gap > years[0] + 100 - years[-1]:
            options = [
                (
                    Choice("century", {"century": str(y)}, {"first": y, "last": y + 99}),
                    shown(order, y),
                )
                for y in (year - 100, century)
            ]
            cell = next(c for c in cells if plain(c) == short[year % 100])
            column = _with_question(column, "century", cell, options)
    first = min(filter(None, moments), default=None)
    days = {
        cell: (moment - first).total_seconds() / 86400 if moment and first else None
        for cell, moment in zip(cells, moments, strict=True)
    }
    note = Note("date_unit", {"column": column.name, "start": _spelt(first)})
    return replace(column, kind="date", notes=(note,)), days


def _spelt(moment: datetime | None) -> str:
    return moment.isoformat(" ").removesuffix("+00:00").removesuffix(" 00:00:00") if moment else ""


def _as_text(column: Column, cells: Cells) -> Column:
    levels = tuple(sorted(cell for cell in set(cells) if cell.lower() not in BLANK))
    codes = {level: float(k) for k, level in enumerate(levels)}
    values = np.array([codes.get(cell, np.nan) for cell in cells])
    return replace(column, kind="text", values=values, levels=levels)


def _doubted(column: Column, reading: Reading) -> Column:
    """The column with a question, if it may not be what it seems."""
    name, kinds = column.name, dict(reading.kinds)

    def kind(word: str) -> Choice:
        return Choice(f"kind.{word}", {"kind": _set(reading.kinds, name, word)})

    def coded(word: str, code: str) -> Choice:
        return Choice(f"missing.{word}", {"missing": _set(reading.missing, name, code)})

    if column.kind == "number" and name not in kinds and (cell := _numeral_date(column)):
        as_date = kind("date"), lambda c: _spelt(read_date(c, "", forms=dates.EVERY_FORM))
        return _with_question(column, "date_or_number", cell, [as_date, (kind("number"), str)])
    may_have_code = column.kind == "number" and name not in dict(reading.missing)
    if may_have_code and (row := missing_code_row(column.values)) is not None:
        cell, code = str(column.cells[row]), f"{column.values[row]:g}"
        as_missing = coded("yes", code), lambda c: "NA" if c == cell else c
        return _with_question(column, "missing_code", cell, [as_missing, (coded("no", ""), str)])
    if column.kind == "text" and name not in kinds:
        cells: list[str] = column.cells.tolist()
        # Merged cells leave a group's name on its first row only.
        if cells[0] and 1 < len(column.levels) == len(cells) - cells.count("") <= len(cells) / 2:
            options: Options = [(kind("groups"), lambda c: c or cells[0]), (kind("text"), str)]
            return _with_question(column, "groups", cells[0], options)
    return column


def _numeral_date(column: Column) -> str:
    """A cell such as 20240131, 202401 or 2024.10, if the whole column could be such dates."""
    first = column.values[~np.isnan(column.values)][:SAMPLE]
    if len(first) < 3 or first.min() < 1900:
        return ""
    cells = spread_sample(column.cells.tolist())
    if not all(is_date(cell, dates.NUMERAL_FORMS[:2]) for cell in cells):
        return ""
    return next((cell for cell in cells if len(cell) > 6 or "." not in cell), "")


def missing_code_row(values: Array) -> int | None:
    """Where a number such as -999 stands far outside the rest of its column."""
    present = values[~np.isnan(values)]
    for code in (present.min(), present.max()) if len(present) else ():
        if code in MISSING_CODES and len(rest := present[present != code]) > 2:
            gap = max(rest.min() - code, code - rest.max())
            if gap > np.ptp(rest) * (0.5 if code <= -99 else 5) and (code != -9 or rest.min() >= 0):
                return int(np.argmax(values == code))
    return None


def _set(pairs: Pairs, name: str, value: str) -> list[str]:
    """A repeated parameter such as `kind`, with one column's setting added."""
    return [*map(":".join, (dict(pairs) | {name: value}).items())]


def _shown_as_number(mark: str) -> Callable[[str], str]:
    return lambda cell: cell if (value := read_number(cell, mark)) is None else f"{value:.15g}"


def _with_example(column: Column, cell: str, value: float | None) -> Column:
    if value is None:
        return column
    said = Note("read_as", {"column": column.name, "cell": cell, "value": f"{value:.15g}"})
    return replace(column, notes=(*column.notes, said))


def _with_question(column: Column, code: str, cell: str, options: Options) -> Column:
    row = int(np.argmax(np.asarray(column.cells) == cell))
    near = column.cells[row : row + 3].tolist()
    choices = tuple(
        replace(choice, preview=((column.name,), *((show(c),) for c in near)))
        for choice, show in options
    )
    return replace(
        column, fault=Problem(code, choices, column=column.name, row=row + 1, cell=str(cell))
    )
