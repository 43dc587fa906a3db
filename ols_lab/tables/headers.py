"""Which rows above the data name its columns."""

import re

from ols_lab.problems import Problem
from ols_lab.tables import size
from ols_lab.tables.columns import is_quantity, is_value
from ols_lab.tables.dates import FORMS, WORDY_FORMS, is_date
from ols_lab.tables.places import Row
from ols_lab.tables.shape import REMARK, Shape, count_filled

MOST_HEADERS = 9
YEAR = re.compile(r"(19|20)\d\d")


def find_headers(
    rows: list[Row], shape: Shape, header: bool | None, gaps: set[int], rules: int
) -> tuple[int, list[Row]]:
    """Where the data starts, and the rows of names above it. `gaps` are the rows below a blank."""
    head = rows[: size.SURROUNDING_LINES]
    first = next((i for i, row in enumerate(head) if shape.is_data(row)), None)
    # A lone line such as "Rows, 5" can pass for data; names below it give it away.
    if first is not None and first + 2 < len(head) and not is_value(head[first][0]):
        later = [
            i
            for i, row in enumerate(head[: first + 6])
            if i > first
            and shape.is_header(row)
            and not shape.tally(row)[0]
            and count_filled(row) >= shape.width - 1
        ]
        if later and not any(map(shape.is_header, head[:first])):
            first = next((i for i in range(later[0], len(head)) if shape.is_data(head[i])), first)
    if first is None:
        first = min(1, len(rows) - 1) if shape.numeric else 1
    named = [
        i for i in range(first) if shape.is_header(rows[i]) or _is_commented_header(rows[i], shape)
    ]
    named = [i for i in named if not shape.tally(rows[i])[0]] or named
    if rules > 1 and header is not False and first < len(rows):
        if first and shape.loose and periods_are_names(rows[first - 1 :], shape):
            return first, [rows[first - 1]]
        # Names above the periods must be those of groups, or the periods are data.
        above = [rows[first - 1]] if first - 1 in named else []
        is_grouped = all(
            len(set(row) - {""}) < count_filled(rows[first]) or not rows[first][0] for row in above
        )
        if is_grouped and periods_are_names(rows[first:], shape):
            return first + 1, [*above, rows[first]]
    if header is False or not named:
        start = next(
            (i for i in range(first) if not shape.is_remark(rows[i]) and count_filled(rows[i]) > 1),
            first,
        )
        if start == len(rows):
            return (1, rows[:1]) if header else (0, [])
        if header or (
            header is None and start == first and _numbers_are_names(rows[first:], shape)
        ):
            return start + 1, [rows[start]]
        if header is None and start == 0 < first and not any(map(is_value, rows[0])):
            return 1, [rows[0]]
        if (
            header is None
            and shape.loose
            and first
            and len(rows[first - 1]) > shape.width
            and first == 1
            and not REMARK.match(rows[0][0])
        ):
            raise Problem(
                "uneven_header", text=" ".join(rows[0][:20]), count=len(rows[0]), width=shape.width
            )
        return start, []
    full = [i for i in named if count_filled(rows[i]) > 1] or named
    last = full[-1]
    top = last
    while top - 1 in named and id(rows[top]) not in gaps and count_filled(rows[top - 1]) > 1:
        top -= 1
    start = next((i for i in range(last + 1, first) if not shape.is_remark(rows[i])), first)
    return start, rows[max(top, last - (1 if rules == 1 else MOST_HEADERS - 1)) : last + 1]


def _is_commented_header(row: Row, shape: Shape) -> bool:
    return (
        shape.loose
        and row[0] == "#"
        and len(row) == shape.width + 1
        and not any(map(is_value, row))
    )


def _numbers_are_names(rows: list[Row], shape: Shape) -> bool:
    """Years, or pandas's 0, 1, 2, can head columns too."""
    if len(rows) < 2:
        return False
    top, *rest = (row[: shape.width] for row in rows[:20])
    counting = [str(j) for j in range(len(top))]
    if len(top) > 2 and top == ["", *counting[:-1]] and all(row[0] for row in rest):
        return True
    return (
        len(top) > 2
        and not is_value(top[0])
        and all(map(YEAR.fullmatch, top[1:]))
        and not any(YEAR.fullmatch(cell) for row in rest for cell in row[1:])
    )


def is_period(cell: str) -> bool:
    """A year, a quarter, a month or a day."""
    named = re.fullmatch(r"(19|20)\d\d(年|年度| ?\[YR\d+\])?|\d\d?月", cell)
    return bool(named) or is_date(cell, FORMS + WORDY_FORMS)


def period_share(rows: list[Row], shape: Shape) -> float:
    """If the first row has a different period over each column of numbers, the share of the cells
    below them that are periods too. Otherwise 1."""
    top, *rest = rows[:20] or [[]]
    top = [""] * (shape.loose and len(top) == shape.width - 1) + top
    over = [j for j in shape.numeric if j < len(top) and is_quantity(top[j])]
    if not all(is_period(top[j]) for j in over) or not 1 < len(over) == len({top[j] for j in over}):
        return 1
    below = [is_period(row[j]) for row in rest for j in over if j < len(row) and row[j]]
    return sum(below) / len(below) if below else 1


def periods_are_names(rows: list[Row], shape: Shape) -> bool:
    """Whether the first row is beyond doubt a header such as "Country, 2019, 2020"."""
    if period_share(rows, shape) > 0.05:
        return False
    numbers = [int(cell) for cell in rows[0] if YEAR.fullmatch(cell)]
    in_order = numbers in (sorted(numbers), sorted(numbers, reverse=True))
    is_labelled = not is_value(rows[0][0]) or len(rows[0]) < shape.width
    return not numbers or (in_order and (is_labelled or len(numbers) > 3))


def main_first(headers: list[Row], shape: Shape) -> list[Row]:
    """The row of names that tells the columns apart comes first, before units and titles."""
    if len(headers) != 2:
        return sorted(headers, key=lambda row: -len(set(row) - {""}))
    upper, lower = headers
    units = all(cell[0] in "(（[<" for cell in lower if cell)
    like_title = (
        shape.loose
        or len(set(upper) - {""}) < len(set(lower) - {""})
        or re.search("[:：#]", upper[0])
    )
    return [lower, upper] if like_title and not units else headers
