"""A pivoted QR and a triangular solve, straight from LAPACK.

scipy's usual wrappers check their arguments, which on a small table takes several times as long as
the work, and a dragged point is fitted many times a second.
"""

import numpy as np
from scipy.linalg.lapack import dgeqp3, dorgqr, dtrtrs

from ols_lab.arrays import Array, Indices

BLOCK = 32
"""LAPACK works on so many columns at a time if it is given the room."""


def pivoted_qr(A: Array) -> tuple[Array, Array, Indices]:
    """Q, T and the order for which A[:, order] = QT, with T upper triangular. A is overwritten."""
    size, room = min(A.shape), (BLOCK + 2) * (A.shape[1] + 1)
    if not size:
        return np.empty((len(A), 0)), np.empty((0, A.shape[1])), np.arange(A.shape[1])
    packed, order, reflectors, _, _ = dgeqp3(A, lwork=room, overwrite_a=True)
    T = packed[:size].copy()
    for k in range(1, size):
        T[k, :k] = 0
    Q, _, _ = dorgqr(packed[:, :size], reflectors, lwork=room, overwrite_a=True)
    return Q, T, order.astype(np.intp) - 1


def solve_upper(T: Array, right: Array, transposed: bool = False) -> Array:
    """The x with Tx = right, or with Tᵀx = right, where T is upper triangular and invertible."""
    if not right.size:
        return np.zeros(right.shape)
    x: Array = dtrtrs(T, right, trans=transposed)[0]
    return x
