"""Points and lists as they stand in a sentence or an exercise, as rows of cells.

The words around them become rows of one cell, which are then skipped and shown like any title.
"""

import re

from ols_lab import limits
from ols_lab.tables import size
from ols_lab.tables.numbers import is_missing, is_number
from ols_lab.tables.places import Cell, Row, mask

TUPLE = re.compile(r"(?<![a-z_])\(([^()\n]{1,80}[,;][^()\n]{1,80})\)")
LINK = re.compile(
    r"(?:[\s,;.。{}&]|and\b|[和与及])*(?:\d{1,3}[.)]\s)?\s*(?P<name>[A-Za-z]_?\d{0,3}\s*[=:]?\s*)?"
)
"""What may stand between two points of one list: punctuation, "and", a number or a point's name."""
LABELLED = re.compile(r"([^:=<\n]{1,80}?)[ \t]*[:=][ \t]*([^:=()\[\]{}\n]+?)[ \t.。;]*")
HEADING = r"^[ \t>]*([A-Za-z]_?\d?)[ \t]*\n"


def _cells(text: str, start: int, end: int, is_list: bool = False) -> Row:
    """Commas separate, unless semicolons or spaces already do and so leave them to be decimal."""
    part = text[start:end]
    spaced = is_list and re.search(r"\d\s+[-−]?\d", part) and not re.search(r",\s", part)
    marks = ";" if ";" in part else r"\s" if spaced else ","
    word = rf"[^\s{marks}]+" if is_list else rf"[^\s{marks}](?:[^{marks}]*[^\s{marks}])?"
    return [Cell.at(m[0], *m.span()) for m in re.compile(word).finditer(text, start, end)]


def _remark(words: str) -> list[Row]:
    return [[" ".join(words.split()).strip(",; ")]] if re.search(r"\w", words) else []


def read_points(text: str) -> list[Row] | None:
    """None unless the text's numbers are mostly in round brackets, such as (1, 2) and (3, 4)."""
    if "[" in text or ")'" in text or text.count("(") < 2:
        return None
    size.check_cells(text.count(","), 2 * limits.CELLS)
    runs: list[list[Row]] = []
    spans: list[list[int]] = []
    for found in TUPLE.finditer(text):
        point = _cells(text, *found.span(1))
        link = LINK.fullmatch(text, spans[-1][1] if spans else 0, found.start())
        name = link and link["name"]
        if name and (len(point) > 3 or name[0] in "xyXYb"):
            return None  # These are named vectors.
        if not any(map(is_number, point)):
            if not runs or len(runs[-1]) > 1 or any(map(is_number, runs[-1][0])):
                runs.append([point])
                spans.append([*found.span()])
        elif runs and (link or text[spans[-1][1] : found.start()].strip() in ("=", ":")):
            runs[-1].append(point)
            spans[-1][1] = found.end()
        else:
            runs.append([point])
            spans.append([*found.span()])
    rows: list[Row] = []
    at = points = others = 0
    earlier: list[Row] = []
    for run, (start, end) in zip(runs, spans, strict=True):
        numbers = [point for point in run if any(map(is_number, point))]
        # A formula copied from a web page often comes twice.
        if numbers and numbers != earlier:
            if run[0] != numbers[0] and all(re.fullmatch(r"[xyz]_?i", name) for name in run[0]):
                run[0] = [Cell.at(c[0], c.start, c.end) for c in run[0] if isinstance(c, Cell)]
            before = "" if LINK.fullmatch(text, at, start) else text[at:start]
            rows += [*_remark(before), [], *run]
            others += len(re.findall(r"\d[\d.]*", before))
            at, points, earlier = end, points + len(numbers), numbers
        elif numbers:
            others -= sum(map(len, numbers))
    others += len(re.findall(r"\d[\d.]*", text[at:]))
    return rows + _remark(text[at:]) if points > max(others, 1) else None


def read_lists(text: str, original: str) -> list[Row] | None:
    """Lines such as "Height (cm): 158, 163, 171", each as its name and then its values."""
    if text.count("\n") > 2 * limits.COLUMNS or not re.search("[:=]", text):
        return None
    size.check_cells(text.count(",") + text.count(" "), 2 * limits.CELLS)
    rows: list[Row] = []
    for line in re.finditer(r"\S.*", text):
        found = LABELLED.fullmatch(text, line.start(), line.start() + len(line[0].rstrip()))
        values = _cells(text, *found.span(2), is_list=True) if found else []
        if found and len(values) > 2 and 2 * sum(map(is_number, values[:20])) > len(values[:20]):
            rows.append([Cell.at(original[slice(*found.span(1))], *found.span(1)), *values])
        elif is_missing(line[0][0]) or line[0][0].isdigit() or re.search(r"\d\W+\d+\W+\d", line[0]):
            return None
        else:
            rows += _remark(line[0])
    return rows if sum(len(row) > 1 for row in rows) > 1 else None


def with_headings_as_names(text: str) -> str:
    """A matrix under the line "X" and a vector under the line "y" become `X= …` and `y= …`."""
    if not re.match(HEADING, text.lstrip("\n")):
        return text
    names = re.findall(HEADING, text, re.MULTILINE)
    named = mask(mask(text, HEADING, r"\1="), r"(?<==) *\[1\]")
    only_numbers = not re.search(r"[^\W\deE]", re.sub(HEADING, "", text, flags=re.MULTILINE))
    is_model = len(set(names)) == len(names) > 1 and {"y", "Y", "b"} & set(names)
    return named if is_model and only_numbers and not re.match(r"\s*\w+= *\w+=", named) else text
