"""The right answer to every bundled step, worked out here without the lab's own mathematics.

A step that is added to the course needs a line here, and a lesson whose key is wrong disagrees."""

import io

import numpy as np
import pandas as pd

from webapp.content import datasets
from webapp.course.practice import practice_table

FACTORS = ["size", "value", "momentum", "low_vol"]
PLANT = ["air_flow", "water_temp", "acid_conc"]


class Fit:
    """Least squares by numpy. By default y is the last column, and the others are predictors."""

    def __init__(self, table, x=None):
        x = list(table.columns[:-1]) if x is None else x
        self.X = np.column_stack([np.ones(len(table)), table[x]])
        self.x, self.y = self.X[:, -1], table.iloc[:, -1].to_numpy(float)
        self.beta = np.linalg.lstsq(self.X, self.y)[0]
        self.e = self.y - self.X @ self.beta
        self.rss, self.tss = self.e @ self.e, np.sum((self.y - self.y.mean()) ** 2)
        self.H = self.X @ np.linalg.pinv(self.X)
        self.sums = [(self.x - self.x.mean()) @ (v - v.mean()) for v in (self.x, self.y)]

    def rss_at(self, beta):
        return np.sum((self.y - self.X @ beta) ** 2)


def _f_ratio(table):
    small, full = Fit(table, PLANT[:1]), Fit(table, PLANT)
    return [(small.rss - full.rss) / 2 / (full.rss / (len(table) - 4))]


def _curvature(table):
    fit = Fit(table)
    v = np.array([fit.x.mean(), -1])
    return [v @ fit.X.T @ fit.X @ v]


def _best(table, x=None):
    return {"beta": ",".join(map(repr, Fit(table, x).beta.tolist()))}


def _best_tilt(table):
    fit, own = Fit(table, FACTORS), Fit(table[[*FACTORS, "signal"]]).e
    return {"partial_tilt": str(np.corrcoef(own, fit.e)[0, 1])}


def _negative_celsius(table):
    intercept, slope = Fit(table, ["celsius"]).beta.tolist()
    return {"beta": f"{intercept - (slope + 1) * 273.15!r},-1,{slope + 1!r}"}


NUMBERS = {
    "projection/one-axis-each": ("three-points", lambda t: Fit(t).y),
    "projection/right-angle": ("three-points", lambda t: Fit(t).e[2:]),
    "projection/pythagoras": ("five-points", lambda t: [Fit(t).rss_at([2.5, 0.6])]),
    "question/model": ("factors", lambda t: [len(FACTORS) + 1, len(t)]),
    "minimum/normal-equations": ("five-points", lambda t: Fit(t).beta),
    "hat/nudge": ("five-points", lambda t: [10 * Fit(t).H[4, 4]]),
    "hat/trace": ("five-points", lambda t: [np.trace(Fit(t).H), np.trace(np.eye(5) - Fit(t).H)]),
    "line/slope": ("five-points", lambda t: Fit(t).sums),
    "exercise/a": ("five-points", lambda t: (Fit(t).X.T @ Fit(t).X)[np.triu_indices(2)]),
    "exercise/b": ("five-points", lambda t: Fit(t).beta[::-1]),
    "exercise/c": ("five-points", lambda t: [t.x.mean(), Fit(t).beta @ [1, t.x.mean()]]),
    "exercise/d": ("five-points", lambda t: [Fit(t).e[0], Fit(t).e[1:].sum()]),
    "exercise/practice": (None, lambda t: [*Fit(t).sums, *Fit(t).beta[::-1]]),
    "squares/triangle": ("five-points", lambda t: [Fit(t).rss / Fit(t).tss]),
    "inference/f": ("stack-loss", _f_ratio),
    "answer/left": ("factors", lambda t: [Fit(t, FACTORS).rss / Fit(t, FACTORS).tss]),
    "refresher/rank": ("kelvin", lambda t: [np.linalg.matrix_rank(Fit(t).X, tol=1e-8)]),
    "refresher/positive-definite": ("five-points", _curvature),
}
"""By step: its table, and the numbers for its blanks."""

GOALS = {
    "projection/a-line-is-a-point": ("three-points", lambda t: _best(t.iloc[[0, 2]])),
    "projection/nearest": ("three-points", _best),
    "question/returns": ("factors", lambda t: _best(t, FACTORS)),
    "minimum/by-hand": ("five-points", _best),
    "minimum/gradient": ("five-points", _best),
    "line/means": ("trend", _best),
    "squares/noise": (None, lambda _: {"x": PLANT + [f"noise({k})" for k in range(1, 18)]}),
    "singular/repeat": (None, lambda _: {"x": [*PLANT, "air_flow"]}),
    "singular/walk": ("kelvin", _negative_celsius),
    "penalty/lasso": (None, lambda _: {"lasso": "1500"}),
    "penalty/validation": (None, lambda _: {"lasso": "25"}),
    "assumptions/bias": (None, lambda _: {"curve": "1"}),
    "inference/anscombe": (None, lambda _: {"dataset": "anscombe-4"}),
    "answer/residual-on-residual": ("factors", _best_tilt),
    "refresher/column-space": (None, lambda _: {"beta": "2,1"}),
}
"""By step: its table if that is needed, and parameters that do what the task asks."""

CHOICES = {
    "projection/floor": "No line passes",
    "projection/which-angle": "to each column",
    "question/columns": "not a mix of the columns",
    "minimum/by-eye": "flatter",
    "minimum/one-bottom": "independent",
    "hat/twice": "again",
    "line/plane": "flippers are equally long",
    "squares/no-intercept": "RSS is larger",
    "squares/choose": "both lower without it",
    "singular/scissors": "coefficients",
    "singular/digits": "QR and SVD keep about half",
    "penalty/ridge": "RSS rises",
    "sampling/error-and-residual": "Nothing",
    "sampling/unbiased": "average over many samples",
    "sampling/efficient": "more spread out",
    "sampling/large-n": "the truth, and turn normal",
    "assumptions/coverage": "too short",
    "assumptions/cause": "false value",
    "inference/t": "would be common",
    "inference/bands": "Only the confidence band",
    "answer/own-part": "at right angles to the factors",
    "answer/verdict": "more than chance would",
    "refresher/transpose": r"$\beta^\top X^\top X\beta$",
    "refresher/gradient": r"$A\beta = b$",
}
"""By step: words that only its right choice has."""


def right_form(place, step, table_text=None):
    """What to post to pass a step, on its own table or on `table_text`."""
    if step.choices:
        (index,) = [i for i, c in enumerate(step.choices) if CHOICES[place] in c.text["en"]]
        return {"answer": [str(index)]}
    name, solve = (NUMBERS if step.blanks else GOALS)[place]
    text = table_text or (datasets.find(name).text if name else practice_table(1))
    solution = solve(pd.read_csv(io.StringIO(text)))
    return {"answer": [f"{round(v, 9):.6g}" for v in solution]} if step.blanks else solution
