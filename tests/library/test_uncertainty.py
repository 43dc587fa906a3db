"""Standard errors, intervals and bands against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

from ols_lab.inference import distributions
from ols_lab.inference.uncertainty import coefficients, covariance_root, forecast
from ols_lab.model.section import section_of
from tests.samples import lab_for, sample


def both(seed, intercept, robust):
    case = sample(seed, intercept=intercept)
    study = lab_for(**case.form).study
    kind = "HC3" if robust else "nonrobust"
    oracle = sm.OLS(case.y, case.X).fit(method="qr", cov_type=kind, use_t=True)
    return study, covariance_root(study.fit, study.summary, robust), oracle


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_the_coefficient_table_and_the_bands(seed, intercept, robust):
    study, root, oracle = both(seed, intercept, robust)
    table = coefficients(study.fit, study.summary, 0.9, root if robust else None)
    assert_allclose(
        [table.se, table.t, table.p_values, table.low, table.high],
        [oracle.bse, oracle.tvalues, oracle.pvalues, *oracle.conf_int(0.1).T],
        rtol=1e-8,
    )
    X0 = np.random.default_rng(seed).normal(size=(5, study.design.p))
    ours, theirs = forecast(study.fit, study.summary, 0.9, root, X0), oracle.get_prediction(X0)
    assert_allclose([ours.centre, ours.mean.se], [theirs.predicted, theirs.se_mean], rtol=1e-8)
    for band, new in ((ours.mean, False), (ours.new, True)):
        assert_allclose([band.low, band.high], theirs.conf_int(obs=new, alpha=0.1).T, rtol=1e-8)


@pytest.mark.parametrize("robust", [False, True])
def test_a_repeated_column_leaves_what_is_unique_unchanged(robust):
    def figures(x, X0):
        study = lab_for(x=x).study
        root = covariance_root(study.fit, study.summary, robust)
        band = forecast(study.fit, study.summary, 0.95, root, np.array(X0, float))
        return coefficients(study.fit, study.summary, 0.95, root).se, band.new.high

    once, twice = figures(["x"], [[1, 7]]), figures(["x", "x"], [[1, 7, 7], [1, 7, 6]])
    assert_allclose(twice[0], [once[0][0], np.nan, np.nan])
    assert_allclose(twice[1], [once[1][0], np.nan])


def test_hc3_is_undefined_with_a_row_of_leverage_one():
    study = lab_for(dataset="anscombe-4").study
    assert np.isnan(covariance_root(study.fit, study.summary, True)).all()


def test_a_section_keeps_each_residual_and_the_other_means():
    study = lab_for(dataset="stack-loss").study
    section = section_of(study.design, 2)
    X = section.columns_at(study.design, section.axis.values)
    assert_allclose(
        section.adjusted_y(study.design, study.fit) - X @ study.fit.beta, study.fit.e, atol=1e-12
    )
    assert_allclose(X.mean(axis=0), study.design.X.mean(axis=0))
    assert np.flatnonzero(np.ptp(X, axis=0)).tolist() == [2]


def test_a_section_of_a_curve_moves_every_term():
    study = lab_for(x=["x", "x^2", "log(x)"]).study
    X = section_of(study.design, 1).columns_at(study.design, np.array([2.5]))
    assert_allclose(X, [[1, 2.5, 6.25, np.log(2.5)]])


@pytest.mark.parametrize(("q", "df"), [(1, 1), (2, 7), (30, 49_000)])
def test_the_distributions(q, df):
    x = np.linspace(0.1, 3, 9)
    assert_allclose(distributions.t_density(x, df), stats.t.pdf(x, df), rtol=1e-8)
    assert_allclose(distributions.f_density(x, q, df), stats.f.pdf(x, q, df), rtol=1e-8)
    assert stats.f.sf(distributions.f_critical(q, df, 0.9), q, df) == pytest.approx(0.1)
