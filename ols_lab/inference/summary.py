"""The statistics of a fit, as R's lm defines them. The undefined is None, or NaN in an array."""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, column_lengths, varies
from ols_lab.estimate.fit import Fit
from ols_lab.inference.distributions import t_tail
from ols_lab.problems import Note


@dataclass(frozen=True, eq=False)
class Summary:
    df: int
    """n − rank."""
    sigma: float | None
    tss: float
    ess: float
    r2: float | None
    """Uncentred without an intercept."""
    centred_r2: float | None
    """1 − RSS/Σ(y − ȳ)², which can be negative without an intercept."""
    adj_r2: float | None
    f: float | None
    aic: float | None
    bic: float | None
    unit_se: Array
    """The root of the diagonal of (XᵀX)⁻¹: the standard errors if σ were 1."""
    classical_se: Array
    se: Array
    """In a Result this follows the model's covariance, and so do `t` and `p_values`."""
    t: Array
    p_values: Array
    leverage: Array
    notes: tuple[Note, ...]


def squares_about_mean(y: Array) -> float:
    """Σ(y − ȳ)². It is exactly 0 if y is constant, though ȳ may then be off by a rounding."""
    deviations = y - y.sum() / len(y)
    return float(deviations.dot(deviations)) if varies(y) else 0.0


def summarise(fit: Fit, y: Array, intercept: bool) -> Summary:
    n, (rank, p), rss = len(y), fit.qr.R.shape, fit.rss
    df, model_df = n - rank, rank - intercept
    explained = fit.coordinates[intercept:]
    centred_tss, ess = squares_about_mean(y), float(explained.dot(explained))
    tss = ess + rss
    sigma = math.sqrt(rss / df) if df else None
    unit_se = column_lengths(fit.qr.solve(np.eye(rank)).T)
    if rank < p:
        unit_se[~fit.qr.identified] = np.nan
    se = unit_se * (np.nan if sigma is None else sigma)
    t = fit.beta / se if rss else np.full(p, np.nan)
    deviance = n * (math.log(2 * math.pi) + math.log(rss) - math.log(n) + 1) if rss else None
    r2 = ess / tss if tss else None
    return Summary(
        df=df,
        sigma=sigma,
        tss=tss,
        ess=ess,
        r2=r2,
        centred_r2=r2 if intercept else 1 - rss / centred_tss if centred_tss else None,
        adj_r2=1 - (rss / df) / (tss / (n - intercept)) if df and tss else None,
        f=(ess / model_df) / (rss / df) if rss and model_df else None,
        aic=None if deviance is None else deviance + 2 * (rank + 1),
        bic=None if deviance is None else deviance + math.log(n) * (rank + 1),
        unit_se=unit_se,
        classical_se=se,
        se=se,
        t=t,
        p_values=t_tail(t, df),
        leverage=np.minimum(np.einsum("ij,ij->i", fit.qr.Q, fit.qr.Q), 1),
        notes=_notes(n, p, rank, rss, centred_tss, intercept),
    )


def _notes(
    n: int, p: int, rank: int, rss: float, spread: float, intercept: bool
) -> tuple[Note, ...]:
    cases = {
        "one_row": n == 1,
        "more_columns_than_rows": p > n,
        "rank_deficient": rank < p,
        "saturated": rank == n,
        "constant_y": n > 1 and not spread,
        "exact_fit": not rss and rank < n and bool(spread),
        "uncentred": not intercept,
    }
    return tuple(Note(code, {"n": n, "p": p, "rank": rank}) for code in cases if cases[code])
