"""The one parser of formulas, terms and lesson expressions. It makes a tree and executes nothing."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from ols_lab.problems import Problem

Kind = Literal["number", "name", "string", "call", "index", "prefix", "infix"]

LONGEST_TEXT, MOST_TOKENS, MOST_NESTED, DEEPEST = 60_000, 6_000, 40, 250
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
INFIX = {"~": 1, "or": 2, "and": 3, **dict.fromkeys(COMPARISONS, 5)}
INFIX |= {"+": 6, "-": 6, "*": 7, "/": 7, ":": 9, "^": 10}
PREFIX = {"not": 4, "-": 8, "+": 8}
"""How tightly each operator binds."""

PLAIN_NAME = re.compile(r"(?!(?:and|or|not)(?![\w.]))[^\W\d][\w.]*")
NUMBER = re.compile(r"(?:\d(?:_?\d)*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
TOKEN = re.compile(
    rf"(?P<number>(?a:{NUMBER.pattern}))|(?P<name>{PLAIN_NAME.pattern}|\.)"
    r"""|(?P<quoted>`(?:[^`]|``)+`)|(?P<string>"[^"]*"|'[^']*')"""
    r"|(?P<sign>\*\*|[<>=!]=|and|or|not|[-+*/^:~<>()\[\],])"
)
SPACE = re.compile(r"\s*")
ASCII_SIGNS = str.maketrans("−–－＋×＊·÷／＾：～∼（）［］，＜＞＝“”", '---+***//^:~~()[],<>=""')
"""What a Chinese keyboard or a pasted textbook gives for each sign."""


@dataclass(frozen=True)
class Node:
    """`text` is the number, the name, the function or the operator. `**` is read as `^`."""

    kind: Kind
    text: str
    parts: tuple["Node", ...] = ()
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)
    """Where it stands in the text, as the ends of a slice."""
    depth: int = field(default=0, compare=False)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, from left to right."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.parts)

    def with_parts(self, change: Callable[["Node"], "Node"]) -> "Node":
        return replace(self, parts=tuple(map(change, self.parts)))


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    start: int
    end: int


def fault(code: str, text: str, where: Node | Token, /, **values: object) -> Problem:
    """A Problem that points at a place: `start` and `end` slice the text, `place` counts from 1,
    and `near` is the text around it with a pointer."""
    start, end = where.start, where.end
    before = "…" * (start > 30) + text[max(0, start - 30) : start]
    near = before + "▸" + text[start : start + 30] + "…" * (len(text) > start + 30)
    found = text[start:end]
    return Problem(code, start=start, end=end, place=start + 1, near=near, found=found, **values)


def parse(text: str, names: Iterable[str] = ()) -> Node:
    """`names` are read as names even without backticks, although they hold spaces or signs."""
    if len(text) > LONGEST_TEXT:
        raise Problem("syntax_too_long")
    parser = _Parser(text, _tokens(text, names))
    tree = parser.expression(0, 0)
    if parser.next.kind != "end":
        raise fault("syntax_unexpected", text, parser.next)
    return tree


def _tokens(text: str, names: Iterable[str]) -> list[Token]:
    unusual = sorted({name for name in names if _is_unusual(name)}, key=len, reverse=True)
    signs, tokens, at = text.translate(ASCII_SIGNS), list[Token](), 0
    while (at := _after_space(text, at)) < len(text):
        if len(tokens) == MOST_TOKENS:
            raise Problem("syntax_too_long")
        before = tokens[-1] if tokens else Token("sign", "(", 0, 0)
        name_can_follow = before.kind == "sign" and before.text not in (")", "]", "^")
        if name_can_follow and (end := _end_of_name(text, at, unusual)):
            token = Token("name", text[at:end], at, end)
        elif match := TOKEN.match(signs, at):
            kind, end = match.lastgroup or "", match.end()
            if kind == "quoted":
                token = Token("name", text[at + 1 : end - 1].replace("``", "`"), at, end)
            elif kind == "string":
                token = Token(kind, text[at + 1 : end - 1], at, end)
            else:
                token = Token(kind, match[0].replace("**", "^"), at, end)
        else:
            code = "syntax_unclosed" if signs[at] in "`\"'" else "syntax_unexpected"
            raise fault(code, text, Token("sign", text[at], at, at + 1))
        tokens.append(token)
        at = token.end
    return [*tokens, Token("end", "", len(text), len(text))]


def _after_space(text: str, at: int) -> int:
    return match.end() if (match := SPACE.match(text, at)) else at


def _is_unusual(name: str) -> bool:
    """Whether the name needs looking out for. One that is only a number or signs never is."""
    bare = name.strip("-+*/^:~<>()[],.` ")
    return bool(bare) and not (PLAIN_NAME.fullmatch(name) or NUMBER.fullmatch(name.lstrip("+-")))


def _end_of_name(text: str, at: int, names: list[str]) -> int:
    """Where the first of `names` to stand at this place ends; 0 if none does."""
    for name in names:
        end = at + len(name)
        if text[at:end].lower() == name.lower() and not re.match(r"[\w.]", text[end : end + 1]):
            return end
    return 0


class _Parser:
    """Precedence climbing: an expression takes operators for as long as they bind tightly enough."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text, self.tokens = text, tokens[::-1]

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def sees(self, *signs: str) -> bool:
        return self.next.kind == "sign" and self.next.text in signs

    def expression(self, weakest: int, nested: int) -> Node:
        if nested > MOST_NESTED:
            raise Problem("syntax_too_long")
        left = self.operand(nested)
        while self.sees(*INFIX) and (power := INFIX[self.next.text]) > weakest:
            sign = self.tokens.pop().text
            right = self.expression(power - (sign == "^"), nested + 1)
            left = _join("infix", sign, (left, right), left.start, right.end)
            if sign in COMPARISONS and self.sees(*COMPARISONS):
                raise fault("syntax_unexpected", self.text, self.next)
        return left

    def operand(self, nested: int) -> Node:
        if self.next.kind == "end":
            raise fault("syntax_unfinished", self.text, self.next)
        token = self.tokens.pop()
        if token.kind == "name" and self.sees("("):
            parts, end = self.enclosed(self.tokens.pop(), ")", nested, several=True)
            node = _join("call", token.text, parts, token.start, end)
        elif token.kind != "sign":
            kinds: dict[str, Kind] = {"number": "number", "name": "name", "string": "string"}
            node = Node(kinds[token.kind], token.text, (), token.start, token.end)
        elif token.text == "(":
            (inner,), end = self.enclosed(token, ")", nested)
            node = replace(inner, start=token.start, end=end)
        elif token.text in PREFIX:
            inner = self.expression(PREFIX[token.text], nested + 1)
            return _join("prefix", token.text, (inner,), token.start, inner.end)
        else:
            raise fault("syntax_unexpected", self.text, token)
        while self.sees("["):
            (index,), end = self.enclosed(self.tokens.pop(), "]", nested)
            node = _join("index", "", (node, index), node.start, end)
        return node

    def enclosed(
        self, opening: Token, closing: str, nested: int, several: bool = False
    ) -> tuple[tuple[Node, ...], int]:
        """What stands between two brackets, and where the second one ends."""
        parts = [self.expression(0, nested + 1)]
        while several and self.sees(","):
            self.tokens.pop()
            parts.append(self.expression(0, nested + 1))
        if self.next.kind == "end":
            raise fault("syntax_unclosed", self.text, opening)
        if not self.sees(closing):
            raise fault("syntax_unexpected", self.text, self.next)
        return tuple(parts), self.tokens.pop().end


def _join(kind: Kind, text: str, parts: tuple[Node, ...], start: int, end: int) -> Node:
    depth = 1 + max(part.depth for part in parts)
    if depth > DEEPEST:
        raise Problem("syntax_too_long")
    return Node(kind, text, parts, start, end, depth)


def backticked(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def quoted(name: str) -> str:
    """The name, in backticks if it needs them."""
    return name if PLAIN_NAME.fullmatch(name) else backticked(name)


def spell(node: Node, name: Callable[[str], str] = quoted, weakest: int = 0) -> str:
    """The text of a tree, with no more brackets than it needs. `name` writes each name."""
    match node.kind:
        case "name":
            return name(node.text)
        case "number":
            return node.text
        case "string":
            return f"'{node.text}'" if '"' in node.text else f'"{node.text}"'
        case "call":
            return f"{quoted(node.text)}({', '.join(spell(part, name) for part in node.parts)})"
        case "index":
            return f"{spell(node.parts[0], name, INFIX['^'] + 1)}[{spell(node.parts[1], name)}]"
        case "prefix":
            power = PREFIX[node.text]
            text = node.text + " " * (node.text == "not") + spell(node.parts[0], name, power)
        case "infix":
            power, (left, right) = INFIX[node.text], node.parts
            is_power = node.text == "^"
            first = spell(left, name, power + (is_power or node.text in COMPARISONS))
            negative = is_power and right.kind == "prefix" and right.parts[0].kind == "number"
            second = spell(right, name, PREFIX["-"] if negative else power + (not is_power))
            text = first + (node.text if node.text in "^:" else f" {node.text} ") + second
    return f"({text})" if power < weakest else text
