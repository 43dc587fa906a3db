"""Text to a Table. Paste and upload share this one reader; docs/data.md says what it accepts."""

import re
from dataclasses import replace

import numpy as np

from ols_lab.problems import Note, Problem
from ols_lab.tables import size
from ols_lab.tables.columns import holds_values, read_columns
from ols_lab.tables.layout import Layout, arrange
from ols_lab.tables.split import split_rows
from ols_lab.tables.table import Column, Reading, Table
from ols_lab.tables.typed import read_typed

INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\x1a]|^```.*", re.MULTILINE)
LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
COUNTER = re.compile(
    r"id|no\.?|nr\.?|#|idx|index|obs\.?|observation|row|row_?names?|case|unnamed: 0|\.\.\.1"
    r"|序号|编号|行号|序|学号|样本号|观测",
    re.IGNORECASE,
)
SEPARATOR_NAMES = {
    ",": "comma",
    ";": "semicolon",
    "\t": "tab",
    " ": "spaces",
    "|": "bar",
    "": "typed",
}
LONGEST_NAME = 120


def read_table(text: str, reading: Reading) -> Table:
    text = LINE_END.sub("\n", INVISIBLE.sub("", text))
    if re.search("[\x00-\x08\ud800-\udfff]", text):
        raise Problem("not_text")
    if typed := read_typed(text):
        separator = ""
        layout = arrange(
            [*filter(None, [typed.names]), *typed.rows],
            ",",
            True if typed.names else reading.header,
        )
    else:
        rows, separator = split_rows(text)
        layout = arrange(rows, separator, reading.header)
    size.check_table(len(layout.columns[0]), len(layout.columns))
    names = _names(layout)
    columns = read_columns(names, layout.columns, separator, reading)
    columns = [_describe(column, j, layout) for j, column in enumerate(columns)]
    notes = layout.notes + tuple(
        Note("counter", {"column": c.name}) for c in columns if c.is_label and c.kind == "number"
    )
    return Table(
        tuple(columns), notes, SEPARATOR_NAMES.get(separator, "other"), bool(layout.headers)
    )


def _tidy(name: str) -> str:
    return " ".join(
        re.sub(r"^#\s+(?=\S)|^\*\*(?=.+\*\*$)|(?<=.)\*\*$", "", name[:LONGEST_NAME]).split()
    )


def _names(layout: Layout) -> list[str]:
    """A different name for each column."""
    if not layout.headers:
        numeric = [j for j, cells in enumerate(layout.columns) if holds_values(cells)]
        given = {j: f"x{k}" if len(numeric) > 2 else "x" for k, j in enumerate(numeric, 1)}
        given |= dict.fromkeys(numeric[-1:], "y")
        wanted = [given.get(j, "label") for j in range(len(layout.columns))]
    else:
        wanted = [
            next(
                filter(None, map(_tidy, names)), "" if j else "row" if _is_row_label(layout) else ""
            )
            or f"column{j + 1}"
            for j, names in enumerate(zip(*layout.headers, strict=True))
        ]
    names: list[str] = []
    for name in wanted:
        copies = (f"{name}_{k}" for k in range(2, 2 * len(wanted) + 2))
        names.append(
            name if name not in names else next(c for c in copies if c not in names + wanted)
        )
    return names


def _is_row_label(layout: Layout) -> bool:
    """Whether a first column without a name holds row names, or counts the rows with few gaps."""
    cells = layout.columns[0]
    if layout.has_row_names or not holds_values(cells):
        return True
    if not all(re.fullmatch(r"\d{1,9}", cell) for cell in cells):
        return False
    counts = set(map(int, cells))
    return len(counts) == len(cells) and max(counts) < 1.5 * len(cells) + 1


def _describe(column: Column, j: int, layout: Layout) -> Column:
    names = [_tidy(row[j]) for row in layout.headers]
    values = column.values
    counts = (
        column.kind == "number" and len(np.unique(values)) == len(values) and not (values % 1).any()
    )
    is_label = (j == 0 and layout.has_row_names) or (
        counts and any(map(COUNTER.fullmatch, [column.name, *names]))
    )
    return replace(
        column,
        aliases=tuple(name for name in names if name and name != column.name),
        is_label=is_label,
    )
