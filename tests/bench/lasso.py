"""Our lasso path beside scikit-learn's: `python -m tests.bench lasso`."""

import time
import warnings

import numpy as np
from sklearn.linear_model import lars_path

from ols_lab.estimate.lasso import lasso_path

TRIALS = 200


def violation(A, b, lams, gammas):
    """The worst breach of the optimality conditions at a path's own knots, as a share of λ_max."""
    pull, lams = 2 * (b - gammas @ A.T) @ A, lams[:, None]
    breach = np.where(abs(gammas) > 1e-10, abs(pull - lams * np.sign(gammas)), abs(pull) - lams)
    return breach.max() / max(lams.max(), 1e-6)


def problem(random, kind, n, k):
    X = random.integers(0, 2, (n, k)) if kind == "indicators" else random.normal(size=(n, k))
    if kind == "repeated":
        X[:, -1] = X[:, 0]
    y, spread = random.integers(0, 4, n), X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1), y - y.mean()


def main():
    warnings.simplefilter("ignore")
    random = np.random.default_rng(0)
    for kind in ("normal", "indicators", "repeated"):
        ours = theirs = 0
        for _ in range(TRIALS):
            A, b = problem(random, kind, random.integers(4, 20), random.integers(2, 14))
            path, (alphas, _, gammas) = lasso_path(A, b), lars_path(A, b, method="lasso")
            ours += violation(A, b, path.knots, path.gammas) > 1e-3
            theirs += violation(A, b, 2 * len(b) * alphas, gammas.T) > 1e-3
        print(f"{kind}: of {TRIALS} paths, ours wrong {ours}, lars_path wrong {theirs}")
    A, b = problem(random, "normal", 60, 100)
    began = time.process_time()
    lasso_path(A, b)
    print(f"60 × 100: {1000 * (time.process_time() - began):.0f} ms of CPU")
