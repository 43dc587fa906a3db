"""Confidence and prediction bands along one variable, read off at a point that slides."""

import numpy as np

from ols_lab.arrays import Array
from ols_lab.inference.uncertainty import Band, Forecast, forecast
from ols_lab.model.section import Section, section_of
from webapp.content.language import shorten
from webapp.content.numerals import digits_to_tell, show
from webapp.content.rounding import round_step, snap
from webapp.drawing import marks
from webapp.drawing.figure import Chart, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab, Live, Panel
from webapp.drawing.sample import MOST_POINTS, thin
from webapp.state.study import Study, derived
from webapp.views.inference.cells import Cell, Explanation, Row, chosen, digits_for, why_undefined
from webapp.views.inference.options import ALONG, AT, LEVEL, ROBUST, percent, root_of

KINDS = ("centre", "se", "low", "high")
LINES = ("mean", "new")
FIGURE = "inference-bands"
STEPS = 100


@derived
def _section(study: Study, j: int) -> tuple[Section, float, float]:
    """With the slider's step, and where it starts: away from the mean, where a band is thinnest."""
    section = section_of(study.design, j)
    step = round_step(float(np.ptp(section.grid)) / STEPS or 1.0)
    start = min(section.axis.values.mean() + section.axis.values.std(), section.axis.values.max())
    return section, step, snap(float(start), step)


def _column(lab: Lab) -> int:
    design, asked = lab.study.design, lab[ALONG]
    return asked if asked is not None and asked in design.slopes else int(design.intercept)


def _forecast(lab: Lab, section: Section, values: Array) -> Forecast:
    study, X0 = lab.study, section.columns_at(lab.study.design, values)
    return forecast(study.fit, study.summary, lab[LEVEL], root_of(study, lab[ROBUST]), X0)


def _position(lab: Lab, section: Section, start: float) -> float:
    asked = lab[AT]
    return asked if asked is not None and section.grid[0] <= asked <= section.grid[-1] else start


def _ribbon(x: Array, band: Band, colour: str, label: str, at: float, dash: bool) -> list[Mark]:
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


def _figure(lab: Lab, section: Section, along: Forecast) -> Chart:
    design, x = lab.study.design, section.grid
    drawn = thin(design.n, MOST_POINTS)
    cloud = marks.dots(
        points(section.axis.values[drawn], section.adjusted_y(design, lab.study.fit)[drawn]),
        "y",
        size=4.5 if design.n <= 30 else 2.5 if design.n <= 400 else 1.5,
        alpha=1 if design.n <= 30 else 0.45,
        rows=design.rows[drawn],
    )
    contents = [
        cloud,
        *_ribbon(x, along.new, "c2", lab.t("inference.line.new"), 0.25, True),
        *_ribbon(x, along.mean, "fit", lab.t("inference.line.mean"), 0.85, False),
        marks.line(points(x, along.centre), "fit", width=2.5),
    ]
    within = (section.axis.values.min() <= x) & (x <= section.axis.values.max())
    heights = (
        section.adjusted_y(design, lab.study.fit),
        along.centre[within],
        along.new.low[within],
        along.new.high[within],
    )
    return Chart(
        axis(shorten(section.axis.name, 40), x, pad=0),
        axis(shorten(design.response, 30), *heights),
        contents,
    )


def _explain(lab: Lab, along: Forecast, kind: str, line: str) -> Explanation:
    def live(kind: str, line: str = line) -> str:
        return rf"{{\live{{inference.{kind}.{line}}}}}"

    if np.isnan(along.centre).mean() > 0.9:
        return Explanation("not_estimable")
    if kind == "centre":
        return Explanation(kind, [r"\hat y_0 = x_0^\top\hat\beta", "= " + live(kind)])
    if np.isnan(along.mean.se).all():
        return why_undefined(lab)
    if kind == "se" and line == "mean":
        inside = r"x_0^\top V x_0" if lab[ROBUST] else r"\hat\sigma^2 x_0^\top(X^\top X)^{-1}x_0"
        return Explanation(
            "mean_se", [rf"\mathrm{{se}}(\hat y_0) = \sqrt{{{inside}}}", "= " + live(kind)]
        )
    if kind == "se":
        squares = rf"= \sqrt{{({live(kind, 'mean')})^2 + ({live('sigma', 'fit')})^2}}"
        name = r"\sqrt{\mathrm{se}(\hat y_0)^2 + \hat\sigma^2}"
        return Explanation("new_se", [name, squares, "= " + live(kind)])
    sign = "-" if kind == "low" else "+"
    steps = [
        rf"\hat y_0 {sign} t^*\,\mathrm{{se}}",
        rf"= {live('centre')} {sign} {live('critical', 'fit')} \times {live('se')}",
        "= " + live(kind),
    ]
    return Explanation(f"{line}_interval", steps, {"level": percent(lab[LEVEL])})


def still(lab: Lab) -> Panel:
    design, j = lab.study.design, _column(lab)
    section, step, start = _section(lab.study, j)
    along = _forecast(lab, section, section.grid)
    rows = [
        Row(lab.t(f"inference.line.{line}"), [Cell(kind, line, "", live=True) for kind in KINDS])
        for line in LINES
    ]
    selected = chosen(lab, rows, "high.mean")
    return Panel(
        {FIGURE: _figure(lab, section, along)},
        {
            "kinds": KINDS,
            "rows": rows,
            "selected": selected,
            "why": _explain(lab, along, selected.kind, selected.line),
            "verdict": "",
            "alts": {},
            "column": j if len(design.slopes) > 1 and not design.variable else None,
            "name": section.axis.name,
            "track": (snap(section.grid[0] + step, step), section.grid[-1], step),
            "at": _position(lab, section, start),
            "drawn": min(design.n, MOST_POINTS),
        },
    )


def live(lab: Lab) -> Live:
    section, step, start = _section(lab.study, _column(lab))
    x = _position(lab, section, start)
    here = _forecast(lab, section, np.array([x]))
    centre, spread = float(here.centre[0]), float(here.mean.se[0])
    digits = digits_for(centre, spread)
    text = {
        "inference.at": show(x, digits_to_tell(x, step)),
        "inference.sigma.fit": show(lab.study.summary.sigma),
        "inference.critical.fit": show(here.critical),
    }
    moving = []
    for line, band, colour, width in (("new", here.new, "c2", 2.5), ("mean", here.mean, "fit", 6)):
        low, high = float(band.low[0]), float(band.high[0])
        values = show(centre, digits), show(band.se[0]), show(low, digits), show(high, digits)
        text |= {f"inference.{kind}.{line}": v for kind, v in zip(KINDS, values, strict=True)}
        moving.append(marks.line([(x, low), (x, high)], colour, width=width, name=f"band-{line}"))
    moving.append(marks.dots([(x, centre)], "fit", size=5))
    ends = {f"{line}_{end}": text[f"inference.{end}.{line}"] for line in LINES for end in KINDS[2:]}
    text[f"{FIGURE}.alt"] = lab.t("inference.alt.bands", x=text["inference.at"], **ends)
    return Live(marks={FIGURE: moving}, text=text)
