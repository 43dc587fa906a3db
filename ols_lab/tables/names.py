"""What each column is called, and whether it only labels the rows."""

import re
from dataclasses import replace

import numpy as np

from ols_lab.tables.columns import holds_values
from ols_lab.tables.layout import Layout
from ols_lab.tables.raw import Raw
from ols_lab.tables.table import Column

COUNTER = re.compile(
    r"id|no\.?|nr\.?|#|idx|index|obs\.?|observation|row|row_?names?|case|unnamed: 0|\.\.\.1"
    r"|序号|编号|行号|序|学号|样本号|观测",
    re.IGNORECASE,
)
MAYBE_COUNTER = re.compile("index|case|i", re.IGNORECASE)
"""These also name data, such as a price index, so their values must count too."""
MARKED_Y = re.compile(r"(?:[^\x00-\x7f]+ ?y|.+ \(?y\)?|y(?=[ （(/]))(?: ?[（(/].*)?", re.IGNORECASE)
"""A name such as "销量y（件）", "Sales y" or "y (kg)"."""
LONGEST_NAME = 120


def _tidy(name: str) -> str:
    return " ".join(
        re.sub(r"^#\s+(?=\S)|^\*\*(?=.+\*\*$)|(?<=.)\*\*$", "", name[:LONGEST_NAME]).split()
    )


def column_names(layout: Layout) -> list[str]:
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


def described(columns: list[Column], layout: Layout, raw: Raw, rules: int) -> list[Column]:
    """The columns with their other names, and with labels marked. The response is also called y."""
    numeric = sum(column.kind == "number" for column in columns)
    marked = [
        c for c in columns if c.name == raw.response or (rules > 1 and MARKED_Y.fullmatch(c.name))
    ]
    has_y = any(column.name.lower() == "y" for column in columns)
    is_numbered = rules > 1 and numeric > 2 and bool(raw.separator) and _is_list_numbering(columns)
    result = []
    for j, column in enumerate(columns):
        names = [_tidy(row[j]) for row in layout.headers]
        is_label = (j == 0 and layout.has_row_names) or _counts(column, names, numeric, rules)
        is_label |= j == 0 and is_numbered
        names += ["y"] * (marked == [column] and not has_y)
        aliases = tuple(name for name in names if name and name != column.name)
        result.append(replace(column, aliases=aliases, is_label=is_label))
    return result


def _is_list_numbering(columns: list[Column]) -> bool:
    """Whether the first column numbers the lines, as "1." or "(1)" does."""
    first, *others = columns
    if not np.array_equal(np.abs(first.values), 1 + np.arange(len(first.values))):
        return False
    # Fortran prints every whole number with a point after it.
    has_bare_points = any(cell.endswith(".") for other in others for cell in other.cells[:20])
    return first.cells[0] in ("(1)", "（1）") or (first.cells[0] == "1." and not has_bare_points)


def _counts(column: Column, names: list[str], numeric: int, rules: int) -> bool:
    values, names = column.values, [column.name, *names]
    is_unsure = rules > 1 and any(map(MAYBE_COUNTER.fullmatch, names))
    if column.kind != "number" or not (is_unsure or any(map(COUNTER.fullmatch, names))):
        return False
    if is_unsure and not (numeric > 2 and values.max() < 1.5 * len(values) + 1):
        return False
    return len(np.unique(values)) == len(values) and not (values % 1).any()
