"""A Table and a Model to the Design: y, X, their names, and how to make X for other rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ols_lab import limits
from ols_lab.arrays import Array, Indices, Mask
from ols_lab.model.candidates import default_predictors, default_response
from ols_lab.model.formula import without_formula
from ols_lab.model.spec import Model
from ols_lab.model.syntax import Node
from ols_lab.model.terms import Term, check_size, columns_of, parse_term, plain_column, term_name
from ols_lab.model.variables import Learner, Recipe, Variable
from ols_lab.problems import Note, Problem
from ols_lab.tables.table import Column, Table

INTERCEPT_NAME = "intercept"


@dataclass(frozen=True, eq=False)
class LeftOut:
    """The rows that the model excludes, less any for which y or a column of X is undefined."""

    rows: Indices
    X: Array
    y: Array
    values: Mapping[str, Array]
    """Of the variables."""


@dataclass(frozen=True, eq=False)
class Design:
    X: Array
    y: Array
    names: tuple[str, ...]
    """Of X's columns, the intercept first."""
    response: str
    intercept: bool
    terms: tuple[str, ...]
    """The `x` parameters that give this X."""
    term_of: tuple[int, ...]
    """For each column of X, its index in `terms`; -1 for the intercept."""
    rows: Indices
    """The table's row number, from 1, of each row used."""
    notes: tuple[Note, ...] = ()
    variables: tuple[Variable, ...] = ()
    """What the predictors are made from."""
    recipes: tuple[Recipe, ...] = ()
    """One for each term."""
    excluded: LeftOut | None = None
    """None if the model excludes no row; `left_out` is then empty."""

    @cached_property
    def left_out(self) -> LeftOut:
        if self.excluded:
            return self.excluded
        nothing = {variable.name: np.empty(0) for variable in self.variables}
        return LeftOut(np.empty(0, int), np.empty((0, self.p)), np.empty(0), nothing)

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def p(self) -> int:
        return len(self.names)

    @property
    def slopes(self) -> range:
        """The indices of the columns other than the intercept."""
        return range(self.intercept, self.p)

    @property
    def symbols(self) -> tuple[str, ...]:
        """`names` as a formula or a picture writes them: the intercept's column is 1."""
        return ("1", *self.names[1:]) if self.intercept else self.names

    @property
    def variable(self) -> Variable | None:
        """The one numeric variable that all predictors are made from, if the fit is such a curve."""
        alone = len(self.variables) == 1 and not self.variables[0].levels
        return self.variables[0] if alone else None

    def variables_of(self, j: int) -> list[Variable]:
        """Those that column j is made from."""
        names = self.recipes[self.term_of[j]].variables if j in self.slopes else []
        return [variable for name in names for variable in self.variables if variable.name == name]

    def columns_at(self, values: Mapping[str, Array | float], count: int = 1) -> Array:
        """X for new rows of the variables; NaN where a term is undefined or a level unknown. A
        variable that is not given is held at its typical value. There are `count` rows, unless
        arrays say how many."""
        (count,) = np.broadcast_shapes(count, *map(np.shape, values.values()))
        given = {
            v.name: np.broadcast_to(values.get(v.name, v.typical), count) for v in self.variables
        }
        columns = [column for recipe in self.recipes for column in recipe.columns(given)]
        X = np.column_stack([np.ones(count)] * self.intercept + columns)
        for variable in self.variables:
            value = given[variable.name]
            known = np.isin(value, list(variable.levels)) if variable.levels else ~np.isnan(value)
            X[~known] = np.nan
        return np.where(np.abs(X) <= 4 * limits.LARGEST, X, np.nan)

    def take(self, indices: Indices) -> "Design":
        """The design of these rows, counted from 0. They may repeat."""
        variables = tuple(replace(v, values=v.values[indices]) for v in self.variables)
        X, y, rows = self.X[indices], self.y[indices], self.rows[indices]
        return replace(self, X=X, y=y, rows=rows, variables=variables)

    def with_column(self, name: str, values: Array) -> "Design":
        """With one more predictor, which is a variable of its own."""
        return replace(
            self,
            X=np.column_stack([self.X, values]),
            names=(*self.names, name),
            excluded=None,
            terms=(*self.terms, name),
            term_of=(*self.term_of, len(self.terms)),
            variables=(*self.variables, Variable(name, values)),
            recipes=(*self.recipes, Recipe((name,), ((Node("name", name), None),))),
        )


def with_defaults(model: Model, table: Table) -> Model:
    """The model with its formula read and its defaults filled in. No value is looked at yet."""
    model = without_formula(model, table)
    y = model.y or default_response(table)
    x = default_predictors(table, y) if model.x is None else model.x
    intercept = table.intercept if model.intercept is None else model.intercept
    return replace(model, y=y, x=x, intercept=intercept)


def build_design(table: Table, model: Model) -> Design:
    model = with_defaults(model, table)
    intercept, by_name = bool(model.intercept), {column.name: column for column in table.columns}
    check_size(0, len(model.x or ()))
    response = _response(table, model.y)
    terms = [parse_term(text, table) for text in model.x or ()]
    sources = [by_name[name] for name in columns_of(sum(terms, response))]
    for column in sources:
        column.check(as_response=column.name in columns_of(response))
    used, notes = _rows_used(table, sources, model.exclude)
    n = int(np.count_nonzero(used))

    ones = next((t for t in terms if _is_ones(by_name.get(plain_column(t) or ""))), None)
    if ones and intercept:
        terms.remove(ones)
        notes.append(Note("ones_column", {"name": plain_column(ones)}))
    learner, recipes = Learner(table, used), list[Recipe]()
    # Without an intercept the first category keeps every level, as in R.
    needs_every_level = not intercept and not ones
    for term in terms:
        every_level = needs_every_level and len(term) == 1 and bool(term[0].levels)
        needs_every_level &= not every_level
        recipes.append(learner.recipe(term, every_level))
        check_size(n, sum(len(recipe.names) or 1 for recipe in recipes))
    variables = tuple(learner.variables.values())
    names = (INTERCEPT_NAME,) * intercept + tuple(name for r in recipes for name in r.names)
    if not names:
        raise Problem("no_columns")
    columns = [np.ones(n)] * intercept + [c for r in recipes for c in r.columns(learner.values)]
    response_recipe, response_name = learner.recipe(response), term_name(response, table)
    (y,) = response_recipe.columns(learner.values)
    _check_magnitudes((response_name, *names), [y, *columns])
    design = Design(
        X=np.array(columns).T,
        y=y,
        names=names,
        response=response_name,
        intercept=intercept,
        terms=tuple(term_name(term, table) for term in terms),
        term_of=(-1,) * intercept + tuple(k for k, r in enumerate(recipes) for _ in r.names),
        rows=used.nonzero()[0] + 1,
        notes=tuple(notes),
        variables=variables,
        recipes=tuple(recipes),
    )
    if not model.exclude:
        return design
    return replace(design, excluded=_left_out(design, response_recipe, learner, model.exclude))


def _left_out(
    design: Design, response: Recipe, learner: Learner, exclude: Sequence[int]
) -> LeftOut:
    rows = np.unique(exclude)
    check_size(design.n + len(rows), len(design.slopes))
    values = {name: column[rows - 1] for name, column in learner.every_row.items()}
    X, (y,) = design.columns_at(values), response.columns(values)
    known = (np.abs(np.column_stack([X, y])) <= limits.LARGEST).all(axis=1)
    return LeftOut(rows[known], X[known], y[known], {name: v[known] for name, v in values.items()})


def _rows_used(
    table: Table, sources: Sequence[Column], exclude: Sequence[int]
) -> tuple[Mask, list[Note]]:
    if absent := [row for row in exclude if not 1 <= row <= table.n]:
        raise Problem("no_row_to_exclude", row=absent[0], n=table.n)
    used = np.ones(table.n, dtype=bool)
    if exclude:
        used[np.array(exclude) - 1] = False
    if not np.count_nonzero(used):
        raise Problem("all_excluded")
    wanted, notes = used.copy(), [note for column in sources for note in column.notes]
    names = []
    for column in sources:
        if np.count_nonzero(missing := np.isnan(column.values) & wanted):
            names.append(column.name)
            used &= ~missing
    if not np.count_nonzero(used):
        raise Problem("no_complete_row", names=[column.name for column in sources])
    if names:
        rows = (np.flatnonzero(wanted & ~used) + 1).tolist()
        notes.append(Note("rows_left_out", {"count": len(rows), "rows": rows, "names": names}))
    if exclude:
        rows = sorted(set(exclude))
        notes.append(Note("rows_excluded", {"count": len(rows), "rows": rows}))
    return used, notes


def _response(table: Table, text: str) -> Term:
    term = parse_term(text, table)
    for factor in term:
        if factor.levels and (column := table.find(factor.columns[0])):
            if np.isnan(column.values).all():
                raise Problem("no_complete_row", names=[column.name])
            row = int(np.argmin(np.isnan(column.values)))
            cell = str(column.cells[row])
            raise Problem("text_response", column=column.name, row=row + 1, cell=cell)
    return term


def _is_ones(column: Column | None) -> bool:
    return (
        column is not None and column.kind == "number" and not np.count_nonzero(column.values != 1)
    )


def _check_magnitudes(names: Sequence[str], columns: Sequence[Array]) -> None:
    for name, largest in zip(names, np.abs(columns).max(axis=1).tolist(), strict=True):
        if largest != 0 and not limits.SMALLEST <= largest <= limits.LARGEST:
            raise Problem("magnitude", name=name, low=limits.SMALLEST, high=limits.LARGEST)
