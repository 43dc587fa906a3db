"""The numbers that a lesson can name. Each is read from the library's Result, or computed by the
library from it, so a lesson cannot disagree with the lab."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.penalty import cross_validate, penalise
from ols_lab.inference.influence import measure_influence
from ols_lab.inference.uncertainty import coefficients
from ols_lab.result import Result
from ols_lab.simulation.simulate import simulate
from webapp.course.expressions import total
from webapp.drawing.panel import Lab
from webapp.views import PARAMS
from webapp.views.penalty.setting import STANDARDIZE, given
from webapp.views.sampling.settings import read_settings, usual_reps, world_of

ROUNDING_ERROR = 1e-14
"""A number this much smaller than the numbers that it was computed from stands for 0."""
FIELDS = {
    **{name: f"study.design.{name}" for name in ("n", "p", "y")},
    **{name: f"study.fit.{name}" for name in ("y_hat", "rss")},
    **{
        name: f"study.summary.{name}"
        for name in ("df", "ess", "tss", "r2", "centred_r2", "adj_r2", "f", "aic", "bic", "se", "t")
    },
    "s": "study.summary.sigma",
    "p_value": "study.summary.p_values",
    "h": "study.summary.leverage",
    "rank": "study.fit.qr.rank",
    "my_beta": "trial.beta",
    "my_rss": "trial.rss",
    "pull": "trial.xt_residual",
}
"""The quantities that are read as they are, each by its attribute path from the Lab."""


def _x(result: Result) -> Array:
    """The last column of X, which lessons call x."""
    return result.design.X[:, -1]


def _beta(result: Result) -> Array:
    """β̂, with 0 for a coefficient that only rounding error keeps from being 0."""
    parts = np.abs(result.fit.beta) * result.fit.qr.lengths
    size = max(float(np.linalg.norm(result.design.y)), parts.sum())
    return np.where(parts > ROUNDING_ERROR * size, result.fit.beta, 0.0)


def _residuals(result: Result) -> Array:
    """e, with 0 for a point that lies on the fit."""
    sizes = np.abs(result.design.y) + np.abs(result.design.X) @ np.abs(result.fit.beta)
    return np.where(np.abs(result.fit.e) > ROUNDING_ERROR * sizes.max(), result.fit.e, 0.0)


def _product(u: Array, v: Array) -> float:
    """Σ(u − ū)(v − v̄). It is exactly 0 for a constant, whose computed mean may be a little off."""
    return total((u - u.mean()) * (v - v.mean())) if np.ptp(u) and np.ptp(v) else 0.0


def _angle(result: Result, centred: bool) -> float | None:
    """The angle between y and ŷ in degrees, or None if ŷ has no length."""
    fitted = result.fit.coordinates[centred and result.design.intercept :]
    length = float(np.linalg.norm(fitted))
    return math.degrees(math.atan2(math.sqrt(result.fit.rss), length)) if length else None


def _shrunk(lab: Lab) -> tuple[Array, float | None]:
    """β and RSS under the penalty that the lab names."""
    design, fit, named = lab.study.design, lab.study.fit, given(lab)
    if not named:
        return np.full(design.p, np.nan), None
    problem = penalise(design.X, design.y, fit.qr, design.intercept, named[0], lab[STANDARDIZE])
    gamma = problem.path.at(named[1])
    return problem.beta(gamma), fit.rss + problem.gap(gamma)


def _cv_error(lab: Lab) -> float | None:
    design, named = lab.study.design, given(lab)
    if not named or design.n < 3:
        return None
    kind, lams = named[0], np.array([named[1]])
    found = cross_validate(design.X, design.y, design.intercept, kind, lab[STANDARDIZE], lams)
    return float(found.error[0])


def _simulated(lab: Lab, key: str) -> Array:
    settings = read_settings(lab.state, lab.study)
    world = world_of(lab.study, settings.scenario)
    totals = simulate(world, settings.seed, usual_reps(world))
    return {"coverage": totals.coverage, "spread": totals.sd / world.classical_sd}[key]


DERIVED: dict[str, Callable[[Lab], Any]] = {
    "x": lambda lab: _x(lab.study),
    "beta": lambda lab: _beta(lab.study),
    "e": lambda lab: _residuals(lab.study),
    "xbar": lambda lab: total(_x(lab.study)) / lab.study.design.n,
    "ybar": lambda lab: total(lab.study.design.y) / lab.study.design.n,
    "Lxx": lambda lab: _product(_x(lab.study), _x(lab.study)),
    "Lxy": lambda lab: _product(_x(lab.study), lab.study.design.y),
    "Lyy": lambda lab: _product(lab.study.design.y, lab.study.design.y),
    "angle": lambda lab: _angle(lab.study, False),
    "centred_angle": lambda lab: _angle(lab.study, True),
    "cook": lambda lab: measure_influence(lab.study.fit, lab.study.summary).cook,
    "critical": lambda lab: coefficients(lab.study.fit, lab.study.summary, 0.95, None).critical,
    "shrunk_beta": lambda lab: _shrunk(lab)[0],
    "shrunk_rss": lambda lab: _shrunk(lab)[1],
    "cv_error": _cv_error,
    "coverage": lambda lab: _simulated(lab, "coverage"),
    "spread": lambda lab: _simulated(lab, "spread"),
}
"""The quantities that take a computation."""


def quantity(lab: Lab, name: str) -> Any:
    """A name in FIELDS or DERIVED, or else a numeric parameter of the lab. Any other raises
    KeyError."""
    if name in FIELDS:
        value = operator.attrgetter(FIELDS[name])(lab)
    else:
        value = DERIVED[name](lab) if name in DERIVED else lab[PARAMS[name]]
    return np.asarray(value, dtype=float)
