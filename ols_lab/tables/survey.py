"""Where the table lies among the raw cells: which way it runs, its names, and its rows of data."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables import size
from ols_lab.tables.blocks import Block
from ols_lab.tables.columns import is_quantity, is_value
from ols_lab.tables.headers import find_headers, is_period
from ols_lab.tables.numbers import is_missing
from ols_lab.tables.places import Row
from ols_lab.tables.shape import Shape, count_filled, shape_of
from ols_lab.tables.table import Reading

TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|summe|gesamt|Σ|∑|[合总小]\s*计|总和|均值|平均[值数]?)\s*[:：]?",
    re.IGNORECASE,
)
INDICATORS = re.compile(r"指\s*标(名称)?|项\s*目|indicators?|series|variables?", re.IGNORECASE)
"""A word in the corner of a table which says that each line is a variable."""


@dataclass(frozen=True, eq=False)
class Region:
    """A block of the raw cells, with its rows as the table would have them."""

    rows: list[Row]
    block: Block
    turn: bool

    def part(self, top: int, bottom: int | None, left: int = 0, right: int | None = None) -> Block:
        """A block within this one, as a block of all the raw cells."""
        own = self.block.turned(self.turn)
        is_last = bottom is None or not any(map(any, self.rows[bottom:]))
        rows = own.top + top, own.bottom if is_last else own.top + (bottom or 0)
        columns = own.left + left, own.right if right is None else own.left + right
        return Block(*rows, *columns).turned(self.turn)

    def pointing(self, reading: Reading, headers: list[Row], body: list[Row]) -> Reading:
        """The exact reading that takes just these rows."""
        used = {id(row) for row in headers + body}
        filled = ((i, id(row) in used) for i, row in enumerate(self.rows) if any(row))
        runs = [list(run) for is_used, run in groupby(filled, lambda pair: pair[1]) if is_used]
        blocks = tuple(self.part(run[0][0], run[-1][0] + 1) for run in runs)
        return replace(reading, blocks=blocks, header=len(headers), turn=self.turn)


@dataclass(frozen=True, eq=False)
class Plan:
    """The likeliest names and data among some rows."""

    headers: list[Row]
    body: list[Row]
    shape: Shape
    gaps: set[int]
    """The identities of the rows that follow an empty one."""


def make_plan(rows: list[Row], loose: bool, header: bool | None, rules: int) -> Plan:
    gaps = {id(row) for above, row in pairwise(rows) if not any(above)}
    rows = [row for row in rows if any(row)]
    if not rows:
        raise Problem("empty")
    size.check_table(len(rows) - size.SURROUNDING_LINES, count_filled(rows[len(rows) // 2]) - 1)
    shape = shape_of(rows, loose)
    start, headers = find_headers(rows, shape, header, gaps, rules)
    body = _without_remarks(rows[start:], shape, headers, rules)
    if not body:
        raise Problem("no_rows")
    return Plan(headers, body, shape, gaps)


def _without_remarks(rows: list[Row], shape: Shape, headers: list[Row], rules: int) -> list[Row]:
    """The data, less the notes and totals below it and the headings and comments within it."""
    end = len(rows)
    while end > 1 and len(rows) - end < size.SURROUNDING_LINES:
        row = rows[end - 1]
        label = next(filter(None, row))
        # A label that comes again, such as "Average" among "Good" and "Poor", may be a category.
        is_total = TOTAL.fullmatch(label) and (rules == 1 or sum(label in r for r in rows) == 1)
        if not (is_total or shape.is_remark(row) or (rules > 1 and "=" in row)):
            break
        end -= 1

    def is_odd(row: Row) -> bool:
        is_heading = row[0][:1].isalpha() and count_filled(row) == 1 < shape.width
        return row[0][:1] in ("#", "/") or (is_heading and 0 in shape.numeric)

    return [r for r in rows[:end] if r not in headers and not (is_odd(r) and shape.is_remark(r))]


def find_sideways(rows: list[Row], rules: int) -> tuple[int, int, bool] | None:
    """If each line may be a variable: the first such row, the row after the last, and whether
    that is beyond doubt. Textbooks print tables so, with a name and then its values on each line."""
    lines_in_use = ((i, list(filter(None, row))) for i, row in enumerate(rows) if any(row))
    filled = list(islice(lines_in_use, limits.COLUMNS + 2))
    if not 2 <= len(filled) <= limits.COLUMNS + 1:
        return None
    longest = max(len(line) for _, line in filled)
    # A title or a note is short, or has few numbers.
    long = [
        k for k, (_, line) in enumerate(filled) if _is_values(line[1:]) and 2 * len(line) > longest
    ]
    if rules > 1 and long:
        known = {filled[k][1][0] for k in long}
        long = [k for k, (_, line) in enumerate(filled) if line[0] in known]
        above = long[0] and len(filled[long[0] - 1][1]) >= len(filled[long[0]][1]) - 1
        filled = filled[long[0] - bool(above) : long[-1] + 1]
    lines, where = [line for _, line in filled], (filled[0][0], filled[-1][0] + 1)
    count, width = len(lines), max(map(len, lines))
    names = [line[0] for line in lines]
    if rules == 1:
        is_even = all(len(line) == width for line in lines) and count < width - 1
        is_plain = all(is_value(c) or is_missing(c) for line in lines for c in line[1:9])
        return (*where, True) if is_even and is_plain and not any(map(is_value, names)) else None
    if count < 2 or width < 3 or not all(_is_values(line[1:]) for line in lines[1:]):
        return None
    if all(map(is_value, names)):
        return (*where, False) if count + 2 <= width and _is_values(lines[0]) else None
    has_periods = all(map(is_period, lines[0][1:]))
    if any(map(is_quantity, names[has_periods:])):
        return None
    has_symbols = "y" in map(str.lower, names) and any(re.fullmatch(r"[xX]_?\d*", n) for n in names)
    if _is_values(lines[0][1:]) or has_periods:
        is_sure = count < width - 1 or (has_periods and bool(INDICATORS.fullmatch(names[0])))
        return (*where, is_sure) if is_sure or has_symbols else None
    is_wide = count < width - 1 and len(set(names)) == count and "y" not in lines[0]
    return (*where, False) if is_wide and count > 2 else None


def _is_values(cells: list[str]) -> bool:
    """Whether most of the first few cells are values, which leaves room for a typo."""
    some = [cell for cell in cells[:9] if not is_missing(cell)]
    return 3 * sum(map(is_quantity, some)) >= 2 * len(some) > 0
