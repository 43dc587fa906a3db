"""Points, lists and matrices as they are typed in mathematics, MATLAB, Python, R or JSON.

This is a reader of literals. Nothing is evaluated, and anything that would need to be is refused.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables import size
from ols_lab.tables.numbers import is_missing, is_number
from ols_lab.tables.split import Row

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
    "",
    "c",
    "array",
    "asarray",
    "matrix",
    "list",
    "dict",
    "frame",
    "DataFrame",
    "tibble",
    "tensor",
    "Series",
    "cbind",
    "rbind",
    "float64",
    "int64",
}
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
class Block:
    """A group's cells. A vector is one column."""

    rows: list[Row]
    names: Row | None = None
    is_vector: bool = False


def read_typed(text: str) -> Block | None:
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
    top = _parse(re.sub(IGNORED, "", text.translate(PUNCTUATION), flags=re.MULTILINE))
    if top is None:
        return None
    block = _block(top)
    is_one_point = block.is_vector and len(block.rows) == 2
    return Block([_cells(block)]) if is_one_point else block


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    for count, match in enumerate(TOKEN.finditer(text)):
        if count > MOST_TOKENS:
            size.check_cells(count)
        if match.lastgroup:
            yield match.lastgroup, match[match.lastgroup]


def _parse(text: str) -> Group | None:
    """None if words stand outside all brackets: then the first line was only a title."""
    stack = [Group()]
    targets = [stack[0]]  # where each open group's next item goes: itself, or its latest name
    ranges = 0
    for kind, token in _tokens(text):
        group = stack[-1]
        if kind == "name":
            targets[-1] = group.named.setdefault(token.strip("\"'"), Group())
        elif kind == "open":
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
        elif ":" in token and (run := re.fullmatch(r"(-?\d{1,9}):(-?\d{1,9})", token)):
            ranges += 1
            size.check_table(max(0, int(run[2]) - int(run[1]) + 1), ranges)
            targets[-1].lines[-1] += map(str, range(int(run[1]), int(run[2]) + 1))
        elif token in OPERATORS and kind == "word" and len(stack) > 1:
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


def _has_list(group: Group) -> bool:
    return len(group.lines[-1]) > 1


def _block(group: Group) -> Block:
    named = {
        name: value
        for name, value in group.named.items()
        if name not in ("dtype", "stringsAsFactors")
    }
    items = group.items
    if group.call == "matrix" and named and len(items) == 1:
        block = _folded(_block(Group(lines=[items])), named)
    elif named and not items:
        block = _side_by_side({name: _block(value) for name, value in named.items()})
    elif set(named) == {"columns"}:
        block = Block(_block(Group(lines=[items])).rows, _cells(_block(named["columns"])))
    elif named:
        raise Problem("not_evaluated", text=next(iter(named)))
    elif len(items) == 1 and isinstance(items[0], Group):
        block = _block(items[0])
    else:
        block = _stacked(group)
    turned = group.transposed != (group.call == "cbind") and not block.is_vector and not block.names
    return Block([list(row) for row in zip(*block.rows, strict=True)]) if turned else block


def _cells(block: Block) -> Row:
    return [cell for row in block.rows for cell in row]


def _stacked(group: Group) -> Block:
    """Lines of cells, or inner groups, one under another."""
    lines, items = [line for line in group.lines if line], group.items
    names = None
    if all(isinstance(item, str) for item in items):
        rows = [[str(item) for item in line] for line in lines]
        if len(rows) <= 1 or all(len(row) == 1 for row in rows):
            return Block([[cell] for row in rows for cell in row], is_vector=True)
    elif not any(isinstance(item, str) for item in items):
        inner = [_block(item) for item in items if isinstance(item, Group)]
        names = inner[0].names
        rows = [_record(block, names) for block in inner]
    else:
        cells = [_cells(_block(item)) if isinstance(item, Group) else [item] for item in items]
        if any(len(cell) != 1 for cell in cells):
            raise Problem("stray_text", text=next(item for item in items if isinstance(item, str)))
        return Block(cells, is_vector=True)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Problem(
                "uneven_row",
                row=number,
                text=", ".join(row[:20]),
                count=len(row),
                width=len(rows[0]),
            )
    return Block(rows, names)


def _record(block: Block, names: Row | None) -> Row:
    if not (names and block.names):
        return _cells(block)
    size.check_table(0, len(names))
    by_name = dict(zip(block.names, _cells(block), strict=False))
    return [by_name.get(name, "") for name in names]


def _folded(vector: Block, options: dict[str, Group]) -> Block:
    """R's matrix(c(…), nrow =, ncol =, byrow =)."""
    cells, given = (
        _cells(vector),
        {name: "".join(_cells(_block(value))) for name, value in options.items()},
    )
    count = given.get("nrow") or given.get("ncol") or ""
    if not re.fullmatch(r"[1-9]\d{0,5}", count) or len(cells) % int(count) or not cells:
        raise Problem("not_evaluated", text="matrix(")
    n = int(count) if "nrow" in given else len(cells) // int(count)
    p = len(cells) // n
    by_row = given.get("byrow") in ("T", "TRUE")
    return Block([cells[i * p : (i + 1) * p] if by_row else cells[i::n] for i in range(n)])


def _side_by_side(blocks: dict[str, Block]) -> Block:
    """Named vectors and matrices as the columns of one table. A lone number such as n = 5 is not data."""
    longest = max(len(block.rows) for block in blocks.values())
    blocks = {name: b for name, b in blocks.items() if not (longest > 1 and len(_cells(b)) == 1)}
    (first, model), *others = blocks.items()
    if not others and not model.is_vector:
        return model
    names: Row = []
    for name, block in blocks.items():
        if len(block.rows) != len(model.rows) or not block.rows:
            raise Problem(
                "uneven_lists", a=first, a_count=len(model.rows), b=name, b_count=len(block.rows)
            )
        width = len(block.rows[0])
        names += block.names or (
            [name] if width == 1 else [f"{name.lower()}{j + 1}" for j in range(width)]
        )
    return Block(
        [
            [cell for part in parts for cell in part]
            for parts in zip(*(b.rows for b in blocks.values()), strict=True)
        ],
        names,
    )
