"""Text in any form to its raw cells, before anything is known of names, titles or types."""

import re
from collections import Counter
from dataclasses import dataclass

from ols_lab.problems import Problem
from ols_lab.tables import markup, prose
from ols_lab.tables.columns import is_value
from ols_lab.tables.numbers import is_missing, read_number
from ols_lab.tables.places import Row, joined
from ols_lab.tables.split import GAPS, SPACES, split_rows
from ols_lab.tables.table import Reading
from ols_lab.tables.typed import PUNCTUATION, Matrix, read_typed

SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "spaces": SPACES,
    "gaps": GAPS,
}
TYPED = "typed"
COMMON_FACTOR = re.compile(r"^ {0,20}(1\.0+e[-+]\d+ \*) *$", re.MULTILINE)
"""MATLAB prints this above a matrix whose entries it has scaled."""


@dataclass(frozen=True, eq=False)
class Raw:
    rows: list[Row]
    separator: str
    """The character between cells. It is empty for points, lists and matrices."""
    form: str = TYPED
    """The separator's name; "typed" for all that is not delimited text."""
    header: bool | None = None
    turn: bool | None = None
    """These two are set where the form itself says so."""
    response: str = ""
    intercept: bool = True
    skipped: tuple[str, ...] = ()

    @property
    def loose(self) -> bool:
        """Whether spaces separate, so that an empty cell leaves no trace."""
        return self.separator in (SPACES, GAPS)


def read_raw(text: str, reading: Reading, traced: bool = False) -> Raw:
    """`text` has been through `clean`. If `traced`, each cell knows its place in it."""
    if re.search("[\x00-\x08\ud800-\udfff]", text):
        raise Problem("not_text")
    separator = SEPARATORS.get(reading.separator, "")
    if reading.rules > 1:
        if factor := COMMON_FACTOR.search(text[:2000]):
            raise Problem("not_evaluated", text=factor[1])
        text, marked = markup.undress(text)
        if marked and not separator:
            return Raw(split_rows(text, marked, traced)[0], marked)
    if not separator and (typed := _typed(text, reading.rules, traced)):
        return typed
    rows, separator = split_rows(text, separator, traced)
    if separator in (SPACES, GAPS):
        names = iter(_join_names([row for row in rows if any(row)], reading.rules))
        rows = [next(names) if any(row) else row for row in rows]
    form = next((name for name, mark in SEPARATORS.items() if mark == separator), "other")
    return Raw(rows, separator, form)


def _typed(text: str, rules: int, traced: bool) -> Raw | None:
    is_marked = any(sign in text for sign in "([=:（：［") or re.match(prose.HEADING, text)
    may_be_prose = rules > 1 and (is_marked or text.count("\n") < 10)
    if may_be_prose:
        plain = markup.plain_literals(text.translate(PUNCTUATION))
        if rows := prose.read_points(plain):
            return Raw(rows, "", turn=False)
        if rows := prose.read_lists_in_sentence(plain):
            return Raw(rows, "", turn=True, response="b" if "b" in (r[0] for r in rows) else "")
        if rows := prose.read_lists(plain, text):
            return Raw(rows, "", turn=True)
        text = prose.with_headings_as_names(plain)
    matrix, words = read_typed(text, rules, traced), tuple[str, ...]()
    if matrix is None and may_be_prose and "=" in text:
        text, words = prose.without_sentences(text)
        matrix = read_typed(text, rules, traced)
    if matrix is None and may_be_prose and prose.is_script(plain):
        raise Problem("script")
    if matrix is None:
        return None
    rows = [*filter(None, [matrix.names]), *matrix.rows]
    is_system = rules > 1 and sorted(matrix.variables) == ["A", "b"]
    return Raw(
        rows,
        "",
        header=True if matrix.names else None,
        turn=False if matrix.names else None,
        response="b" if rules > 1 and "b" in matrix.variables and "A" in matrix.variables else "",
        intercept=not is_system or _has_ones(matrix),
        skipped=words + matrix.skipped if rules > 1 else (),
    )


def _has_ones(matrix: Matrix) -> bool:
    columns = zip(matrix.names or [], zip(*matrix.rows, strict=True), strict=False)
    return any(
        name != "b" and all(read_number(c, ".") == 1 for c in cells) for name, cells in columns
    )


def _join_names(rows: list[Row], rules: int) -> list[Row]:
    """Where spaces separate, "New York 1 2" has the width of "Ohio 3 4"."""
    is_wide = rules > 1 and any(len(row) > len(rows) + 2 for row in rows[:3])
    if len({len(row) for row in rows[1:]}) <= 1 and not is_wide:
        return rows
    # R prints row names, which may hold spaces and numbers, under no name at all.
    count, *widths = map(len, rows)
    is_short = min(widths, default=0) == count + 1 if is_wide else min(widths, default=0) > count
    is_short = is_short and (
        rules == 1 or all(any(map(is_value, row[-count:])) for row in rows[1:3])
    )
    if is_short and not any(map(is_value, rows[0] + [row[0] for row in rows])):
        return rows[:1] + [[joined(row[:-count]), *row[-count:]] for row in rows[1:]]
    leads = [
        next((j for j, cell in enumerate(row[:6]) if is_value(cell) or is_missing(cell)), 0)
        for row in rows
    ]
    tails = Counter(len(row) - lead for row, lead in zip(rows, leads, strict=True) if lead)
    if not tails or 3 * tails.total() < 2 * (len(rows) - 1):
        return rows
    tail, least = tails.most_common(1)[0][0], min(filter(None, leads))
    # The names of a table laid sideways may all have several words.
    is_sideways = is_wide and not any(
        len(r) > tail and not k for r, k in zip(rows, leads, strict=True)
    )
    return [
        [joined(row[:lead]), *row[lead:]]
        if (least == 1 or is_sideways) and lead > 1 and len(row) - lead == tail
        else row
        for row, lead in zip(rows, leads, strict=True)
    ]
