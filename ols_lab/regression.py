"""What `ols_lab.fit` returns: a Result with the names of /api/fit, which prints as a summary."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ols_lab.inference.prediction import Predictions, predict
from ols_lab.inference.uncertainty import coefficients
from ols_lab.messages import english
from ols_lab.model.frames import as_table
from ols_lab.model.spec import Model
from ols_lab.problems import Problem
from ols_lab.result import FIGURES, Result, fit_table
from ols_lab.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Regression(Result):
    confidence: float = 0.95
    predictions: Predictions | None = None

    def __getattr__(self, name: str) -> Any:
        if name not in FIGURES:
            raise AttributeError(f"a fit has no {name!r}; it has {', '.join(FIGURES)}")
        return self.figures()[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *FIGURES]

    def predict(self, new: Any, confidence: float | None = None) -> Predictions:
        """At new rows: a data frame, a dict such as `{"x": [10, 12]}` or a path."""
        level = self.confidence if confidence is None else confidence
        return predict(self, as_table(new), _checked(level))

    def __repr__(self) -> str:
        design, summary = self.design, self.summary
        table = coefficients(self.fit, summary, self.confidence, None)
        share = f"{100 * self.confidence:.6g}%"
        columns = self.fit.beta, table.se, table.t, table.p_values, table.low, table.high
        rows = [["", "estimate", "std. error", "t", "p", f"{share} lower", f"{share} upper"]]
        for name, *values in zip(design.names, *columns, strict=True):
            rows.append([name, *map(_number, values, (6, 4, 4, 3, 6, 6))])
        rank = self.fit.qr.rank
        lines = [
            f"Least squares fit of {design.response}: n = {design.n}, p = {design.p}, rank {rank}",
            "",
            *_aligned(rows),
            "",
            f"RSS = {_number(self.fit.rss)}, residual standard error {_number(summary.sigma)}"
            f" on {summary.df} degrees of freedom",
            f"R² = {_number(summary.r2, 4)}, adjusted R² = {_number(summary.adj_r2, 4)}, "
            + "classical " * self.model.robust
            + f"F = {_number(summary.f, 4)}, AIC = {_number(summary.aic)}"
            f", BIC = {_number(summary.bic)}",
            *(english(f"note.{note.code}", note.values) for note in self.notes),
        ]
        return "\n".join(lines)


def regress(table: Table, model: Model, at: Any, confidence: float) -> Regression:
    result = Regression(**vars(fit_table(table, model)), confidence=_checked(confidence))
    if at is None:
        return result
    predictions = result.predict(at)
    return replace(result, predictions=predictions, notes=result.notes + predictions.notes)


def _checked(confidence: float) -> float:
    if not 0 < confidence < 1:
        raise Problem("confidence_share", value=confidence)
    return confidence


def _number(value: float | None, digits: int = 6) -> str:
    return "—" if value is None or math.isnan(value) else f"{value:.{digits}g}"


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Names to the left and numbers to the right. A Chinese character is two columns wide."""

    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)

    first, *widths = (max(map(width, column)) for column in zip(*rows, strict=True))
    return [
        name + " " * (first - width(name)) + "".join(map(str.rjust, cells, (w + 2 for w in widths)))
        for name, *cells in rows
    ]
