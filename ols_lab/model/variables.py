"""The variables of a model, and the recipes that make X's columns from them, for any rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ols_lab.arrays import Array, Mask
from ols_lab.model.arithmetic import evaluate
from ols_lab.model.syntax import Node, spell
from ols_lab.model.terms import FUNCTIONS, Factor, Term, check_size
from ols_lab.problems import Problem
from ols_lab.tables.table import Column, Table

NOISE_SEED = 1805
Values = Mapping[str, Array]
"""Rows of variables, by name. A category's value is its level's code."""


@dataclass(frozen=True, eq=False)
class Variable:
    """A column of the table, or of noise, over the rows used."""

    name: str
    values: Array
    levels: Mapping[float, str] = field(default_factory=dict)
    """For a category: the code and the name of each level that occurs, in order."""
    column: Column | None = None
    """How the table's column was read, without its rows. Noise has none."""

    @property
    def is_indicator(self) -> bool:
        """Whether its values are 0 and 1."""
        ones = self.values == 1
        return bool(0 < ones.sum() < len(ones) and (ones | (self.values == 0)).all())

    @cached_property
    def typical(self) -> float:
        """The mean, or the commonest value of a category or of a variable that is only 0 or 1."""
        if self.levels or self.is_indicator:
            codes, counts = np.unique(self.values, return_counts=True)
            return float(codes[counts.argmax()])
        return float(self.values.mean())


@dataclass(frozen=True)
class Recipe:
    """One term's columns, with what was learnt from the data written in: means and levels."""

    names: tuple[str, ...]
    factors: tuple[tuple[Node, tuple[float, ...] | None], ...]
    """Each one's expression and, for a category, the codes that get an indicator."""

    @property
    def variables(self) -> list[str]:
        nodes = (node for tree, _ in self.factors for node in tree.walk())
        return list(dict.fromkeys(node.text for node in nodes if node.kind == "name"))

    def is_linear_in(self, name: str) -> bool:
        """Whether the variable enters at most once, as it is or less a constant."""
        variable = Node("name", name)
        trees = [tree for tree, _ in self.factors if variable in tree.walk()]
        if len(trees) != 1:
            return not trees
        (tree,) = trees
        return tree == variable or (
            tree.text == "-" and [part.kind for part in tree.parts] == ["name", "number"]
        )

    def columns(self, values: Values) -> list[Array]:
        """NaN or infinite where the term is undefined."""
        if not self.names:
            return []
        columns, *others = [_columns_of(tree, codes, values) for tree, codes in self.factors]
        for parts in others:
            with np.errstate(all="ignore"):
                columns = [column * part for column in columns for part in parts]
        return columns


def _columns_of(tree: Node, codes: tuple[float, ...] | None, values: Values) -> list[Array]:
    value = evaluate(tree, values.__getitem__, FUNCTIONS)
    if codes is not None:
        return [(value == code) * 1.0 for code in codes]
    # A condition such as `0 and x` is settled without looking at any row, and gives one number.
    return [np.full(len(next(iter(values.values()))), value, dtype=float)]


class Learner:
    """Makes the recipes of terms over the rows `used`, and gathers the variables that they need."""

    def __init__(self, table: Table, used: Mask) -> None:
        self.columns, self.used = {column.name: column for column in table.columns}, used
        self.variables: dict[str, Variable] = {}
        self.values: dict[str, Array] = {}
        self.every_row: dict[str, Array] = {}
        """Each variable in all the table's rows, used or not."""

    def recipe(self, term: Term, every_level: bool = False) -> Recipe:
        """A category gives an indicator for each level but the first, unless `every_level`."""
        names, factors = [""], []
        for factor in term:
            labels: list[str]
            codes: tuple[float, ...] | None = None
            if factor.levels:
                variable = self._category(factor.columns[0])
                codes = tuple(variable.levels)[0 if every_level or factor.levels == "all" else 1 :]
                check_size(len(variable.values), len(codes) * len(names))
                tree = Node("name", variable.name)
                labels = [f"{variable.name}={variable.levels[code]}" for code in codes]
            else:
                tree, labels = self._settle(factor.tree, factor), [_label(factor)]
                self._check_defined(tree, factor)
            names = [f"{a}:{b}" if a else b for a in names for b in labels]
            factors.append((tree, codes))
        return Recipe(tuple(names), tuple(factors))

    def _variable(self, name: str) -> Variable:
        if name not in self.variables:
            column = self.columns[name]
            empty = replace(column, cells=np.empty(0), values=np.empty(0), levels=())
            self.every_row[name] = column.values
            self._keep(Variable(name, column.values[self.used], column=empty))
        return self.variables[name]

    def _keep(self, variable: Variable) -> None:
        self.variables[variable.name], self.values[variable.name] = variable, variable.values

    def _category(self, name: str) -> Variable:
        if not (variable := self._variable(name)).levels:
            column = self.columns[name]
            codes, firsts = np.unique(variable.values, return_index=True)
            labels = (
                [column.levels[int(code)] for code in codes]
                if column.kind == "text"
                else [str(column.cells[row]) for row in np.flatnonzero(self.used)[firsts]]
            )
            self._keep(replace(variable, levels=dict(zip(codes.tolist(), labels, strict=True))))
        return self.variables[name]

    def _settle(self, node: Node, factor: Factor) -> Node:
        """The expression with numbers for means and levels, and with noise as a variable."""
        match node.kind, node.text, node.parts:
            case "name", name, _:
                self._variable(name)
                return node
            case "call", "noise", (seed,):
                noisy = [variable for variable in self.variables.values() if not variable.column]
                check_size(int(self.used.sum()), len(noisy) + (spell(node) not in self.variables))
                random = np.random.default_rng([NOISE_SEED, int(seed.text)])
                noise = self.every_row[spell(node)] = random.standard_normal(len(self.used)).round(
                    3
                )
                self._keep(Variable(spell(node), noise[self.used]))
                return Node("name", spell(node))
            case "call", "centred", (inner,):
                inner = self._settle(inner, factor)
                mean = float(np.mean(self._check_defined(inner, factor)))
                return Node("infix", "-", (inner, Node("number", repr(mean))))
            case "infix", _, (name, Node("string", level)):
                self._category(name.text)
                code = self.columns[name.text].levels.index(level)
                return replace(node, parts=(name, Node("number", str(code))))
        return node.with_parts(lambda part: self._settle(part, factor))

    def _check_defined(self, tree: Node, factor: Factor) -> Array:
        values: Array = evaluate(tree, self.values.__getitem__, FUNCTIONS)
        if np.count_nonzero(finite := np.isfinite(values)) < finite.size:
            row, term = int(np.flatnonzero(self.used)[np.argmin(finite)]), _label(factor)
            if len(names := set(factor.columns)) != 1:
                raise Problem("term_undefined_in_row", term=term, row=row + 1)
            column = self.columns[names.pop()]
            cell = str(column.cells[row])
            raise Problem("term_undefined", term=term, column=column.name, row=row + 1, cell=cell)
        return values


def _label(factor: Factor) -> str:
    """Backticks are kept only where arithmetic would be ambiguous without them."""
    return spell(factor.tree) if len(list(factor.tree.walk())) > 3 else spell(factor.tree, str)
