"""Several models for one y, fitted to the same rows.

All their columns are factorised once, as X = QR. A model with the columns S then has
RSS = RSS(all) + min ‖Qᵀŷ − R[:, S]β‖², a problem whose size does not depend on n.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ols_lab import limits
from ols_lab.arrays import Array, Mask
from ols_lab.estimate.fit import Fit, fit_ols
from ols_lab.inference.squares import Squares
from ols_lab.inference.summary import summarise
from ols_lab.model.design import Design, build_design
from ols_lab.model.spec import Model
from ols_lab.model.terms import parse_term
from ols_lab.model.variables import Learner
from ols_lab.problems import Problem
from ols_lab.result import Result, fit_table
from ols_lab.tables.table import Table

Terms = tuple[str, ...]
MOST_COLUMNS, MOST_CELLS = 2 * limits.COLUMNS, 3 * limits.CELLS // 2
"""Limits on the size of the matrix that holds all the models' columns together."""


@dataclass(frozen=True)
class Score:
    """One model's rank, sums of squares and criteria, as `Summary` defines them."""

    rank: int
    squares: Squares
    r2: float | None
    adj_r2: float | None
    aic: float | None
    bic: float | None


@dataclass(frozen=True, eq=False)
class Comparison:
    used: Mask
    """The table's rows that every model can use."""
    scores: dict[Terms, Score]

    @property
    def n(self) -> int:
        return int(self.used.sum())


def compare_models(table: Table, result: Result, models: Sequence[Terms]) -> Comparison:
    """Score `models` as other choices of terms for the model of `result`.

    A model is left out if it does not suit the table, shares no row with the later ones, or would
    make all the columns together too many.
    """
    design, fit = result.design, result.fit
    kept, used, terms = _admit(table, result, models)
    intercept, y = design.intercept, design.y[used[design.rows - 1]]
    columns: list[Array] = [np.ones(len(y))] * intercept
    span, learner = {}, Learner(table, used)
    for text in terms:
        term = parse_term(text, table)
        # Without an intercept a text column has every level, which brings 1 into the span.
        block = learner.recipe(term, not intercept and len(term) == 1).columns(learner.values)
        span[text] = range(len(columns), len(columns) + len(block))
        columns += block
    X = np.array(columns).T
    whole = fit if np.array_equal(X, design.X) else fit_ols(X, y, intercept)
    chosen = {m: sorted({*range(intercept), *(j for t in m for j in span[t])}) for m in kept}
    return Comparison(used, {m: score(whole, y, intercept, chosen[m]) for m in kept})


def score(whole: Fit, y: Array, intercept: bool, columns: Sequence[int]) -> Score:
    """Score the model that has only `columns` of the X fitted in `whole`."""
    part = whole
    if whole.qr.rank and len(columns) < len(whole.beta):
        R = whole.qr.R[:, columns] if columns else np.zeros((whole.qr.rank, 1))
        small = fit_ols(R, whole.coordinates, intercept=False)
        part = replace(small, rss=whole.rss + small.rss)
    s = summarise(part, y, intercept)
    return Score(part.qr.rank, Squares(s.tss, s.ess, part.rss, 0.0), s.r2, s.adj_r2, s.aic, s.bic)


def estimates(
    table: Table, model: Model, comparison: Comparison, terms: Terms
) -> dict[str, tuple[float, float]]:
    """β̂ and its standard error by column, for `model` with these terms on the comparison's rows."""
    others = tuple((np.flatnonzero(~comparison.used) + 1).tolist())
    result = fit_table(table, replace(model, x=terms, exclude=others))
    found: dict[str, tuple[float, float]] = {}
    for name, beta, se in zip(result.design.names, result.fit.beta, result.summary.se, strict=True):
        while name in found:
            name += "′"
        found[name] = float(beta), float(se)
    return found


def _admit(
    table: Table, result: Result, models: Sequence[Terms]
) -> tuple[list[Terms], Mask, list[str]]:
    """The models that can be compared, their common rows and all their terms."""
    design = result.design
    used, width = _mask(table, design), design.p
    terms, kept = dict.fromkeys(design.terms), []
    for model in reversed(models):
        new = [term for term in dict.fromkeys(model) if term not in terms]
        rows, wider = used, width
        try:
            for term in new:
                alone = build_design(table, replace(result.model, x=(term,)))
                rows, wider = rows & _mask(table, alone), wider + len(alone.slopes)
                if term == design.response or wider > min(MOST_COLUMNS, MOST_CELLS // design.n):
                    break
            else:
                if rows.any():
                    used, width = rows, wider
                    terms.update(dict.fromkeys(new))
                    kept.append(model)
        except Problem:
            continue
    return kept[::-1], used, list(terms)


def _mask(table: Table, design: Design) -> Mask:
    used = np.zeros(table.n, dtype=bool)
    used[design.rows - 1] = True
    return used
