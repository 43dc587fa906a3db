import math

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm

from ols_lab.estimate.dependencies import dependencies
from ols_lab.estimate.digits import compare_methods, solve_exactly
from ols_lab.estimate.fit import factorise, fit_ols
from ols_lab.geometry.collinearity import fit_at_angle, turning_column
from tests.samples import sample


@pytest.mark.parametrize("shape", ["singular", "wide"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_the_fit_stands_still_along_the_null_space(shape, intercept, seed):
    X, y, beta, _, _ = sample(seed, shape, intercept)
    fit = fit_ols(X, y, intercept)
    found = dependencies(fit.qr)
    ranks = [0, *(np.linalg.matrix_rank(X[:, : j + 1]) for j in range(X.shape[1]))]
    assert list(found) == np.flatnonzero(np.diff(ranks) == 0).tolist()
    for d, v in found.items():
        assert v[d] == 1
        assert not v[d + 1 :].any()
        for step in (-3, 0.1, 20):
            assert X @ (fit.beta + step * v) == pytest.approx(X @ beta, abs=1e-8)
            assert np.linalg.norm(fit.beta + step * v) > np.linalg.norm(fit.beta)


def test_a_dependency_names_only_the_columns_that_take_part():
    a, b, c = np.random.default_rng(0).normal(size=(3, 9))
    X = np.column_stack([np.ones(9), a, b, a + 273.15, c, a + b, 0 * a, 1e-6 * c, a + b])
    found = dependencies(factorise(X, True))
    taking_part = {d: np.flatnonzero(v[:d]).tolist() for d, v in found.items()}
    assert taking_part == {3: [0, 1], 5: [1, 2], 6: [], 7: [4], 8: [1, 2]}
    assert found[3][:2] == pytest.approx([-273.15, -1])


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_a_swing_agrees_with_refitting_the_turned_matrix(intercept, seed):
    X, y, _, e, _ = sample(seed, intercept=intercept)
    centred = intercept and X.shape[1] > 2
    turning = turning_column(X, y, centred)
    assert turning.Q @ turning.turned(turning.angle) == pytest.approx(X)
    for angle in (math.pi / 2, 0.4, 1e-3):
        turned, ours = turning.Q @ turning.turned(angle), fit_at_angle(turning, angle)
        theirs = sm.OLS(y, turned).fit()
        others = sm.OLS(turned[:, -1], turned[:, :-1]).fit()
        spread = others.centered_tss if centred else others.uncentered_tss
        assert theirs.resid == pytest.approx(e, abs=1e-7)
        assert ours.beta == pytest.approx(theirs.params, rel=1e-6)
        assert ours.unit_se * math.sqrt(theirs.scale) == pytest.approx(theirs.bse, rel=1e-6)
        assert ours.inflation == pytest.approx(spread / others.ssr, rel=1e-6)
        unit = turned / np.linalg.norm(turned, axis=0)
        assert ours.condition == pytest.approx(np.linalg.cond(unit))
    assert turning.is_dependent_at(0)
    assert not turning.is_dependent_at(1e-6)


def test_the_reference_is_the_correctly_rounded_answer():
    x = np.linspace(3, 4, 15)
    X, y = np.vander(x, 8), np.sin(9 * x)
    with mpmath.workdps(100):
        A = mpmath.matrix(X.tolist())
        exact = mpmath.lu_solve(A.T * A, A.T * mpmath.matrix(y.tolist()))
    assert solve_exactly(X, y).tolist() == [float(v) for v in exact]
    assert solve_exactly(X[:, [0, 1, 0]], y) is None


@pytest.mark.parametrize("seed", range(5))
def test_the_normal_equations_lose_twice_the_digits(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(30, 4))
    y = X.sum(axis=1) + 0.1 * random.normal(size=30)
    turning = turning_column(X, y, False)
    result = compare_methods(turning.Q @ turning.turned(1e-6), y)
    lost = math.log10(result.condition)
    assert min(result.digits["qr"], result.digits["svd"]) > 15 - lost
    assert max(result.digits["inverse"], result.digits["cholesky"]) < 19 - 2 * lost
