"""A term, such as `x^2` or `a:b`, checked against a table, and its one proper spelling."""

import contextlib
import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ols_lab import limits
from ols_lab.model import arithmetic
from ols_lab.model.syntax import Node, backticked, fault, parse, quoted, spell
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables.table import Column, Table

MOST_FACTORS, MOST_NODES = 8, 80
FUNCTIONS: arithmetic.Functions = {
    "I": np.positive,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sin": np.sin,
    "cos": np.cos,
}
CATEGORIES = ("C", "all", "rest")
CALLS = (*FUNCTIONS, "centred", "noise", *CATEGORIES)
OFFERED_CALLS = [name for name in CALLS if name not in ("log2", "rest")]
OTHER_SPELLINGS = {"ln": "log", "center": "centred", "factor": "C", "as.factor": "C"}
SYNTAX = ("syntax_unexpected", "syntax_unfinished", "syntax_unclosed")


@dataclass(frozen=True)
class Factor:
    """One part of a product. Every name in `tree` is exactly a column's."""

    tree: Node
    levels: Literal["", "rest", "all"] = ""
    """For a category: an indicator for every level but the first, or for all of them."""

    @property
    def columns(self) -> list[str]:
        return [node.text for node in self.tree.walk() if node.kind == "name"]


Term = tuple[Factor, ...]


def names_in(table: Table) -> list[str]:
    return [name for column in table.columns for name in (column.name, *column.aliases)]


def columns_of(term: Term) -> list[str]:
    """The names of the table's columns that the term uses."""
    return list(dict.fromkeys(name for factor in term for name in factor.columns))


def parse_term(text: str, table: Table) -> Term:
    """The factors whose product the term is. A column's exact name wins over any other reading."""
    if column := table.find(text):
        return (_plain(column),)
    try:
        return term_of(parse(text, names_in(table)), text, table)
    except Problem as problem:
        if problem.code not in (*SYNTAX, "unknown_name", "misspelt_name"):
            raise
        raise Problem("unknown_column", name=text, names=table.names) from None


def term_of(tree: Node, text: str, table: Table) -> Term:
    """The term that `tree` stands for. Errors point into `text`, from which it was parsed."""
    pieces = [tree]
    while joined := [
        k for k, piece in enumerate(pieces) if (piece.kind, piece.text) == ("infix", ":")
    ]:
        pieces[joined[0] : joined[0] + 1] = pieces[joined[0]].parts
    if len(pieces) > MOST_FACTORS or len(list(tree.walk())) > MOST_NODES:
        raise fault("term_too_long", text, tree, limit=MOST_FACTORS)
    return tuple(_Checker(text, table).factor(piece) for piece in pieces)


def _plain(column: Column) -> Factor:
    return Factor(Node("name", column.name), "rest" if column.kind == "text" else "")


@dataclass(frozen=True)
class _Checker:
    """Refuses whatever has no meaning in a term, and gives names and functions their own spelling."""

    text: str
    table: Table

    def factor(self, node: Node) -> Factor:
        if node.kind in ("name", "number"):
            return _plain(self.column(node))
        if node.kind == "call" and (function := self.function(node)) in CATEGORIES:
            return self.category(function, node.parts[0])
        is_power = (node.kind, node.text) == ("infix", "^")
        if (is_power or node.kind == "call") and node.text not in ("I", "noise"):
            # A column may be called 2020. Only inside I(…) is that taken for the number.
            first, *more = node.parts
            if first.kind == "number":
                node = replace(node, parts=(replace(first, kind="name"), *more))
        tree = self.number(node, node)
        if not any(part.kind == "name" or part.text == "noise" for part in tree.walk()):
            raise fault("term_constant", self.text, node)
        bare = node.kind == "call" or (is_power and node.parts[0].kind in ("name", "call"))
        return Factor(tree if bare else Node("call", "I", (tree,)))

    def category(self, function: str, inner: Node) -> Factor:
        if function != "C" and inner.kind == "call" and self.function(inner) == "C":
            factor = self.category("C", inner.parts[0])
        elif inner.kind not in ("name", "number"):
            raise fault("not_a_column", self.text, inner, function=function)
        else:
            factor = _plain(self.column(inner))
        if function == "C" and not factor.levels:
            return Factor(Node("call", "C", (factor.tree,)), "rest")
        return replace(factor, levels="all") if function == "all" and factor.levels else factor

    def number(self, node: Node, whole: Node) -> Node:
        """A part of `whole` that must give numbers."""
        if node.kind == "name":
            if (column := self.column(node)).kind == "text":
                term = self.text[whole.start : whole.end]
                raise Problem("text_in_arithmetic", term=term, column=column.name)
            return replace(node, text=column.name)
        if node.kind == "call":
            node = replace(node, text=self.function(node))
            seed = node.parts[0]
            is_seed = seed.kind == "number" and re.fullmatch(r"\d{1,6}", seed.text)
            if node.text in CATEGORIES or (node.text == "noise" and not is_seed):
                raise fault("syntax_unexpected", self.text, node)
        elif node.kind in ("index", "string") or node.text in (":", "~"):
            raise fault("syntax_unexpected", self.text, node)
        elif node.text in ("==", "!=") and [p.kind for p in node.parts] == ["name", "string"]:
            column, level = self.column(node.parts[0]), node.parts[1]
            if level.text not in column.levels:
                raise fault("not_a_level", self.text, level, column=column.name)
            return replace(node, parts=(Node("name", column.name), level))
        return node.with_parts(lambda part: self.number(part, whole))

    def column(self, node: Node) -> Column:
        if column := self.table.find(node.text):
            return column
        lowered = {name.lower(): name for name in self.table.names}
        if alike := difflib.get_close_matches(node.text.lower()[:200], lowered, 1, 0.7):
            raise fault("misspelt_name", self.text, node, name=quoted(lowered[alike[0]]))
        raise fault("unknown_name", self.text, node, names=self.table.names)

    def function(self, call: Node) -> str:
        name = call.text.removeprefix("np.")
        name = OTHER_SPELLINGS.get(name, name)
        if name not in CALLS:
            raise fault("unknown_function", self.text, call, name=call.text, names=OFFERED_CALLS)
        if len(call.parts) > 1:
            raise fault("one_argument", self.text, call.parts[1], name=call.text)
        return name


def spell_term(term: Term, name: Callable[[str], str] = quoted) -> str:
    texts = [(spell(factor.tree, name), factor.levels) for factor in term]
    return ":".join(f"all({text})" if levels == "all" else text for text, levels in texts)


def term_name(term: Term, table: Table) -> str:
    """The plainest text that `parse_term` reads as this term."""
    if len(term) == 1 and term[0].tree.kind == "name" and term[0].levels != "all":
        return term[0].tree.text
    has_arithmetic = any(len(list(factor.tree.walk())) > 3 for factor in term)
    for name in (quoted,) if has_arithmetic else (str, quoted):
        with contextlib.suppress(Problem):
            if parse_term(text := spell_term(term, name), table) == term:
                return text
    return spell_term(term, backticked)


def plain_column(term: Term) -> str | None:
    """The column that the term is, if it is nothing more."""
    return term[0].tree.text if len(term) == 1 and term[0].tree.kind == "name" else None


def centred_column(term: Term) -> str | None:
    """The column that the term centres, if it does nothing more."""
    tree = term[0].tree
    is_centred = len(term) == 1 and (tree.kind, tree.text) == ("call", "centred")
    return tree.parts[0].text if is_centred and tree.parts[0].kind == "name" else None


def check_size(n: int, p: int) -> None:
    """Refuse an X past the limits. `p` does not count the intercept."""
    if p > limits.COLUMNS:
        raise TooLarge("x_too_wide", count=p, limit=limits.COLUMNS)
    if n * p > limits.CELLS:
        raise TooLarge("x_too_large", count=n * p, limit=limits.CELLS)
