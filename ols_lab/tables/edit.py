"""One change to a table, made in the text that it was read from.

The change is spliced into the text (splices.py), and the text is read again to see that every other
cell means what it did. If one does not, more of the reading is pinned. Where no splice will do, as
for a cell of `1:10`, the table is written out as CSV, below its titles and notes.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import numpy as np

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables.blocks import Block, Blocks, shifted
from ols_lab.tables.columns import MARKS, spread_sample
from ols_lab.tables.dates import CENTURY, write_date
from ols_lab.tables.numbers import decimal_clues, is_missing, is_number, read_number, write_number
from ols_lab.tables.read import read_table
from ols_lab.tables.splices import Source, Unplaced
from ols_lab.tables.table import Column, Reading, Table
from ols_lab.tables.write import as_csv

Value = str | float | Sequence[float]


@dataclass(frozen=True)
class Edit:
    """`action` is "set", "add", "delete" or "column". Rows count from 1, and row 0 is the names.

    `cells` maps a column's name to text as the user typed it, or to a number. For "column" it
    maps the new column's name to one number for each row of the table, NaN where there is none.
    """

    action: str
    row: int = 0
    cells: Mapping[str, Value] = field(default_factory=dict)


def edit_text(text: str, reading: Reading, edit: Edit) -> tuple[str, Reading]:
    """The changed text, and the reading under which all its other cells mean what they did."""
    if edit.action == "column" and len(edit.cells) > 1:
        for name, values in edit.cells.items():
            text, reading = edit_text(text, reading, Edit("column", 0, {name: values}))
        return text, reading
    table = read_table(text, reading)
    wanted = _wanted(table, edit)
    names = dict(zip(table.names, (cells[0] for cells in wanted), strict=False))
    reading, exact = (_renamed(each, names) for each in (reading, table.reading))
    with suppress(Unplaced):
        after, exact = _spliced(Source(text, table), exact, edit, wanted)
        loose = replace(reading, blocks=exact.blocks if reading.blocks else ())
        if reading.header is not None or reading.blocks:
            loose = replace(loose, header=exact.header)
        if found := _least_pinned(after, loose, exact, table, edit, wanted):
            return after, found
    remarks = [f"# {line}\n" for line in Source(text, table).remarks()]
    after = "".join(remarks) + as_csv(
        zip(*([cell or "NA" for cell in c] for c in wanted), strict=True)
    )
    loose = replace(reading, separator="", blocks=(), turn=None, header=None)
    exact = replace(exact, separator="comma", blocks=(Block(len(remarks)),), turn=False, header=1)
    return after, _least_pinned(after, loose, exact, table, edit, wanted) or exact


def _wanted(table: Table, edit: Edit) -> list[list[str]]:
    """Each column as it should be afterwards: its name, and then its cells."""
    wanted = [[column.name, *column.cells.tolist()] for column in table.columns]
    action, row = edit.action, edit.row
    if action == "column" and edit.cells:
        ((name, values),) = edit.cells.items()
        if isinstance(values, str | float | int) or len(values) != table.n:
            raise Problem("bad_edit")
        mark = MARKS.get(table.reading.decimal, ".")
        cells = (write_number(float(v), "", mark) if math.isfinite(v) else "NA" for v in values)
        wanted.append([" ".join(name.split()), *cells])
    elif not set(edit.cells) <= set(table.names):
        raise Problem("bad_edit")
    elif action == "delete" and 1 <= row <= table.n:
        if table.n == 1:
            raise Problem("last_row")
        wanted = [cells[:row] + cells[row + 1 :] for cells in wanted]
    elif action == "add" or (action == "set" and 0 <= row <= table.n):
        for column, written in zip(table.columns, wanted, strict=True):
            if action == "add":
                row = table.n + 1
                written.append(_next_cell(column))
            if column.name in edit.cells:
                value = edit.cells[column.name]
                written[row] = (
                    _cell(column, value, written[row]) if row else " ".join(str(value).split())
                )
    else:
        raise Problem("bad_edit")
    names = [cells[0] for cells in wanted]
    if name := next((name for name in names if names.count(name) > 1), ""):
        raise Problem("name_taken", name=name)
    if "" in names:
        raise Problem("bad_edit")
    return wanted


def _next_cell(column: Column) -> str:
    """A new row has 1 in a column of ones, and the next number in a counter."""
    if column.kind == "number" and len(column.values) > 1 and (column.values == 1).all():
        return "1"
    if not column.is_label:
        return "NA"
    largest = np.nanmax(column.values) if column.kind == "number" else len(column.values)
    return f"{largest + 1:.0f}"


def _cell(column: Column, value: Value, old: str) -> str:
    """A typed or dragged value, as this column would write it."""
    if isinstance(value, str):
        text, other = " ".join(value.split()) or "NA", ".,".replace(column.decimal, "")
        is_other = (
            read_number(text, column.decimal) is None and read_number(text, other) is not None
        )
        # 2.5 typed among decimal commas can mean only one thing.
        if column.kind == "number" and is_other and column.decimal == "," and "," not in text:
            text = text.replace(".", ",")
        units = [str(note.values["unit"]) for note in column.notes if note.code == "unit_dropped"]
        space = " " * (" " in old or is_missing(old))
        return text + space + units[0] if units and is_number(text) else text
    if (
        column.kind == "text"
        or not isinstance(value, float | int)
        or not abs(value) <= limits.LARGEST
    ):
        raise Problem("bad_edit")
    readable = column.cells[~np.isnan(column.values)][:200].tolist()
    like = old if old in readable or not (readable and is_missing(old)) else readable[0]
    if column.fault and like not in readable:
        like = next(iter(readable), "")
    if column.kind == "number":
        return write_number(float(value), like, column.decimal)
    start = next(str(note.values["start"]) for note in column.notes if note.code == "date_unit")
    try:
        return write_date(datetime.fromisoformat(start) + timedelta(days=value), like, column.order)
    except (OverflowError, ValueError):
        raise Problem("bad_edit") from None


def _renamed(reading: Reading, names: Mapping[str, str]) -> Reading:
    kinds, missing = (
        tuple((names.get(name, name), setting) for name, setting in pairs)
        for pairs in (reading.kinds, reading.missing)
    )
    return replace(reading, kinds=kinds, missing=missing)


def _spliced(
    source: Source, exact: Reading, edit: Edit, wanted: list[list[str]]
) -> tuple[str, Reading]:
    """The text with the change in it, and the exact reading of that text."""
    table, blocks, turn, header = source.table, exact.blocks, exact.turn, exact.header
    row = table.n + 1 if edit.action == "add" else edit.row
    if edit.action == "add":
        text = source.add_row([cells[row] for cells in wanted])
        blocks = shifted(blocks, source.line(table.n), 1, turn)
    elif edit.action == "delete":
        text, is_gone = source.delete_row(row)
        blocks = shifted(blocks, source.line(row), -1, turn) if is_gone else blocks
    elif not table.has_header and (edit.action == "column" or row == 0):
        text = source.add_names([cells[0] for cells in wanted[: len(table.columns)]])
        blocks, header = shifted(blocks, source.line(1), 1, turn), 1
        if edit.action == "column":
            exact = replace(exact, blocks=blocks, header=1)
            return _spliced(Source(text, _read_or_give_up(text, exact)), exact, edit, wanted)
    elif edit.action == "column":
        text, blocks = source.add_column(wanted[-1]), _widened(blocks, turn)
    else:
        changed = (j for j, name in enumerate(table.names) if name in edit.cells)
        text = source.set_cells(row, {j: wanted[j][row] for j in changed})
    return text, replace(exact, blocks=blocks, header=header)


def _widened(blocks: Blocks, turn: bool | None) -> Blocks:
    upright = (block.turned(turn) for block in blocks)
    return tuple(replace(b, right=b.right and b.right + 1).turned(turn) for b in upright)


def _read_or_give_up(text: str, reading: Reading) -> Table:
    try:
        return read_table(text, reading)
    except TooLarge:
        raise
    except Problem:
        raise Unplaced from None


def _least_pinned(
    text: str, loose: Reading, exact: Reading, before: Table, edit: Edit, wanted: list[list[str]]
) -> Reading | None:
    """The first reading that gives the wanted table: `loose`, or it with some parts of `exact`."""
    for layout in _layouts(loose, exact):
        with suppress(Unplaced):
            after = _read_or_give_up(text, layout)
            if _has_cells(after, wanted):
                reading = layout
                # One pin can bring another to light: a column of dates, and then their order.
                for _ in range(3):
                    if (pinned := _pinned(reading, before, after, edit)) == reading:
                        break
                    reading, after = pinned, _read_or_give_up(text, pinned)
                return reading
    return None


def _layouts(loose: Reading, exact: Reading) -> Iterator[Reading]:
    pins = ((), ("header",), ("separator",), ("turn",), ("header", "turn", "blocks"))
    tried = (*pins, ("header", "turn", "blocks", "separator"))
    yield from {replace(loose, **{pin: getattr(exact, pin) for pin in each}): 0 for each in tried}


def _has_cells(table: Table, wanted: list[list[str]]) -> bool:
    def is_same(column: Column, name: str, *cells: str) -> bool:
        given = column.cells.tolist()
        # A column without a name is called after what it holds, which an edit may change.
        is_named = (
            column.name == name or not table.has_header or {name, column.name} == {"row", "column1"}
        )
        return is_named and (
            given == [*cells] or [c or "NA" for c in given] == [c or "NA" for c in cells]
        )

    pairs = zip(table.columns, wanted, strict=False)
    return len(table.columns) == len(wanted) and all(is_same(c, *cells) for c, cells in pairs)


def _pinned(reading: Reading, before: Table, after: Table, edit: Edit) -> Reading:
    """`reading`, with what it takes for each column to be of the kind that it was, read as it was."""
    for old, new in zip(before.columns, after.columns, strict=False):
        asks = (
            new.fault.code
            if new.fault and not (old.fault and old.fault.code == new.fault.code)
            else ""
        )
        # Mending a typo may rightly turn a column of text, or an empty one, into numbers.
        may_change = old.kind == "text" and old.name in edit.cells and not _is_words(old)
        if (new.kind != old.kind and not may_change) or asks in ("date_or_number", "groups"):
            reading = replace(
                reading, kinds=tuple((dict(reading.kinds) | {new.name: old.kind}).items())
            )
        elif asks == "century":
            reading = replace(reading, century=CENTURY)
        elif old.order and (asks == "date_order" or new.order != old.order):
            reading = replace(reading, dates=old.order)
        elif old.kind == "number" and (asks == "decimal_mark" or new.decimal != old.decimal):
            is_dragged = not isinstance(edit.cells.get(old.name, ""), str)
            if is_dragged or old.decimal == "," or re.search("[.,]", "".join(old.cells.tolist())):
                word = next(word for word in MARKS if MARKS[word] == old.decimal)
                _, open_cell = decimal_clues(new.cells.tolist())
                reading = replace(reading, decimal=word) if open_cell else reading
    return reading


def _is_words(column: Column) -> bool:
    return bool(column.levels) and not any(
        re.match(r"[-+.]?\d", c) for c in spread_sample(column.levels)
    )


def with_numbers(table: Table, row: int, cells: Mapping[str, float]) -> Table:
    """The table with other numbers in some cells of a row. No text is written or read."""

    def changed(column: Column) -> Column:
        if column.kind == "text" or not abs(cells[column.name]) <= limits.LARGEST:
            raise Problem("bad_edit")
        values = column.values.copy()
        values[row - 1] = cells[column.name]
        return replace(column, values=values)

    if not 1 <= row <= table.n or not set(cells) <= set(table.names):
        raise Problem("bad_edit")
    return replace(
        table, columns=tuple(changed(c) if c.name in cells else c for c in table.columns)
    )
