"""The hat matrix H = QQᵀ and the residual maker M = I − H, never formed whole for large n."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.estimate.fit import Fit

MOST_FORMED = 200
"""Up to this n the identities are checked in every entry."""
PROBES = 8
NOISE = 1e-14
"""An entry is a dot product of vectors no longer than 1, so below this it is rounding."""


def entries(fit: Fit, rows: Indices, columns: Indices, residual: bool = False) -> Array:
    """H[rows, columns], or that part of M. Column i is the change in ŷ, or in e, per unit of yᵢ."""
    part = fit.qr.Q[rows] @ fit.qr.Q[columns].T
    if residual:
        part = np.equal.outer(rows, columns) - part
    return np.where(np.abs(part) > NOISE, part, 0.0)


def apply_in_turn(fit: Fit, letters: str, vector: Array) -> list[Array]:
    """`vector`, and then its image after each H or M of `letters`."""
    images, rounding = [vector], NOISE * np.linalg.norm(vector)
    for letter in letters:
        inside = fit.qr.Q @ (fit.qr.Q.T @ images[-1])
        image = inside if letter == "H" else images[-1] - inside
        images.append(np.where(np.abs(image) > rounding, image, 0.0))
    return images


@dataclass(frozen=True)
class Projector:
    """How well one matrix A is an orthogonal projector. Errors are the largest in any entry."""

    asymmetry: float
    """The error in A = Aᵀ."""
    not_idempotent: float
    """The error in A² = A."""
    trace: float
    on_x: float
    """The error in HX = X, or in MX = 0, with X's columns scaled to length 1."""
    squared_length: float
    """‖Ay‖²."""


@dataclass(frozen=True)
class Identities:
    H: Projector
    M: Projector
    overlap: float
    """The largest entry of HM."""
    probes: int | None
    """The number of random unit vectors that stood in for I, or None if I itself was used."""


def check_identities(X: Array, y: Array, fit: Fit) -> Identities:
    """Apply H and M to the columns of V, which is I for small n. Then VᵀAV is A itself."""
    Q, n = fit.qr.Q, len(y)
    V = np.eye(n) if n <= MOST_FORMED else np.random.default_rng(0).standard_normal((n, PROBES))
    V /= np.linalg.norm(V, axis=0)
    units = X / np.where(fit.qr.lengths > 0, fit.qr.lengths, 1)
    leverage = np.einsum("ij,ij->i", Q, Q)

    def apply(vectors: Array, residual: bool) -> Array:
        inside = Q @ (Q.T @ vectors)
        return vectors - inside if residual else inside

    def measure(residual: bool) -> Projector:
        AV, image = apply(V, residual), fit.e if residual else fit.y_hat
        seen = V.T @ AV
        return Projector(
            asymmetry=_largest(seen - seen.T),
            not_idempotent=_largest(apply(AV, residual) - AV),
            trace=float(np.sum(1 - leverage if residual else leverage)),
            on_x=_largest(apply(units, residual) - units * (not residual)),
            squared_length=float(image @ image),
        )

    overlap = _largest(apply(apply(V, True), False))
    return Identities(measure(False), measure(True), overlap, None if n <= MOST_FORMED else PROBES)


def _largest(errors: Array) -> float:
    return float(np.abs(errors).max())
