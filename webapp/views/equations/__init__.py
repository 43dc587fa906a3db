"""From X and y to β̂ by way of the normal equations, in the user's own numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from ols_lab.estimate.normal import Deviations, Normal, deviations, normal_equations
from webapp.content.numerals import show, show_tex
from webapp.drawing.arithmetic import ALL_DIGITS, FLOAT_DIGITS, Digits, printed, room
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.params import choice, flag
from webapp.state.study import Study, derived
from webapp.views.equations import moving, precision, steps
from webapp.views.equations.moving import Constants, Moving
from webapp.views.equations.notation import Notation, Shown, elide
from webapp.views.equations.steps import Line

STEPS = ("matrices", "rss", "gradient", "solution", "deviations")
STEP = choice("equations_step", ("all", *STEPS), "all")
FRACTIONS = flag("fractions", True)
MORE = flag("equations_more", False)
MOST_SHOWN = {False: (6, 4, 8), True: (30, 10, 20)}
"""By the value of `equations_more`: the most rows of X, columns of a matrix and entries of a vector
that are shown. LaTeX's bmatrix takes only ten columns."""


@dataclass(frozen=True, eq=False)
class Derivation:
    """The numbers of the derivation that do not depend on the sliders, and their digits."""

    normal: Normal
    shown: tuple[Shown, Shown, Shown]
    """Which rows, columns and vector entries are shown, as `Notation` takes them."""
    most: int
    """The most digits that a number may have."""
    matrix_digits: precision.MatrixDigits
    gradient_digits: int
    simple: tuple[Deviations, precision.DeviationDigits] | None
    """The deviations from the means. It is None unless X is an intercept and one predictor."""


@derived
def _derive(study: Study, fractions: bool, more: bool, most: int) -> Derivation:
    design = study.design
    normal = normal_equations(design.X, design.y, study.fit, fractions)
    rows, columns, entries = map(elide, (design.n, design.p, design.p), MOST_SHOWN[more])
    written_out = design.p <= steps.MOST_WRITTEN_OUT
    most = min(FLOAT_DIGITS, most + 2 * written_out)
    whole, simple = precision.gram_digits(normal, entries, most), None
    if design.intercept and design.p == 2:
        d = deviations(normal)
        simple = d, precision.for_deviations(normal, d, rows, most)
    return Derivation(
        normal,
        (rows, columns, entries),
        most,
        precision.for_matrices(normal, study.fit.qr.null, rows, columns, most),
        whole,
        simple,
    )


@derived
def _constants(study: Study, fractions: bool, more: bool, most: int) -> Constants:
    """Cached apart from the Derivation, which holds X, so that a tick needs only this."""
    derivation = _derive(study, fractions, more, most)
    normal, entries = derivation.normal, [j for j in derivation.shown[2] if j is not None]
    written_out = study.design.p <= steps.MOST_WRITTEN_OUT
    return Constants(
        derivation.most,
        float(normal.yty),
        entries,
        printed(precision.operand(normal.gram), derivation.gradient_digits)
        if written_out
        else None,
        printed(precision.operand(normal.moment[entries]), derivation.gradient_digits),
        (float(derivation.simple[0].x_mean), derivation.simple[1].line.result)
        if derivation.simple
        else None,
    )


def _options(lab: Lab) -> tuple[bool, bool, int]:
    return lab[FRACTIONS], lab[MORE], room(lab.state)


def _steps(lab: Lab) -> Sequence[str]:
    if lab[STEP] != "all":
        return [lab[STEP]]
    return STEPS if lab.study.design.intercept and lab.study.design.p == 2 else STEPS[:-1]


def _lines(w: Notation, derivation: Derivation, step: str) -> list[Line]:
    match step:
        case "matrices":
            return steps.matrices(w, derivation.normal, derivation.matrix_digits)
        case "rss":
            return steps.rss(w, derivation.normal, derivation.most)
        case "gradient":
            return steps.gradient(w, derivation.normal, derivation.gradient_digits)
        case "solution":
            return steps.solution(w, derivation.normal, derivation.matrix_digits)
    return (
        steps.one_predictor(w, derivation.normal, *derivation.simple) if derivation.simple else []
    )


def latex(lab: Lab) -> str:
    """The steps shown, for amsmath. `\\live{key}` stands where the page puts `Live.tex[key]`."""
    derivation, names = _derive(lab.study, *_options(lab)), lab.study.design.symbols
    w = Notation(lab, True, *derivation.shown)
    legend = ", ".join("..." if j is None else names[j] for j in w.entries)
    heading = f"y: {lab.study.design.response}; X: {legend}"
    blocks = ["% " + "".join(c for c in heading if c.isprintable() and c not in "\\^")]
    for step in _steps(lab):
        if step == "deviations" and derivation.simple:
            table = steps.deviation_rows(w, derivation.normal, *derivation.simple)
            *body, sums = (" & " + " & ".join(cells) + r" \\" for _, cells in table)
            head = " & " + " & ".join(steps.DEVIATIONS) + r" \\ \hline"
            rows = "\n".join([head, *body, rf"\hline \sum{sums}"])
            blocks.append(f"\\[\\begin{{array}}{{lrrrrrr}}\n{rows}\n\\end{{array}}\\]")
        for line in _lines(w, derivation, step):
            spaced = (piece + r" \quad" * piece.endswith((",", ":")) for piece in line.pieces)
            blocks.append(rf"\[ {' '.join(spaced)} \]")
    return "\n".join(blocks) + "\n"


def still(lab: Lab) -> Panel:
    derivation, design = _derive(lab.study, *_options(lab)), lab.study.design
    w, shown = Notation(lab, False, *derivation.shown), _steps(lab)
    lines = {step: _lines(w, derivation, step) for step in shown}
    rows, columns, _ = MOST_SHOWN[False]
    # A line that follows the sliders needs the most digits near β̂, wherever they are now.
    needed = moving.rss_digits(lab, _constants(lab.study, *_options(lab)))
    lacks_digits = needed + 2 > derivation.most or not derivation.matrix_digits.answer.holds
    simple = derivation.simple if "deviations" in shown else None
    return Panel(
        values={
            "step": lab[STEP],
            "lines": lines,
            "headings": steps.DEVIATIONS,
            "table": simple and steps.deviation_rows(w, derivation.normal, *simple),
            "legend": w.columns,
            "simple": _derive(lab.study, True, lab[MORE], room(lab.state)).normal.exact,
            "exact": derivation.normal.exact,
            "large": design.n > rows or design.p > columns,
            "more": lab[MORE],
            "approximate": not all(line.holds for step in lines.values() for line in step)
            or not all(digits.holds for digits in _moving(lab)[1].values())
            or (lacks_digits and not {"rss", "gradient"}.isdisjoint(shown)),
            "cancels": needed > FLOAT_DIGITS,
            "latex": latex(lab),
        }
    )


def _moving(lab: Lab) -> tuple[Moving, dict[str, Digits]]:
    """The numbers that follow the sliders, and by step the digits chosen for their line."""
    given, shown, numbers, lines = _constants(lab.study, *_options(lab)), _steps(lab), Moving(), {}
    for step, line in (("rss", moving.rss), ("gradient", moving.gradient)):
        if step in shown:
            more, lines[step] = line(lab, given)
            numbers |= more
    if "deviations" in shown and given.x_mean:
        (x_mean, digits), (intercept, slope) = given.x_mean, lab.trial.beta
        numbers["at_mean"] = float(intercept + slope * x_mean), digits
    return numbers, lines


def live(lab: Lab) -> Live:
    (numbers, lines), result = _moving(lab), Live()
    for key, value in numbers.items():
        result.text[f"equations.{key}"] = show(*value)
        result.tex[f"equations.{key}"] = show_tex(*value)
    for step, digits in lines.items():
        result.text[f"equations.{step}.sign"] = digits.sign
        result.tex[f"equations.{step}.sign"] = digits.tex_sign
    return result


VIEW = View("equations", still, live, (STEP, FRACTIONS, MORE, ALL_DIGITS))
