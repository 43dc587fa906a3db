"""Predictions at new rows of a model's variables, with a note for each row outside the data."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from ols_lab.arrays import Array, Mask
from ols_lab.inference.uncertainty import Forecast, forecast
from ols_lab.model.terms import check_size
from ols_lab.model.variables import Variable
from ols_lab.problems import Note, Problem
from ols_lab.result import Result
from ols_lab.tables.table import Column, Table

KEYS = ("fit", "mean_low", "mean_high", "new_low", "new_high", "outside")
"""The keys of `predictions` in the reply of /api/fit."""


@dataclass(frozen=True, eq=False)
class Predictions:
    """Each array has one entry a new row, which is NaN where it is undefined."""

    fit: Array
    mean_low: Array
    mean_high: Array
    """The confidence interval for the mean of y."""
    new_low: Array
    new_high: Array
    """The prediction interval for one new y."""
    outside: Mask
    """Whether the row lies outside the data."""
    notes: tuple[Note, ...]

    def __getitem__(self, key: str) -> Array:
        return self.figures()[key]

    def figures(self) -> dict[str, Array]:
        return {key: getattr(self, key) for key in KEYS}


def predict(result: Result, new: Table, level: float) -> Predictions:
    design = result.design
    check_size(new.n, len(design.slopes))
    values = new_values(result, new)
    X0 = design.columns_at(values, new.n)
    at = forecast(result.fit, result.summary, level, result.root, X0)
    outside, notes = find_outside(result, values, at)
    if np.isnan(at.centre).any():
        notes += (Note("not_predicted", {"rows": _numbered(np.isnan(at.centre))}),)
    return Predictions(
        at.centre, at.mean.low, at.mean.high, at.new.low, at.new.high, outside, notes
    )


def find_column(new: Table, variable: Variable) -> Column | None:
    names = variable.name, *(variable.column.aliases if variable.column else ())
    return next(filter(None, map(new.find, names)), None)


def new_values(result: Result, new: Table) -> dict[str, Array]:
    """The model's variables in the new rows, coded as in the fit. Noise is left to its mean."""
    found = {v: find_column(new, v) for v in result.design.variables if v.column}
    if lacking := [variable.name for variable, column in found.items() if column is None]:
        raise Problem("at_lacks", names=lacking)
    return {v.name: _coded(v, column) for v, column in found.items() if column}


def _coded(variable: Variable, new: Column) -> Array:
    """A new column's cells as the numbers that the fit used: a level's code, or days from the fit's
    first date. A blank is NaN, and any other cell that cannot be used is refused."""
    assert variable.column
    old, cells = variable.column, [str(cell) for cell in new.cells]
    blank = np.isnan(new.values) & (new.fault is None) | (np.array(cells) == "")
    if old.kind == "text":
        codes = {label.casefold(): code for code, label in variable.levels.items()}
        codes |= {label: code for code, label in variable.levels.items()}
        values = np.array([codes.get(cell, codes.get(cell.casefold(), np.nan)) for cell in cells])
    else:
        if new.fault and not new.fault.code.startswith("bad_"):
            new.check()
        values = new.values if new.kind == old.kind else np.full(len(cells), np.nan)
        if new.kind == old.kind == "date":
            values = values + (first_day(new) - first_day(old)).total_seconds() / 86400
    usable = np.isin(values, list(variable.levels)) if variable.levels else np.isfinite(values)
    if wrong := _numbered(~usable & ~blank):
        code = "at_unknown_level" if variable.levels else f"at_not_{old.kind}"
        levels, row = list(variable.levels.values()), wrong[0]
        raise Problem(code, name=variable.name, row=row, cell=cells[row - 1], levels=levels)
    return values


def first_day(column: Column) -> datetime:
    """The moment from which a column of dates counts its days."""
    start = next(note.values["start"] for note in column.notes if note.code == "date_unit")
    moment = datetime.fromisoformat(str(start))
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def find_outside(
    result: Result, values: dict[str, Array], at: Forecast
) -> tuple[Mask, tuple[Note, ...]]:
    """The rows in which a variable is beyond its range, or whose leverage is beyond every row's."""
    outside, notes = np.zeros(len(at.centre), dtype=bool), []
    for variable in result.design.variables:
        if variable.name in values and not variable.levels:
            low, high = float(variable.values.min()), float(variable.values.max())
            beyond = (values[variable.name] < low) | (values[variable.name] > high)
            if beyond.any():
                where = {"name": variable.name, "rows": _numbered(beyond)}
                is_date = variable.column and variable.column.kind == "date"
                code = "beyond_dates" if is_date else "beyond_range"
                notes.append(Note(code, where | {"low": f"{low:.10g}", "high": f"{high:.10g}"}))
                outside |= beyond
    hidden = (at.leverage > (1 + 1e-9) * result.summary.leverage.max()) & ~outside
    if hidden.any():
        notes.append(Note("beyond_cloud", {"rows": _numbered(hidden)}))
    return outside | hidden, tuple(notes)


def _numbered(rows: Mask) -> list[int]:
    """The row numbers, from 1, at which the mask is true."""
    return [int(index) + 1 for index in np.flatnonzero(rows)]
