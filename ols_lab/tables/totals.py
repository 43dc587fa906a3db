"""Rows that are not observations, because they total or summarise the others."""

import re

import numpy as np

from ols_lab.arrays import Array
from ols_lab.tables.table import Table

TOTALS = re.compile(
    r"((grand|sub)[- ]?)?totals?\b.{0,30}|.{0,30}\btotal|sum|summe|(ins)?gesamt|[Σ∑]"
    r"|.{0,8}[合总小]\s*计|总和",
    re.IGNORECASE,
)
STATISTICS = re.compile(
    r"(((un)?weighted |national |overall )?(means?|average)|avg|median"
    r"|s\.?[de]\.?|std\.?( ?dev\w*)?|stdev|standard (deviation|error)"
    r"|var(iance)?|min(imum)?|max(imum)?|count|overall|all( [a-z]+s)?|national|world"
    r"|(european union|euro area|oecd|eu-?\d\d)(?![a-z]).{0,40}"
    r"|全\s*[国省市]|平均[值数]?|均值|中位数|标准差|方差|最[大小]值)[.:：]?",
    re.IGNORECASE,
)
"""These may name a category too, so they count only at either end of a table."""
MOST_FOOT_ROWS = 4
MOST_GROUPED_ROWS = 2000


def summary_rows(table: Table) -> list[int]:
    """The rows, from 0, that are labelled as totals or statistics, or that total the others."""
    found = _labelled(table)
    numeric = [c.values for c in table.columns if c.kind == "number" and not c.is_label]
    rest = np.delete(np.arange(table.n), list(found))
    if numeric and len(rest) > 3:
        columns = np.array(numeric)[:, rest]
        with np.errstate(all="ignore"):
            found.update(rest[_sums(columns) or _foot(columns) or _subtotals(columns)].tolist())
    return sorted(found) if 2 * len(found) <= table.n else []


def _labelled(table: Table) -> set[int]:
    found: set[int] = set()
    for column in [column for column in table.columns if column.kind == "text"][:2]:
        totals = [k for k, level in enumerate(column.levels) if TOTALS.fullmatch(level)]
        found.update(np.flatnonzero(np.isin(column.values, totals)).tolist())
        for ends in (range(table.n), range(table.n - 1, -1, -1)):
            for i in ends:
                is_once = (column.values == column.values[i]).sum() == 1
                if i not in found and not (is_once and STATISTICS.fullmatch(column.cells[i])):
                    break
                found.add(i)
    for column in table.columns[:2]:
        if column.kind != "text":
            unread = np.flatnonzero(np.isnan(column.values)).tolist()
            found.update(i for i in unread if TOTALS.fullmatch(column.cells[i]))
    return found


def _sums(columns: Array) -> list[int]:
    """A row that sums the others is half of its column's sum."""
    is_alone = (~np.isnan(columns[:, -1])).sum() == 1
    columns = np.nan_to_num(columns)
    telling = (columns != 0) & ((columns != 0).sum(axis=1, keepdims=True) > 3)
    sums, asked = columns.sum(axis=1, keepdims=True), telling.sum(axis=0)
    hits = (telling & (np.abs(2 * columns - sums) <= 1e-3 * np.abs(columns))).sum(axis=0)
    is_sum = (hits > 1) & (2 * hits > asked)
    is_sum[-1] |= is_alone and hits[-1] == 1
    return [int(i) for i in np.flatnonzero(is_sum)]


def _foot(columns: Array) -> list[int]:
    """The last few rows, if the first of them has the rounded sums or means of all above it."""
    n = columns.shape[1]
    for start in range(max(n - MOST_FOOT_ROWS, 3), n):
        is_telling = (np.nan_to_num(columns[:, start]) != 0) & (
            np.count_nonzero(np.nan_to_num(columns[:, :start]), axis=1) > 2
        )
        if is_telling.sum() < 2:
            continue
        above, row = columns[is_telling, :start], columns[is_telling, start]
        spread = np.nanmax(above, axis=1) - np.nanmin(above, axis=1)
        is_sum = np.abs(row - np.nansum(above, axis=1)) <= 0.01 * np.abs(row)
        miss = np.abs(row - np.nanmean(above, axis=1))
        is_rounded = np.array([m <= _rounding(value) for m, value in zip(miss, row, strict=True)])
        # An ordinary row may lie near the means by chance, so one that is not last must be nearer.
        nearness = 0.01 if start == n - 1 else 0.001 * bool((row % 1).all())
        is_mean = is_rounded & (miss < nearness * spread)
        if (is_sum.all() and (start > 3 or start == n - 1)) or is_mean.all():
            return list(range(start, n))
    return []


def _rounding(value: float) -> float:
    """Half a unit in the last decimal place."""
    return 0.501 * 10.0 ** -min(len(np.format_float_positional(value).partition(".")[2]), 9)


def _subtotals(columns: Array) -> list[int]:
    """The heads or the feet of groups, if the whole table is groups that each have their sums."""
    count, n = columns.shape
    if count < 2 or n > MOST_GROUPED_ROWS:
        return []
    for order in (np.arange(n), np.arange(n)[::-1]):
        rows, heads, head = np.nan_to_num(columns.T[order]), [], 0
        while head < n and np.count_nonzero(rows[head]) > 1:
            misses = np.abs(rows[head + 1 :].cumsum(axis=0) - rows[head])
            ends = np.flatnonzero((misses <= 1e-3 * np.abs(rows[head])).all(axis=1)[1:])
            if not len(ends):
                break
            heads.append(int(order[head]))
            head += int(ends[0]) + 3
        if head == n and len(heads) > 1:
            return heads
    return []
