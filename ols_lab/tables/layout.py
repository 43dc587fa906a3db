"""Rows of cells to a header and columns, leaving out the titles and notes around them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from ols_lab import limits
from ols_lab.problems import Note, Problem
from ols_lab.tables import size
from ols_lab.tables.columns import is_value
from ols_lab.tables.headers import find_headers, main_first
from ols_lab.tables.numbers import is_missing
from ols_lab.tables.shape import Shape, count_filled, shape_of
from ols_lab.tables.split import SPACES, Row

TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|summe|gesamt|Σ|∑|[合总小]\s*计|总和|均值|平均[值数]?)\s*[:：]?",
    re.IGNORECASE,
)
ELLIPSES = {"...", "..", "…", "⋮"}


@dataclass(frozen=True)
class Layout:
    headers: list[Row]
    """None, one or two rows of names, the main one first."""
    columns: list[tuple[str, ...]]
    has_row_names: bool = False
    notes: tuple[Note, ...] = ()


def arrange(rows: list[Row], separator: str, header: bool | None) -> Layout:
    gaps = {id(row) for above, row in pairwise(rows) if not any(above)}
    rows = [row for row in rows if any(row)]
    if not rows:
        raise Problem("empty")
    if header is None and (turned := _sideways(rows)):
        return turned
    size.check_table(len(rows) - size.SURROUNDING_LINES, count_filled(rows[len(rows) // 2]) - 1)
    if separator == SPACES:
        rows = _join_names(rows)
    shape = shape_of(rows, separator)
    start, headers = find_headers(rows, shape, header, gaps)
    above = [row for row in rows[:start] if not any(row is used for used in headers)]
    body, below = _trim(rows[start:], shape, headers)
    if not body:
        raise Problem("no_rows")
    headers = [
        row[1:] if shape.loose and row[0] == "#" and len(row) > shape.width else row
        for row in headers
    ]
    has_row_names = _has_row_names(headers, body, shape, separator)
    if has_row_names:
        headers = [["", *row] for row in headers]
    _check_widths(body, shape, headers, separator)
    size.check_cells(len(body) * max(map(len, body)), size.MOST_FIELDS)
    skipped = [" ".join(filter(None, row[:20])) for row in above + below]
    notes = (
        [Note("lines_skipped", {"count": len(skipped), "lines": skipped[:3]})] if skipped else []
    )
    return _drop_empty(
        Layout(
            main_first(headers, shape),
            list(zip_longest(*body, fillvalue="")),
            has_row_names,
            tuple(notes),
        )
    )


def _sideways(rows: list[Row]) -> Layout | None:
    """A table printed across, as textbooks do: a name and then its values on each line."""
    lines = [list(filter(None, row)) for row in rows[: limits.COLUMNS + 1]]
    if not 2 <= len(rows) < len(lines[0]) - 1 or len({len(line) for line in lines}) > 1:
        return None
    if any(
        is_value(line[0]) or not all(is_value(c) or is_missing(c) for c in line[1:9])
        for line in lines
    ):
        return None
    return Layout(
        [[line[0] for line in lines]],
        [tuple(line[1:]) for line in lines],
        notes=(Note("sideways"),),
    )


def _join_names(rows: list[Row]) -> list[Row]:
    """Where spaces separate, "New York 1 2" has the width of "Ohio 3 4"."""
    if len({len(row) for row in rows[1:]}) <= 1:
        return rows
    # R prints row names, which may hold spaces and numbers, under no name at all.
    count, *widths = map(len, rows)
    if min(widths) > count and not any(map(is_value, rows[0] + [row[0] for row in rows])):
        return rows[:1] + [[" ".join(row[:-count]), *row[-count:]] for row in rows[1:]]
    leads = [
        next((j for j, cell in enumerate(row[:6]) if is_value(cell) or is_missing(cell)), 0)
        for row in rows
    ]
    tails = Counter(len(row) - lead for row, lead in zip(rows, leads, strict=True) if lead)
    if 3 * tails.total() < 2 * (len(rows) - 1):
        return rows
    tail, least = tails.most_common(1)[0][0], min(filter(None, leads))
    return [
        [" ".join(row[:lead]), *row[lead:]]
        if least == 1 < lead and len(row) - lead == tail
        else row
        for row, lead in zip(rows, leads, strict=True)
    ]


def _trim(rows: list[Row], shape: Shape, headers: list[Row]) -> tuple[list[Row], list[Row]]:
    """The data, and the rest: notes and totals below it, and headings and comments within it."""
    end = len(rows)
    while end > 1 and len(rows) - end < size.SURROUNDING_LINES:
        row = rows[end - 1]
        if not (shape.is_remark(row) or TOTAL.fullmatch(next(filter(None, row)))):
            break
        end -= 1
    body: list[Row] = []
    rest: list[Row] = []
    for row in rows[:end]:
        if row[0] in ELLIPSES and ELLIPSES.issuperset(row):
            raise Problem("truncated")
        odd = row[0][:1] in ("#", "/") or (
            shape.width > 1
            and count_filled(row) == 1
            and row[0][:1].isalpha()
            and 0 in shape.numeric
        )
        (rest if row in headers or (odd and shape.is_remark(row)) else body).append(row)
    if any("..." in row for row in headers):
        raise Problem("truncated")
    return body, rest + rows[end:]


def _has_row_names(headers: list[Row], body: list[Row], shape: Shape, separator: str) -> bool:
    """R and pandas give no name to the column of row names, and no place for one either."""
    if not headers or len(headers[-1]) != shape.width - 1 or not any(row[-1] for row in body):
        return False
    names = [row[0] for row in body]
    counted = names == [str(i) for i in range(1, len(names) + 1)]
    plausible = separator != "," or counted or not is_value(names[0])
    return (
        plausible
        and len(set(names)) == len(names)
        and not any(re.fullmatch(r"-?\d*[.,]\d+", n) for n in names)
    )


def _check_widths(body: list[Row], shape: Shape, headers: list[Row], separator: str) -> None:
    """A row with too many cells, or too few where a gap leaves no trace, could be read two ways."""
    width = max(map(len, headers), default=shape.width)
    for number, row in enumerate(body, 1):
        if len(row) == width:
            continue
        extra = [cell for cell in row[width:] if cell]
        remark = (
            separator != SPACES
            and not any(map(is_value, extra))
            and (not extra or shape.is_data(row))
        )
        if not remark or (not headers and len(row) < width and number < len(body)):
            raise Problem(
                "uneven_row", row=number, text=separator.join(row[:20]), count=len(row), width=width
            )


def _drop_empty(layout: Layout) -> Layout:
    """Without empty columns, and without nameless ones that hold only a stray cell or two."""
    n = len(layout.columns[0])
    kept, stray = [], []
    for j, cells in enumerate(layout.columns):
        named = any(row[j : j + 1] not in ([], [""]) for row in layout.headers)
        filled = n - cells.count("")
        if named or (filled and (n < 4 or 4 * filled > n)):
            kept.append(j)
        elif filled:
            stray.append(next(filter(None, cells)))
    columns = [layout.columns[j] for j in kept]
    if stray:
        columns = list(zip(*filter(any, zip(*columns, strict=True)), strict=True))
    if not columns:
        raise Problem("no_rows")
    notes = layout.notes + ((Note("stray_cells", {"cells": stray}),) if stray else ())
    headers = [[row[j] if j < len(row) else "" for j in kept] for row in layout.headers]
    return Layout(headers, columns, layout.has_row_names, notes)
