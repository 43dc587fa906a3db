"""The penalty that a request asks for, and its solutions, which every facet draws on.

γ stands for the slopes on the scale on which they are penalised.
"""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.penalty import SOLVERS, Penalised, penalise
from ols_lab.problems import Problem
from webapp.drawing import marks
from webapp.drawing.figure import Axis, log_axis
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Inapplicable, Lab
from webapp.state.params import choice, flag, number
from webapp.state.study import Study, derived

LARGEST_POWER = 300
LAMBDAS = {kind: number(kind, None, 0, 10.0**LARGEST_POWER, "table") for kind in SOLVERS}
STANDARDIZE = flag("standardize", True)
KIND = choice("penalty_kind", tuple(SOLVERS), "ridge")
GRID_POINTS = 81
SHRUNK = 0.6
"""Unless λ is given, it starts where the slopes have shrunk to this share of their size."""


@dataclass(frozen=True, eq=False)
class Sweep:
    """The solutions across the slider's range."""

    fit: Penalised
    powers: Array
    """log₁₀ λ."""
    gammas: Array
    """The slopes γ, one row for each λ."""
    order: tuple[int, ...]
    """The slopes, those that stay large for longest first."""
    start: float
    """The default λ."""


@dataclass(frozen=True, eq=False, slots=True)
class Setting:
    """The penalty now chosen, with its solution `gamma` at λ = `lam`."""

    kind: str
    standardize: bool
    lam: float
    sweep: Sweep
    gamma: Array

    @property
    def power(self) -> float:
        """Where λ is drawn: its logarithm, kept within the slider's range."""
        low, high = self.sweep.powers[[0, -1]].tolist()
        return min(max(math.log10(self.lam), low), high) if self.lam else low

    @property
    def axis(self) -> Axis:
        return log_axis("λ", *self.sweep.powers[[0, -1]].tolist())

    def cursor(self, across: Axis) -> Mark:
        ends = (self.power, across.low), (self.power, across.high)
        return marks.line(ends, "ink", width=1.2, dash=True, name="lambda")


@derived
def solutions(study: Study, kind: str, standardize: bool) -> Penalised:
    design = study.design
    return penalise(design.X, design.y, study.fit.qr, design.intercept, kind, standardize)


def given(lab: Lab) -> tuple[str, float] | None:
    """The kind of penalty and its λ, if the request names one."""
    named = [(kind, lam) for kind, param in LAMBDAS.items() if (lam := lab[param]) is not None]
    if len(named) > 1:
        raise Problem("two_penalties")
    return named[0] if named else None


@derived
def sweep_of(study: Study, kind: str, standardize: bool) -> Sweep:
    fit = solutions(study, kind, standardize)
    low, high = np.log10(fit.path.span()).clip(-LARGEST_POWER, LARGEST_POWER)
    powers = np.linspace(math.floor(10 * low) / 10, math.ceil(10 * high) / 10, GRID_POINTS)
    gammas = np.array([fit.path.at(10**power) for power in powers])
    sizes = np.abs(gammas).sum(axis=1)
    start = round(float(powers[np.argmax(sizes <= SHRUNK * sizes[0])]), 1)
    order = np.argsort(-np.abs(gammas[powers >= start - 0.1]).sum(axis=0), kind="stable")
    return Sweep(fit, powers, gammas, tuple(order.tolist()), float(f"{10**start:.2g}"))


def setting(lab: Lab) -> Setting:
    try:
        kind, lam = given(lab) or (lab[KIND], None)
    except Problem:
        remedies = {"penalty.ridge": {"lasso": None}, "penalty.lasso": {"ridge": None}}
        raise Inapplicable("problem.two_penalties", remedies) from None
    if not solutions(lab.study, kind, lab[STANDARDIZE]).path.at(0).any():
        raise Inapplicable("penalty.nothing", {"penalty.try_wide": {"dataset": "wide"}})
    sweep = sweep_of(lab.study, kind, lab[STANDARDIZE])
    lam = sweep.start if lam is None else lam
    return Setting(kind, lab[STANDARDIZE], lam, sweep, sweep.fit.path.at(lam))


def round_to_draw(values: Array, size: float) -> Array:
    """Round to far below a pixel of a figure that spans `size`, to keep the reply short."""
    return np.round(values, 5 - math.floor(math.log10(size)))
