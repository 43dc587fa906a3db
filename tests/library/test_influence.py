"""Influence against statsmodels, and against really leaving each row out."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

from ols_lab.estimate.smooth import running_line
from ols_lab.inference.influence import (
    beta_without,
    cook_contour,
    measure_influence,
    normal_envelope,
    normal_scores,
)
from tests.samples import lab_for, sample


def measured(**params):
    study = lab_for(**params).study
    return study, measure_influence(study.fit, study.summary)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_it_is_statsmodels(seed, intercept):
    case = sample(seed, intercept=intercept)
    study, ours = measured(**case.form)
    theirs = sm.OLS(case.y, case.X).fit().get_influence()
    assert_allclose(
        [ours.standardised, ours.cook, ours.deleted],
        [theirs.resid_studentized_internal, theirs.cooks_distance[0], theirs.resid_press],
        rtol=1e-8,
    )
    contour = cook_contour(study.summary.leverage, ours.cook, study.fit.qr.rank)
    assert_allclose(contour, np.abs(ours.standardised))


@pytest.mark.parametrize("shape", ["tall", "singular"])
@pytest.mark.parametrize("seed", range(5))
def test_it_is_what_leaving_the_row_out_does(seed, shape):
    X, y, *_ = case = sample(seed, shape)
    study, ours = measured(**case.form)
    for i in range(len(y)):
        beta = np.linalg.lstsq(np.delete(X, i, 0), np.delete(y, i), rcond=1e-11)[0]
        assert_allclose(beta_without(study.fit, ours, i), beta, rtol=1e-7)
        moved = np.sum((X @ beta - study.fit.y_hat) ** 2) / study.summary.sigma**2
        assert ours.cook[i] == pytest.approx(moved / study.fit.qr.rank)


def test_leverage_one_is_undefined_and_nearly_one_is_accurate():
    _, ours = measured(dataset="anscombe-4")
    assert np.flatnonzero(np.isnan(ours.cook)).tolist() == [7]
    assert ours.e[7] == 0
    _, ours = measured(data="x,y\n-1,0\n0,2\n1,1\n1000000,5")
    assert ours.one_minus_h[3] == pytest.approx(1 / (1 + 1 / 3 + 1e12 / 2), rel=1e-8, abs=0)
    assert ours.deleted[3] == pytest.approx(5 - (1 + 0.5e6), rel=1e-8)


@pytest.mark.parametrize(("m", "a"), [(5, 3 / 8), (11, 1 / 2)])
def test_normal_scores_follow_the_ranks_and_skip_the_undefined(m, a):
    values = np.random.default_rng(m).normal(size=m)
    expected = stats.norm.ppf((stats.rankdata(values) - a) / (m + 1 - 2 * a))
    assert_allclose(normal_scores(np.append(np.nan, values)), [np.nan, *expected], atol=1e-12)


def test_the_envelope_holds_each_order_statistic_95_times_in_100():
    _, low, high = normal_envelope(9, 0.95)
    draws = np.sort(np.random.default_rng(0).normal(size=(20_000, 9)))
    assert_allclose(((low < draws) & (draws < high)).mean(axis=0), 0.95, atol=0.006)


def test_the_running_line_is_lowess():
    x, noise = np.random.default_rng(0).normal(size=(2, 100))
    grid = np.linspace(-2, 2, 9)
    expected = sm.nonparametric.lowess(x**2 + noise, x, it=0, xvals=grid)
    assert_allclose(running_line(x, x**2 + noise, grid), expected, rtol=1e-8)
