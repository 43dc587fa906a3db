"""A dragged line to its β."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import solve_triangular

from ols_lab import limits
from ols_lab.arrays import Array
from ols_lab.estimate.fit import Factorisation
from webapp.views.scatter.layout import Layout


def dragged(layout: Layout, qr: Factorisation, beta: Array, numbers: Sequence[float]) -> Array:
    """`numbers` is the line's index, then one or two pairs: an x, and how far the line rises there.

    Of all the β that do that, this is the one that moves Xβ least. So a line that is held at the
    mean slides, and one that is held at x̄ + s turns about x̄ − s.
    """
    usable = len(numbers) in (3, 5) and all(abs(value) < 4 * limits.LARGEST for value in numbers)
    if not (usable and qr.rank and 0 <= numbers[0] < len(layout.lines)) or layout.kind == "plane":
        return beta
    line = layout.lines[int(numbers[0])]
    X0 = np.array([np.interp(numbers[1::2], line.grid[:, 0], column) for column in line.X.T])
    if not np.isfinite(X0).all():
        return beta
    R = qr.R[:, qr.basis]
    weights = solve_triangular(R, X0[qr.basis], trans="T", check_finite=False)
    offset = np.linalg.lstsq(weights.T, np.array(numbers[2::2]), rcond=1e-9)[0]
    moved = beta.copy()
    moved[qr.basis] += solve_triangular(R, offset, check_finite=False)
    return moved
