"""The normal equations against direct sums, mpmath and statsmodels."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from ols_lab.estimate.fit import fit_ols
from ols_lab.estimate.normal import deviations, expand, normal_equations
from ols_lab.estimate.rational import as_fractions
from ols_lab.estimate.trial import try_beta
from tests.samples import sample


def normal_of(X, y, exact=True):
    return normal_equations(X, y, fit_ols(X, y, True), exact)


@pytest.mark.parametrize("shape", ["tall", "singular", "wide"])
@pytest.mark.parametrize("seed", range(10))
def test_the_three_terms_the_gradient_and_the_equations(seed, shape):
    X, y, truth, _, intercept = sample(seed, shape, intercept=seed % 2 > 0)
    fit, beta = (
        fit_ols(X, y, intercept),
        truth + np.random.default_rng(seed).normal(size=len(truth)),
    )
    normal, terms = normal_equations(X, y, fit), expand(fit, try_beta(fit, beta))
    assert not normal.exact
    assert (terms.cross, terms.square) == approx((2 * y @ X @ beta, np.sum((X @ beta) ** 2)))
    assert normal.yty - terms.cross + terms.square == approx(np.sum((y - X @ beta) ** 2))
    assert terms.gradient == approx(-2 * X.T @ (y - X @ beta))
    assert terms.gradient == approx(-2 * normal.moment + 2 * terms.gram_beta)
    assert normal.gram @ normal.beta == approx(normal.moment)
    assert not expand(fit, try_beta(fit, fit.beta)).gradient.any()
    if shape == "tall":
        assert normal.inverse == approx(sm.OLS(y, X).fit().normalized_cov_params)
    else:
        assert normal.inverse is None


@pytest.mark.parametrize("seed", range(10))
def test_fractions_solve_the_equations_exactly(seed):
    random = np.random.default_rng(seed)
    tenths = random.integers(-99, 99, size=(9, 4))
    tenths[:, 0] = 10
    normal = normal_of(tenths[:, :3] / 10, tenths[:, 3] / 10)
    assert normal.exact
    assert (normal.gram @ normal.beta == normal.moment).all()
    assert (normal.gram @ normal.inverse == np.eye(3)).all()
    with mpmath.workdps(50):
        table = mpmath.matrix(tenths.tolist())
        for ours, theirs in zip(
            normal.beta, mpmath.lu_solve(table[:, :3], table[:, 3]), strict=True
        ):
            assert abs(theirs * ours.denominator / ours.numerator - 1) < 1e-40


def test_a_repeated_column_gets_the_shortest_solution_exactly():
    x = np.arange(1.0, 6)
    normal = normal_of(np.column_stack([x**0, x, x]), np.array([2.0, 3, 5, 4, 6]))
    assert normal.inverse is None
    assert normal.beta.tolist() == [Fraction(13, 10), Fraction(9, 20), Fraction(9, 20)]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_deviations_give_the_line_through_the_means(seed, exact):
    x, y = np.random.default_rng(seed).normal(3, 2, size=(2, 12)).round(1)
    normal = normal_of(np.column_stack([x**0, x]), y, exact)
    d, (slope, intercept) = deviations(normal), np.polyfit(x, y, 1)
    assert normal.exact == exact
    assert [float(d.lxx), float(d.lxy)] == approx(11 * np.cov(x, y)[0])
    assert float(d.lxy / d.lxx) == approx(slope)
    assert float(d.y_mean - d.lxy / d.lxx * d.x_mean) == approx(intercept)


@pytest.mark.parametrize("value", [np.pi, 1e-90, 1767225600.0, 0.123456])
def test_other_numbers_are_not_taken_for_fractions(value):
    assert as_fractions(np.array([[value]])) is None
