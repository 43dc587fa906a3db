"""From X and y to β̂ by way of the normal equations, in the user's own numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ols_lab.estimate.normal import Deviations, Normal, deviations, expand, normal_equations
from ols_lab.estimate.rational import Numbers
from webapp.content.numerals import digits_to_tell, show, show_tex
from webapp.drawing.arithmetic import ALL_DIGITS, FLOAT_DIGITS, Digits, choose_digits, printed, room
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.params import choice, flag
from webapp.state.study import Study, derived
from webapp.views.equations import precision, steps
from webapp.views.equations.notation import DIGITS, Notation, Shown, elide
from webapp.views.equations.steps import Line

STEPS = ("matrices", "rss", "gradient", "solution", "deviations")
STEP = choice("equations_step", ("all", *STEPS), "all")
FRACTIONS = flag("fractions", True)
MORE = flag("equations_more", False)
MOST_SHOWN = {False: (6, 4, 8), True: (30, 10, 20)}
"""Rows of X, columns of a matrix and entries of a vector. LaTeX's bmatrix takes ten columns."""
Moving = dict[str, tuple[float, int]]
"""The numbers that follow the sliders, each with its digits."""


@dataclass(frozen=True, eq=False)
class Derivation:
    """All that does not follow the sliders."""

    normal: Normal
    shown: tuple[Shown, Shown, Shown]
    most: int
    """The most digits that a number may have."""
    matrix_digits: precision.MatrixDigits
    gradient_digits: int
    printed_gram: Numbers | None
    printed_moment: Numbers
    """These two are as the gradient's line prints them, if it does."""
    simple: tuple[Deviations, precision.DeviationDigits] | None
    """For an intercept and one predictor."""


@derived
def _derive(study: Study, fractions: bool, more: bool, most: int) -> Derivation:
    design = study.design
    normal = normal_equations(design.X, design.y, study.fit, fractions)
    rows, columns, entries = map(elide, (design.n, design.p, design.p), MOST_SHOWN[more])
    written_out = design.p <= steps.MOST_WRITTEN_OUT
    most = min(FLOAT_DIGITS, most + 2 * written_out)
    whole, simple = precision.whole_digits(normal, entries, most), None
    if design.intercept and design.p == 2:
        d = deviations(normal)
        simple = d, precision.for_deviations(normal, d, rows, most)
    return Derivation(
        normal,
        (rows, columns, entries),
        most,
        precision.for_matrices(normal, study.fit.qr.null, rows, columns, most),
        whole,
        printed(precision.operand(normal.gram), whole) if written_out else None,
        printed(precision.operand(normal.moment), whole),
        simple,
    )


def _derivation(lab: Lab) -> Derivation:
    return _derive(lab.study, lab[FRACTIONS], lab[MORE], room(lab.state))


def _steps(lab: Lab, work: Derivation) -> Sequence[str]:
    if lab[STEP] != "all":
        return [lab[STEP]]
    return STEPS if work.simple else STEPS[:-1]


def _lines(w: Notation, work: Derivation, step: str) -> list[Line]:
    match step:
        case "matrices":
            return steps.matrices(w, work.normal, work.matrix_digits)
        case "rss":
            return steps.rss(w, work.normal, work.most)
        case "gradient":
            return steps.gradient(w, work.normal, work.gradient_digits)
        case "solution":
            return steps.solution(w, work.normal, work.matrix_digits)
    return steps.one_predictor(w, work.normal, *work.simple) if work.simple else []


def latex(lab: Lab) -> str:
    """The steps shown, for amsmath. `\\live{key}` stands where the page puts `Live.tex[key]`."""
    work, names = _derivation(lab), lab.study.design.symbols
    w = Notation(lab, True, *work.shown)
    legend = ", ".join("..." if j is None else names[j] for j in w.entries)
    heading = f"y: {lab.study.design.response}; X: {legend}"
    blocks = ["% " + "".join(c for c in heading if c.isprintable() and c not in "\\^")]
    for step in _steps(lab, work):
        if step == "deviations" and work.simple:
            table = steps.deviation_rows(w, work.normal, *work.simple)
            *body, sums = (" & " + " & ".join(cells) + r" \\" for _, cells in table)
            head = " & " + " & ".join(steps.DEVIATIONS) + r" \\ \hline"
            rows = "\n".join([head, *body, rf"\hline \sum{sums}"])
            blocks.append(f"\\[\\begin{{array}}{{lrrrrrr}}\n{rows}\n\\end{{array}}\\]")
        for line in _lines(w, work, step):
            spaced = (piece + r" \quad" * piece.endswith((",", ":")) for piece in line.pieces)
            blocks.append(rf"\[ {' '.join(spaced)} \]")
    return "\n".join(blocks) + "\n"


def still(lab: Lab) -> Panel:
    work, design = _derivation(lab), lab.study.design
    w, shown = Notation(lab, False, *work.shown), _steps(lab, work)
    lines = {step: _lines(w, work, step) for step in shown}
    rows, columns, _ = MOST_SHOWN[False]
    # A line that follows the sliders needs the most digits near β̂, wherever they are now.
    strained = _rss_digits(lab, work) + 2 > work.most or not work.matrix_digits.answer.holds
    simple = work.simple if "deviations" in shown else None
    return Panel(
        values={
            "step": lab[STEP],
            "lines": lines,
            "headings": steps.DEVIATIONS,
            "table": simple and steps.deviation_rows(w, work.normal, *simple),
            "legend": w.columns,
            "simple": _derive(lab.study, True, lab[MORE], room(lab.state)).normal.exact,
            "exact": work.normal.exact,
            "large": design.n > rows or design.p > columns,
            "more": lab[MORE],
            "approximate": not all(line.holds for step in lines.values() for line in step)
            or not all(digits.holds for digits in _moving(lab, work)[1].values())
            or (strained and not {"rss", "gradient"}.isdisjoint(shown)),
            "cancels": _rss_digits(lab, work) > FLOAT_DIGITS,
            "latex": latex(lab),
        }
    )


def _rss_digits(lab: Lab, work: Derivation) -> int:
    """The three terms of RSS nearly cancel. These digits do for most β, so that they seldom jump."""
    least = lab.study.fit.rss or 1e-4 * lab.study.scales.reach**2
    return digits_to_tell(float(work.normal.yty), least / 10_000)


def _rss(lab: Lab, work: Derivation) -> tuple[Moving, Digits]:
    terms = expand(lab.study.fit, lab.trial)
    operands = {"yty": float(work.normal.yty), "cross": terms.cross, "square": terms.square}
    for result_digits in (DIGITS, DIGITS - 2):
        digits = choose_digits(
            lambda yty, cross, square: yty - cross + square,
            list(operands.values()),
            lab.trial.rss,
            result_digits,
            work.most,
            least=_rss_digits(lab, work),
        )
        if digits.holds:
            break
    numbers = {key: (value, digits.operands) for key, value in operands.items()}
    return numbers | {"rss": (lab.trial.rss, digits.result)}, digits


def _gradient(lab: Lab, work: Derivation) -> tuple[Moving, Digits]:
    terms, gram = expand(lab.study.fit, lab.trial), work.printed_gram
    shown = [j for j in work.shown[2] if j is not None]
    name, vector = ("product", terms.gram_beta) if gram is None else ("beta", lab.trial.beta)
    moment = work.printed_moment[shown]
    digits = choose_digits(
        lambda v: 2 * ((v if gram is None else gram @ v) - moment),
        [vector[shown]],
        terms.gradient[shown],
        DIGITS - 1,
        work.most,
        zero=np.minimum(5e-3, 1e-6 * lab.study.fit.qr.lengths[shown] * lab.study.scales.reach),
        least=DIGITS,
    )
    numbers = {f"{name}{j}": (float(vector[j]), digits.operands) for j in shown}
    return numbers | {f"gradient{j}": (float(terms.gradient[j]), DIGITS - 1) for j in shown}, digits


def _moving(lab: Lab, work: Derivation) -> tuple[Moving, dict[str, Digits]]:
    shown, numbers, lines = _steps(lab, work), Moving(), {}
    for step, line in (("rss", _rss), ("gradient", _gradient)):
        if step in shown:
            more, lines[step] = line(lab, work)
            numbers |= more
    if "deviations" in shown and work.simple:
        (d, digits), (intercept, slope) = work.simple, lab.trial.beta
        numbers["at_mean"] = float(intercept + slope * float(d.x_mean)), digits.line.result
    return numbers, lines


def live(lab: Lab) -> Live:
    numbers, lines = _moving(lab, _derivation(lab))
    moving = Live()
    for key, value in numbers.items():
        moving.text[f"equations.{key}"] = show(*value)
        moving.tex[f"equations.{key}"] = show_tex(*value)
    for step, digits in lines.items():
        moving.text[f"equations.{step}.sign"] = digits.sign
        moving.tex[f"equations.{step}.sign"] = digits.tex_sign
    return moving


VIEW = View("equations", still, live, (STEP, FRACTIONS, MORE, ALL_DIGITS))
