"""Other linear estimators of one coefficient, each as the weights a of its estimate aᵀy.

All have aᵀX = eⱼᵀ, so they are unbiased whenever E[ε] = 0.
"""

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import factorise
from ols_lab.simulation.world import World

WORST_CONDITION = 1e8
"""An estimator whose equations have a larger condition number is left out."""


def estimators(world: World, j: int) -> dict[str, Array]:
    """Least squares first, then the rivals that exist for this X. Coefficient j must be identified.

    "groups" compares the rows above and below the median (Wald's estimator), "ends" fits only the
    outermost rows, "half" fits every other row, and "gls" is generalised least squares.
    """
    Q, ols = world.qr.Q, world.qr.Q @ world.solver[j]
    direction = world.solver[j] / np.linalg.norm(world.solver[j])
    # Least squares weighs the rows by this: x − x̄, for a straight line. Rounding keeps its ties.
    row_weights = np.round(Q @ direction, 12)
    side = np.sign(row_weights - np.median(row_weights))
    found = {
        "ols": ols,
        "groups": _instrumented(world, j, Q + np.outer(side - row_weights, direction)),
        "ends": _ends(world, j, row_weights),
        "half": _instrumented(world, j, Q * (np.arange(len(Q)) % 2 == 0)[:, None]),
    }
    if not world.noise.spherical:
        found["gls"] = _instrumented(world, j, world.noise.precision_times(Q))
    return {name: weights for name, weights in found.items() if weights is not None}


def controlling(world: World, j: int) -> Array | None:
    """Least squares with the omitted z added to X, unless that leaves βⱼ unidentified."""
    qr = factorise(np.column_stack([world.design.X, world.z]), world.design.intercept)
    return qr.Q @ qr.solve(np.eye(qr.rank))[j] if qr.identified[j] else None


def _instrumented(world: World, j: int, Z: Array) -> Array | None:
    """The estimator that makes the residual orthogonal to Z rather than to X."""
    cross = world.qr.Q.T @ Z
    sizes = np.linalg.svd(cross, compute_uv=False)
    if sizes[-1] * WORST_CONDITION <= max(sizes[0], 1):
        return None
    return np.asarray(Z @ np.linalg.solve(cross, world.solver[j]))


def _ends(world: World, j: int, row_weights: Array) -> Array | None:
    """Least squares on the outermost rows: for a straight line, the line through the end points."""
    n, each = len(row_weights), (world.qr.rank + 1) // 2
    place = np.argsort(np.argsort(row_weights, kind="stable"))
    while 2 * each < n:
        outer = np.minimum(place, n - 1 - place) < each
        if (weights := _instrumented(world, j, world.qr.Q * outer[:, None])) is not None:
            return weights
        each *= 2
    return None
