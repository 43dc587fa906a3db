"""Delimited text to rows of cells: find the separator, then let `csv` do the splitting."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables import size
from ols_lab.tables.columns import is_quantity, is_value
from ols_lab.tables.numbers import is_number

Row = list[str]
SPACES, GAPS = " ", "  "
"""As separators: any white space, and tabs or runs of at least two spaces."""
SEPARATORS = ("\t", ";", "|", ",", SPACES, GAPS)
TWINS = {",": "，、", ";": "；", "|": "｜│┆"}
END = "\ue000"
DECLARED = re.compile(r'"?sep=([^\w\n"])"?\n', re.IGNORECASE)
RULE = re.compile(r"[-=:|+\s─-╿]*[-=─═]{3}[-=:|+\s─-╿]*|\|[-:|\s]*-[-:|\s]*")
WORD = re.compile(
    r"""
    "((?:[^"]|"")*)"(?!\S) | '([^']*)'(?!\S)
    | ( \d{4}-\d\d-\d\d\ \d\d?:\S+ | \S+ (?:\ (?:[(\[][^\d()\[\]]{1,20}[)\]]|[%€])(?!\S))? )
    """,
    re.VERBOSE,
)
SAMPLE_LINES, SAMPLE_WIDTH = 40, 1500


def split_rows(text: str) -> tuple[list[Row], str]:
    """The rows, with an empty one for each run of blank lines, and their separator."""
    declared = DECLARED.match(text)
    text = re.sub(r"\n\s*\n", "\n\n", text[declared.end() if declared else 0 :])
    if text.count("\n") > 4 * limits.ROWS:
        size.check_table(text.count("\n"), 0)
    lines = [line for line in text.split("\n") if len(line) > 999 or not RULE.fullmatch(line)]
    filled = [line for line in lines if line.strip(" \t,;")]
    size.check_table(len(filled) - size.SURROUNDING_LINES - text.count('"') // 2, 0)
    if declared:
        separator = declared[1]
    else:
        sample = [line[:SAMPLE_WIDTH] for line in filled[:SAMPLE_LINES]]
        separator = max(SEPARATORS, key=lambda separator: _merit(sample, separator))
    if separator in (SPACES, GAPS):
        size.check_cells(len(text.split(maxsplit=size.MOST_FIELDS)), size.MOST_FIELDS)
    else:
        size.check_cells(
            sum(map(text.count, separator + TWINS.get(separator, ""))), size.MOST_FIELDS
        )
    rows = _split(lines, separator)
    if rows is None:
        line = next((line for line in lines if line.count('"') % 2), "")
        raise Problem("open_quote", line=line)
    return rows, SPACES if separator == GAPS else separator


def _split(lines: Sequence[str], separator: str) -> list[Row] | None:
    """None if a quotation mark is never closed."""
    if separator == SPACES:
        return [_words(line) for line in lines]
    if separator == GAPS:
        return [
            [cell.strip(' "') for cell in re.split(r"\s{2,}|\t", line.strip()) if cell]
            for line in lines
        ]
    if twins := TWINS.get(separator):
        lines = [line if line.isascii() else _unify(line, twins, separator) for line in lines]
    reader = csv.reader(
        [*(line + "\n" for line in lines), END], delimiter=separator, skipinitialspace=True
    )
    try:
        *rows, last = (list(map(str.strip, row)) for row in reader)
    except csv.Error:
        return None
    return rows if last == [END] else None


def _unify(line: str, twins: str, separator: str) -> str:
    """Full-width separators count among numbers, or where a line has no plain one."""
    if separator in line:
        return (
            re.sub(rf"(?<=[\dA-Za-z]) ?[{twins}](?= ?[-−+.\dA-Za-z])", separator, line)
            if '"' not in line
            else line
        )
    return re.sub(f"[{twins}]", separator, line)


def _words(line: str) -> Row:
    if not re.search(r"""["'(\[%€:]""", line):
        return line.split()
    return [
        (double.replace('""', '"') or single or bare).strip()
        for double, single, bare in WORD.findall(line)
    ]


def _is_run_together(cell: str) -> bool:
    """Whether a cell is several numbers, or one with a separator stuck to it."""
    pieces = re.split(r"[\s,;，；|]+", cell)
    return (
        len(pieces) > 1
        and any(pieces)
        and not is_value(cell)
        and all(is_number(p) for p in pieces if p)
    )


def _merit(sample: list[str], separator: str) -> tuple[bool, ...]:
    """How well a separator explains these lines. Of equals, the first in SEPARATORS wins."""
    if separator.strip(" ") and not any(
        mark in line for mark in separator + TWINS.get(separator, "") for line in sample
    ):
        return (False,)
    rows = _split(sample, separator) or [
        row for line in sample for row in _split([line], separator) or []
    ]
    has_value = [any(map(is_quantity, row[:12] + row[-3:])) for row in rows]
    data = [row for row, found in zip(rows, has_value, strict=True) if found] or rows[-1:]
    if not data:
        return (False,)
    width, agreeing = Counter(map(len, data)).most_common(1)[0]
    cells = [cell for row in rows[-12:] for cell in row[:12]]
    above = [row for row, found in zip(rows, has_value, strict=True) if not found]
    with_digits = sum(bool(re.search(r"\d", line)) for line in sample)
    spaced = separator.isspace()
    run_together = sum(map(_is_run_together, cells))
    return (
        any(sum(map(bool, row)) > 1 for row in data),
        2 * sum(has_value) >= with_digits > 0,
        run_together <= (0 if spaced else len(cells) / 8),
        width > 1 and (not above or any(len(row) > 1 for row in above) or (spaced and width == 2)),
        not spaced or 3 * agreeing >= 2 * len(data),
        not spaced or not above or any(len(row) in (width, width - 1) for row in above),
        separator not in (SPACES, GAPS) or agreeing == len(data),
    )
