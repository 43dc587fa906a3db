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
from ols_lab.tables.places import Cell, Row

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


def split_rows(text: str, separator: str, traced: bool) -> tuple[list[Row], str]:
    """The rows, with an empty one for each run of blank lines, and their separator.

    An empty `separator` is worked out. If `traced`, each cell knows its place in the text.
    """
    declared = DECLARED.match(text)
    start = declared.end() if declared else 0
    body = re.sub(r"\n\s*\n", "\n\n", text[start:])
    if body.count("\n") > 4 * limits.ROWS:
        size.check_table(body.count("\n"), 0)
    lines = [line for line in body.split("\n") if len(line) > 999 or not RULE.fullmatch(line)]
    filled = [line for line in lines if line.strip(" \t,;")]
    size.check_table(len(filled) - size.SURROUNDING_LINES - body.count('"') // 2, 0)
    if not separator:
        sample = [line[:SAMPLE_WIDTH] for line in filled[:SAMPLE_LINES]]
        separator = declared[1] if declared else max(SEPARATORS, key=lambda s: _merit(sample, s))
    if separator in (SPACES, GAPS):
        size.check_cells(len(body.split(maxsplit=size.MOST_FIELDS)), size.MOST_FIELDS)
    else:
        marks = separator + TWINS.get(separator, "")
        size.check_cells(sum(map(body.count, marks)), size.MOST_FIELDS)
    rows = _split(lines, separator)
    if rows is None:
        line = next((line for line in lines if line.count('"') % 2), "")
        raise Problem("open_quote", line=line)
    return _traced(rows, lines, text, start, separator) if traced else rows, separator


def _traced(rows: list[Row], lines: list[str], text: str, at: int, separator: str) -> list[Row]:
    """The same rows, with each cell's place in the text."""
    left, placed = iter(lines), list[Row]()
    for row in rows:
        line = next(left, "")
        at = text.find(line, at)
        # A quoted cell may run over several lines.
        while line.count("\n") < sum(cell.count("\n") for cell in row):
            line += "\n" + next(left, "")
        pairs = zip(row, _spans(line, separator), strict=False)
        placed.append([Cell.at(cell, at + a, at + b) for cell, (a, b) in pairs])
        at += len(line)
    return placed


def _spans(line: str, separator: str) -> list[tuple[int, int]]:
    """Where each cell of a line starts and ends, without the spaces around it."""
    if separator == SPACES:
        return [found.span() for found in WORD.finditer(line)]
    if separator == GAPS:
        return [found.span() for found in re.finditer(r"\S+(?:[^\S\t]\S+)*", line)]
    if not line.isascii() and separator in TWINS:
        line = _unify(line, TWINS[separator], separator)
    mark, spans = re.escape(separator), []
    for found in re.finditer(rf'( *"(?:[^"]|"")*"[^{mark}]*|[^{mark}]*){mark}', line + separator):
        cell = found[1].strip()
        start = found.start() + (found[1].index(cell) if cell else min(len(found[1]), 1))
        spans.append((start, start + len(cell)))
    return spans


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
    if separator not in line:
        return re.sub(f"[{twins}]", separator, line)
    between = rf"(?<=[\dA-Za-z])( ?)[{twins}](?= ?[-−+.\dA-Za-z])"
    return line if '"' in line else re.sub(between, rf"\1{separator}", line)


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
