import mpmath
import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ols_lab.estimate.fit import factorise, fit_ols
from ols_lab.estimate.penalty import assign_folds, cross_validate, penalise
from ols_lab.geometry.contours import contours_through
from tests.samples import sample

SHAPES = ["tall", "singular", "wide"]


def solved(X, y, kind, intercept=True, standardize=True):
    return penalise(X, y, factorise(X, intercept), intercept, kind, standardize)


def library(kind, lam, n, intercept=True):
    alpha = lam if kind == "ridge" else lam / (2 * n)
    model = {"ridge": Ridge(), "lasso": Lasso(tol=1e-13, max_iter=10**6)}[kind]
    model.set_params(alpha=alpha, fit_intercept=intercept)
    return make_pipeline(StandardScaler(with_mean=intercept), model)


def assert_optimal(X, y, intercept, standardize):
    """2xⱼᵀr = λsⱼ·sign(βⱼ) where βⱼ ≠ 0, and |2xⱼᵀr| ≤ λsⱼ elsewhere."""
    fit = solved(X, y, "lasso", intercept, standardize)
    spreads = X[:, intercept:].std(axis=0)
    scales = np.where((spreads > 0) & standardize, spreads, 1)
    for lam in (fit.path.knots[-1] or 1) * np.logspace(-4, 0.2, 15):
        beta = fit.beta(fit.path.at(lam))
        pull = 2 * X.T @ (y - X @ beta)
        shares, signs = pull[intercept:] / (lam * scales), np.sign(beta[intercept:])
        assert pull[:intercept] == pytest.approx(0, abs=1e-8)
        assert (np.abs(shares) <= 1 + 1e-6).all()
        assert shares[signs != 0] == pytest.approx(signs[signs != 0], abs=1e-6)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_lasso_meets_its_optimality_conditions(shape, intercept, standardize):
    for seed in range(10):
        assert_optimal(*sample(seed, shape, intercept)[:2], intercept, standardize)


@pytest.mark.parametrize("standardize", [True, False])
def test_the_lasso_is_optimal_among_ties_and_repeats(standardize):
    random = np.random.default_rng(0)
    for _ in range(150):
        X = random.integers(0, 2, (random.integers(3, 14), random.integers(3, 16))) * 1.0
        X[:, 0], X[:, -1] = 1, X[:, 1]
        assert_optimal(X, random.integers(0, 3, len(X)) * 1.0, True, standardize)


def test_the_lasso_is_optimal_on_a_long_path():
    random = np.random.default_rng(1)
    X = np.column_stack([np.ones(60), random.normal(size=(60, 100)) + random.normal(size=(60, 1))])
    assert_optimal(X, random.normal(size=60), True, True)


@pytest.mark.parametrize("shape", SHAPES)
def test_ridge_tends_to_the_shortest_least_squares_solution(shape):
    for seed in range(10):
        X, y = sample(seed, shape, intercept=False)[:2]
        fit, shortest = solved(X, y, "ridge", False, False), np.linalg.pinv(X, 1e-12) @ y
        misses = [np.linalg.norm(fit.path.at(lam) - shortest) for lam in (1, 1e-3, 1e-6, 1e-13, 0)]
        assert misses[0] > misses[1] > misses[2]
        assert max(misses[3:]) < 1e-8


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_stated_alpha_gives_the_same_fit_in_scikit_learn(shape, kind, intercept):
    X, y = sample(3, shape, intercept)[:2]
    fit = solved(X, y, kind, intercept)
    gamma, theirs = fit.path.at(2.5), library(kind, 2.5, len(y), intercept).fit(X[:, intercept:], y)
    fitted, least = theirs.predict(X[:, intercept:]), fit_ols(X, y, intercept)
    assert X @ fit.beta(gamma) == pytest.approx(fitted, abs=1e-6)
    assert least.rss + fit.gap(gamma) == pytest.approx(np.sum((y - fitted) ** 2), rel=1e-6)


@pytest.mark.parametrize("shape", SHAPES)
def test_ridge_degrees_of_freedom_are_the_trace_of_its_smoother(shape):
    X, y = sample(5, shape)[:2]
    penalty = np.diag(3 * X.var(axis=0))
    smoother = X @ np.linalg.solve(X.T @ X + penalty, X.T)
    assert solved(X, y, "ridge").df(3) == pytest.approx(np.trace(smoother))


def test_ridge_is_accurate_when_units_differ_widely():
    random = np.random.default_rng(2)
    X, y = random.normal(size=(12, 4)) * [1e-12, 1e9, 1, 1e15], random.normal(size=12)
    with mpmath.workdps(120):
        A = mpmath.matrix(X.tolist())
        exact = mpmath.lu_solve(A.T * A + 1e-24 * mpmath.eye(4), A.T * mpmath.matrix(y.tolist()))
    found = solved(X, y, "ridge", False, False).path.at(1e-24)
    assert found == pytest.approx([float(v) for v in exact], rel=1e-9, abs=0)


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
def test_cross_validation_standardises_inside_each_fold(kind):
    random = np.random.default_rng(4)
    X, y, lams = np.exp(random.normal(size=(23, 5))), random.normal(size=23), np.array([0.5, 4])
    folds, misses = assign_folds(23), np.empty((2, 23))
    for held in (folds == k for k in range(10)):
        for i, lam in enumerate(lams):
            model = library(kind, lam * np.mean(~held), np.sum(~held)).fit(X[~held], y[~held])
            misses[i, held] = y[held] - model.predict(X[held])
    found = cross_validate(np.column_stack([np.ones(23), X]), y, True, kind, True, lams)
    assert found.error == pytest.approx(np.mean(misses**2, axis=1))


@pytest.mark.parametrize("A", [[[1, 2], [0, 1], [3, 1]], [[1, 1], [0, 1e-4]], [[1, 2]]])
def test_a_contour_is_level_and_passes_through_its_point(A):
    A, point = np.array(A, dtype=float), np.array([0.3, -0.2])
    miss = np.arange(1.0, len(A) + 1)
    centre, (ring,) = contours_through(A, miss, point, np.ones(1))
    assert ring[len(ring) // 2] == pytest.approx(point)
    assert A.T @ (miss + A @ (centre - point)) == pytest.approx(0, abs=1e-9)
    near = ring[np.linalg.norm(ring - point, axis=1) < 1e4]
    assert np.sum((miss + (near - point) @ A.T) ** 2, axis=1) == pytest.approx(miss @ miss, 1e-3)
