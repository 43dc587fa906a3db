"""Points and lists as they stand in a sentence or an exercise, as rows of cells.

The words around them become rows of one cell, which are then skipped and shown like any title.
"""

import re
from itertools import islice, pairwise

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables import size
from ols_lab.tables.numbers import is_number
from ols_lab.tables.places import Cell, Row, mask

TUPLE = re.compile(r"(?<![a-z_])\(([^()\n,;]{1,40}[,;][^()\n]{1,200})\)")
LINK = re.compile(
    r"(?:[\s,;.。{}&]|and\b|[和与及])*+(?:\d{1,3}[.)]\s+)?"
    r"(?:(?P<name>[A-Za-z]_?\d{0,3})\s*+[=:]?\s*|\([\w\s,]{1,20}\)\s*=\s*|[=:]\s*)?"
)
"""What may stand between two points of one list: punctuation, "and", a number or a point's name."""
NUMBER = re.compile(r"\d[\d.]*")
LABELLED = re.compile(
    r"([^:=<\n]{0,80}?[^:=<\s])[ \t]*+[:=][ \t]*+[(\[{]?([^:=()\[\]{}\n]+)[)\]}]?"
)
LABELLED_BY_SPACE = re.compile(r"([^:=<,\d\n]{0,80}?[^:=<,\d\s]) +([-−]?[\d.]+, [-−\d., ]+)")
HEADING = r"^[ \t>]*+([A-Za-z]_?\d?)[ \t]*\n"
ASSIGNED = re.compile(
    r"(?<![A-Za-z\d_])[A-Za-z]_?\d? {0,30}= {0,30}[(\[][-−+\d\s.,;/eE()\[\]']*[)\]]'?(?! *[-+*/^×])"
)
"""A letter that is given a vector or a matrix of plain numbers."""
PLAIN = re.compile(r"[-−]?\d{1,20}(?:\.\d{1,20})?")
LISTED = re.compile(
    rf"""(?<![A-Za-z\d_])([A-Za-z])\ ?=\ ?
    ({PLAIN.pattern} (?:(?:,\ {PLAIN.pattern})++ | (?:,{PLAIN.pattern}){{2,}}+) (?:,?\ and\ {PLAIN.pattern})?)
    (?=[,.;]?(?:\s*$ | \ ?[A-Za-z]{{2}} | \ ?[一-鿿] | \ [A-Za-z]\ ?=) | \.?\n)""",
    re.VERBOSE,
)
"""A letter and its values, up to where the sentence goes on."""
LONGEST_EXERCISE = 5000
VECTOR_IN_CODE = re.compile(
    r"^[ \t>]*+[\w.]{1,80} ?(?:=|<-) ?[\w.]{0,20}[(\[]++[-.\d].*", re.MULTILINE
)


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
    rows: list[Row] = []
    earlier: list[Row] = []
    at = count = others = 0
    for start, end, run in _runs_of_points(text):
        points = [point for point in run if any(map(is_number, point))]
        if points == earlier:  # A formula copied from a web page often comes twice.
            others -= sum(map(len, points))
        elif points:
            if all(re.fullmatch(r"[xyz]_?i", name) for name in run[0]):
                run[0] = [Cell.at(c[0], c.start, c.end) for c in run[0] if isinstance(c, Cell)]
            before = "" if LINK.fullmatch(text, at, start) else text[at:start]
            rows += [*_remark(before), [], *run]
            others += len(NUMBER.findall(before))
            at, count, earlier = end, count + len(points), points
    if count <= max(others + len(NUMBER.findall(text, at)), 1):
        return None
    if re.search(r"\(\s*[-−]?\d[^()]*(\(|$)", text):
        raise Problem("brackets")
    return rows + _remark(text[at:])


def _runs_of_points(text: str) -> list[tuple[int, int, list[Row]]]:
    """Each list of points, with its start and end. Names such as (x, y) may come first in it."""
    runs: list[tuple[int, int, list[Row]]] = []
    for count, found in enumerate(TUPLE.finditer(text)):
        size.check_table(count - size.SURROUNDING_LINES, 0)
        point = _cells(text, *found.span(1))
        link = LINK.fullmatch(text, runs[-1][1] if runs else 0, found.start())
        name = re.search(
            r"\b([A-Za-z])_?\d*\s*=\s*$", text[max(found.start() - 40, 0) : found.start()]
        )
        if name and (len(point) > 3 or not re.match("[A-WZp]", name[1])):
            return []  # These are named vectors.
        is_point = any(map(is_number, point))
        if is_point and runs and link:
            runs[-1][2].append(point)
            runs[-1] = runs[-1][0], found.end(), runs[-1][2]
        elif is_point or not re.search(r"\d", found[1]):
            runs.append((*found.span(), [point]))
    return runs


def read_lists(text: str, original: str) -> list[Row] | None:
    """Lines such as "Height (cm): 158, 163, 171", each as its name and then its values."""
    if text.count("\n") > 2 * limits.COLUMNS:
        return None
    size.check_cells(text.count(",") + text.count(" "), 2 * limits.CELLS)
    rows: list[Row] = []
    form = LABELLED if re.search("[:=]", text) else LABELLED_BY_SPACE
    for line in re.finditer(r"\S.*", text):
        found = form.fullmatch(text, line.start(), line.start() + len(line[0].rstrip(" \t.。;")))
        values = _cells(text, *found.span(2), is_list=True) if found else []
        if found and len(values) > 2 and 2 * sum(map(is_number, values[:20])) > len(values[:20]):
            is_code = found[1].isidentifier() and found.end(2) < found.end()
            if is_code or (form is LABELLED_BY_SPACE and [found[1]] in (row[:1] for row in rows)):
                return None
            rows.append([Cell.at(original[slice(*found.span(1))], *found.span(1)), *values])
        elif (
            re.match(r"[-+.\d(\[]", line[0])
            or len(NUMBER.findall(line[0])) > 2
            or (form is LABELLED_BY_SPACE and "," in line[0])
        ):
            return None
        else:
            rows += _remark(line[0])
    return rows if sum(len(row) > 1 for row in rows) > 1 else None


def read_lists_in_sentence(text: str) -> list[Row] | None:
    """Lists as in "Fit b = 1, 4 and 9 at times t = 0, 1, 3", each as its name and its values."""
    found = list(LISTED.finditer(text)) if len(text) < LONGEST_EXERCISE else []
    words = LISTED.sub(" … ", text) if len(found) > 1 else ""
    is_sentence = re.search(r"….*\w.*…", words) or any(" and " in each[2] for each in found)
    if not (words and is_sentence) or len({each[1] for each in found}) < len(found):
        return None
    rows: list[Row] = [
        [
            Cell.at(each[1], *each.span(1)),
            *(Cell.at(m[0], *m.span()) for m in PLAIN.finditer(text, *each.span(2))),
        ]
        for each in found
    ]
    if len(NUMBER.findall(words)) >= len(rows[0]) - 1:
        return None
    return _remark(words) + rows


def without_sentences(text: str) -> tuple[str, tuple[str, ...]]:
    """Of "Let A = [1 0; 0 1] and b = [1; 2].", the assignments in their places, and the other words.
    The text is empty unless they hold nearly all its numbers."""
    found = list(islice(ASSIGNED.finditer(text), limits.COLUMNS))
    edges = [0, *(edge for each in found for edge in each.span()), len(text)]
    pieces = [text[a:b] for a, b in pairwise(edges)]
    words = pieces[::2]
    if (
        not found
        or re.search(r"[(\[]\s*[-−]?\d", " ".join(words))
        or 3 * len(NUMBER.findall(" ".join(words))) > len(NUMBER.findall(text))
    ):
        return "", ()
    pieces[::2] = (" " * len(piece) for piece in words)
    return "".join(pieces), tuple(row[0] for piece in words for row in _remark(piece))


def is_script(text: str) -> bool:
    """Whether most of the numbers are in lines such as x <- c(1, 2, 3), which no separator divides."""
    lines = VECTOR_IN_CODE.findall(text)
    return len(lines) > 1 and 2 * len(NUMBER.findall(" ".join(lines))) > len(NUMBER.findall(text))


def with_headings_as_names(text: str) -> str:
    """A matrix under the line "X" and a vector under the line "y" become `X= …` and `y= …`."""
    if not re.match(HEADING, text.lstrip("\n")):
        return text
    names = re.findall(HEADING, text, re.MULTILINE)
    named = mask(mask(text, HEADING, r"\1="), r"(?<==) *\[1\]")
    only_numbers = not re.search(r"[^\W\deE]", re.sub(HEADING, "", text, flags=re.MULTILINE))
    is_model = len(set(names)) == len(names) > 1 and {"y", "Y", "b"} & set(names)
    return named if is_model and only_numbers and not re.match(r"\s*\w+= *\w+=", named) else text
