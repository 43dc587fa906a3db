"""Text to a Table. Paste and upload share this one reader; docs/data.md says what it accepts.

The steps are: split the text into raw cells (raw.py), find the table among them (survey.py), ask if
there is any doubt (doubts.py), cut it out (layout.py), and read each column (columns.py).
"""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ols_lab.problems import Choice, Note, Problem, TooLarge
from ols_lab.tables import size
from ols_lab.tables.blocks import Block, without_lines
from ols_lab.tables.columns import MARKS, read_columns
from ols_lab.tables.doubts import Doubt, counts_columns, doubt_beside, doubt_plan
from ols_lab.tables.layout import Layout, arrange, rows_in
from ols_lab.tables.names import column_names, described
from ols_lab.tables.places import clean
from ols_lab.tables.quick import read_clean
from ols_lab.tables.raw import TYPED, Raw, read_raw
from ols_lab.tables.survey import Region, find_sideways, make_plan
from ols_lab.tables.table import Column, Reading, Table
from ols_lab.tables.totals import summary_rows

MOST_CHOICES = 6
DEEPEST = 3
"""How many doubts may lie one within another before the likeliest reading is offered as it is."""
WIDEST_ROW = 3
"""A text that gives one row with no names and more numbers than this has been misread."""


def read_table(text: str, reading: Reading) -> Table:
    """Raises a Problem with `choices` if the text can be read in several ways."""
    text = clean(text)
    return read_clean(text, reading, read_slowly) or read_slowly(text, reading)


def read_slowly(text: str, reading: Reading) -> Table:
    return read_cells(read_raw(text, reading), reading)


def read_cells(raw: Raw, reading: Reading, depth: int = 0) -> Table:
    if len(reading.blocks) > 1 or (reading.header or 0) > 1:
        count = 1 if reading.header is None else reading.header
        reading = replace(reading, blocks=reading.blocks or (Block(),), header=count)
    if reading.is_exact:
        return _build(raw, arrange(raw, reading), reading)
    found = _survey(raw, reading, may_doubt=depth < DEEPEST)
    if isinstance(found, Reading):
        layout = arrange(raw, found)
        table = _build(raw, layout, found)
        if reading.rules == 1 or not (doubt := _doubt_table(raw, table, layout, reading)):
            return table
        found = doubt
    if found.is_minor:
        return read_cells(raw, found.readings[0][1], depth + 1)
    raise _question(raw, found, depth)


def _survey(raw: Raw, reading: Reading, may_doubt: bool) -> Reading | Doubt:
    """The exact reading of the raw cells, or the doubt about it."""
    block = reading.blocks[0] if reading.blocks else Block()
    turn = raw.turn if reading.turn is None else reading.turn
    header = raw.header or (None if reading.header is None else bool(reading.header))
    region = Region(rows_in(raw, block, False), block, False)
    may_turn = turn or (turn is None and header is None)
    if may_turn and (sideways := find_sideways(region.rows, reading.rules)):
        block, is_sure = region.part(*sideways[:2]), sideways[2]
        if reading.rules == 1:
            return replace(reading, blocks=(block,), header=1, turn=True)
        if not (is_sure or turn) and may_doubt:
            ways = [(f"turn.{+way}", replace(reading, turn=way)) for way in (True, False)]
            return Doubt("sideways", ways)
        turn = turn or is_sure
    if turn:
        region = Region(rows_in(raw, block, True), block, True)
    may_doubt &= reading.rules > 1
    beside = doubt_beside(region, reading) if may_doubt else None
    if beside and beside.is_minor:
        return beside
    try:
        plan = make_plan(region.rows, raw.loose and not turn, header, reading.rules)
    except Problem:
        if beside:
            return beside
        raise
    whole = region.pointing(reading, plan.headers, plan.body)
    doubt = doubt_plan(region, plan, reading) if may_doubt else None
    if beside and not (doubt and doubt.code == "names_repeat"):
        return replace(beside, readings=[*beside.readings, ("whole", whole)])
    if reading.rules == 1 and header is None and counts_columns(plan):
        return doubt_plan(region, plan, reading) or whole
    return doubt or whole


def _doubt_table(raw: Raw, table: Table, layout: Layout, asked: Reading) -> Doubt | None:
    exact = table.reading
    is_unnamed = not table.has_header or table.separator == "typed"
    has_more = len(table.columns) > WIDEST_ROW or any(
        re.search(r"\d", "".join(c.levels)) for c in table.columns if table.n == 1
    )
    skipped = sum(bool(re.search(r"\d", "".join(row))) for row in raw.rows[:20]) - 1
    is_remnant = skipped > 2 and not asked.blocks
    if table.n == 1 and ((has_more and is_unnamed) or is_remnant) and asked.turn is None:
        raise Problem("one_row", count=len(table.columns))
    above = exact.blocks[0].top
    if len(table.columns) == 1 and table.has_header and above and not asked.blocks:
        words = [row[0] for row in raw.rows[:above] if len(row) == 1 and " " not in row[0]]
        if len(words) == above and table.n % (above + 1) == 0:
            raise Problem("one_column", count=above + 1)
    # Nobody types a total into a matrix or a list of points.
    if (raw.form == TYPED and not raw.turn) or not (rows := summary_rows(table)):
        return None
    blocks = without_lines(exact.blocks, (layout.lines[i] for i in rows), exact.turn)
    readings = [("without", replace(exact, blocks=blocks)), ("whole", exact)]
    text = " ".join(filter(None, (cells[rows[0]] for cells in layout.columns[:20])))
    return Doubt("summary_rows", readings, {"rows": [i + 1 for i in rows], "text": text})


def _question(raw: Raw, doubt: Doubt, depth: int) -> Problem:
    """Each reading that gives a table becomes a choice. One in doubt itself gives its own choices."""
    choices: dict[object, Choice] = {}
    refusals = []
    for code, reading in doubt.readings:
        try:
            offered: tuple[Choice, ...] = (_choice(code, read_cells(raw, reading, depth + 1)),)
        except TooLarge:
            raise
        except Problem as problem:
            offered = problem.choices
            refusals.append(problem)
        for choice in offered:
            choices.setdefault((choice.preview, choice.values["count"]), choice)
    if not choices:
        return refusals[-1]
    return Problem(doubt.code, tuple(choices.values())[:MOST_CHOICES], **doubt.values)


def _choice(code: str, table: Table) -> Choice:
    full = table.reading.params()
    params = {name: full[name][0] for name in ("block", "header", "turn")}
    return Choice(code, params, {"count": table.n}, preview_of(table, 5))


def preview_of(table: Table, width: int) -> tuple[tuple[str, ...], ...]:
    """The names, the first rows and the last, in at most `width` columns."""
    lines = range(table.n) if table.n <= 4 else (0, 1, None, table.n - 1)
    columns = [
        (c.name, *("⋮" if i is None else str(c.cells[i]) for i in lines)) for c in table.columns
    ]
    if len(columns) > width:
        columns[width - 2 : -1] = [("…",) * (len(lines) + 1)]
    return tuple(zip(*columns, strict=True))


def _build(raw: Raw, layout: Layout, reading: Reading) -> Table:
    size.check_table(len(layout.lines), len(layout.columns))
    columns = read_columns(column_names(layout), layout.columns, raw.separator, reading)
    columns = described(columns, layout, raw, reading.rules)
    counters = (c.name for c in columns if c.is_label and c.kind == "number")
    notes = layout.notes + tuple(Note("counter", {"column": name}) for name in counters)
    notes += tuple(
        Note("as_text", {"column": c.name, "cell": c.levels[0]})
        for c in columns
        if _hides_numbers(c, reading)
    )
    # A mark or an order is spelt out only if every column agrees, and none is waiting to be told.
    asks = {column.fault.code for column in columns if column.fault}
    marks = {column.decimal for column in columns if column.kind == "number"}
    mark = next(
        (word for word in MARKS if {MARKS[word]} == marks and "decimal_mark" not in asks), ""
    )
    orders = {column.order for column in columns if column.order}
    order = orders.pop() if len(orders) == 1 and "date_order" not in asks else ""
    full = replace(
        reading,
        separator="" if raw.form == "other" else raw.form,
        turn=bool(reading.turn),
        decimal=reading.decimal or mark,
        dates=reading.dates or order,
    )
    form = "spaces" if raw.loose else raw.form
    return Table(tuple(columns), notes, form, bool(layout.headers), raw.intercept, full)


def _hides_numbers(column: Column, reading: Reading) -> bool:
    """Whether a column was read as text, unasked, though its cells begin as numbers do."""
    some = column.levels[:50]
    is_told = reading.typos == "text" or column.name in dict(reading.kinds) or column.is_label
    return not is_told and 2 * sum(bool(re.match(r"[-+<>~≈$]?\d", cell)) for cell in some) > len(
        some
    )


def least_reading(text: str, reading: Reading) -> Reading:
    """`reading` without whatever the reader would work out alike. A link spells its reading out in
    full, and a pinned block or header would stand in the way of typing in its table."""
    answers = Reading(
        typos=reading.typos, kinds=reading.kinds, missing=reading.missing, century=reading.century
    )
    marks = replace(answers, decimal=reading.decimal, dates=reading.dates)
    with suppress(Problem):
        wanted = read_table(text, reading)
        for less in dict.fromkeys((answers, marks, replace(reading, decimal="", dates=""))):
            with suppress(Problem):
                if less == reading or _is_same(read_table(text, less), wanted):
                    return less
    return reading


def _is_same(table: Table, other: Table) -> bool:
    def outline(each: Table) -> list[object]:
        return [
            (c.name, c.kind, c.levels, c.is_label, c.fault and c.fault.code) for c in each.columns
        ]

    pairs = zip(table.columns, other.columns, strict=False)
    return outline(table) == outline(other) and all(
        np.array_equal(a.values, b.values, equal_nan=True) for a, b in pairs
    )
