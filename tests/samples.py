"""Seeded least squares problems with known answers, and awkward tables, for every test to use."""

from typing import NamedTuple

import numpy as np

from webapp.content.language import Translator
from webapp.drawing.panel import open_lab
from webapp.state.state import State
from webapp.views import PARAMS


class Sample(NamedTuple):
    """y = Xβ + e, where e is orthogonal to X by construction."""

    X: np.ndarray
    y: np.ndarray
    beta: np.ndarray
    e: np.ndarray
    intercept: bool

    @property
    def form(self):
        return {"data": as_csv(self.X[:, self.intercept :], self.y), "intercept": +self.intercept}


def sample(seed, shape="tall", intercept=True):
    """`shape` is "tall" (full rank), "singular" (one dependent column) or "wide" (p > n)."""
    random = np.random.default_rng(seed)
    p = int(random.integers(4 if shape != "tall" else 2, 8))
    n = int(random.integers(2, p)) if shape == "wide" else p + int(random.integers(2, 30))
    X = (random.normal(size=(n, p)) + random.normal(size=p)) * 10 ** random.uniform(-1, 1, p)
    if intercept:
        X[:, 0] = 1
    if shape == "singular":
        X[:, -1] = 2 * X[:, 1] - 3 * X[:, 0]
    beta = random.normal(size=p)
    outside = np.linalg.svd(X)[0][:, np.linalg.matrix_rank(X) :]
    e = outside @ random.normal(size=outside.shape[1])
    return Sample(X, X @ beta + e, beta, e, intercept)


def as_csv(predictors, y):
    names = [f"x{j + 1}" for j in range(predictors.shape[1])]
    rows = np.column_stack([predictors, y]).tolist()
    return "\n".join([",".join([*names, "y"]), *(",".join(map(repr, row)) for row in rows)])


def random_table(n, k, seed=0):
    """n rows of k predictors and y."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, k)).round(4)
    return as_csv(X, (1 + X @ random.normal(size=k) + random.normal(size=n)).round(4))


def lab_for(**params):
    """The Lab that a view is given for these request parameters."""
    fields = {
        k: [str(v) for v in (vs if isinstance(vs, list) else [vs])] for k, vs in params.items()
    }
    state = State.parse(fields, PARAMS)
    return open_lab(state, Translator(params.get("lang", "en")))


HOSTILE = "<img src=x onerror=alert(1)>$\\frac{{7*7}}&%_^#\"'"
AWKWARD = {
    "one row": {"data": "x,y\n2,3"},
    "two rows": {"data": "x,y\n1,3\n2,7"},
    "constant x": {"data": "x,y\n4,2.5\n4,3.1\n4,1.9\n4,2.8"},
    "constant y": {"data": "x,y\n1,0.1\n2,0.1\n3,0.1\n4,0.1"},
    "zero y": {"data": "x,y\n1,0\n2,0\n3,0"},
    "zero x": {"data": "x,y\n0,1\n0,2\n0,4", "intercept": 0},
    "zero column": {"data": "a,b,y\n0,1,1\n0,2,2\n0,3,4\n0,5,4"},
    "zero fit": {"data": "x,y\n1,1\n2,-2\n3,1"},
    "exact fit": {"data": "x,y\n0.1,1.37\n0.2,1.44\n0.3,1.51\n0.4,1.58"},
    "intercept alone": {"x": ""},
    "no intercept": {"intercept": 0},
    "repeated column": {"x": ["x", "x"]},
    "polynomial": {"x": ["x", "x^2", "log(x)"]},
    "three by three": {"dataset": "three-points", "x": ["x", "x^2"], "literal": 1},
    "leverage one": {"dataset": "anscombe-4"},
    "timestamps": {
        "data": "t,y\n1767225600,20.1\n1767225610,20.6\n1767225620,20.9\n1767225630,21.6"
    },
    "tiny": {"data": "x,y\n1e-90,2e-95\n2e-90,3e-95\n3e-90,7e-95\n5e-90,8e-95"},
    "huge": {"data": "x,y\n1e90,2e95\n2e90,3e95\n3e90,7e95\n5e90,8e95"},
    "kelvin": {
        "data": "celsius,kelvin,y\n10,283.15,1\n15.5,288.65,3\n21,294.15,2\n30,303.15,6\n4,277.15,0"
    },
    "wide": {"data": random_table(4, 6)},
    "indicators": {"dataset": "penguins", "x": ["species", "flipper_length_mm", "sex"]},
    "longley": {"dataset": "longley"},
    "hostile names": {"data": f"{HOSTILE}\tb{HOSTILE}\n1\t2\n2\t3\n3\t5\n4\t4"},
}
