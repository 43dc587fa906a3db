"""The signs that a layout may not be what it seems, each with the readings that would explain it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import dropwhile, groupby, pairwise, takewhile, zip_longest

from ols_lab.problems import Problem
from ols_lab.tables.blocks import Block
from ols_lab.tables.columns import is_quantity, is_value
from ols_lab.tables.headers import MOST_HEADERS, YEAR, period_share
from ols_lab.tables.numbers import is_number, read_number
from ols_lab.tables.places import Row
from ols_lab.tables.shape import REMARK, count_filled
from ols_lab.tables.survey import TOTAL, Plan, Region, make_plan
from ols_lab.tables.table import Reading

NUMERAL = re.compile(r"[-+$]?\.?\d")
PERIOD = re.compile(r"(?:19|20)\d\d(?:[- ]?(?P<quarter>Q\d)|[-M ]?(?P<month>[01]\d|[A-Za-z]{3}))?")
ABOUT_COLUMNS = re.compile(r"甲|栏\s*次|(计量)?单\s*位|units?", re.IGNORECASE)
"""The label of a row that holds each column's number or unit."""
LEAST_BLOCK = 3
"""Fewer rows than this beside a gap are taken as stragglers, and not as a table."""
MOST_PARTS = 4
SAMPLE_ROWS = 1000


@dataclass(frozen=True)
class Doubt:
    """A question's code, and its answers as the code of a label and a reading."""

    code: str
    readings: list[tuple[str, Reading]]
    values: dict[str, object] = field(default_factory=dict)
    is_minor: bool = False
    """What the first reading leaves out is too little to be a table, so it is taken unasked."""


def _within(reading: Reading, block: Block, region: Region) -> Reading:
    """The reading that looks for a table in this block alone."""
    return replace(reading, blocks=(block,), header=None, turn=region.turn or None)


def _values_in(row: Row) -> int:
    return sum(map(is_quantity, row[:40]))


def _has_no_values(row: Row) -> bool:
    return not _values_in(row)


def doubt_beside(region: Region, reading: Reading) -> Doubt | None:
    """Numbers on both sides of an empty column may be two tables, or a table and its workings."""
    rows = [row for row in region.rows[:SAMPLE_ROWS] if count_filled(row) > 1 or _values_in(row)]
    if not any("" in row[1:-1] for row in rows):
        return None
    first = next((i for i, row in enumerate(rows) if _values_in(row) > 1), 0)
    columns = list(zip_longest(*rows, fillvalue=""))
    is_gap = [not any(c[: first + 2]) and 4 * count_filled(list(c)) <= len(c) for c in columns]
    parts = []
    for gap, run in groupby(range(len(columns)), is_gap.__getitem__):
        left, *_, last = 2 * list(run)
        lines = {i for i, row in enumerate(rows) if not gap and _values_in(row[left : last + 1])}
        width = max((_values_in(rows[i][left : last + 1]) for i in sorted(lines)[:9]), default=0)
        parts += [(left, last + 1, lines, width)] if lines else []
    if len(parts) < 2:
        return None
    main = max(parts, key=lambda part: len(part[2]) * min(part[3], 2))
    is_level = all(len(lines ^ main[2]) <= len(main[2]) / 8 for _, _, lines, _ in parts)
    if is_level and any(width < 2 for *_, width in parts):
        return None  # One table has empty columns to space it out.
    # A column of labels may stand apart, to the left of the numbers.
    blocks = {p[0]: region.part(0, None, 0 if p is parts[0] else p[0], p[1]) for p in parts}
    is_minor = len(main[2]) > 2 and all(len(part[2]) < 3 for part in parts if part is not main)
    chosen = [main] if is_minor else parts[:MOST_PARTS]
    readings = [("part", _within(reading, blocks[part[0]], region)) for part in chosen]
    return Doubt("tables_beside", readings, is_minor=is_minor)


def doubt_plan(region: Region, plan: Plan, reading: Reading) -> Doubt | None:
    whole = region.pointing(reading, plan.headers, plan.body)
    checks = (
        _sections,
        _frequencies,
        _repeated_names,
        _short_columns,
        _title_or_names,
        _size_or_data,
        _names_or_data,
        _numbered_columns,
        _swallowed,
    )
    doubts = (check(region, plan, reading, whole) for check in checks)
    return next(filter(None, doubts), None)


def _sections(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """A title, a second header or a gap with more numbers below it may begin a second table."""
    in_body, shape = set(map(id, plan.body)), plan.shape
    rows = region.rows

    def is_table(part: list[Row]) -> bool:
        if any(id(row) in in_body and _values_in(row) for row in part):
            return True
        full = [row for row in part if 2 * _values_in(row) > max(count_filled(row), 2)]
        full = [
            r for r in full if r not in plan.headers and not TOTAL.fullmatch(next(filter(None, r)))
        ]
        return len(full) > 1 or any(map(shape.is_data, full))

    spans = [
        (a, b) for a, b in pairwise([0, *_starts(rows, plan), len(rows)]) if is_table(rows[a:b])
    ]
    if len(spans) < 2:
        return None
    largest = sorted(sorted(spans, key=lambda span: span[0] - span[1])[:MOST_PARTS])
    readings = [("part", _within(reading, region.part(a, b), region)) for a, b in largest]
    try:
        plans = [make_plan(rows[a:b], shape.loose, None, reading.rules) for a, b in spans[:500]]
        if len(plans) == len(spans) and len({len(each.body[0]) for each in plans}) == 1:
            body = [row for each in plans for row in each.body]
            readings.append(("stacked", region.pointing(reading, plans[0].headers, body)))
    except Problem:
        pass
    line = next(filter(any, rows[spans[1][0] :]))
    return Doubt("second_table", [*readings, ("whole", whole)], {"text": _shown(line)})


def _starts(rows: list[Row], plan: Plan) -> Iterator[int]:
    """The rows where words, or a telling gap, interrupt the numbers."""
    shape, has_data = plan.shape, False
    ends = shape.numeric[:1] + shape.numeric[-1:] or [0]
    few_gaps = 4 * sum(id(row) in plan.gaps for row in plan.body[1:]) <= len(plan.body)
    last = -1
    for i, row in enumerate(rows):
        if not any(row) or (REMARK.match(row[0]) and row[0][0] in "#/" and row not in plan.headers):
            continue
        after_gap, last = few_gaps and i > last + 1, i
        if row in plan.headers:
            interrupts = True
        elif (
            not after_gap
            and len(row) == shape.width > ends[-1]
            and all(NUMERAL.match(row[j]) for j in ends)
        ):
            interrupts = False
        else:
            values, words = shape.tally(row)
            is_lone = count_filled(row) == 1 < shape.width and not _values_in(row)
            is_remark = (is_lone or shape.loose) and shape.is_remark(row) and words > 0
            interrupts = (
                is_remark or (not values and words > 1) or (after_gap and (words > 0 or is_lone))
            )
        if has_data and (
            interrupts or (after_gap and _differs(rows[max(i - 8, 0) : i], rows[i : i + 8]))
        ):
            yield i
            has_data = False
        has_data |= not interrupts and (has_data or _values_in(row) > 0)


def _differs(above: list[Row], below: list[Row]) -> bool:
    """Whether the rows below a gap are enough to be a table, are a few labelled results, are of
    another width, or start their first column afresh."""
    before = [row for row in above if _values_in(row)]
    after = list(filter(_values_in, below)) or before
    sides = (
        takewhile(_values_in, side) for side in (dropwhile(_has_no_values, above[::-1]), below)
    )
    if all(len(list(side)) >= LEAST_BLOCK for side in sides):
        return True
    if len(after) < 3 <= len(before) and not is_value(after[0][0]):
        return True
    if {count_filled(row) for row in before}.isdisjoint(map(count_filled, after)):
        return True
    firsts = [read_number(row[0], ".") for row in before + after[:1]]
    steps = [b - a for a, b in pairwise(firsts) if a is not None and b is not None]
    return len(steps) == len(before) > 2 and min(steps[:-1]) > 0 >= steps[-1]


def _frequencies(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """Statistics offices list a series by year, and then again by quarter and by month."""

    def frequency(row: Row) -> str:
        return (found.lastgroup or "year") if (found := PERIOD.fullmatch(row[0])) else ""

    # A row such as "Release date" may stand above the first period.
    start = next((i for i, row in enumerate(plan.body[:MOST_HEADERS]) if frequency(row)), 0)
    ends = {frequency(plan.body[start]), frequency(plan.body[-1])}
    if len(ends) < 2 or "" in ends:
        return None
    runs = [list(run) for _, run in groupby(plan.body[start:], frequency)]
    if len(runs) > 3 or not all(frequency(run[0]) and len(run) > 1 for run in runs):
        return None
    readings = [("part", region.pointing(reading, plan.headers, run)) for run in runs]
    return Doubt("second_table", [*readings, ("whole", whole)], {"text": _shown(runs[1][0])})


def _repeated_names(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """Names that come round again, as in "x y x y", belong to one table printed in several parts."""
    names = plan.headers[-1] if plan.headers else []
    named = [j for j, name in enumerate(names) if name]
    starts = [j for j in named if names[j] == names[named[0]]]
    width = len(named) // max(len(starts), 1)
    if (
        len(starts) < 2
        or width < 2
        or [names[j] for j in named] != [names[j] for j in named[:width]] * len(starts)
    ):
        return None
    lines = [block.turned(region.turn) for block in whole.blocks]
    offset, ends = lines[0].left, named[width - 1 :: width]
    parts = [
        tuple(
            replace(b, left=offset + start, right=offset + end + 1).turned(region.turn)
            for b in lines
        )
        for start, end in zip(starts, ends, strict=True)
    ]
    stacked = replace(whole, blocks=sum(parts, ()))
    readings = [("stacked", stacked), *(("part", replace(whole, blocks=p)) for p in parts[:2])]
    return Doubt("names_repeat", [*readings, ("whole", whole)], {"name": names[named[0]]})


def _short_columns(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """Last columns that stop early, or have gaps and no name, may be notes beside the table."""
    rows, width = plan.body[:SAMPLE_ROWS], max(map(len, plan.headers), default=plan.shape.width)
    if (
        plan.shape.loose
        or region.turn
        or any(len(row) > width and is_value(row[width]) for row in rows)
    ):
        return None
    columns = list(zip_longest(*rows, fillvalue=""))
    edge, cell = len(columns), ""
    while edge > 2:
        cells = columns[edge - 1]
        is_nameless = plan.headers and not any(any(row[edge - 1 : edge]) for row in plan.headers)
        if not ((is_nameless and "" in cells) or not any(cells[min(len(cells) // 2, 20) :])):
            break
        edge, cell = edge - 1, next(filter(is_value, cells), cell)
    if not cell:
        return None
    narrow = _within(reading, region.part(0, None, 0, edge), region)
    return Doubt("notes_beside", [("part", narrow), ("whole", whole)], {"cell": cell})


def _title_or_names(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """A line with one word too few is R's header above numbered rows, or else it is a title."""
    if not plan.shape.loose or [len(row) for row in plan.headers] != [plan.shape.width - 1]:
        return None
    firsts = [row[0] for row in plan.body]
    is_counted = any(firsts == [str(i + k) for i in range(len(firsts))] for k in (0, 1))
    is_header = plan.shape.width > (2 if is_counted else 5)  # Few titles match so many columns.
    if is_header or not all(map(str.isdigit, firsts)):
        return None
    readings = [("title", region.pointing(reading, [], plan.body)), ("row_names", whole)]
    return Doubt("title_or_names", readings, {"text": _shown(plan.headers[0])})


def states_size(first: Row, rows: int) -> bool:
    """Whether a first line such as "5 2" gives the size of the two columns below it."""
    return first == [str(rows), "2"] and rows > 2


def _size_or_data(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """Input for a program often starts with its size, which in two columns would pass for a point."""
    first, *rest = plan.body
    if plan.headers or not plan.shape.loose or not states_size(first, len(rest)):
        return None
    readings = [("size", region.pointing(reading, [], rest)), ("whole", whole)]
    return Doubt("size_or_data", readings, {"text": _shown(first)})


def _names_or_data(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """A first row of years or of 0, 1, 2 may be names, and a header with a number may be data."""
    top = plan.headers[-1] if plan.headers else plan.body[0]
    if reading.header is not None or len(plan.body) < 2:
        return None
    if plan.headers:
        over = [top[j] for j in plan.shape.numeric if j < len(top) and top[j]]
        numbers = [cell for cell in over if is_number(cell) and not YEAR.fullmatch(cell)]
        is_doubtful = 0 < len(numbers) < len(over) and len(plan.headers) == 1
    else:
        is_doubtful = counts_columns(plan) or period_share(plan.body, plan.shape) < 0.5
    if not is_doubtful:
        return None
    readings = [(f"header.{count}", replace(whole, header=count)) for count in (1, 0)]
    return Doubt("header_or_data", readings, {"text": ", ".join(top[:20])})


def _numbered_columns(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """Yearbooks put (1), (2), (3) or a unit under the names, which would pass for a row of data."""
    top, count = plan.body[0], len(plan.headers)
    cells = [
        top[j].replace("（", "(").replace("）", ")") for j in plan.shape.numeric if j < len(top)
    ]
    is_numbered = len(cells) > 1 and any(
        cells == [f"({first + k})" for k in range(len(cells))] for first in (1, 2)
    )
    # 甲 is also the first of the names 甲, 乙, 丙.
    is_labelled = ABOUT_COLUMNS.fullmatch(top[0]) and all(row[0] != "乙" for row in plan.body[:9])
    if not (0 < count < MOST_HEADERS and len(plan.body) > 2 and (is_numbered or is_labelled)):
        return None
    readings = [("header.1", replace(whole, header=count + 1)), ("header.0", whole)]
    return Doubt("header_or_data", readings, {"text": ", ".join(top[:20])})


def counts_columns(plan: Plan) -> bool:
    """Whether the first row is 0, 1, 2, as pandas names columns, above rows that are not counts."""
    top, *rest = (row[: plan.shape.width] for row in plan.body[:20])
    is_count = len(top) > 2 and top == [str(j) for j in range(len(top))] and not plan.headers
    return is_count and bool(rest) and not any(all(map(str.isdigit, row)) for row in rest)


def _swallowed(region: Region, plan: Plan, reading: Reading, whole: Reading) -> Doubt | None:
    """Where spaces separate, a name such as "Merc 240" may have taken in its row's first value."""
    names = [row[0] for row in plan.body[:SAMPLE_ROWS] if " " in row[0]]
    ending = [name for name in names if is_number(name.rpartition(" ")[2])]
    has_decimals = any("." in name.rpartition(" ")[2] for name in ending)
    if plan.shape.loose and (has_decimals or 2 * len(ending) > len(plan.body[:SAMPLE_ROWS])):
        return Doubt("name_has_number", [("whole", whole)], {"name": ending[0]})
    return None


def _shown(row: Row) -> str:
    return " ".join(filter(None, row[:20]))
