"""Least squares as a library: tables, models, fits and their geometry. See docs/models.md.

The imports wait for the first call, so that a program that needs one small module of this package
does not load scipy.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ols_lab.problems import Problem

if TYPE_CHECKING:
    from ols_lab.regression import Regression

__all__ = ["Problem", "fit", "show"]


def fit(
    data: Any,
    formula: str = "",
    *,
    exclude: Iterable[int] = (),
    robust: bool = False,
    at: Any = None,
    confidence: float = 0.95,
    **reading: Any,
) -> "Regression":
    """Fit a formula such as `"y ~ x1 + x2"` to a data frame, a dict of columns or a file's path.

    `exclude` lists rows to leave out, counted from 1. `robust` asks for HC3 standard errors. `at`
    holds new rows to predict. `reading` holds the parameters that say how a file is read, such as
    `sheet` or `decimal`. Input that cannot be used raises `Problem`.
    """
    from ols_lab.model.frames import as_table
    from ols_lab.model.spec import Model
    from ols_lab.regression import regress

    model = Model(formula=formula, exclude=tuple(map(int, exclude)), robust=bool(robust))
    return regress(as_table(data, **reading), model, at, confidence)


def show(data: Any, formula: str = "", **params: Any) -> Any:
    """The lab on this data, for a notebook. The result has `_repr_html_()` and `save(path)`.

    `params` are the lab's parameters, such as `view=["scatter", "bowl"]` or `lang="zh"`.
    """
    from ols_lab.model.frames import READING, as_table
    from ols_lab.model.spec import Model
    from webapp.exports.notebook import show

    reading = {name: params.pop(name) for name in READING if name in params}
    exclude, robust = tuple(map(int, params.pop("exclude", ()))), bool(params.pop("robust", False))
    model = Model(formula=formula, exclude=exclude, robust=robust)
    return show(as_table(data, **reading), model, **params)
