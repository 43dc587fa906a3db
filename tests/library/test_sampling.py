"""The simulation against refits by statsmodels, and against theory written out with matrices."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from ols_lab.simulation import rivals, scores
from ols_lab.simulation.cloud import cloud_axes, upright
from ols_lab.simulation.simulate import batches, draw_batch, simulate
from ols_lab.simulation.world import Scenario, build_world
from tests.samples import lab_for, random_table, sample

REPS = 20_000
BROKEN = {
    "none": {},
    "curve": {"curve": 1},
    "omitted": {"omitted": 0.2},
    "shift": {"shift": 0.3},
    "unequal": {"unequal": 1},
    "ar": {"ar": 0.8},
    "negative ar": {"ar": -0.5},
    "collinear": {"collinear": 0.99},
    "skewed": {"errors": "skewed"},
    "heavy": {"errors": "heavy"},
    "several": {"ar": 0.5, "unequal": 0.5, "curve": 0.3},
}


def world_for(form=None, **scenario):
    study = lab_for(**(form or {"dataset": "trend"})).study
    return build_world(study.design, study.fit.qr, Scenario(**scenario))


def covariance(world):
    rows, scales = np.arange(world.design.n), world.noise.scales
    return world.noise.ar ** np.abs(rows[:, None] - rows) * np.outer(scales, scales)


@pytest.mark.parametrize("case", BROKEN)
def test_the_totals_are_those_of_refitting_each_sample(case):
    world = world_for({"data": random_table(25, 2)}, **BROKEN[case])
    X, beta = world.design.X, np.arange(1.0, world.design.p + 1)
    fits = [sm.OLS(X @ beta + eps, X).fit() for eps in draw_batch(world, 3, 0, 40).epsilon]
    estimates, ends = np.array([f.params for f in fits]), np.array([f.conf_int() for f in fits])
    totals = simulate(world, 3, 40)
    assert totals.bias == pytest.approx(estimates.mean(axis=0) - beta, abs=1e-10)
    assert totals.sd == pytest.approx(estimates.std(axis=0, ddof=1))
    assert totals.coverage == pytest.approx(((ends[..., 0] < beta) & (beta < ends[..., 1])).mean(0))


@pytest.mark.parametrize("case", BROKEN)
def test_bias_and_spread_match_theory(case):
    world = world_for(**BROKEN[case])
    A = np.linalg.pinv(world.design.X)
    sd = np.sqrt(np.diag(A @ covariance(world) @ A.T))
    totals = simulate(world, 5, REPS)
    assert world.noise.sd_of(world.weights) == pytest.approx(sd)
    assert world.classical_sd == pytest.approx(np.linalg.norm(A, axis=1))
    assert (np.abs(totals.bias - A @ world.mean_error) < 4 * sd / np.sqrt(REPS)).all()
    assert totals.sd == pytest.approx(sd, rel=4.5 / np.sqrt(2 * REPS))


def exact_coverage(world, j):
    """P((aᵀε)² − c‖Mε‖² ≤ 0) for normal ε, by Imhof's inversion of the characteristic function."""
    X, df = world.design.X, world.df
    A, L = np.linalg.pinv(X), np.linalg.cholesky(covariance(world))
    c = stats.t.ppf(0.975, df) ** 2 * (A[j] @ A[j]) / df
    lam, V = np.linalg.eigh(L.T @ (np.outer(A[j], A[j]) - c * (np.eye(len(X)) - X @ A)) @ L)
    centre = (V.T @ np.linalg.solve(L, world.mean_error)) ** 2
    log_u = np.linspace(-16, 16, 8001)
    z = np.exp(log_u)[:, None] * lam / np.abs(lam).max()
    theta = (np.arctan(z) + centre * z / (1 + z**2)).sum(axis=1) / 2
    log_rho = (np.log1p(z**2) / 4 + centre * z**2 / (1 + z**2) / 2).sum(axis=1)
    return 0.5 - (np.sin(theta) * np.exp(-log_rho)).sum() * (log_u[1] - log_u[0]) / np.pi


@pytest.mark.parametrize("case", [case for case in BROKEN if "errors" not in BROKEN[case]])
def test_coverage_matches_its_exact_value(case):
    world = world_for(**BROKEN[case])
    exact = np.array([exact_coverage(world, j) for j in range(world.design.p)])
    margin = 4 * np.sqrt(exact * (1 - exact) / REPS + 1e-8)
    assert (np.abs(simulate(world, 7, REPS).coverage - exact) < margin).all()
    assert (exact == pytest.approx(0.95, abs=1e-5)) == (case in ("none", "collinear"))


@pytest.mark.parametrize("errors", ["skewed", "heavy"])
def test_without_normality_a_large_sample_restores_shape_and_coverage(errors):
    def kurtosis(n):
        run = batches(world_for({"x": "x"}, n=n, errors=errors), 1, REPS)
        return scores.shape(np.concatenate([batch.error[:, 1] for batch in run]))[1]

    assert kurtosis(5) > 1 > 0.15 > abs(kurtosis(300))
    assert simulate(world_for(n=300, errors=errors), 1, REPS).coverage == pytest.approx(0.95, 0.007)


def test_the_switches_do_what_they_say():
    x = world_for().design.X[:, 1]
    omitted, twin = world_for(omitted=1), world_for(collinear=0.99)
    assert np.corrcoef(x, omitted.z)[0, 1] == pytest.approx(0.9)
    assert (omitted.mean_error @ omitted.weights)[1] == pytest.approx(2 * 0.9 / x.std())
    assert np.corrcoef(twin.design.X[:, 1:].T)[0, 1] == pytest.approx(0.99)
    assert twin.classical_sd[1] / omitted.classical_sd[1] == pytest.approx((1 - 0.99**2) ** -0.5)
    shifted, scales = world_for(shift=1), world_for(unequal=1).noise.scales
    assert shifted.mean_error @ shifted.weights == pytest.approx([2, 0], abs=1e-9)
    assert (scales.max() / scales.min(), np.mean(scales**2)) == pytest.approx((20, 1))
    assert world_for(n=160).classical_sd == pytest.approx(shifted.classical_sd / 2)
    epsilon = np.vstack([batch.epsilon for batch in batches(world_for(ar=0.6), 1, 5000)])
    assert np.mean(epsilon[:, 1:] * epsilon[:, :-1]) == pytest.approx(0.6, abs=0.02)


@pytest.mark.parametrize("errors", ["normal", "skewed", "heavy"])
def test_a_longer_run_begins_with_the_shorter(errors):
    world = world_for(errors=errors, ar=0.3)
    short, long = (np.vstack([b.epsilon for b in batches(world, 2, k)]) for k in (620, 1300))
    assert (short == long[:620]).all()
    assert len(np.unique(long[:, 0])) == 1300


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("scenario", [{}, {"unequal": 1, "ar": 0.5}])
def test_rivals_are_unbiased_and_none_beats_the_best(seed, scenario):
    world = world_for(sample(seed, intercept=seed % 2 == 0).form, **scenario)
    X, j, omega = world.design.X, seed % world.design.p, covariance(world)
    found = rivals.estimators(world, j)
    least = sm.GLS(world.design.y, X, omega).fit().normalized_cov_params[j, j]
    for weights in found.values():
        assert weights @ X == pytest.approx(np.eye(X.shape[1])[j], abs=1e-6)
        assert weights @ omega @ weights >= least * (1 - 1e-9)
    best = found["gls" if scenario else "ols"]
    assert best @ omega @ best == pytest.approx(least)


def test_the_rivals_on_five_points_are_the_textbook_ones():
    found = rivals.estimators(world_for({"x": "x"}), 1)
    assert found["ends"] == pytest.approx(np.array([-1, 0, 0, 0, 1]) / 4)
    assert found["groups"] == pytest.approx(np.array([-1, -1, 0, 1, 1]) / 6)


def test_including_z_removes_the_bias():
    world = world_for(omitted=1)
    assert rivals.controlling(world, 1) @ world.mean_error == pytest.approx(0, abs=1e-10)


@pytest.mark.parametrize("shape", ["tall", "singular"])
def test_the_cloud_is_a_projection_and_upright_triangles_are_true(shape):
    world = world_for(sample(4, shape).form, curve=1)
    axes, batch = cloud_axes(world, 1), draw_batch(world, 1, 0, 20)
    assert axes.T @ axes == pytest.approx(np.eye(3), abs=1e-12)
    assert batch.e @ axes == pytest.approx(batch.epsilon @ axes * (0, 0, 1), abs=1e-10)
    lengths = np.linalg.norm(upright(batch, batch.epsilon @ axes), axis=1)
    assert lengths == pytest.approx(np.linalg.norm(batch.epsilon, axis=1))


def test_shape_agrees_with_scipy():
    values = np.random.default_rng(0).exponential(size=200)
    assert scores.shape(values) == pytest.approx((stats.skew(values), stats.kurtosis(values)))
