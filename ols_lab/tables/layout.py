"""Raw cells and an exact reading to names and columns, with a note of every cell left out."""

import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from ols_lab.problems import Note, Problem
from ols_lab.tables import size
from ols_lab.tables.blocks import Block
from ols_lab.tables.columns import is_value
from ols_lab.tables.headers import main_first
from ols_lab.tables.places import Row
from ols_lab.tables.raw import Raw
from ols_lab.tables.shape import Shape, shape_of
from ols_lab.tables.table import Reading

ELLIPSES = {"...", "..", "…", "⋮"}
MOST_SHOWN = 12


@dataclass(frozen=True)
class Layout:
    headers: list[Row]
    """The rows of names, the main one first."""
    columns: list[tuple[str, ...]]
    lines: list[int]
    """For each observation, its row among the raw cells, or its column if the table is turned."""
    has_row_names: bool = False
    notes: tuple[Note, ...] = ()


def rows_in(raw: Raw, block: Block, turn: bool | None) -> list[Row]:
    """A block's rows, or its columns if it is turned."""
    rows = [row[block.left : block.right] for row in raw.rows[block.top : block.bottom]]
    if not turn:
        return rows
    size.check_cells(len(rows) * max(map(len, rows), default=0), size.MOST_FIELDS)
    if raw.loose or not raw.separator:
        lines = list(filter(any, rows))
        for a, b in pairwise(lines):
            # The last part of a table that is printed in several may be shorter.
            if len(a) != len(b) and b[0] != lines[0][0]:
                raise Problem(
                    "uneven_lists", a=a[0], a_count=len(a) - 1, b=b[0], b_count=len(b) - 1
                )
    return [list(column) for column in zip_longest(*filter(any, rows), fillvalue="")]


def arrange(raw: Raw, reading: Reading) -> Layout:
    count, rows, lines, seen = reading.header or 0, list[Row](), list[int](), 0
    for block in reading.blocks:
        inside = rows_in(raw, block, reading.turn)
        seen += len(inside) + sum(map(len, inside))
        size.check_cells(seen, 2 * size.MOST_FIELDS)
        for line, row in enumerate(inside, block.turned(reading.turn).top):
            # A stacked block may repeat the names.
            if any(row) and (len(rows) < count or row not in rows[:count]):
                rows.append(row)
                lines.append(line)
    headers, body = rows[:count], rows[count:]
    if not body:
        raise Problem("no_rows")
    size.check_table(len(body), 0)
    if any("..." in row for row in headers) or any(map(ELLIPSES.issuperset, body)):
        raise Problem("truncated")
    shape = shape_of(rows, raw.loose and not reading.turn)
    headers = [
        row[1:] if shape.loose and row[0] == "#" and len(row) > shape.width else row
        for row in headers
    ]
    has_row_names = _has_row_names(headers, body, shape, raw.separator, reading.rules)
    if has_row_names:
        headers = [["", *row] for row in headers]
    _check_widths(body, shape, headers, raw.separator)
    size.check_cells(len(body) * max(map(len, body)), size.MOST_FIELDS)
    notes = _left_out(raw, reading) + (Note("sideways"),) * bool(reading.turn and not raw.turn)
    columns = list(zip_longest(*body, fillvalue=""))
    return _drop_empty(
        Layout(main_first(headers, shape), columns, lines[count:], has_row_names, notes)
    )


def _left_out(raw: Raw, reading: Reading) -> tuple[Note, ...]:
    """Notes of the lines that no block reaches, and of the cells beside the blocks."""
    reached: list[list[Block]] = [[] for _ in raw.rows]
    for block in reading.blocks:
        for blocks in reached[block.top : block.bottom]:
            blocks.append(block)
    lines, cells = list(raw.skipped), []
    for i, (row, blocks) in enumerate(zip(raw.rows, reached, strict=True)):
        if not blocks and any(row):
            lines.append(" ".join(filter(None, row[:20])))
        elif blocks and (blocks[0].left or blocks[0].right):
            cells += [c for j, c in enumerate(row) if c and not any(b.holds(i, j) for b in blocks)]
    skipped = Note("lines_skipped", {"count": len(lines), "lines": lines[: MOST_SHOWN + 1]})
    return (skipped,) * bool(lines) + _strays(cells)


def _strays(cells: list[str]) -> tuple[Note, ...]:
    values = {"count": len(cells), "cells": [str(cell) for cell in cells[: MOST_SHOWN + 1]]}
    return (Note("stray_cells", values),) if cells else ()


def _has_row_names(
    headers: list[Row], body: list[Row], shape: Shape, separator: str, rules: int
) -> bool:
    """R and pandas give no name to the column of row names, and no place for one either."""
    if not headers or len(headers[-1]) != shape.width - 1 or not any(row[-1] for row in body):
        return False
    names = [row[0] for row in body]
    counted = names == [str(i) for i in range(1, len(names) + 1)]
    if rules > 1 and all(re.fullmatch(r"\d{1,15}", name) for name in names):
        counted = all(a < b for a, b in pairwise(map(int, names)))
    plausible = separator not in (",", "") or counted or not is_value(names[0])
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
        has_remark = (
            separator
            and not shape.loose
            and not any(map(is_value, extra))
            and (not extra or shape.is_data(row))
        )
        if not has_remark or (not headers and len(row) < width and number < len(body)):
            text = (separator or ",")[0].join(row[:20])
            raise Problem("uneven_row", row=number, text=text, count=len(row), width=width)


def _drop_empty(layout: Layout) -> Layout:
    """Without empty columns, and without nameless ones that hold only a stray cell or two."""
    n = len(layout.lines)
    kept, stray = [], list[str]()
    for j, cells in enumerate(layout.columns):
        named = any(row[j : j + 1] not in ([], [""]) for row in layout.headers)
        filled = n - cells.count("")
        if named or (filled and (n < 4 or 4 * filled > n)):
            kept.append(j)
        else:
            stray += filter(None, cells)
    columns, lines = [layout.columns[j] for j in kept], layout.lines
    if stray:
        used = [i for i, row in enumerate(zip(*columns, strict=True)) if any(row)]
        columns, lines = [tuple(c[i] for i in used) for c in columns], [lines[i] for i in used]
    if not (columns and lines):
        raise Problem("no_rows")
    headers = [[row[j] if j < len(row) else "" for j in kept] for row in layout.headers]
    return Layout(headers, columns, lines, layout.has_row_names, layout.notes + _strays(stray))
