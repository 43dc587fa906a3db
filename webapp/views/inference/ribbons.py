"""The picture of a fit along one variable, with its confidence and prediction bands."""

from collections.abc import Sequence

import numpy as np

from ols_lab.arrays import Array
from ols_lab.inference.uncertainty import Band, Forecast, forecast
from ols_lab.model.section import Section
from webapp.content.language import shorten
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.drawing.jitter import jitter
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab
from webapp.drawing.sample import MOST_POINTS, thin
from webapp.state.inference import LEVEL


def forecast_along(lab: Lab, section: Section, values: Array) -> Forecast:
    study, X0 = lab.study, section.columns_at(lab.study.design, values)
    return forecast(study.fit, study.summary, lab[LEVEL], study.root, X0)


def place(section: Section, values: Array) -> Array:
    """Where values of the variable are drawn. A category's levels stand at 0, 1, 2 and so on."""
    return np.searchsorted(section.grid, values) * 1.0 if section.axis.levels else values


def held_text(lab: Lab, section: Section) -> list[str]:
    """Each other variable with the value at which it is held."""
    return [
        f"{lab.label(v.name)} = {lab.label(v.levels.get(value, '')) or show(value)}"
        for v in lab.study.design.variables
        if (value := section.held.get(v.name)) is not None
    ]


def intervals(x: Array, at: Forecast) -> list[Mark]:
    """Both intervals as upright bars, with the prediction on them."""
    bars = [
        marks.segments(points(x, band.low), points(x, band.high), colour, width=width, name=name)
        for name, band, colour, width in (
            ("band-new", at.new, "c2", 2.5),
            ("band-mean", at.mean, "fit", 6),
        )
    ]
    return [*bars, marks.dots(points(x, at.centre), "fit", size=5)]


def _ribbon(x: Array, band: Band, colour: str, label: str, at: float, dash: bool) -> list[Mark]:
    """One band as a shaded area. A dashed band is labelled on its upper edge, a solid one on its
    lower edge, and `at` says how far along."""
    known = np.isfinite(band.se)
    if not known.any():
        return []
    low, high = points(x, band.low), points(x, band.high)
    style = {"width": 1.3, "dash": dash}
    return [
        marks.area(np.vstack([low[known], high[known][::-1]]), colour, fill=0.07 if dash else 0.2),
        marks.line(low, colour, **style, label=label * (not dash), at=at),
        marks.line(high, colour, **style, label=label * dash, at=at),
    ]


def _blocks(lab: Lab, x: Array, along: Forecast) -> list[Mark]:
    """For a category the bands are one box for each level, with nothing between them."""
    contents = []
    for line, band, colour, fill in (
        ("new", along.new, "c2", 0.07),
        ("mean", along.mean, "fit", 0.2),
    ):
        corners = points(x - 0.4, band.low), points(x + 0.4, band.high)
        contents.append(marks.boxes(*corners, colour, fill=fill, width=1))
        if np.isfinite(band.high[0]):
            contents.append(
                marks.label((x[0], band.high[0]), lab.t(f"inference.line.{line}"), colour)
            )
    return contents


def figure(lab: Lab, section: Section, along: Forecast, more: Sequence[Mark] = ()) -> Chart:
    design, variable = lab.study.design, section.axis
    drawn, y = thin(design.n, MOST_POINTS), section.adjusted_y(design, lab.study.fit)
    x, title = place(section, section.grid), shorten(lab.label(variable.name), 40)
    spots = place(section, variable.values[drawn])
    if variable.levels:
        spots += jitter(design.rows[drawn])
        ticks = [
            (k, shorten(lab.label(name), 12)) for k, name in enumerate(variable.levels.values())
        ]
        across, bands = Axis(title, -0.5, len(x) - 0.5, ticks), _blocks(lab, x, along)
    else:
        across = axis(title, x, pad=0)
        bands = [
            *_ribbon(x, along.new, "c2", lab.t("inference.line.new"), 0.25, True),
            *_ribbon(x, along.mean, "fit", lab.t("inference.line.mean"), 0.85, False),
            marks.line(points(x, along.centre), "fit", width=2.5),
        ]
    size = 4.5 if design.n <= 30 else 2.5 if design.n <= 400 else 1.5
    style = {"size": size, "alpha": 1 if design.n <= 30 else 0.45, "rows": design.rows[drawn]}
    framed = (section.span[0] <= section.grid) & (section.grid <= section.span[1])
    heights = y, along.centre[framed], along.new.low[framed], along.new.high[framed]
    up = axis(shorten(lab.label(design.response), 30), *heights)
    return Chart(across, up, [marks.dots(points(spots, y[drawn]), "y", **style), *bands, *more])
