import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from ols_lab.estimate.fit import fit_ols
from ols_lab.estimate.trial import try_beta
from ols_lab.inference.squares import correlation, decompose
from tests.samples import sample

SEEDS = range(12)


def parts_of(s, centred=True):
    return decompose(fit_ols(s.X, s.y, s.intercept), s.y, s.intercept, centred)


def direct(s, beta, centre):
    leg, rest = s.X @ beta - centre, s.y - s.X @ beta
    return np.sum((s.y - centre) ** 2), leg @ leg, rest @ rest, 2 * leg @ rest


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shape", ["tall", "singular", "wide"])
def test_an_intercept_makes_a_right_triangle_whose_squared_cosine_is_r2(seed, shape):
    s = sample(seed, shape)
    best = parts_of(s).best
    tss, ess, rss, _ = direct(s, s.beta, s.y.mean())
    assert (best.tss, best.ess, best.rss) == approx((tss, ess, rss), abs=1e-12 * tss)
    assert best.cross == 0
    assert np.cos(np.radians(best.angle)) ** 2 == approx(1 - rss / tss)
    assert correlation(s.X @ s.beta, s.y) ** 2 == approx(best.explained)


@pytest.mark.parametrize("seed", SEEDS)
def test_r2_is_the_squared_correlation_for_one_predictor(seed):
    s = sample(seed)
    s = s._replace(X=s.X[:, :2])
    r = correlation(s.X[:, 1], s.y)
    assert r == approx(np.corrcoef(s.X[:, 1], s.y)[0, 1])
    assert parts_of(s).best.explained == approx(r * r) == sm.OLS(s.y, s.X).fit().rsquared


@pytest.mark.parametrize("seed", SEEDS)
def test_without_an_intercept_only_the_sums_from_zero_add_up(seed):
    s = sample(seed, intercept=False)
    best, from_zero = parts_of(s).best, parts_of(s, centred=False).best
    assert best.cross == approx(-2 * s.y.mean() * s.e.sum())
    assert best.tss - best.ess - best.rss == approx(best.cross)
    assert best.corner != 90
    assert from_zero.cross == 0
    assert from_zero.explained == approx(sm.OLS(s.y, s.X).fit().rsquared)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("centred", [True, False])
def test_any_beta_has_its_true_sums_and_triangle(seed, intercept, centred):
    s = sample(seed, "singular" if seed % 2 else "tall", intercept)
    beta = np.random.default_rng(seed).normal(size=len(s.beta)) * 2
    sums = parts_of(s, centred).at(try_beta(fit_ols(s.X, s.y, intercept), beta))
    expected = direct(s, beta, s.y.mean() * centred)
    assert (sums.tss, sums.ess, sums.rss, sums.cross) == approx(expected)
    y, tip = sums.triangle
    assert np.square([y, abs(tip), abs(y - tip)]) * max(expected[:3]) == approx(expected[:3])


def test_indicators_that_sum_to_one_leave_no_cross_term():
    X = np.eye(3)[[0, 0, 1, 1, 2, 2, 2]]
    y = 1e6 + np.random.default_rng(0).normal(size=7)
    best = decompose(fit_ols(X, y, False), y, False, True).best
    assert best.cross == 0
    assert best.ess + best.rss == approx(best.tss)
