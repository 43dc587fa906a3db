"""From X and y to β̂ by way of the normal equations, in the user's own numbers."""

from collections.abc import Sequence

from ols_lab.estimate.normal import Deviations, Normal, deviations, expand, normal_equations
from webapp.content.numerals import digits_to_tell, show, show_tex
from webapp.drawing.arithmetic import ALL_DIGITS
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.params import choice, flag
from webapp.state.study import Study, derived
from webapp.views.equations import steps
from webapp.views.equations.notation import DIGITS, Notation, elide
from webapp.views.equations.steps import Line

STEPS = ("matrices", "rss", "gradient", "solution", "deviations")
STEP = choice("equations_step", ("all", *STEPS), "all")
FRACTIONS = flag("fractions", True)
MORE = flag("equations_more", False)
MOST_SHOWN = {False: (6, 4, 8), True: (30, 10, 20)}
"""Rows of X, columns of a matrix and entries of a vector. LaTeX's bmatrix takes ten columns."""
FLOAT_DIGITS = 15


@derived
def _normal(study: Study, fractions: bool) -> Normal:
    return normal_equations(study.design.X, study.design.y, study.fit, fractions)


@derived
def _deviations(study: Study, fractions: bool) -> Deviations | None:
    simple = study.design.intercept and study.design.p == 2
    return deviations(_normal(study, fractions)) if simple else None


def _notation(lab: Lab, plain: bool) -> Notation:
    (rows, columns, entries), n, p = MOST_SHOWN[lab[MORE]], lab.study.design.n, lab.study.design.p
    return Notation(lab, plain, elide(n, rows), elide(p, columns), elide(p, entries))


def _shown(lab: Lab) -> Sequence[str]:
    if lab[STEP] != "all":
        return [lab[STEP]]
    return STEPS if _deviations(lab.study, lab[FRACTIONS]) else STEPS[:-1]


def _term_digits(lab: Lab, normal: Normal) -> int:
    """The three terms of RSS nearly cancel, so they need this many digits to show their sum."""
    least = lab.study.fit.rss or 1e-4 * lab.study.scales.reach**2
    return max(DIGITS, digits_to_tell(float(normal.yty), least / 100))


def _lines(w: Notation, step: str) -> list[Line]:
    lab = w.lab
    normal, d = _normal(lab.study, lab[FRACTIONS]), _deviations(lab.study, lab[FRACTIONS])
    match step:
        case "matrices":
            return steps.matrices(w, normal)
        case "rss":
            digits = min(FLOAT_DIGITS, _term_digits(lab, normal))
            return steps.rss(w, normal, show_tex(float(normal.yty), digits))
        case "gradient":
            return steps.gradient(w, normal)
        case "solution":
            return steps.solution(w, normal)
    return steps.one_predictor(w, normal, d) if d else []


def latex(lab: Lab) -> str:
    """The steps shown, for amsmath. `\\live{key}` stands where the page puts `Live.tex[key]`."""
    w, names = _notation(lab, plain=True), lab.study.design.symbols
    legend = ", ".join("..." if j is None else names[j] for j in w.entries)
    heading = f"y: {lab.study.design.response}; X: {legend}"
    blocks = ["% " + "".join(c for c in heading if c.isprintable() and c not in "\\^")]
    for step in _shown(lab):
        if step == "deviations" and (d := _deviations(lab.study, lab[FRACTIONS])):
            table = steps.deviation_rows(w, _normal(lab.study, lab[FRACTIONS]), d)
            *body, sums = (" & " + " & ".join(cells) + r" \\" for _, cells in table)
            head = " & " + " & ".join(steps.DEVIATIONS) + r" \\ \hline"
            rows = "\n".join([head, *body, rf"\hline \sum{sums}"])
            blocks.append(f"\\[\\begin{{array}}{{lrrrrrr}}\n{rows}\n\\end{{array}}\\]")
        for line in _lines(w, step):
            spaced = (piece + r" \quad" * piece.endswith((",", ":")) for piece in line.pieces)
            blocks.append(rf"\[ {' '.join(spaced)} \]")
    return "\n".join(blocks) + "\n"


def still(lab: Lab) -> Panel:
    w, shown, design = _notation(lab, plain=False), _shown(lab), lab.study.design
    normal, d = _normal(lab.study, lab[FRACTIONS]), _deviations(lab.study, lab[FRACTIONS])
    rows, columns, _ = MOST_SHOWN[False]
    return Panel(
        values={
            "step": lab[STEP],
            "lines": {step: _lines(w, step) for step in shown},
            "headings": steps.DEVIATIONS,
            "table": steps.deviation_rows(w, normal, d) if d and "deviations" in shown else None,
            "legend": w.columns,
            "simple": _normal(lab.study, True).exact,
            "exact": normal.exact,
            "large": design.n > rows or design.p > columns,
            "more": lab[MORE],
            "cancels": _term_digits(lab, normal) > FLOAT_DIGITS,
            "latex": latex(lab),
        }
    )


def live(lab: Lab) -> Live:
    study, trial, shown = lab.study, lab.trial, _shown(lab)
    terms, values = expand(study.fit, trial), dict[str, tuple[float, int]]()
    if "rss" in shown:
        digits = min(FLOAT_DIGITS, _term_digits(lab, _normal(study, lab[FRACTIONS])))
        values = {"cross": (terms.cross, digits), "square": (terms.square, digits)}
        values["rss"] = trial.rss, DIGITS
    if "gradient" in shown:
        written_out = study.design.p <= steps.MOST_WRITTEN_OUT
        name, vector = ("beta", trial.beta) if written_out else ("product", terms.gram_beta)
        for j in elide(study.design.p, MOST_SHOWN[lab[MORE]][2]):
            if j is not None:
                values[f"{name}{j}"] = float(vector[j]), DIGITS
                values[f"gradient{j}"] = float(terms.gradient[j]), DIGITS - 1
    if "deviations" in shown and (d := _deviations(study, lab[FRACTIONS])):
        values["at_mean"] = float(trial.beta[0] + trial.beta[1] * float(d.x_mean)), DIGITS
    return Live(
        text={f"equations.{key}": show(*value) for key, value in values.items()},
        tex={f"equations.{key}": show_tex(*value) for key, value in values.items()},
    )


VIEW = View("equations", still, live, (STEP, FRACTIONS, MORE, ALL_DIGITS))
