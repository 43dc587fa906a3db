"""The bowl against RSS summed from the residuals."""

import numpy as np
import pytest
from pytest import approx

from ols_lab.estimate.fit import fit_ols
from ols_lab.estimate.trial import try_beta
from ols_lab.geometry.bowl import bowl_of, downhill, extents, position_in, principal_axes
from tests.samples import sample


def rss_over(s, beta, pair, held):
    """RSS as a function of the pair, with the others held or refitted by LAPACK."""
    rest = np.delete(s.X, pair, axis=1)

    def rss(theta):
        left = s.y - s.X[:, pair] @ theta
        others = np.delete(beta, pair) if held else np.linalg.lstsq(rest, left)[0]
        return np.sum((left - rest @ others) ** 2)

    return rss


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize("shape", ["tall", "singular", "wide"])
@pytest.mark.parametrize("seed", range(12))
def test_height_gradient_and_hessian(seed, shape, held):
    s, random = sample(seed, shape, intercept=seed % 3 > 0), np.random.default_rng(seed)
    fit, p = fit_ols(s.X, s.y, s.intercept), s.X.shape[1]
    pair, beta = random.permutation(p)[:2].tolist(), random.normal(size=p)
    bowl = bowl_of(fit, tuple(pair), held)
    at, rss = position_in(fit, bowl, try_beta(fit, beta)), rss_over(s, beta, pair, held)
    close = {"rel": 1e-7, "abs": 1e-7}

    assert at.floor + at.rise == approx(rss(at.theta), **close)
    for step in random.normal(size=(3, 2)):
        assert at.floor + bowl.rise(step) == approx(rss(at.bottom + step), **close)
    # Central differences are exact for a quadratic.
    units = np.eye(2)
    assert at.gradient == approx(
        [(rss(at.theta + u) - rss(at.theta - u)) / 2 for u in units], **close
    )
    hessian = [[rss(u + v) - rss(u) - rss(v) + rss(0 * u) for u in units] for v in units]
    sigma, axes = principal_axes(bowl.T)
    assert axes.T @ np.diag(2 * sigma**2) @ axes == approx(np.array(hessian), **close)
    assert bowl.rank == np.linalg.matrix_rank(hessian, tol=1e-7)


@pytest.mark.parametrize("seed", range(8))
def test_the_directions_keep_the_others_at_their_best(seed):
    s = sample(seed, "singular")
    fit, step = fit_ols(s.X, s.y, True), np.array([0.7, -1.1])
    bowl = bowl_of(fit, (1, 2), held=False)
    e = s.y - s.X @ (fit.beta + bowl.directions @ step)
    assert e @ e == approx(fit.rss + bowl.rise(step))
    assert np.delete(s.X, [1, 2], axis=1).T @ e == approx(0, abs=1e-8)


@pytest.mark.parametrize("seed", range(8))
def test_a_step_downhill_ends_where_the_gradient_has_turned_square(seed):
    s = sample(seed)
    fit, beta = fit_ols(s.X, s.y, True), s.beta + 1
    bowl = bowl_of(fit, (0, 1), held=True)
    at = position_in(fit, bowl, try_beta(fit, beta))
    there = np.concatenate([downhill(bowl, at), beta[2:]])
    gradient = -2 * s.X[:, :2].T @ (s.y - s.X @ there)
    assert gradient @ at.gradient == approx(0, abs=1e-9 * (at.gradient @ at.gradient))
    assert np.sum((s.y - s.X @ there) ** 2) < at.floor + at.rise


def test_the_extents_are_those_of_the_confidence_ellipse():
    s = sample(4)
    bowl = bowl_of(fit_ols(s.X, s.y, True), (0, 1), held=False)
    expected = 3 * np.sqrt(np.diag(np.linalg.inv(s.X.T @ s.X))[:2])
    assert extents(bowl, 3, np.ones(2)) == approx(expected)


def test_timestamps_keep_their_shallow_direction():
    X = np.column_stack([np.ones(4), 1767225600 + 10 * np.arange(4)])
    sigma, _ = principal_axes(bowl_of(fit_ols(X, np.array([1.0, 3, 2, 5]), True), (0, 1), True).T)
    assert sigma.prod() ** 2 == approx(4 * 500)  # det XᵀX = n·Lxx
