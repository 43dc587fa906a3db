"""A formula, such as `log(wage) ~ educ * sex`, to a Model's y, x and intercept, and back."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ols_lab.model.spec import Model
from ols_lab.model.syntax import Node, backticked, fault, parse, quoted
from ols_lab.model.terms import (
    MOST_FACTORS,
    Factor,
    Term,
    check_size,
    columns_of,
    names_in,
    parse_term,
    spell_term,
    term_name,
    term_of,
)
from ols_lab.problems import Problem
from ols_lab.tables.table import Table


def without_formula(model: Model, table: Table) -> Model:
    """The same model, with its formula turned into y, x and the intercept."""
    if not (text := model.formula).strip():
        return replace(model, formula="") if text else model
    if not re.search("[~～∼]", text) or text.lstrip().startswith("~"):
        raise Problem("formula_sides")
    tree = parse(text, names_in(table))
    if (tree.kind, tree.text) != ("infix", "~"):
        raise Problem("formula_sides")
    response = term_of(tree.parts[0], text, table)
    side = _RightSide(text, table, columns_of(response))
    # As in R, single columns come before products.
    terms = sorted(side.terms(tree.parts[1]), key=len)
    coded = [
        tuple(
            replace(factor, levels="all")
            if _needs_every_level(terms, k, i) and factor not in side.never_all
            else factor
            for i, factor in enumerate(term)
        )
        for k, term in enumerate(terms)
    ]
    x = tuple(term_name(term, table) for term in coded)
    return replace(model, y=term_name(response, table), x=x, intercept=side.intercept, formula="")


def _key(term: Term) -> tuple[str, ...]:
    """The same for a:b and b:a."""
    return tuple(sorted(spell_term((factor,)) for factor in term))


def _needs_every_level(terms: Sequence[Term], k: int, i: int) -> bool:
    """Whether factor i of term k is a category whose first level no other term covers. In
    `g + x:g`, which has no x of its own, every level of g needs a slope."""
    term = terms[k]
    if len(term) == 1 or term[i].levels != "rest":
        return False
    others = {factor.tree for factor in term[:i] + term[i + 1 :]}
    return not any(
        others <= {factor.tree for factor in other}
        and all(factor.levels for factor in other if factor.tree not in others)
        for position, other in enumerate(terms)
        if position < k or len(other) < len(term)
    )


@dataclass
class _RightSide:
    text: str
    table: Table
    response: list[str]
    intercept: bool = True
    never_all: tuple[Factor, ...] = ()
    """The categories that were written as `rest(name)`."""

    def terms(self, node: Node) -> list[Term]:
        found: dict[tuple[str, ...], Term] = {}
        has_dot = any(part.text == "." for _, part in _summands(node, True))
        for added, part in _summands(node, True):
            if part.kind == "number" and part.text in ("0", "1"):
                self.intercept = added == (part.text == "1")
                continue
            for term in self.product(part):
                if added:
                    found.setdefault(_key(term), term)
                elif not found.pop(_key(term), None) and node.kind == "infix" and not has_dot:
                    # Whoever writes `Mkt - RF` most likely means the difference.
                    raise fault("nothing_to_remove", self.text, part)
            check_size(0, len(found))
        return list(found.values())

    def product(self, node: Node) -> list[Term]:
        match node.kind, node.text, node.parts:
            case "infix" | "prefix", "+" | "-", _:
                return self.terms(node)
            case "infix", ":" | "*", (left, right):
                first, second = self.product(left), self.product(right)
                return self.crossed(first, second, node, keep=node.text == "*")
            case "infix", "^", (Node("infix", "+") as left, Node("number", "2" | "3" as times)):
                terms = first = self.terms(left)
                for _ in range(int(times) - 1):
                    crossed = self.crossed(terms, first, node, keep=True)
                    distinct = (tuple(dict.fromkeys(term)) for term in crossed)
                    terms = list({_key(t): t for t in reversed(list(distinct))}.values())
                    terms.sort(key=lambda t: sorted(first.index((f,)) for f in t if (f,) in first))
                return terms
            case "name", ".", _ if not self.table.find("."):
                others = [c for c in self.table.columns if c.name not in self.response]
                return [parse_term(c.name, self.table) for c in others if not c.is_label]
        term = term_of(node, self.text, self.table)
        if node.kind != "call" and term[0].tree.kind == "call":
            raise fault("formula_arithmetic", self.text, node)
        if (node.kind, node.text) == ("call", "rest"):
            self.never_all += term
        return [term]

    def crossed(self, first: list[Term], second: list[Term], node: Node, keep: bool) -> list[Term]:
        check_size(0, len(first) * len(second))
        products = [a + b for a in first for b in second]
        if any(len(term) > MOST_FACTORS for term in products):
            raise fault("term_too_long", self.text, node, limit=MOST_FACTORS)
        return [*first, *second, *products] if keep else products


def _summands(node: Node, added: bool) -> Iterator[tuple[bool, Node]]:
    """The parts of a sum in order, each with whether it is added or taken away."""
    later = []
    while node.kind == "infix" and node.text in ("+", "-"):
        later.append((added == (node.text == "+"), node.parts[1]))
        node = node.parts[0]
    for adds, part in [(added, node), *reversed(later)]:
        if part.kind == "prefix" and part.text != "not":
            yield from _summands(part.parts[0], adds == (part.text == "+"))
        else:
            yield adds, part


def formula_of(model: Model, table: Table) -> str:
    """A formula for the same columns of X. A term that the table lacks is left as it is."""
    if model.formula:
        return model.formula
    text = _write(model, table, quoted)
    # A column may be called "a + b". Backticks then keep the sum from being read as its name.
    unusual = [name.lower() for name in names_in(table) if quoted(name) != name]
    outside_quotes = "".join(text.split("`")[::2]).lower()
    clash = any(name in outside_quotes and not name.isdigit() for name in unusual)
    return _write(model, table, backticked) if clash else text


def _write(model: Model, table: Table, name: Callable[[str], str]) -> str:
    known: dict[str, Term] = {}
    for text in (model.y, *(model.x or ())):
        with contextlib.suppress(Problem):
            known[text] = parse_term(text, table)
    terms = sorted((known[text] for text in model.x or () if text in known), key=len)
    parts: list[str] = []
    for text in model.x or ():
        if text not in known:
            parts.append(text)
            continue
        term = known[text]
        texts = [spell_term((factor,), name) for factor in term]
        for i in range(len(term)) if len(term) > 1 else ():
            if _needs_every_level(terms, terms.index(term), i):
                texts[i] = f"rest({texts[i]})"
        part = ":".join(texts)
        while part in parts and len(term) == 1 and not term[0].levels:
            part = f"I({part})"  # A formula counts a repeated term once.
        parts.append(part)
    y = spell_term(known[model.y], name) if model.y in known else model.y
    return f"{y} ~ {' + '.join(parts) or 1}" + " - 1" * (model.intercept is False)


def renamed(model: Model, before: Table, after: Table) -> Model:
    """The model for a table whose header was edited. Columns are matched by their positions."""
    names = dict(zip(before.names, after.names, strict=False))

    def follow(node: Node) -> Node:
        if node.kind == "name":
            return replace(node, text=names.get(node.text, node.text))
        return node.with_parts(follow)

    def rename(text: str) -> str:
        try:
            term = parse_term(text, before)
        except Problem:
            return text
        return term_name(tuple(replace(f, tree=follow(f.tree)) for f in term), after)

    model = without_formula(model, before)
    return replace(model, y=model.y and rename(model.y), x=model.x and tuple(map(rename, model.x)))
