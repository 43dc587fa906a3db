"""Penalised least squares: RSS + λΣγⱼ² or RSS + λΣ|γⱼ|, with the intercept left free.

γⱼ = βⱼ·scaleⱼ is a slope as the penalty sees it. In the basis Q of the fit, the intercept takes
care of the first coordinate, and RSS = RSS(β̂) + ‖b − Aγ‖² for a matrix A with at most p rows. So
once X is factorised, nothing here grows with n.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.estimate.fit import RANK_TOLERANCE, Factorisation, factorise
from ols_lab.estimate.lasso import LassoPath, lasso_path
from ols_lab.estimate.ridge import RidgePath, ridge_path

SOLVERS: dict[str, Callable[[Array, Array], RidgePath | LassoPath]] = {
    "ridge": ridge_path,
    "lasso": lasso_path,
}
FOLD_SEED = 1970
MANY_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Penalised:
    """One problem's solutions for every λ."""

    A: Array
    b: Array
    means: Array
    """Of the predictors; zeros without an intercept."""
    scales: Array
    level: float | None
    """ȳ; None without an intercept."""
    path: RidgePath | LassoPath

    def beta(self, gamma: Array) -> Array:
        """γ in the original units, with the intercept that goes with it."""
        slopes = gamma / self.scales
        if self.level is None:
            return slopes
        return np.concatenate([[self.level - self.means @ slopes], slopes])

    def offset(self, gamma: Array) -> Array:
        """Xβ − ŷ, in the basis Q. What is only rounding is zero."""
        miss = self.A @ gamma - self.b
        miss *= np.linalg.norm(miss) > RANK_TOLERANCE * np.linalg.norm(self.b)
        return miss if self.level is None else np.concatenate([[0], miss])

    def gap(self, gamma: Array) -> float:
        """‖Xβ − ŷ‖²: what the penalty adds to RSS."""
        offset = self.offset(gamma)
        return float(offset @ offset)

    def df(self, lam: float) -> float:
        """Effective degrees of freedom, the intercept included."""
        return self.path.df(lam) + (self.level is not None)


def penalise(
    X: Array, y: Array, qr: Factorisation, intercept: bool, kind: str, standardize: bool
) -> Penalised:
    """`kind` is "ridge" or "lasso". A constant predictor has no spread, and keeps its units."""
    predictors = X[:, intercept:]
    deviations = predictors.std(axis=0)
    varies = deviations * math.sqrt(len(y)) > RANK_TOLERANCE * qr.lengths[intercept:]
    scales = np.where(varies & standardize, deviations, 1.0)
    A = qr.R[intercept:, intercept:] / scales * (varies | (not intercept))
    level = float(y.mean()) if intercept else None
    b = qr.Q[:, intercept:].T @ (y - (level or 0))
    b *= np.linalg.norm(b) > np.finfo(float).eps * np.linalg.norm(y)
    means = predictors.mean(axis=0) * intercept
    return Penalised(A, b, means, scales, level, SOLVERS[kind](A, b))


@dataclass(frozen=True, eq=False)
class PenalisedFit:
    """The solution at one λ."""

    kind: str
    lam: float
    standardize: bool
    beta: Array


@dataclass(frozen=True, eq=False)
class Validation:
    folds: int
    error: Array
    """For each λ, the mean squared error on rows that the fit did not see."""
    se: Array
    """Its standard error, from the spread between folds."""


def assign_folds(n: int) -> Indices:
    """Each row's fold: ten of them, one a row if there are fewer, and five for a long table."""
    return np.random.RandomState(FOLD_SEED).permutation(n) % (10 if n <= MANY_ROWS else 5)


@dataclass(frozen=True, eq=False)
class Folds:
    """All that cross-validation needs, in a size that does not grow with n."""

    shares: Array
    """Of the rows, in each fold."""
    fits: list[Penalised]
    """For each fold, on the other rows alone."""
    held_out: list[Array]
    """For each fold, a triangle T with ‖T(−slopes, 1)‖² the mean squared error on its rows."""
    unit: float
    """Errors are in units of y's size until the end, so that their squares can be squared."""

    def validate(self, lams: Sequence[float] | Array) -> Validation:
        """RSS grows with the number of rows, so a fit on m of the n rows gets the penalty λ·m/n."""
        errors = np.empty((len(self.shares), len(lams)))
        with np.errstate(over="ignore", invalid="ignore"):
            for k, (fit, T) in enumerate(zip(self.fits, self.held_out, strict=True)):
                gammas = np.array([fit.path.at(lam * (1 - self.shares[k])) for lam in lams])
                misses = T[:, -1] - (gammas / fit.scales) @ T[:, :-1].T
                errors[k] = np.square(misses / self.unit).sum(axis=1)
            error = self.shares @ errors
            se = np.sqrt(self.shares @ (errors - error) ** 2 / (len(errors) - 1))
            return Validation(len(errors), error * self.unit**2, se * self.unit**2)


def fit_folds(X: Array, y: Array, intercept: bool, kind: str, standardize: bool) -> Folds:
    """Each fold is predicted from the other rows alone, which are centred and scaled afresh."""
    fold_of, fits, held_out = assign_folds(len(y)), [], []
    for fold in range(fold_of.max() + 1):
        held = fold_of == fold
        seen = X[~held]
        fit = penalise(seen, y[~held], factorise(seen, intercept), intercept, kind, standardize)
        rows = np.column_stack([X[held, intercept:] - fit.means, y[held] - (fit.level or 0)])
        fits.append(fit)
        held_out.append(np.asarray(np.linalg.qr(rows, mode="r")) / math.sqrt(len(rows)))
    return Folds(np.bincount(fold_of) / len(y), fits, held_out, float(np.abs(y).max()) or 1.0)


def cross_validate(
    X: Array, y: Array, intercept: bool, kind: str, standardize: bool, lams: Array
) -> Validation:
    return fit_folds(X, y, intercept, kind, standardize).validate(lams)
