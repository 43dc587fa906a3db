"""The theorems of the fit, on tall, singular and wide problems whose answers are known."""

import itertools
import math

import numpy as np
import pytest
import statsmodels.api as sm

from ols_lab.estimate.fit import fit_ols
from ols_lab.estimate.trial import try_beta
from tests.samples import AWKWARD, as_csv, sample

problems = pytest.mark.parametrize(
    ("seed", "shape", "intercept"),
    list(itertools.product(range(12), ["tall", "singular", "wide"], [True, False])),
)


@problems
def test_the_residual_is_the_part_of_y_orthogonal_to_every_column(seed, shape, intercept):
    X, y, beta, e, _ = sample(seed, shape, intercept)
    fit, size = fit_ols(X, y, intercept), np.linalg.norm(y)
    assert np.abs(X.T @ fit.e / np.linalg.norm(X, axis=0)).max() <= 1e-13 * size
    assert fit.e == pytest.approx(e, abs=1e-11 * size)
    assert fit.qr.rank == np.linalg.matrix_rank(X)
    shortest = np.linalg.pinv(X, rcond=1e-12) @ X @ beta
    assert fit.beta == pytest.approx(shortest, abs=1e-8)


@problems
def test_a_tick_gives_the_rss_and_pulls_of_a_direct_calculation(seed, shape, intercept):
    X, y, beta, *_ = sample(seed, shape, intercept)
    guess = beta + np.random.default_rng(seed).normal(size=len(beta))
    trial, residual = try_beta(fit_ols(X, y, intercept), guess), y - X @ guess
    assert trial.rss == pytest.approx(residual @ residual, rel=1e-11)
    assert trial.xt_residual == pytest.approx(X.T @ residual, rel=1e-9, abs=1e-9)


@problems
def test_the_scene_keeps_all_six_distances(fit, seed, shape, intercept):
    problem = X, y, beta, e, _ = sample(seed, shape, intercept)
    guess = beta + np.random.default_rng(seed).normal(size=len(beta))
    scene = fit(**problem.form, beta=",".join(map(repr, guess.tolist())))["scene"]
    true = {"origin": 0 * y, "y": y, "y_hat": y - e, "trial": X @ guess}
    for a, b in itertools.combinations(true, 2):
        wanted = np.linalg.norm(true[a] - true[b])
        assert math.dist(scene[a], scene[b]) == pytest.approx(wanted, rel=1e-9, abs=1e-10)


@pytest.mark.parametrize("name", AWKWARD)
def test_the_scene_of_awkward_data_is_a_right_triangle_with_the_right_sides(fit, name):
    first = fit(**AWKWARD[name])
    reply = fit(**AWKWARD[name], beta=",".join(repr(2 * b) for b in first["beta"]))
    scene, fitted = reply["scene"], math.hypot(*reply["fitted"])
    assert math.dist(scene["y"], scene["y_hat"]) == pytest.approx(math.sqrt(reply["rss"]), 1e-9, 0)
    assert math.dist(scene["trial"], scene["y_hat"]) == pytest.approx(fitted, 1e-7, 0)
    assert math.dist(scene["y"], scene["trial"]) ** 2 == pytest.approx(
        reply["trial"]["rss"], 1e-9, 0
    )


@problems
def test_units_change_neither_rank_nor_fitted_values(seed, shape, intercept):
    X, y, *_ = sample(seed, shape, intercept)
    units = 10.0 ** np.random.default_rng(seed).uniform(-30, 30, X.shape[1])
    units[:intercept] = 1
    before, after = fit_ols(X, y, intercept), fit_ols(X * units, y, intercept)
    assert after.qr.rank == before.qr.rank
    assert after.y_hat == pytest.approx(before.y_hat, abs=1e-10 * np.linalg.norm(y))


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_statistics_agree_with_statsmodels(fit, seed, intercept):
    problem = sample(seed, intercept=intercept)
    reply, theirs = fit(**problem.form), sm.OLS(problem.y, problem.X).fit()
    wanted = {
        "beta": theirs.params,
        "se": theirs.bse,
        "t": theirs.tvalues,
        "f": theirs.fvalue,
        "p_values": theirs.pvalues,
        "rss": theirs.ssr,
        "ess": theirs.ess,
        "r2": theirs.rsquared,
        "adj_r2": theirs.rsquared_adj,
        "leverage": theirs.get_influence().hat_matrix_diag,
        # R counts σ² as a parameter, and statsmodels does not.
        "aic": theirs.aic + 2,
        "bic": theirs.bic + math.log(len(problem.y)),
    }
    for name, value in wanted.items():
        assert reply[name] == pytest.approx(value, rel=1e-8), name


def test_timestamps_as_x_lose_no_digits(fit):
    seconds = 1767225600 + 10.0 * np.arange(40)
    wiggle = np.tile([1, -1, -1, 1], 10) / 4
    reply = fit(data=as_csv(seconds[:, None], 20 + (seconds - seconds[0]) / 16 + wiggle))
    assert reply["beta"] == pytest.approx([20 - seconds[0] / 16, 1 / 16], rel=1e-14)
    assert reply["rss"] == pytest.approx(2.5, rel=1e-12)


@pytest.mark.parametrize(
    ("name", "note", "undefined"),
    [
        ("one row", "one_row", ["r2", "adj_r2", "f", "aic"]),
        ("two rows", "saturated", ["adj_r2", "f", "aic"]),
        ("constant x", "constant_x", ["f"]),
        ("constant y", "constant_y", ["r2", "adj_r2", "f", "aic"]),
        ("exact fit", "exact_fit", ["f", "aic"]),
        ("wide", "more_columns_than_rows", ["adj_r2", "f", "aic"]),
        ("kelvin", "rank_deficient", []),
        ("no intercept", "uncentred", []),
    ],
)
def test_degenerate_data_is_an_ordinary_result(fit, name, note, undefined):
    reply = fit(**AWKWARD[name])
    assert note in [each["code"] for each in reply["notes"]]
    assert [key for key in ("r2", "adj_r2", "f", "aic") if reply[key] is None] == undefined
