"""The fan of fitted lines around the true one, with one sample's points."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ols_lab.model.curve import is_straight
from ols_lab.model.section import section_of
from webapp.content.language import Translator, shorten
from webapp.drawing import marks
from webapp.drawing.figure import Chart, axis, points
from webapp.views.sampling.picture import Picture
from webapp.views.sampling.run import STEPS, TRUTH_COLOUR, Run, angle_column

MOST_LINES, MOST_MOVING_CURVES = 80, 8
CURVE_STRIDE = 4
"""A curve is drawn through every fourth point of its section, to keep a tick short."""


def fan(run: Run, t: Translator, label: Callable[[str], str]) -> Picture:
    """The samples' fitted lines along one variable, with the other variables held fixed."""
    design, kept, sigma = run.world.design, run.first_samples, run.settings.sigma
    section = section_of(design, run.j if np.ptp(design.X[:, run.j]) else angle_column(run.world))
    variable, grid = section.axis, section.grid
    straight = section.column is not None or is_straight(design, variable)
    across = axis(
        shorten(label(variable.name), 30), grid, pad=0.15 * bool(variable.levels), ticks=6
    )
    if variable.levels:
        ticks = [(code, shorten(label(level), 12)) for code, level in variable.levels.items()]
        across = replace(across, ticks=ticks)
    else:
        grid = grid[[0, -1]] if straight else grid[::CURVE_STRIDE]
    beta, x = run.settings.beta_in(run.world), variable.values[kept.rows]
    X = section.columns_at(design, grid)
    true = X @ beta
    lines = true + sigma * kept.error @ X.T
    ys = section.columns_at(design, x) @ beta + sigma * kept.epsilon
    held = [np.quantile(drawn, (0.03, 0.97), axis=0) for drawn in (lines, ys)]
    frame = Chart(across, axis(shorten(label(design.response), 30), true, *held, ticks=6), [])
    if run.reps > STEPS:
        earlier = lines[:MOST_LINES]
    else:
        earlier = lines[: run.reps][-(MOST_LINES // 2 if straight else MOST_MOVING_CURVES) :]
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
