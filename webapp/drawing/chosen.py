"""A row, column or value that a parameter asks for, checked against the data.

An edit of the table can take away the row that a view shows, and must not be refused for that. So
the view shows its default instead, with a note that says so: see `replaced` in views/parts.html.
"""

from collections.abc import Collection

import numpy as np

from ols_lab.model.design import Design
from ols_lab.problems import Note


def choose_row(design: Design, asked: int | None, default: int) -> tuple[int, Note | None]:
    """The index in X of the table's row number `asked`, or else the index `default`."""
    if asked is None:
        return default, None
    index = int(np.searchsorted(design.rows, asked))
    if index < design.n and design.rows[index] == asked:
        return index, None
    first, last, shown = (int(design.rows[i]) for i in (0, -1, default))
    code = "row_not_fitted" if first < asked < last else "row_outside"
    return default, Note(code, {"row": asked, "first": first, "last": last, "shown": shown})


def choose_column(
    design: Design, asked: int | None, allowed: Collection[int], default: int
) -> tuple[int, Note | None]:
    """The column of X that is asked for if it is `allowed`, or else the column `default`."""
    if asked is None or asked in allowed:
        return default if asked is None else asked, None
    return default, Note("column_unavailable", {"shown": design.names[default]})


def choose_value(asked: float, low: float, high: float) -> tuple[float, Note | None]:
    """The nearest value to `asked` that the view can show."""
    shown = min(max(asked, low), high)
    values = {"asked": asked, "low": low, "high": high, "shown": shown}
    return shown, None if shown == asked else Note("value_outside", values)
