"""Which rows above the data name its columns."""

import re

from ols_lab.problems import Problem, settings
from ols_lab.tables import size
from ols_lab.tables.columns import is_value
from ols_lab.tables.shape import REMARK, Shape, count_filled
from ols_lab.tables.split import Row


def find_headers(
    rows: list[Row], shape: Shape, header: bool | None, gaps: set[int]
) -> tuple[int, list[Row]]:
    """Where the data starts, and the one or two rows of names above it."""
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
    two = last - 1 in named and id(rows[last]) not in gaps and count_filled(rows[last - 1]) > 1
    start = next((i for i in range(last + 1, first) if not shape.is_remark(rows[i])), first)
    return start, rows[last - two : last + 1]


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
    if len(top) > 2 and top == counting and not any(all(map(str.isdigit, row)) for row in rest):
        raise Problem("header_or_data", settings("header", "1", "0"), text=", ".join(top))

    def years(row: Row) -> list[bool]:
        return [bool(re.fullmatch(r"(19|20)\d\d", cell)) for cell in row[1:]]

    return (
        len(top) > 2
        and not is_value(top[0])
        and all(years(top))
        and not any(any(years(row)) for row in rest)
    )


def main_first(headers: list[Row], shape: Shape) -> list[Row]:
    """Of two rows of names, the upper is the main one, unless it is sparser or more like a title."""
    if len(headers) < 2:
        return headers
    upper, lower = headers
    units = all(cell[0] in "(（[<" for cell in lower if cell)
    like_title = (
        shape.loose
        or len(set(upper) - {""}) < len(set(lower) - {""})
        or re.search("[:：#]", upper[0])
    )
    return [lower, upper] if like_title and not units else headers
