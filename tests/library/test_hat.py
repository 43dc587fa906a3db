"""H and M against the pseudoinverse and against refitting."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from ols_lab.estimate.fit import fit_ols
from ols_lab.geometry.hat import check_identities, entries
from tests.samples import sample


def errors(checked):
    sides = checked.H, checked.M
    return [
        checked.overlap,
        *(e for side in sides for e in (side.asymmetry, side.not_idempotent, side.on_x)),
    ]


@pytest.mark.parametrize("shape", ["tall", "singular", "wide"])
@pytest.mark.parametrize("seed", range(10))
def test_entries_and_identities(seed, shape):
    X, y, _, e, intercept = sample(seed, shape, intercept=seed % 2 > 0)
    fit, n, rank = fit_ols(X, y, intercept), len(y), np.linalg.matrix_rank(X)
    H, M = (entries(fit, np.arange(n), np.arange(n), residual) for residual in (False, True))
    for ours, theirs in [
        (H, X @ np.linalg.pinv(X, rtol=1e-12)),
        (H + M, np.eye(n)),
        (H.T, H),
        (H @ H, H),
        (M @ M, M),
        (M @ X, 0 * X),
        (M @ y, e),
    ]:
        assert ours == approx(theirs, abs=1e-9)
    checked = check_identities(X, y, fit)
    assert max(errors(checked)) < 1e-13
    assert (checked.H.trace, checked.M.trace) == approx((rank, n - rank))
    assert checked.H.squared_length + checked.M.squared_length == approx(y @ y)


@pytest.mark.parametrize("seed", range(8))
def test_a_column_is_what_a_nudge_does(seed):
    X, y, _, e, _ = sample(seed, "singular")
    nudged = y + 2.5 * (np.arange(len(y)) == 3)
    refit = X @ np.linalg.lstsq(X, nudged)[0]
    fit, rows = fit_ols(X, y, True), np.arange(len(y))
    assert 2.5 * entries(fit, rows, rows[3:4])[:, 0] == approx(refit - (y - e), abs=1e-9)
    assert 2.5 * entries(fit, rows, rows[3:4], True)[:, 0] == approx(nudged - refit - e, abs=1e-9)


@pytest.mark.parametrize("n", [20, 20_000])
def test_the_check_is_small_and_notices_a_matrix_that_is_no_projector(n):
    X = np.random.default_rng(0).normal(size=(n, 3))
    y = X.sum(axis=1) ** 2
    fit = fit_ols(X, y, False)
    tracemalloc.start()
    checked = check_identities(X, y, fit)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    assert max(errors(checked)) < 1e-13
    assert checked.M.trace == approx(n - 3)
    spoilt = check_identities(X, y, replace(fit, qr=replace(fit.qr, Q=1.01 * fit.qr.Q)))
    assert (
        min(spoilt.H.not_idempotent, spoilt.M.not_idempotent, spoilt.M.on_x, spoilt.overlap) > 1e-7
    )
