"""The parameters that make a Model. Nothing else in the web app lists them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.model.design import with_defaults
from ols_lab.model.spec import Model
from ols_lab.problems import Choice, Problem
from ols_lab.result import Result
from ols_lab.tables.table import Table
from webapp.state.params import Param, flag, text, texts
from webapp.state.state import Fields, State

MOST_UNASKED = 10
"""The most predictors that the page fits to a new table without asking."""


def _read_rows(given: Sequence[str]) -> tuple[int, ...]:
    parts = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", ",".join(given)))
    if odd := [part for part in parts if not re.fullmatch(r"[0-9]{1,9}", part)]:
        raise Problem("not_rows", value=odd[0])
    return tuple(sorted(set(map(int, parts))))


Y = text("y", "table")
X = texts("x", "table")
INTERCEPT = flag("intercept", None, "table")
FORMULA = text("formula", "table")
MODEL: tuple[Param[Any], ...] = (Y, X, INTERCEPT, FORMULA)
"""A change to one of these gives X other columns, so the page forgets β."""

EXCLUDE = Param[tuple[int, ...]]("exclude", (), _read_rows, "table")
ROBUST = flag("robust", False)
FITTING: tuple[Param[Any], ...] = (EXCLUDE, ROBUST)
"""The rest of the Model. A change to one of these usually keeps X's columns, and so keeps β."""


def model_of(state: State) -> Model:
    return Model(
        state[Y], state[X], state[INTERCEPT], state[EXCLUDE], state[ROBUST], state[FORMULA]
    )


def model_fields(model: Model) -> Fields:
    """The parameters that ask for this model. Those at their defaults are left out."""
    fields = {
        Y.name: [model.y] if model.y else [],
        X.name: [] if model.x is None else list(model.x) or [""],
        INTERCEPT.name: [] if model.intercept is None else [str(+model.intercept)],
        FORMULA.name: [model.formula] if model.formula else [],
        EXCLUDE.name: [",".join(map(str, model.exclude))] if model.exclude else [],
        ROBUST.name: ["1"] if model.robust else [],
    }
    return {name: sent for name, sent in fields.items() if sent}


def with_model(state: State, model: Model) -> State:
    """The state that asks for this model and no other."""
    fields, state = model_fields(model), state.without((*MODEL, *FITTING))
    for param in (*MODEL, *FITTING):
        if param.name in fields:
            state = state.replace(param, *fields[param.name])
    return state


def settled(state: State, fitted: Model) -> State:
    """The state for the page to keep. A formula becomes y, x and the intercept, which buttons can
    change one at a time. A wide model is spelt out too, so that `ask_if_wide` has its answer."""
    wide = state[X] is None and len(fitted.x or ()) > MOST_UNASKED
    return with_model(state, fitted) if state[FORMULA] or wide else state


def is_too_wide(asked: Model, table: Table) -> bool:
    """Whether X is left to the default, and that is more columns than the page fits unasked."""
    unsaid = asked.x is None and not asked.formula
    return unsaid and len(with_defaults(asked, table).x or ()) > MOST_UNASKED


def ask_if_wide(state: State, table: Table) -> None:
    """Ask for y and X, rather than fit a wide table's last column on all its others."""
    if is_too_wide(model_of(state), table):
        model = with_defaults(model_of(state), table)
        fields, count = {Y.name: model.y, X.name: model.x or ()}, len(model.x or ())
        everything = Choice("every_column", fields, {"y": model.y, "count": count})
        raise Problem("choose_model", (everything,), count=len(table.columns))


def kept_column(result: Result, table: Table, what: str) -> tuple[str, Array]:
    """ŷ ("fitted") or e as a column of the table, under a name that it does not have yet. A row
    that is not in the fit gets NaN."""
    stem, kept = ("fitted", result.fit.y_hat) if what == "fitted" else ("residual", result.fit.e)
    names = (stem, *(f"{stem}{k}" for k in range(2, len(table.columns) + 3)))
    values = np.full(table.n, np.nan)
    values[result.design.rows - 1] = kept
    return next(name for name in names if not table.find(name)), values
