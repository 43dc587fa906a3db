"""The projection scene around the true Xβ: a cloud of y, and its shadow of ŷ."""

import numpy as np

from ols_lab.geometry.frame import Frame
from webapp.content.language import Translator
from webapp.drawing import marks, stage
from webapp.drawing.stage import ORIGIN
from webapp.views.sampling.picture import Picture
from webapp.views.sampling.run import STEPS, TRUTH_COLOUR, Run

FLAT = np.array([1.0, 1.0, 0.0])
"""Multiplying a point by this projects it onto the floor, which is col(X)."""
TURN = np.array([[0.8, 0.6, 0], [-0.6, 0.8, 0], [0, 0, 1]])
"""A rotation about the vertical, so that the estimate grows across the screen, not into it."""
FRAMED = 0.85
"""The share of the cloud, nearest its middle, that the cameras keep in view."""


def cloud(run: Run, t: Translator, true_lengths: bool) -> Picture:
    ys = run.first_samples.upright if true_lengths else run.first_samples.shadows
    ys = (ys @ TURN if run.world.qr.rank > 1 else ys).round(2)
    distances = np.linalg.norm(ys - np.median(ys, axis=0), axis=1)
    held = ys[:STEPS][distances[:STEPS] <= np.quantile(distances, FRAMED)]
    top = held[np.argmax(held[:, 2])]
    at = Frame(top, top * FLAT, np.zeros(0), np.zeros(0), run.world.qr.rank)
    scene = stage.stage(at, [], [ORIGIN, *held, *held * FLAT])

    y, many = ys[run.shown], run.reps > STEPS
    y_hat, size = y * FLAT, 1.8 if many else 2.5
    samples = [
        marks.dots(ys[: run.reps], "y", size=size, alpha=0.3, name="ys"),
        marks.dots(ys[: run.reps] * FLAT, "fit", size=size, alpha=0.5, name="shadows"),
    ]
    shown = [
        marks.area((ORIGIN, y_hat, y), TRUTH_COLOUR, fill=0.12, width=0.1),
        marks.line((ORIGIN, y_hat), "fit", width=2, alpha=1),
        marks.arrow(ORIGIN, y, TRUTH_COLOUR, width=3, alpha=1, label="ε", at=0.55, name="error"),
    ]
    if run.world.df:
        shown += [
            marks.line((y_hat, y), "e", width=3.5, alpha=1, label="e = Mε", at=0.5, name="e"),
            marks.right_angle(y_hat, ORIGIN, y, "e"),
            marks.dots((y,), "y", size=5, label="y"),
        ]
    shown += [
        marks.dots((y_hat,), "fit", size=5, label="ŷ" if run.world.df else "y = ŷ"),
        marks.dots((ORIGIN,), TRUTH_COLOUR, size=6, label=t("sampling.true_mean")),
    ]
    samples += [{**mark, "glides": True} for mark in shown]
    return Picture(scene, samples, t("sampling.alt.cloud", reps=run.reps))
