"""A named dependency, and a walk along it: β changes, while Xβ and RSS stand still.

The walk's slider is the coefficient of the dependent column.
"""

import math

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.trial import try_beta
from webapp.content.language import shorten
from webapp.content.numerals import as_shown, digits_to_tell, show
from webapp.content.rounding import round_step, snap
from webapp.drawing import marks
from webapp.drawing.chosen import choose_column
from webapp.drawing.figure import Chart, Figure, axis, points
from webapp.drawing.panel import Lab, Live, Panel
from webapp.state.params import integer
from webapp.state.sliders import Track
from webapp.state.study import Study, derived
from webapp.views.singular import solution_line
from webapp.views.singular.column import dependencies_of

LENGTH, RSS = "singular-length", "singular-rss"
DEPENDENT = integer("singular_dependent", None, 0, 1000, "model")
MOST_TERMS = 5
FITTED_SHOWN = 3
STEPS = 300
SPREAD = np.sinh(np.linspace(-4, 4, 41)) / math.sinh(4)
"""From −1 to 1, closest together in the middle, where ‖β‖ bends."""


def _dependent(lab: Lab) -> int:
    """The dependent column that is explained: the one asked for, or else the first."""
    found, asked = dependencies_of(lab.study), lab[DEPENDENT]
    return asked if asked is not None and asked in found else next(iter(found))


@derived
def _involved(study: Study, d: int) -> list[int]:
    """The columns that do most to make up column d, in the order of X."""
    sizes = np.abs(dependencies_of(study)[d][:d]) * study.fit.qr.lengths[:d]
    return sorted(int(j) for j in np.argsort(-sizes, kind="stable")[:MOST_TERMS] if sizes[j])


@derived
def _reach(study: Study, d: int) -> float:
    """How far the walk goes each way: far enough to treble ‖β‖, and to move the sliders."""
    if solution_line.applies(study):
        return solution_line.half_length(study) / math.hypot(*dependencies_of(study)[d])
    trebling = 3 * math.hypot(*study.fit.beta) / math.hypot(*dependencies_of(study)[d])
    return max(trebling, 0.6 * study.scales.reach / float(study.scales.spreads[d]))


def _lengths(beta: Array, v: Array, d: int, reach: float) -> Array:
    """Points (β_d, ‖β‖) along the line through `beta`, either side of its shortest point."""
    unit = v / math.hypot(*v)
    nearest = beta - (beta @ unit) * unit
    steps = SPREAD * (reach + abs(beta[d] - nearest[d]))
    return points(nearest[d] + steps, np.hypot(math.hypot(*nearest), steps * math.hypot(*v)))


def _charts(lab: Lab, d: int, track: Track) -> dict[str, Figure]:
    """RSS and ‖β‖ along the walk."""
    study, best, v = lab.study, lab.study.fit.beta, dependencies_of(lab.study)[d]
    title = lab.t("singular.coefficient", name=shorten(lab.label(study.design.names[d]), 20))
    span = track.low, track.high
    place = axis(title, span, pad=0.02, ticks=6)
    ends = [math.hypot(*(b + (end - b[d]) * v)) for b in (best, lab.trial.beta) for end in span]
    shortest = [(best[d], math.hypot(*best))]
    length = [
        marks.line(_lengths(best, v, d, 2 * (track.high - track.low)), "fit", width=2.4),
        marks.dots(shortest, "fit", size=5, label=lab.t("singular.shortest"), name="shortest"),
    ]
    floor = points([place.low, place.high], study.fit.rss)
    rss = [marks.line(floor, "fit", width=2.4, label=lab.t("singular.all_best"), at=0.2)]
    highest = 1.3 * max(lab.trial.rss, try_beta(study.fit, study.scales.start).rss)
    height = axis(lab.t.relabel("RSS"), 0, highest, ticks=4)
    return {
        LENGTH: Chart(place, axis("‖β‖", 0, ends, ticks=4), length),
        RSS: Chart(axis("", [place.low, place.high], pad=0, ticks=6), height, rss),
    }


def still(lab: Lab) -> Panel:
    study, beta = lab.study, lab.trial.beta
    if not dependencies_of(study):
        return Panel(values={"dependents": []})
    d, best = _dependent(lab), study.fit.beta
    v, reach = dependencies_of(study)[d], _reach(study, d)
    low, high = min(best[d] - reach, beta[d]), max(best[d] + reach, beta[d])
    step = round_step(max(high - low, 1e-11 * abs(high)) / STEPS)
    track = Track(snap(low - step, step), snap(high + step, step), step)
    terms = [(j, -float(v[j])) for j in _involved(study, d)]
    exact = all(math.isclose(as_shown(weight, 8), weight, rel_tol=1e-11) for _, weight in terms)
    values = {
        "dependents": list(dependencies_of(study)),
        "dependent": d,
        "note": choose_column(study.design, lab[DEPENDENT], dependencies_of(study), d)[1],
        "sign": "=" if exact else "≈",
        "terms": [(j, weight < 0, show(abs(weight), 8 if exact else 6)) for j, weight in terms],
        "more": int(np.count_nonzero(v)) - 1 - len(terms),
        "direction": v,
        "track": track,
        "best_length": math.hypot(*best),
        "best_fitted": _fitted(study, best),
    }
    if solution_line.applies(study):
        return Panel({solution_line.FIGURE: solution_line.still(lab)}, values)
    return Panel(_charts(lab, d, track), values)


def _fitted(study: Study, beta: Array) -> str:
    """The first few entries of Xβ."""
    rows = study.design.X[:FITTED_SHOWN]
    values = rows @ beta
    values *= np.abs(values) > 1e-12 * (np.abs(rows) @ np.abs(beta))
    return ", ".join([show(value, 3) for value in values] + ["…"] * (study.design.n > len(rows)))


def live(lab: Lab) -> Live:
    study, trial = lab.study, lab.trial
    if not dependencies_of(study):
        return Live()
    d, beta = _dependent(lab), trial.beta
    reach, length = _reach(study, d), math.hypot(*beta)
    level = points(beta[d] + 9 * reach * np.array([-1, 1]), trial.rss)
    yours = {"size": 6, "label": "β", "name": "walker"}
    moving = {
        LENGTH: [
            marks.line(_lengths(beta, dependencies_of(study)[d], d, 3 * reach), "trial", dash=True),
            marks.dots([(beta[d], length)], "trial", **yours),
        ],
        RSS: [
            marks.line(level, "trial", dash=True),
            marks.dots([(beta[d], trial.rss)], "trial", **yours),
        ],
    }
    text = {f"singular.beta.{j}": show(beta[j]) for j in (*_involved(study, d), d)}
    text |= {
        "singular.place": show(beta[d], digits_to_tell(beta[d], reach / 10)),
        "singular.length": show(length),
        "singular.fitted": _fitted(study, beta),
        f"{LENGTH}.alt": lab.t(
            "singular.alt.length", yours=length, least=math.hypot(*study.fit.beta)
        ),
        f"{RSS}.alt": lab.t("singular.alt.rss", yours=trial.rss, least=study.fit.rss),
    }
    if solution_line.applies(study):
        alt = lab.t("singular.alt.line", shortest=study.fit.beta.tolist(), yours=beta.tolist())
        text[f"{solution_line.FIGURE}.alt"] = alt
        return Live({solution_line.FIGURE: solution_line.live(lab)}, text)
    return Live({**moving}, text)
