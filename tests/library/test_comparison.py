import io
import itertools

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from ols_lab.inference.comparison import compare_models
from tests.samples import AWKWARD, lab_for, sample
from webapp.state.study import open_table


def compared(models, **params):
    lab = lab_for(**params)
    return compare_models(open_table(lab.state), lab.study, models)


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("shape", ["tall", "singular"])
@pytest.mark.parametrize("intercept", [True, False])
def test_each_model_scores_as_if_fitted_alone(seed, shape, intercept):
    s = sample(seed, shape, intercept)
    picks = np.random.default_rng(seed).random((6, len(s.beta) - intercept)) < 0.6
    chosen = {tuple(f"x{j + 1}" for j in np.flatnonzero(p)): p for p in picks if p.any()}
    comparison = compared(list(chosen), **s.form, x="x1")
    assert list(comparison.scores) == list(chosen)
    for model, score in comparison.scores.items():
        alone = sm.OLS(s.y, s.X[:, [True] * intercept + list(chosen[model])]).fit()
        assert (score.squares.rss, score.r2) == approx((alone.ssr, alone.rsquared))
        assert score.adj_r2 == approx(alone.rsquared_adj)
        assert (score.aic - 2, score.bic - np.log(comparison.n)) == approx((alone.aic, alone.bic))


@pytest.mark.parametrize("seed", range(10))
def test_noise_never_lowers_r2_and_ends_in_an_exact_fit(seed):
    s = sample(seed)
    noise = [f"noise({k})" for k in range(len(s.y))]
    scores = compared([("x1", *noise[:k]) for k in range(len(s.y))], **s.form).scores.values()
    assert all(b.r2 >= a.r2 - 1e-14 for a, b in itertools.pairwise(scores))
    last = list(scores)[-1]
    assert (last.r2, last.adj_r2, last.aic, last.bic) == (1, None, None, None)


@pytest.mark.parametrize("case", AWKWARD)
def test_every_nested_model_agrees_with_the_labs_own_fit(case):
    design = lab_for(**AWKWARD[case]).study.design
    models = [design.terms[:k] for k in range(not design.intercept, len(design.terms) + 1)]
    for model, score in compared(models, **AWKWARD[case]).scores.items():
        own = lab_for(**{**AWKWARD[case], "x": list(model) or ""}).study
        if own.design.n == design.n:
            assert score.rank == own.fit.qr.rank
            assert (score.r2, score.aic) == approx((own.summary.r2, own.summary.aic))


def test_an_exact_fit_stays_exact_beside_a_larger_model():
    models = [("x",), ("x", "noise(1)")]
    scores = compared(models, **AWKWARD["exact fit"]).scores.values()
    assert [(score.squares.rss, score.aic) for score in scores] == [(0, None)] * 2


def test_all_models_use_the_rows_that_all_can_use():
    data = "a,b,y\n1,2,1\n2,,3\n3,1,2\n,5,9\n5,7,4\n6,3,8\n7,4,6"
    comparison = compared([("b",), ("a",)], data=data, x="a")
    a, _, y = np.genfromtxt(io.StringIO(data), delimiter=",")[[1, 3, 5, 6, 7]].T
    assert comparison.n == 5
    assert comparison.scores["a",].r2 == approx(np.corrcoef(a, y)[0, 1] ** 2)


def test_each_text_column_has_every_level_without_an_intercept():
    params = {"dataset": "penguins", "intercept": 0}
    scores = compared(
        [("island",), ("species", "island")], **params, x=["species", "island"]
    ).scores
    assert scores["island",].aic == approx(lab_for(**params, x="island").study.summary.aic)


def test_models_that_do_not_suit_the_table_are_left_out():
    data = "a,b,y\n1,,1\n2,,3\n-3,,2\n,5,9\n,7,4"
    models = [("gone",), ("y",), ("b",), ("log(a)",), (), ("a",)]
    assert list(compared(models, data=data, x="a").scores) == [(), ("a",)]
