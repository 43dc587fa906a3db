"""The one result of fitting a Model to a Table, which pages, the API and lessons all use."""

from dataclasses import dataclass, replace

import numpy as np

from ols_lab.estimate.fit import Fit, fit_ols
from ols_lab.inference.summary import Summary, summarise
from ols_lab.model.design import Design, build_design
from ols_lab.model.spec import Model
from ols_lab.problems import Note
from ols_lab.tables.table import Table


@dataclass(frozen=True, eq=False)
class Result:
    model: Model
    """As it was fitted, with the defaults filled in."""
    design: Design
    fit: Fit
    summary: Summary
    notes: tuple[Note, ...]


def fit_table(table: Table, model: Model) -> Result:
    return fit_design(build_design(table, model), model, table.notes)


def fit_design(design: Design, model: Model, notes: tuple[Note, ...] = ()) -> Result:
    fit = fit_ols(design.X, design.y, design.intercept)
    summary = summarise(fit, design.y, design.intercept)
    constant = [design.names[j] for j in design.slopes if not np.ptp(design.X[:, j])]
    if constant and design.intercept and design.n > 1:
        notes += (Note("constant_x", {"names": constant}),)
    model = replace(model, y=design.response, x=design.terms, intercept=design.intercept)
    return Result(model, design, fit, summary, notes + design.notes + summary.notes)
