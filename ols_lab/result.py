"""The one result of fitting a Model to a Table, which pages, the API, lessons and Python all use."""

from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

import numpy as np

from ols_lab.arrays import Array, varies
from ols_lab.estimate.fit import Fit, fit_ols
from ols_lab.inference.summary import Summary, summarise
from ols_lab.inference.uncertainty import coefficients, covariance_root
from ols_lab.model.design import Design, build_design
from ols_lab.model.spec import Model
from ols_lab.problems import Note
from ols_lab.tables.table import Table

STATISTICS = "se t p_values leverage df sigma ess tss r2 centred_r2 adj_r2 f aic bic"
FIGURES = {
    **{name: f"design.{name}" for name in ("n", "p", "response", "rows")},
    "terms": "design.names",
    "rank": "fit.qr.rank",
    "beta": "fit.beta",
    "fitted": "fit.y_hat",
    "residuals": "fit.e",
    "rss": "fit.rss",
    **{name: f"summary.{name}" for name in STATISTICS.split()},
}
"""The keys of /api/fit, each with the place in a Result that holds it."""


@dataclass(frozen=True, eq=False)
class Result:
    model: Model
    """As it was fitted, with the defaults filled in."""
    design: Design
    fit: Fit
    summary: Summary
    root: Array
    """`uncertainty.covariance_root`, classical or robust as the model says."""
    notes: tuple[Note, ...]

    def figures(self) -> dict[str, Any]:
        return {name: attrgetter(place)(self) for name, place in FIGURES.items()}


def fit_table(table: Table, model: Model) -> Result:
    return fit_design(build_design(table, model), model, table.notes)


def fit_design(design: Design, model: Model, notes: tuple[Note, ...] = ()) -> Result:
    fit = fit_ols(design.X, design.y, design.intercept)
    summary = summarise(fit, design.y, design.intercept)
    root = covariance_root(fit, summary, model.robust)
    constant = [design.names[j] for j in design.slopes if not varies(design.X[:, j])]
    if constant and design.intercept and design.n > 1:
        notes += (Note("constant_x", {"names": constant}),)
    notes += design.notes + summary.notes
    if model.robust:
        robust = coefficients(fit, summary, 0.95, root)
        summary = replace(summary, se=robust.se, t=robust.t, p_values=robust.p_values)
        notes += (Note("robust" if np.isfinite(root).all() else "robust_undefined"),)
    exclude = tuple(sorted(set(model.exclude)))
    fitted = Model(design.response, design.terms, design.intercept, exclude, model.robust)
    return Result(fitted, design, fit, summary, root, notes)
