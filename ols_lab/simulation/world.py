"""The world that samples come from: X, and how ε departs from the assumptions."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import Factorisation, factorise, split_off
from ols_lab.model.design import Design
from ols_lab.simulation.noise import Noise

BEND = 4.0
"""At `curve` = 1, how many σ the mean lies above Xβ at the largest x."""
OMITTED_EFFECT = 2.0
"""At `omitted` = 1, how many σ one standard deviation of z adds to y."""
OMITTED_CORRELATION = 0.9
"""The correlation of z with the main predictor; see `_correlated_with`."""
SHIFT = 2.0
"""At `shift` = 1, the errors' mean in σ."""
SD_RATIO = 20.0
"""At `unequal` = 1, the errors' standard deviation at the largest x over that at the smallest."""
TWIN_SEED, OMITTED_SEED, OUTSIDE_SEED = 1821, 1822, 1823


@dataclass(frozen=True)
class Scenario:
    """How the assumptions are broken; docs/views/sampling.md describes each field. With these
    defaults every assumption holds. An `n` of None keeps the table's rows."""

    n: int | None = None
    curve: float = 0
    omitted: float = 0
    shift: float = 0
    unequal: float = 0
    ar: float = 0
    collinear: float = 0
    errors: str = "normal"


@dataclass(frozen=True, eq=False)
class World:
    """y = Xβ + σε, where ε = mean_error + noise."""

    design: Design
    qr: Factorisation
    solver: Array
    """p × rank: β̂ = solver · Qᵀy."""
    mean_error: Array
    """E[ε]."""
    absorbed: Array
    """What a bend adds to the true β, in σ, if X's columns can follow it. It is then not in ε."""
    noise: Noise
    z: Array
    """The omitted variable."""

    @property
    def df(self) -> int:
        return self.design.n - self.qr.rank

    @property
    def weights(self) -> Array:
        """n × p: β̂ = weightsᵀy."""
        return self.qr.Q @ self.solver.T

    @property
    def classical_sd(self) -> Array:
        """The root of the diagonal of (XᵀX)⁻¹; NaN for a coefficient that is not identified."""
        return np.where(self.qr.identified, np.linalg.norm(self.solver, axis=1), np.nan)


def main_predictor(design: Design) -> int | None:
    """The column along which assumptions are broken. It is the first that varies, except that x is
    preferred to x² or the like if both are columns."""
    first = next((j for j in design.slopes if np.ptp(design.X[:, j])), None)
    names = [] if first is None else [variable.name for variable in design.variables_of(first)]
    return next((j for j in design.slopes if [design.names[j]] == names), first)


def build_world(design: Design, qr: Factorisation, scenario: Scenario) -> World:
    """Apply a scenario to a design. `qr` factors its X, and is reused unless the scenario changes
    X."""
    if scenario.n not in (None, design.n):
        design = resized(design, scenario.n)
        qr = factorise(design.X, design.intercept)
    j = main_predictor(design)
    x = np.arange(float(design.n)) if j is None else design.X[:, j]
    if scenario.collinear and j is not None:
        twin = x.mean() + x.std() * _correlated_with(x, scenario.collinear, qr.Q, TWIN_SEED)
        design = design.with_column(design.names[j] + "′", twin)
        qr = factorise(design.X, design.intercept)
    along = (x - x.min()) / (np.ptp(x) or 1)
    z = _correlated_with(x, OMITTED_CORRELATION, qr.Q, OMITTED_SEED)
    solver, bend = qr.solve(np.eye(qr.rank)), scenario.curve * BEND * along**2
    absorbed = np.zeros(design.p)
    if not unit_outside(qr.Q, bend).any():
        absorbed, bend = solver @ (qr.Q.T @ bend), 0 * bend
    mean_error = bend + scenario.omitted * OMITTED_EFFECT * z + scenario.shift * SHIFT
    scales = SD_RATIO ** (scenario.unequal * along)
    noise = Noise(scenario.errors, scales / math.sqrt(np.mean(scales**2)), scenario.ar)
    return World(design, qr, solver, mean_error, absorbed, noise, z)


def resized(design: Design, n: int) -> Design:
    """n evenly spaced rows, in order and repeated as needed, so that XᵀX/n hardly changes."""
    rows = (2 * np.arange(n) + 1) * design.n // (2 * n)
    return replace(design.take(rows), rows=np.arange(1, n + 1))


def unit_outside(Q: Array, vector: Array) -> Array:
    """The unit vector along the part of `vector` outside col(Q), or zeros if it has none."""
    rest = split_off(Q, vector)[1]
    length = np.linalg.norm(rest)
    return np.asarray(rest / length if length > 1e-9 * np.linalg.norm(vector) else 0 * rest)


def any_outside(Q: Array, seed: int = OUTSIDE_SEED) -> Array:
    """A fixed unit vector orthogonal to col(Q), or zeros if col(Q) is the whole space."""
    return unit_outside(Q, np.random.default_rng(seed).standard_normal(len(Q)))


def _correlated_with(x: Array, correlation: float, Q: Array, seed: int) -> Array:
    """A standardised variable with that correlation with x. Its part that x does not explain is
    orthogonal to col(Q). The moments are exact only if col(Q) holds the constant and is not the
    whole space."""
    own = math.sqrt(len(x) * (1 - correlation**2)) * any_outside(Q, seed)
    return np.asarray(correlation * (x - x.mean()) / (x.std() or 1) + own)
