import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from statsmodels.stats.outliers_influence import variance_inflation_factor

from ols_lab.inference.partial import partial_out
from tests.samples import lab_for, sample


def partial_of(j, **params):
    study = lab_for(**params).study
    return partial_out(study.design, study.fit, j)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("intercept", [True, False])
def test_frisch_waugh_lovell_holds_for_every_column(seed, intercept):
    s = sample(seed, intercept=intercept)
    full = sm.OLS(s.y, s.X).fit()
    for j in range(len(s.beta)):
        partial, others = partial_of(j, **s.form), np.delete(s.X, j, axis=1)
        assert partial.slope == approx(s.beta[j])
        assert others.T @ partial.x_rest == approx(0, abs=1e-9)
        assert partial.y_rest - partial.slope * partial.x_rest == approx(s.e, abs=1e-9)
        assert partial.along**2 == approx(sm.OLS(s.y, others).fit().ssr - full.ssr)
        assert partial.r2 == approx(full.tvalues[j] ** 2 / (full.tvalues[j] ** 2 + full.df_resid))
        assert partial.rss_at(0.7) == approx(sm.OLS(s.y - 0.7 * s.X[:, j], others).fit().ssr)


@pytest.mark.parametrize("seed", range(12))
def test_the_raw_column_gives_a_slope_shrunk_by_its_vif(seed):
    s = sample(seed)
    partial = partial_of(1, **s.form)
    assert 1 / partial.own_share == approx(variance_inflation_factor(s.X, 1))
    assert partial.raw_slope == approx(np.polyfit(s.X[:, 1], partial.y_rest, 1)[0])
    x = s.X[:, 1] - s.X[:, 1].mean() * partial.centred
    assert np.linalg.norm(partial.frame.y) == approx(np.linalg.norm(x))


@pytest.mark.parametrize("seed", range(12))
def test_a_dependent_column_adds_nothing_and_the_rest_keep_their_slopes(seed):
    s = sample(seed, "singular")
    dependent = partial_of(len(s.beta) - 1, **s.form)
    assert dependent.slope is None
    assert not dependent.x_rest.any()
    assert dependent.rss_with == dependent.rss_without == approx(s.e @ s.e)
    assert partial_of(2, **s.form).slope == approx(s.beta[2])


def test_longleys_year_has_its_certified_coefficient():
    assert partial_of(6, dataset="longley").slope == approx(1829.15146461355, rel=1e-12)
