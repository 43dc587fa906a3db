"""A Table and a Model to the Design: y, X and their names."""

from dataclasses import dataclass

import numpy as np

from ols_lab import limits
from ols_lab.arrays import Array, Indices, Mask
from ols_lab.model.spec import Model
from ols_lab.model.terms import Operation, Term, check_size, expand, parse_term, term_name
from ols_lab.problems import Note, Problem
from ols_lab.tables.table import Column, Table

INTERCEPT_NAME = "intercept"


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: Array
    steps: tuple[tuple[tuple[Operation, float], ...], ...]
    """For each predictor, the operations on the variable whose product it is."""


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
    variable: Variable | None = None
    """Set if every predictor is a function of one numeric column, so that the fit is a curve."""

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


def build_design(table: Table, model: Model) -> Design:
    response = _response(table, model.y)
    if model.x is None:
        terms = [
            parse_term(c.name, table) for c in _candidates(table) if c.name != response[0].name
        ]
    else:
        check_size(0, len(model.x))
        terms = [parse_term(text, table) for text in model.x]
    sources = list({f.column: 0 for term in [response, *terms] for f in term if f.column})
    used = np.ones(table.n, dtype=bool)
    for column in sources:
        if column.fault:
            raise Problem(column.fault.code, column.fault.answers, **column.fault.values)
        used &= ~np.isnan(column.values)
    if not used.any():
        raise Problem("no_complete_row", names=[column.name for column in sources])
    notes = [note for column in sources for note in column.notes]
    if not used.all():
        left_out = (np.flatnonzero(~used) + 1).tolist()
        notes.append(Note("rows_left_out", {"count": len(left_out), "rows": left_out}))

    n = int(used.sum())
    ones = next((term for term in terms if _is_ones(term)), None)
    if ones and model.intercept:
        terms.remove(ones)
        notes.append(Note("ones_column", {"name": term_name(ones)}))
    columns: list[tuple[str, Array]] = []
    term_of: list[int] = []
    # Without an intercept the first text column keeps every level, as in R.
    needs_every_level = not model.intercept and not ones
    for index, term in enumerate(terms):
        every_level = needs_every_level and _is_text(term)
        needs_every_level &= not every_level
        parts = expand(term, used, every_level)
        columns += parts
        term_of += [index] * len(parts)
        check_size(n, len(columns))
    if model.intercept:
        columns, term_of = [(INTERCEPT_NAME, np.ones(n)), *columns], [-1, *term_of]
    if not columns:
        raise Problem("no_columns")
    ((response_name, y),) = expand(response, used)
    for name, values in [(response_name, y), *columns]:
        _check_magnitude(name, values)
    return Design(
        X=np.array([values for _, values in columns]).T,
        y=y,
        names=tuple(name for name, _ in columns),
        response=response_name,
        intercept=model.intercept,
        terms=tuple(map(term_name, terms)),
        term_of=tuple(term_of),
        rows=np.flatnonzero(used) + 1,
        notes=tuple(notes),
        variable=_variable(terms, used),
    )


def _variable(terms: list[Term], used: Mask) -> Variable | None:
    column, *others = {factor.column for term in terms for factor in term} or {None}
    if others or column is None or column.kind == "text":
        return None
    steps = tuple(tuple((f.operation, f.number) for f in term) for term in terms)
    return Variable(column.name, column.values[used], steps)


def _candidates(table: Table) -> list[Column]:
    """The default predictors and responses. A date counts only where numbers are too few."""
    usable = [column for column in table.columns if not column.is_label]
    numeric = [column for column in usable if column.kind == "number"]
    return numeric if len(numeric) > 1 else [c for c in usable if c.kind != "text"]


def _response(table: Table, name: str) -> Term:
    if not name:
        numeric = [column for column in _candidates(table) if column.kind == "number"]
        called_y = [c for c in table.columns if "y" in map(str.lower, (c.name, *c.aliases))]
        if not called_y + numeric:
            raise Problem("no_numbers", names=table.names)
        name = (called_y[0] if called_y else numeric[-1]).name
    term = parse_term(name, table)
    for factor in term:
        if factor.column and factor.column.levels:
            row = int(np.argmin(np.isnan(factor.column.values)))
            cell = str(factor.column.cells[row])
            raise Problem("text_response", column=factor.column.name, row=row + 1, cell=cell)
    return term


def _is_text(term: Term) -> bool:
    return len(term) == 1 and term[0].column is not None and term[0].column.kind == "text"


def _is_ones(term: Term) -> bool:
    column = term[0].column
    if len(term) > 1 or term[0].operation != "plain" or not column or column.kind != "number":
        return False
    return bool((column.values == 1).all())


def _check_magnitude(name: str, values: Array) -> None:
    largest = float(np.abs(values).max())
    if largest != 0 and not limits.SMALLEST <= largest <= limits.LARGEST:
        raise Problem("magnitude", name=name, low=limits.SMALLEST, high=limits.LARGEST)
