"""The null space as sentences: each dependent column in terms of earlier, independent ones."""

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import Factorisation

CANCELLED = 1e-10


def dependencies(qr: Factorisation) -> dict[int, Array]:
    """For each column d that earlier columns span, the v with Xv = 0, v[d] = 1, and zeros at every
    later column and every other dependent one. So x_d = −Σ vⱼxⱼ over j < d."""
    lengths = np.where(qr.lengths > 0, qr.lengths, 1.0)
    V = qr.null.T * lengths
    # The largest number that each entry has held tells a true weight from what cancelling left.
    peaks = np.abs(V)
    owners: dict[int, int] = {}
    free = np.ones(len(V), dtype=bool)
    for d in reversed(range(len(lengths))):
        shares = free * np.abs(V[:, d]) / np.abs(V).max(axis=1)
        if not shares.any():
            continue
        k = owners[d] = int(shares.argmax())
        free[k] = False
        pivot = V[k, d]
        V[k], peaks[k] = V[k] / pivot, peaks[k] / abs(pivot)
        change = np.outer(V[:, d] * (np.arange(len(V)) != k), V[k])
        V, peaks = V - change, np.maximum(peaks, np.abs(change))
        V[np.abs(V) <= CANCELLED * peaks] = 0
    return {d: V[owners[d]] * lengths[d] / lengths for d in sorted(owners)}
