"""The numbers that a lesson can name. They come from the same code as the lab's own."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.penalty import cross_validate
from ols_lab.geometry.frame import angle_between
from ols_lab.inference.influence import measure_influence
from ols_lab.inference.uncertainty import coefficients
from ols_lab.simulation.simulate import simulate
from webapp.drawing.panel import Lab
from webapp.drawing.stage import frame
from webapp.views import PARAMS
from webapp.views.penalty import penalized
from webapp.views.penalty.setting import STANDARDIZE, given
from webapp.views.sampling.settings import read_settings, usual_reps, world_of

FIELDS = {
    **{name: f"study.design.{name}" for name in ("n", "p", "y")},
    **{name: f"study.fit.{name}" for name in ("beta", "y_hat", "e", "rss")},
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
    "pull": "trial.pull",
}


def _x(lab: Lab) -> Array:
    return lab.study.design.X[:, -1]


def _product(u: Array, v: Array) -> float:
    return float((u - u.mean()) @ (v - v.mean()))


def _angle(lab: Lab, centred: bool) -> float | None:
    at = frame(lab.study, centred and lab.study.design.intercept)
    return angle_between(at.y, at.y_hat)


def _shrunk(lab: Lab, key: str) -> Any:
    return (penalized(lab) or {"beta": np.full(lab.study.design.p, np.nan), "rss": None})[key]


def _cv_error(lab: Lab) -> float | None:
    design, named = lab.study.design, given(lab)
    if not named or design.n < 3:
        return None
    lams = np.array([named[1]])
    return float(
        cross_validate(
            design.X, design.y, design.intercept, named[0], lab[STANDARDIZE], lams
        ).error[0]
    )


def _simulated(lab: Lab, key: str) -> Array:
    settings = read_settings(lab.state, lab.study)
    world = world_of(lab.study, settings.scenario)
    totals = simulate(world, settings.seed, usual_reps(world))
    return {"coverage": totals.coverage, "spread": totals.sd / world.classical_sd}[key]


DERIVED: dict[str, Callable[[Lab], Any]] = {
    "x": _x,
    "xbar": lambda lab: _x(lab).mean(),
    "ybar": lambda lab: lab.study.design.y.mean(),
    "Lxx": lambda lab: _product(_x(lab), _x(lab)),
    "Lxy": lambda lab: _product(_x(lab), lab.study.design.y),
    "Lyy": lambda lab: _product(lab.study.design.y, lab.study.design.y),
    "angle": lambda lab: _angle(lab, False),
    "centred_angle": lambda lab: _angle(lab, True),
    "cook": lambda lab: measure_influence(lab.study.fit, lab.study.summary).cook,
    "critical": lambda lab: coefficients(lab.study.fit, lab.study.summary, 0.95, None).critical,
    "shrunk_beta": lambda lab: _shrunk(lab, "beta"),
    "shrunk_rss": lambda lab: _shrunk(lab, "rss"),
    "cv_error": _cv_error,
    "coverage": lambda lab: _simulated(lab, "coverage"),
    "spread": lambda lab: _simulated(lab, "spread"),
}


def quantity(lab: Lab, name: str) -> Any:
    """One of the above, or else a numeric parameter of the lab. KeyError if it is neither."""
    if name in FIELDS:
        value = operator.attrgetter(FIELDS[name])(lab)
    else:
        value = DERIVED[name](lab) if name in DERIVED else lab[PARAMS[name]]
    return np.asarray(value, dtype=float)
