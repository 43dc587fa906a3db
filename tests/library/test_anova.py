"""Sums of squares and F tests against statsmodels."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from ols_lab.inference.anova import anova, nested_test
from ols_lab.inference.uncertainty import covariance_root
from tests.samples import lab_for, sample


def rss_and_rank(X, y):
    if not X.size:
        return y @ y, 0
    beta, _, rank, _ = np.linalg.lstsq(X, y, rcond=1e-11)
    return np.sum((y - X @ beta) ** 2), rank


@pytest.mark.parametrize("shape", ["tall", "singular", "wide"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_each_term_adds_what_a_refit_says(seed, intercept, shape):
    case = sample(seed, shape, intercept)
    study = lab_for(**case.form).study
    table = anova(study.design, study.fit)
    fits = [rss_and_rank(case.X[:, :k], case.y) for k in range(intercept, study.design.p + 1)]
    for term, (before, after) in zip(table.terms, itertools.pairwise(fits), strict=True):
        assert term.df == after[1] - before[1]
        assert term.ss == pytest.approx(before[0] - after[0], abs=1e-10 * fits[0][0])
    assert (table.total.ss, table.total.df) == pytest.approx((fits[0][0], len(case.y) - intercept))


def test_the_table_with_text_columns_is_statsmodels():
    study = lab_for(dataset="penguins", x=["species", "flipper_length_mm", "sex"]).study
    X, table = study.design.X, anova(study.design, study.fit)
    data = {"y": study.design.y, "s": X[:, 1] + 2 * X[:, 2], "f": X[:, 3], "m": X[:, 4]}
    oracle = sm.formula.ols("y ~ C(s) + f + m", pd.DataFrame(data)).fit()
    ours = [(s.df, s.ss, s.ms, s.f, s.p_value) for s in (*table.terms, table.residual)]
    assert_allclose(ours, sm.stats.anova_lm(oracle).to_numpy(), rtol=1e-8)
    assert_allclose([table.model.f, table.model.p_value], [oracle.fvalue, oracle.f_pvalue], 1e-8)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_the_nested_test_is_statsmodels(seed, intercept):
    case, random = sample(seed, intercept=intercept), np.random.default_rng(seed)
    study, p = lab_for(**case.form).study, case.X.shape[1]
    dropped = random.permutation(p)[: random.integers(1, p + 1)].tolist()
    root = covariance_root(study.fit, study.summary, True)
    test = nested_test(study.design, study.fit, dropped, root)
    for ours, kind in ((test.extra, "nonrobust"), (test.wald, "HC3")):
        theirs = sm.OLS(case.y, case.X).fit(method="qr", cov_type=kind).f_test(np.eye(p)[dropped])
        assert_allclose([ours.f, ours.p_value], [theirs.fvalue, theirs.pvalue], rtol=1e-8)
    smaller, _ = rss_and_rank(np.delete(case.X, dropped, axis=1), case.y)
    assert test.smaller.ss == pytest.approx(smaller, rel=1e-8)


def test_one_column_gives_t_squared_on_longley():
    study = lab_for(dataset="longley").study
    f = [nested_test(study.design, study.fit, [j], None).extra.f for j in range(study.design.p)]
    assert_allclose(f, study.summary.t**2, rtol=1e-9)


def test_a_repeated_column_is_tested_by_the_rank_that_it_adds():
    study = lab_for(x=["x", "x"]).study
    one, both = (nested_test(study.design, study.fit, js, None).extra for js in ([1], [1, 2]))
    assert (one.df, one.ss, math.isnan(one.f)) == (0, 0, True)
    assert (both.df, both.ss) == (1, pytest.approx(8.1))


def test_a_small_difference_of_large_columns_adds_no_dimension():
    random = np.random.default_rng(0)
    rows = [(a, a + d, d, z, y) for a, d, z, y in random.integers(0, [10**8, 5, 9, 9], (12, 4))]
    data = "a,b,d,z,y\n" + "\n".join(",".join(map(str, row)) for row in rows)
    study = lab_for(data=data).study
    assert [term.df for term in anova(study.design, study.fit).terms] == [1, 1, 0, 1]
