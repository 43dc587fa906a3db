"""Level curves of a sum of squares in two coefficients, however narrow its valley is."""

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE

FLATTEST = 1e-6
"""An ellipse narrower than this is, in any frame that shows its width, two parallel lines."""
AROUND = np.linspace(-1, 1, 73)


def contours_through(A: Array, miss: Array, point: Array, shares: Array) -> tuple[Array, Array]:
    """The lowest point of ‖miss + A(γ − point)‖², where A has two columns, and its level curves at
    `shares` of the way from there to `point`. Their vertices are densest near `point`, where the
    curve must be seen to touch the constraint."""
    U, s, Vt = np.linalg.svd(np.vstack([A, np.zeros((2, 2))]), full_matrices=False)
    if not s[0]:
        return point, np.empty((0, len(AROUND), 2))
    uphill = U[: len(A)].T @ miss * (s > RANK_TOLERANCE * s[0])
    axes = Vt / np.maximum(s, FLATTEST * s[0] * (s <= RANK_TOLERANCE * s[0]))[:, None]
    angles = np.arctan2(uphill[1], uphill[0]) + np.pi * AROUND * np.abs(AROUND)
    ring = np.hypot(*uphill) * np.column_stack([np.cos(angles), np.sin(angles)]) @ axes
    centre = point - uphill @ axes
    return centre, centre + shares[:, None, None] * ring
