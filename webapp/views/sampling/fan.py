"""The fan of fitted lines around the true one, with one sample's points."""

import numpy as np

from ols_lab.arrays import Array
from ols_lab.model.curve import Curve, curve_of
from webapp.content.language import Translator, shorten
from webapp.drawing import marks
from webapp.drawing.figure import Chart, axis, points
from webapp.views.sampling.picture import Picture
from webapp.views.sampling.run import STEPS, TRUTH_COLOUR, Run, witness

MOST_LINES, MOST_MOVING_CURVES, CURVE_POINTS = 80, 8, 30


def _model(run: Run) -> tuple[Curve, Array]:
    """Where the model is drawn, and the rows of X as they are drawn. With several variables it
    runs along one, and the others are held at their means."""
    design, rows = run.world.design, run.kept.rows
    if curve := curve_of(design):
        return curve if curve.straight else curve_of(design, CURVE_POINTS) or curve, design.X[rows]
    j = run.j if np.ptp(design.X[:, run.j]) else witness(run.world)
    x = design.X[:, j]
    ends = axis("", x)
    grid = np.array([ends.low, ends.high])
    X = np.tile(design.X.mean(axis=0), (2 + len(rows), 1))
    X[:, j] = [*grid, *x[rows]]
    return Curve(design.names[j], x, grid[:, None], X[:2]), X[2:]


def fan(run: Run, t: Translator) -> Picture:
    (curve, X), kept, sigma = _model(run), run.kept, run.settings.sigma
    beta, grid, x = run.settings.beta_in(run.world), curve.grid[:, 0], curve.x[kept.rows]
    true = curve.X @ beta
    lines, ys = true + sigma * kept.error @ curve.X.T, X @ beta + sigma * kept.epsilon
    held = [np.quantile(drawn, (0.03, 0.97), axis=0) for drawn in (lines, ys)]
    frame = Chart(
        axis(shorten(curve.name, 30), grid, pad=0, ticks=6),
        axis(shorten(run.world.design.response, 30), true, *held, ticks=6),
        [],
    )
    if run.reps > STEPS:
        earlier = lines[:MOST_LINES]
    else:
        earlier = lines[: run.reps][-(MOST_LINES // 2 if curve.straight else MOST_MOVING_CURVES) :]
    few = len(x) <= 30
    samples = [
        marks.lines(points(grid, earlier), "fit", width=1, alpha=0.25, name="fan"),
        marks.line(points(grid, true), TRUTH_COLOUR, width=3, dash=True, at=0.08)
        | {"label": t("sampling.true_mean")},
        marks.line(points(grid, lines[run.shown]), "fit", width=2.5, label="ŷ", at=0.92)
        | {"glides": True},
        marks.dots(points(x, ys[run.shown]), "y", size=4 if few else 2.5, glides=True),
    ]
    return Picture(frame, samples, t("sampling.alt.fan", count=len(earlier)))
