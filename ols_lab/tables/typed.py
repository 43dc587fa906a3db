"""Points, lists and matrices as they are typed in mathematics, MATLAB, Python, R or JSON.

This is a reader of literals. Nothing is evaluated, and anything that would need to be is refused.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables import size
from ols_lab.tables.numbers import is_missing, is_number
from ols_lab.tables.places import Cell, Row, mask

PUNCTUATION = str.maketrans("（）【】［］｛｝，、；：＝", "()[][]{},,;:=")
NAME = r"""(?:"[^"\n]{1,80}"|'[^'\n]{1,80}'|[^\W\d][\w.]{0,80})"""
IGNORED = r"^[ \t]*(?:import|from|library|%)[^\n]*|\#[^\n]*|^[ \t]*(?:>>>?|>)|\.\.\.[ \t]*\n(?![ \t]*[\[(])"
OPENING = re.compile(
    rf"(?:(?P<named>{NAME}[ \t]*(?:<-|:?=|:))[ \t]*)?(?P<bracket>[\w.]{{0,20}}[(\[{{])?"
)
TOKEN = re.compile(
    rf"""(?:,\s*|[^\S\n])*(?:
    (?P<name>{NAME})[ \t]*(?:<-|:?=|:)\s* | (?P<open>(?:[A-Za-z_][\w.]{{0,20}})?[(\[{{])
    | (?P<close>[)\]}}](?:'|\.T\b)?)(?:\.reshape\(-1,\ ?1\))? | (?P<end>[;\n])
    | "(?P<quoted>[^"\n]*)" | '(?P<single>[^'\n]*)' | (?P<word>[^\s,;()\[\]{{}}]+) | $)""",
    re.VERBOSE,
)
CONTAINERS = {
    *("", "c", "array", "asarray", "matrix", "list", "dict", "frame", "DataFrame", "tibble"),
    *("tensor", "Series", "cbind", "rbind", "float64", "int64"),
}
RANGE = re.compile(r"(-?\d{1,9}):(?:(-?[1-9]\d{0,8}):)?(-?\d{1,9})")
FRACTIONAL_RANGE = re.compile(r"-?[\d.]+(:-?[\d.]+){2}")
OPERATORS = set("-+*/^")
DEEPEST = 6
MOST_TOKENS = limits.CELLS + 4 * limits.ROWS


@dataclass
class Group:
    """What stands between two brackets. `lines` are split by semicolons and line ends."""

    call: str = ""
    lines: list[list["Group | str"]] = field(default_factory=lambda: [[]])
    named: dict[str, "Group"] = field(default_factory=dict)
    transposed: bool = False

    @property
    def items(self) -> list["Group | str"]:
        return [item for line in self.lines for item in line]


@dataclass(frozen=True)
class Matrix:
    """A group's cells. A vector is one column."""

    rows: list[Row]
    names: Row | None = None
    is_vector: bool = False
    variables: tuple[str, ...] = ()
    """The names of the vectors and matrices that stand side by side in it."""
    skipped: tuple[str, ...] = ()


def read_typed(text: str, rules: int, traced: bool) -> Matrix | None:
    """None if the text is not one of the typed forms."""
    head = re.sub(IGNORED, "", text[:2000].translate(PUNCTUATION), flags=re.MULTILINE).strip()
    opening = OPENING.match(head)
    assert opening
    rest = head[opening.end() :].lstrip()
    starts_well = re.match(
        rf"[-−+.]*\d|[(\[{{]|c\(|{NAME}\s*[=:]|{NAME}(\s*,\s*{NAME})+\s*[)\]]", rest
    )
    if not ((opening["bracket"] or opening["named"]) and starts_well):
        return None
    call = (opening["bracket"] or "")[:-1].rpartition(".")[2]
    if re.match(r"\([\d.$]+\)", head) or not (opening["named"] or call in CONTAINERS):
        return None  # an ordinary table that opens with an accountant's (1.5), or a name like x(1)
    size.check_cells(text.count(","), MOST_TOKENS)
    top = _parse(mask(text.translate(PUNCTUATION), IGNORED), rules, traced)
    if top is None:
        return None
    part = _matrix(top)
    is_one_point = part.is_vector and len(part.rows) == 2
    if is_one_point:
        return Matrix([_cells(part)])
    comments = (c.strip() for c in re.findall(IGNORED, text, re.MULTILINE) if re.search(r"\d", c))
    return replace(part, skipped=(*part.skipped, *comments))


def _tokens(text: str, traced: bool) -> Iterator[tuple[str, str]]:
    for count, match in enumerate(TOKEN.finditer(text)):
        if count > MOST_TOKENS:
            size.check_cells(count)
        if kind := match.lastgroup:
            quote, (start, end) = kind in ("quoted", "single"), match.span(kind)
            yield kind, Cell.at(match[kind], start - quote, end + quote) if traced else match[kind]


def _parse(text: str, rules: int, traced: bool) -> Group | None:
    """None if words stand outside all brackets: then the first line was only a title."""
    stack = [Group()]
    targets = [stack[0]]  # where each open group's next item goes: itself, or its latest name
    ranges, repeated = 0, ""
    for kind, token in _tokens(text, traced):
        group = stack[-1]
        if kind == "name":
            name = token.strip("\"'")
            name = Cell.at(name, token.start, token.end) if isinstance(token, Cell) else name
            repeated = name if name in group.named and len(stack) == 1 else ""
            targets[-1] = group.named.setdefault(name, Group())
        elif kind == "open":
            if repeated and rules > 1:
                raise Problem("named_twice", name=repeated)
            inner = Group(token[:-1].rpartition(".")[2])
            if inner.call not in CONTAINERS or len(stack) > DEEPEST:
                raise Problem("not_evaluated", text=token)
            targets[-1].lines[-1].append(inner)
            stack.append(inner)
            targets.append(inner)
        elif kind == "close":
            if len(stack) == 1:
                raise Problem("brackets")
            stack.pop().transposed = len(token) > 1
            targets.pop()
        elif kind == "end":
            if group.call != "c" and targets[-1].lines[-1]:
                targets[-1].lines.append([])
        elif ":" in token and (run := RANGE.fullmatch(token)) and (rules > 1 or not run[2]):
            first, step, last = int(run[1]), int(run[2] or 1), int(run[3])
            values, ranges = range(first, last + (1 if step > 0 else -1), step), ranges + 1
            size.check_table(len(values), ranges)
            targets[-1].lines[-1] += map(str, values)
        elif kind == "word" and (
            (token in OPERATORS and len(stack) > 1)
            or (rules > 1 and FRACTIONAL_RANGE.fullmatch(token))
            or (rules > 1 and len(stack) == 1 and _operates_on(targets[0], token))
        ):
            raise Problem("not_evaluated", text=token)
        elif (
            len(stack) == 1
            and not (is_number(token) or is_missing(token))
            and not _has_list(targets[0])
        ):
            return None
        else:
            targets[-1].lines[-1].append(token)
    if len(stack) > 1:
        raise Problem("brackets")
    return stack[0]


def _operates_on(group: Group, token: str) -> bool:
    """Whether the token is arithmetic on the vector before it, as in [1 2 3]/10."""
    before = group.lines[-1][-1:]
    is_after_vector = any(
        isinstance(item, Group) and (item.call or item.items[1:]) for item in before
    )
    return is_after_vector and token.lstrip(".")[:1] in OPERATORS


def _has_list(group: Group) -> bool:
    return len(group.lines[-1]) > 1


def _matrix(group: Group) -> Matrix:
    named = {
        name: value
        for name, value in group.named.items()
        if name not in ("dtype", "stringsAsFactors")
    }
    items = group.items
    if group.call == "matrix" and named and len(items) == 1:
        part = _folded(_matrix(Group(lines=[items])), named)
    elif named and not items:
        part = _side_by_side({name: _matrix(value) for name, value in named.items()})
    elif set(named) == {"columns"}:
        part = Matrix(_matrix(Group(lines=[items])).rows, _cells(_matrix(named["columns"])))
    elif named:
        raise Problem("not_evaluated", text=next(iter(named)))
    elif len(items) == 1 and isinstance(items[0], Group):
        part = _matrix(items[0])
    else:
        part = _stacked(group)
    turned = group.transposed != (group.call == "cbind") and not part.is_vector and not part.names
    return Matrix([list(row) for row in zip(*part.rows, strict=True)]) if turned else part


def _cells(part: Matrix) -> Row:
    return [cell for row in part.rows for cell in row]


def _stacked(group: Group) -> Matrix:
    """Lines of cells, or inner groups, one under another."""
    lines, items = [line for line in group.lines if line], group.items
    names = None
    if all(isinstance(item, str) for item in items):
        rows = [[item for item in line if isinstance(item, str)] for line in lines]
        if len(rows) <= 1 or all(len(row) == 1 for row in rows):
            return Matrix([[cell] for row in rows for cell in row], is_vector=True)
    elif not any(isinstance(item, str) for item in items):
        inner = [_matrix(item) for item in items if isinstance(item, Group)]
        names = inner[0].names
        rows = [_record(part, names) for part in inner]
    else:
        cells = [_cells(_matrix(item)) if isinstance(item, Group) else [item] for item in items]
        if any(len(cell) != 1 for cell in cells):
            raise Problem("stray_text", text=next(item for item in items if isinstance(item, str)))
        return Matrix(cells, is_vector=True)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Problem(
                "uneven_row",
                row=number,
                text=", ".join(row[:20]),
                count=len(row),
                width=len(rows[0]),
            )
    return Matrix(rows, names)


def _record(part: Matrix, names: Row | None) -> Row:
    if not (names and part.names):
        return _cells(part)
    size.check_table(0, len(names))
    by_name = dict(zip(part.names, _cells(part), strict=False))
    return [by_name.get(name, "") for name in names]


def _folded(vector: Matrix, options: dict[str, Group]) -> Matrix:
    """R's matrix(c(…), nrow =, ncol =, byrow =)."""
    cells, given = (
        _cells(vector),
        {name: "".join(_cells(_matrix(value))) for name, value in options.items()},
    )
    count = given.get("nrow") or given.get("ncol") or ""
    if not re.fullmatch(r"[1-9]\d{0,5}", count) or len(cells) % int(count) or not cells:
        raise Problem("not_evaluated", text="matrix(")
    n = int(count) if "nrow" in given else len(cells) // int(count)
    p = len(cells) // n
    by_row = given.get("byrow") in ("T", "TRUE")
    return Matrix([cells[i * p : (i + 1) * p] if by_row else cells[i::n] for i in range(n)])


def _side_by_side(parts: dict[str, Matrix]) -> Matrix:
    """Named vectors and matrices as the columns of one table. A lone number such as n = 5 is not data."""
    longest = max(len(part.rows) for part in parts.values())
    lone = {name: b for name, b in parts.items() if longest > 1 and len(_cells(b)) == 1}
    skipped = tuple(f"{name} = {_cells(part)[0]}" for name, part in lone.items())
    parts = {name: part for name, part in parts.items() if name not in lone}
    (first, model), *others = parts.items()
    if not others and not model.is_vector:
        return replace(model, skipped=skipped)
    names: Row = []
    for name, part in parts.items():
        if len(part.rows) != len(model.rows) or not part.rows:
            raise Problem(
                "uneven_lists", a=first, a_count=len(model.rows), b=name, b_count=len(part.rows)
            )
        width = len(part.rows[0])
        names += part.names or (
            [name] if width == 1 else [f"{name.lower()}{j + 1}" for j in range(width)]
        )
    return Matrix(
        [
            [cell for piece in pieces for cell in piece]
            for pieces in zip(*(b.rows for b in parts.values()), strict=True)
        ],
        names,
        variables=tuple(parts),
        skipped=skipped,
    )
