"""Confidence and prediction bands along one variable, read off at a point that slides."""

import math

import numpy as np

from ols_lab.inference.uncertainty import Forecast
from ols_lab.model.section import Section, axis_names, section_of
from ols_lab.problems import Note
from webapp.content.numerals import digits_to_tell, show
from webapp.content.rounding import round_step, snap
from webapp.drawing.arithmetic import choose_digits, room
from webapp.drawing.chosen import choose_column
from webapp.drawing.panel import Lab, Live, Panel
from webapp.drawing.sample import MOST_POINTS
from webapp.state.inference import LEVEL
from webapp.state.study import Study, derived
from webapp.views.inference import ribbons
from webapp.views.inference.cells import Cell, Explanation, Row, chosen, digits_for, why_undefined
from webapp.views.inference.options import ALONG, AT, EXPLAIN, percent

KINDS = ("centre", "se", "low", "high")
LINES = ("mean", "new")
USUAL_CELL = "high.mean"
FIGURE = "inference-bands"
STEPS = 100


@derived
def _section(study: Study, j: int) -> tuple[Section, float]:
    """The fit along column j's variable, and the default place to read it off. That is column j's
    level of a category, or else one standard deviation above the mean, since the band is unusually
    thin at the mean itself."""
    section = section_of(study.design, j)
    x = section.axis.values
    if section.axis.levels:
        own = np.nan_to_num(section.columns_at(study.design, section.grid)[:, j]) != 0
        return section, float(section.grid[own.argmax()])
    return section, snap(float(min(x.mean() + x.std(), x.max())), _step(section))


def _step(section: Section) -> float:
    return round_step(float(np.ptp(section.grid)) / STEPS or 1.0)


def _column(lab: Lab) -> tuple[int, Note | None]:
    design = lab.study.design
    return choose_column(
        design, lab[ALONG], design.slopes or [0], min(int(design.intercept), design.p - 1)
    )


def _position(lab: Lab, section: Section, start: float) -> float:
    """Where the bands are read off. For a category, `band_at` is the indicator's value, and 0
    stands for the first level."""
    if (asked := lab[AT]) is None:
        return start
    return asked if not section.axis.levels else start if asked else float(section.grid[0])


def _explain(lab: Lab, along: Forecast, kind: str, line: str) -> Explanation:
    def live(key: str) -> str:
        return rf"{{\live{{inference.{key}}}}}"

    result, (a, b, c) = live(f"{kind}.{line}"), (live(f"operand.{k}") for k in range(3))
    worked = rf"\mathrel{live('sign')} {result}"
    if np.isnan(along.centre).mean() > 0.9:
        return Explanation("not_estimable")
    if kind == "centre":
        return Explanation(kind, [r"\hat y_0 = x_0^\top\hat\beta", "= " + result])
    if np.isnan(along.mean.se).all():
        return why_undefined(lab)
    if kind == "se" and line == "mean":
        classical = r"\hat\sigma^2 x_0^\top(X^\top X)^{-1}x_0"
        inside = r"x_0^\top V x_0" if lab.study.model.robust else classical
        name = rf"\mathrm{{se}}(\hat y_0) = \sqrt{{{inside}}}"
        return Explanation("mean_se", [name, "= " + result])
    if kind == "se":
        name = r"\sqrt{\mathrm{se}(\hat y_0)^2 + \hat\sigma^2}"
        return Explanation("new_se", [name, rf"= \sqrt{{({a})^2 + ({b})^2}}", worked])
    sign = "-" if kind == "low" else "+"
    steps = [rf"\hat y_0 {sign} t^*\,\mathrm{{se}}", rf"= {a} {sign} {b} \times {c}", worked]
    return Explanation(f"{line}_interval", steps, {"level": percent(lab[LEVEL])})


def _levels(lab: Lab, section: Section, j: int) -> list[tuple[str, float, dict[str, str]]]:
    """The buttons that choose a category's level: the label, the code and the parameters to set for
    each. Only the first level and those with a column in X can be chosen."""
    design = lab.study.design
    own = [k for k in design.slopes if design.term_of[k] == design.term_of[j]]
    nonzero = np.nan_to_num(section.columns_at(design, section.grid)[:, own]) != 0
    return [
        (lab.label(name), code, {ALONG.name: str(own[row.argmax()]), AT.name: str(int(row.any()))})
        for (code, name), row in zip(section.axis.levels.items(), nonzero, strict=True)
        if row.any() or code == section.grid[0]
    ]


def still(lab: Lab) -> Panel:
    design, (j, note) = lab.study.design, _column(lab)
    section, start = _section(lab.study, j)
    x = _position(lab, section, start)
    section = section.reaching(np.array([x]))
    along, step = ribbons.forecast_along(lab, section, section.grid), _step(section)
    rows = [
        Row(lab.t(f"inference.line.{line}"), [Cell(kind, line, "", live=True) for kind in KINDS])
        for line in LINES
    ]
    selected, names = chosen(lab, rows, USUAL_CELL), axis_names(design)
    firsts = {name: k for k, name in reversed(names.items())}
    between = section.axis.levels and lab[AT] not in (None, 0, 1)
    return Panel(
        {FIGURE: ribbons.figure(lab, section, along)},
        {
            "kinds": KINDS,
            "rows": rows,
            "selected": selected,
            "why": _explain(lab, along, selected.kind, selected.line),
            "verdict": "",
            "alts": {},
            "notes": [note, Note("between_levels", {"asked": lab[AT]}) if between else None],
            "column": firsts.get(section.axis.name),
            "axes": sorted((k, lab.label(name)) for name, k in firsts.items()),
            "name": lab.label(section.axis.name),
            "held": ribbons.held_text(lab, section),
            "choices": _levels(lab, section, j) if section.axis.levels else [],
            "track": (snap(section.grid[0] + step, step), section.grid[-1], step),
            "at": x,
            "drawn": min(design.n, MOST_POINTS),
        },
    )


def _operands(lab: Lab, here: Forecast, digits: int) -> dict[str, str]:
    """The numbers in the selected cell's line, with enough digits for it to multiply out."""
    known = [f"{kind}.{line}" for kind in KINDS for line in LINES]
    kind, line = (lab[EXPLAIN] if lab[EXPLAIN] in known else USUAL_CELL).split(".")
    band, most = here.new if line == "new" else here.mean, room(lab.state)
    if kind == "se":
        operands = [here.mean.se[0], lab.study.summary.sigma or 0.0]
        chosen = choose_digits(math.hypot, operands, here.new.se[0], most=most)
    else:
        operands, side = [here.centre[0], here.critical, band.se[0]], -1 if kind == "low" else 1
        end = (band.low if kind == "low" else band.high)[0]
        chosen = choose_digits(lambda y, t, se: y + side * t * se, operands, end, digits, most)
    text = {f"inference.operand.{k}": show(v, chosen.operands) for k, v in enumerate(operands)}
    return text | {"inference.sign": chosen.sign}


def live(lab: Lab) -> Live:
    section, start = _section(lab.study, _column(lab)[0])
    x = _position(lab, section, start)
    here = ribbons.forecast_along(lab, section, np.array([x]))
    centre = float(here.centre[0])
    digits = digits_for(centre, float(here.mean.se[0]))
    level, inside = section.axis.levels.get(x), section.span[0] <= x <= section.span[1]
    text = _operands(lab, here, digits) | {
        "inference.at": lab.label(level) if level else show(x, digits_to_tell(x, _step(section))),
        "inference.outside": "" if inside else lab.t("inference.outside"),
    }
    for line, band in (("new", here.new), ("mean", here.mean)):
        values = (show(centre, digits), show(band.se[0]))
        ends = (show(band.low[0], digits), show(band.high[0], digits))
        text |= {f"inference.{k}.{line}": v for k, v in zip(KINDS, values + ends, strict=True)}
    words = {
        f"{line}_{end}": text[f"inference.{end}.{line}"] for line in LINES for end in KINDS[2:]
    }
    text[f"{FIGURE}.alt"] = lab.t("inference.alt.bands", x=text["inference.at"], **words)
    moving = ribbons.intervals(ribbons.place(section, np.array([x])), here)
    return Live(marks={FIGURE: moving}, text=text)
