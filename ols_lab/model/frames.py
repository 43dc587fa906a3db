"""A data frame, a dict of columns or a path, to a Table. No data frame library is imported.

A frame already says what each column holds, so nothing is guessed as it is for pasted text.
"""

import numbers
import os
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from ols_lab import limits
from ols_lab.problems import Note, Problem
from ols_lab.tables.files import read_file
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Column, Reading, Table, as_texts

READING = (
    *("sheet", "encoding", "decimal", "dates", "header", "typos", "separator", "block"),
    *("turn", "kind", "missing", "century"),
)
"""The keywords that say how a file is read."""
MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")


def as_table(data: Any, sheet: str = "", encoding: str = "", **reading: Any) -> Table:
    if isinstance(data, Table):
        return data
    if isinstance(data, str | os.PathLike):
        with Path(data).open("rb") as file:
            raw = file.read(limits.BYTES + 1)
        return read_table(read_file(raw, sheet, encoding).text, Reading.from_params(reading))
    if reading or not (hasattr(data, "columns") or hasattr(data, "keys")):
        raise TypeError(
            f"unexpected argument for data that is not a file: {', '.join(reading)}"
            if reading
            else "data must be a data frame, a dict of columns or a path"
        )
    keys = list(data.columns if hasattr(data, "columns") else data.keys())
    if repeated := [str(key) for key in keys if keys.count(key) > 1]:
        raise Problem("repeated_name", name=repeated[0])
    _check_row_labels({str(key): data[key] for key in keys})
    entries = {key: _entries(data[key]) for key in keys}
    n = max(map(len, entries.values()), default=0)
    if not n:
        raise Problem("no_rows_given")
    for key, values in entries.items():
        if _is_single(data[key]):
            values *= n
        elif len(values) != n:
            raise Problem("uneven_columns", name=str(key), count=len(values), n=n)
    columns = (_column(str(key), entries[key], _own_order(data[key])) for key in keys)
    return Table(tuple(columns), (), "typed", True)


def _check_row_labels(columns: dict[str, Any]) -> None:
    """Columns are paired by position, which is wrong if their own labels pair them otherwise."""
    labels = {
        name: list(values.keys()) for name, values in columns.items() if hasattr(values, "keys")
    }
    for (a, first), (b, second) in pairwise(labels.items()):
        if first != second and set(first) == set(second):
            raise Problem("row_labels_differ", a=a, b=b)


def _is_single(values: Any) -> bool:
    return not isinstance(values, Mapping) and np.ndim(values) == 0


def _entries(values: Any) -> list[Any]:
    """The column's values as Python objects, with None for each missing one."""
    if isinstance(values, Mapping):
        values = list(values.values())
    elif isinstance(values, np.ndarray) and values.dtype.kind in "Mm":
        values = values.astype(f"{values.dtype.kind}8[us]").tolist()
    return [
        None if type(value).__name__ in MISSING_TYPES or value != value else value
        for value in ([values] if _is_single(values) else values)
    ]


def _own_order(values: Any) -> list[str]:
    """The levels of an ordered or categorical column, whose first is then the baseline."""
    return list(map(str, getattr(getattr(values, "dtype", None), "categories", ())))


def _plain(entry: Any) -> Any:
    """A length of time counts days, and a pandas period is the day on which it starts."""
    if isinstance(entry, timedelta):
        return entry.total_seconds() / 86400
    return getattr(entry, "start_time", entry)


def _column(name: str, entries: list[Any], order: list[str]) -> Column:
    entries = entries if order else list(map(_plain, entries))
    texts = ["" if entry is None else str(entry) for entry in entries]
    cells = as_texts(texts)
    kinds = set(map(type, entries)) - {type(None)}
    if not order and all(issubclass(kind, numbers.Real | Decimal | np.bool_) for kind in kinds):
        values = np.array([np.nan if entry is None else float(entry) for entry in entries])
        if kinds & {bool, np.bool_}:
            cells = np.strings.replace(np.strings.replace(cells, "True", "1"), "False", "0")
        fault = None
        if np.isinf(values).any():
            fault = Problem("infinite_value", column=name, row=int(np.isinf(values).argmax()) + 1)
        return Column(name, "number", cells, values, fault=fault)
    if not order and all(issubclass(kind, date) for kind in kinds):
        moments = [entry and _moment(entry) for entry in entries]
        first = min(filter(None, moments))
        days = np.array([(m - first).total_seconds() / 86400 if m else np.nan for m in moments])
        start = first.isoformat(" ").removesuffix("+00:00").removesuffix(" 00:00:00")
        note = Note("date_unit", {"column": name, "start": start})
        return Column(name, "date", cells, days, notes=(note,))
    levels = tuple(order or sorted(set(texts) - {""}))
    codes = {level: float(k) for k, level in enumerate(levels)}
    return Column(name, "text", cells, np.array([codes.get(t, np.nan) for t in texts]), levels)


def _moment(value: date) -> datetime:
    """A time with no zone is taken as UTC."""
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
