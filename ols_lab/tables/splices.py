"""Changes to a table's own text, each made by replacing a few characters where its cells stand.

A record is the names (0) or a row (from 1). A new record or column copies the punctuation that stands
before the last one, so the same steps serve delimited, sideways and typed tables.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby

from ols_lab.tables.blocks import Block
from ols_lab.tables.layout import Layout, arrange
from ols_lab.tables.places import Cell, clean, original_place
from ols_lab.tables.raw import SEPARATORS, Raw, read_raw
from ols_lab.tables.split import split_rows
from ols_lab.tables.table import Table, UnsplitCells
from ols_lab.tables.write import quoted

Splice = tuple[int, int, str]
"""The start and end of what goes, and what comes instead."""


class Unplaced(Exception):
    """The change cannot be made where the cell stands, as in the range `1:10`."""


class Source:
    """A text, with the places of the cells of the table that was read from it."""

    def __init__(self, text: str, table: Table) -> None:
        self.original, self.text, self.table = text, clean(text), table
        self.separator = SEPARATORS.get(table.reading.separator, "")
        self.is_long = isinstance(table.columns[0].cells, UnsplitCells)
        """A long table of numbers has one record on each line, so only some lines need tracing."""
        self.by_lines = bool(self.separator) and not table.reading.turn

    @cached_property
    def _raw(self) -> Raw:
        return read_raw(self.text, self.table.reading, traced=True)

    @cached_property
    def _layout(self) -> Layout:
        return arrange(self._raw, self.table.reading)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text)), len(self.text) + 1]

    def line(self, row: int) -> int:
        """A row's place among the raw cells."""
        return row - 1 + self.table.has_header if self.is_long else self._layout.lines[row - 1]

    def record(self, row: int) -> Sequence[str]:
        if self.is_long:
            start, end = self._line_starts[self.line(row) : self.line(row) + 2]
            cells = split_rows(self.text[start : end - 1], self.separator, True)[0][0]
            return [Cell.at(c, start + c.start, start + c.end) for c in _placed(cells)]
        if not row:
            return self._layout.headers[0]
        return [cells[row - 1] for cells in self._layout.columns]

    def remarks(self) -> list[str]:
        """What the table leaves out, line by line."""
        blocks = self.table.reading.blocks or (Block(),)
        rows = enumerate([] if self.is_long else self._raw.rows)
        left = (
            [c for j, c in enumerate(row) if not any(b.holds(i, j) for b in blocks)]
            for i, row in rows
        )
        lines = [*(() if self.is_long else self._raw.skipped), *map(" ".join, left)]
        return [
            " ".join(line.lstrip("# ").replace('"', "'").split()) for line in lines if line.strip()
        ]

    def set_cells(self, row: int, cells: Mapping[int, str]) -> str:
        record = self.record(row)
        placed = [cell for cell in record if isinstance(cell, Cell)]
        splices = [
            self._put(c, cells[j])
            for j, c in enumerate(record)
            if j in cells and isinstance(c, Cell)
        ]
        absent = [j for j in cells if not isinstance(record[j], Cell)]
        if absent and not (self.by_lines and placed and record[: len(placed)] == placed):
            raise Unplaced
        if absent:  # The row stops short.
            more = (
                self._written(cells[j]) if j in cells else ""
                for j in range(len(placed), max(absent) + 1)
            )
            splices.append((placed[-1].end, placed[-1].end, self.separator.join(["", *more])))
        return self._apply(splices)

    def add_row(self, cells: Sequence[str]) -> str:
        n = self.table.n
        if self.by_lines:
            end = self._line_around(self.record(n))[1]
            return self._apply([(end, end, "\n" + self._line_like(self.record(n), cells))])
        if n + self.table.has_header < 2:
            raise Unplaced
        return self._apply(self._continued(self.record(n - 1), self.record(n), cells))

    def add_names(self, names: Sequence[str]) -> str:
        if self.by_lines:
            start = self._line_around(self.record(1))[0]
            return self._apply([(start, start, self._line_like(self.record(1), names) + "\n")])
        if self.table.n < 2:
            raise Unplaced
        first, second = _placed(self.record(1)), _placed(self.record(2))
        copy = self._copied(first[0].start, second[0].start, dict(enumerate(names)), first)
        return self._apply([(first[0].start, first[0].start, copy)])

    def add_column(self, cells: Sequence[str]) -> str:
        records = [self.record(row) for row in range(self.table.n + 1)]
        if self.by_lines:
            others = [] if self.is_long else self._layout.headers[1:]
            pairs = zip(records + list(others), [*cells, *[cells[0]] * len(others)], strict=True)
            return self._apply([self._appended(record, cell) for record, cell in pairs])
        if len(records[0]) < 2:
            raise Unplaced
        before, last = ([record[j] for record in records] for j in (-2, -1))
        return self._apply(self._continued(before, last, cells))

    def delete_row(self, row: int) -> tuple[str, bool]:
        """The text, and whether the row's line has gone. It stays if it also holds other cells."""
        record = self.record(row)
        if self.by_lines:
            own = [cell for cell in record if isinstance(cell, Cell)]
            start, end = self._line_around(record)
            if re.search(r"\w", self.text[start : own[0].start] + self.text[own[-1].end : end]):
                return self._apply([(cell.start, cell.end, "") for cell in own]), False
            is_last = end == len(self.text)
            return self._apply([(start - is_last, end + (not is_last), "")]), True
        if row > 1:
            runs = _runs(self.record(row - 1), record)
            return self._apply([(edge, run[-1][1].end, "") for edge, run in runs]), True
        starts = [run[0][1].start for _, run in _runs([], record, self.record(2))]
        ends = [run[0][1].start for _, run in _runs(record, self.record(2))]
        return self._apply([(a, b, "") for a, b in zip(starts, ends, strict=False)]), True

    def _continued(
        self, before: Sequence[str], last: Sequence[str], cells: Sequence[str]
    ) -> list[Splice]:
        """One more record or column after `last`, set off from it as `last` is from `before`."""
        splices = []
        for edge, run in _runs(before, last):
            end = run[-1][1].end
            copy = self._copied(edge, end, {j: cells[j] for j, _ in run}, last)
            splices.append((end, end, copy))
        return splices

    def _appended(self, record: Sequence[str], cell: str) -> Splice:
        own = [each for each in record if isinstance(each, Cell)]
        if not own:
            raise Unplaced
        gap = self.text[own[-2].end : own[-1].start] if len(own) > 1 else ""
        gap = gap if gap.strip(" ") == self.separator.strip(" ") and gap else self.separator
        absent = len(record) - max(j for j, each in enumerate(record) if isinstance(each, Cell))
        return own[-1].end, own[-1].end, gap * absent + self._written(cell)

    def _line_around(self, record: Sequence[str]) -> tuple[int, int]:
        own = [cell for cell in record if isinstance(cell, Cell)]
        return self.text.rfind("\n", 0, own[0].start) + 1, (self.text + "\n").find(
            "\n", own[-1].end
        )

    def _line_like(self, record: Sequence[str], cells: Sequence[str]) -> str:
        """A line with other cells in the places of this record's, and none of its other words."""
        own = [cell for cell in record if isinstance(cell, Cell)]
        start, end = self._line_around(record)
        signs = rf"[^\s|#>{re.escape(self.separator)}]"
        before, after = (
            re.sub(signs, "", self.text[a:b])
            for a, b in ((start, own[0].start), (own[-1].end, end))
        )
        middle = self._copied(own[0].start, own[-1].end, dict(enumerate(cells[: len(own)])), own)
        more = self.separator.join(["", *map(self._written, cells[len(own) :])])
        return before + middle + more + after

    def _copied(self, start: int, end: int, cells: Mapping[int, str], record: Sequence[str]) -> str:
        """Part of the text, with other cells in the places of some of this record's."""
        own = _placed(record)
        splices = (self._put(own[j], cell) for j, cell in cells.items())
        return _spliced(
            self.text[start:end], [(a - start, b - start, new) for a, b, new in splices]
        )

    def _put(self, old: Cell, new: str) -> Splice:
        was_quoted = self.text[old.start : old.end][:1] in ('"', "'") and old[:1] not in ('"', "'")
        is_name = not self.separator and re.match(
            r"[ \t]*(<-|:?=|:)", self.text[old.end : old.end + 9]
        )
        needs_quotes = was_quoted or (is_name and " " not in old and not new.isidentifier())
        return (
            old.start,
            old.end,
            quoted(new) if needs_quotes else new if is_name else self._written(new),
        )

    def _written(self, cell: str) -> str:
        marks = {"": " ,;:=()[]{}#'", "  ": ""}.get(self.separator, self.separator + "，、；")
        return quoted(cell) if any(mark in cell for mark in marks + '"') else cell

    def _apply(self, splices: list[Splice]) -> str:
        place, line_end = original_place(self.original), "\r\n" if "\r\n" in self.original else "\n"
        moved = [(place(a), place(b), new.replace("\n", line_end)) for a, b, new in splices]
        return _spliced(self.original, moved)


def _spliced(text: str, splices: list[Splice]) -> str:
    pieces, at = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[at:start], new]
        at = end
    return "".join([*pieces, text[at:]])


def _placed(cells: Sequence[str]) -> list[Cell]:
    placed = [cell for cell in cells if isinstance(cell, Cell)]
    if len(placed) < len(cells):
        raise Unplaced
    return placed


def _runs(
    before: Sequence[str], record: Sequence[str], after: Sequence[str] = ()
) -> list[tuple[int, list[tuple[int, Cell]]]]:
    """The record's cells, numbered, in runs that no cell of its neighbours interrupts. Each run
    comes with the end of the neighbour's cell before it."""
    cells = [*enumerate(_placed(record)), *((-1, cell) for cell in _placed([*before, *after]))]
    runs, edge = [], 0
    for is_own, group in groupby(
        sorted(cells, key=lambda pair: pair[1].start), lambda pair: pair[0] >= 0
    ):
        run = list(group)
        runs += [(edge, run)] * is_own
        edge = run[-1][1].end
    return runs
