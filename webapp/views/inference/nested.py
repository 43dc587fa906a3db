"""The F test for nested models, as a ratio of two squares that stand on col(X)."""

import math

import numpy as np

from ols_lab.inference.anova import Nested, Source, nested_test
from ols_lab.problems import Note
from webapp.content.numerals import show
from webapp.drawing import marks, stage
from webapp.drawing.figure import Figure, Space, eye, points
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab, Panel
from webapp.drawing.stage import ORIGIN
from webapp.state.inference import LEVEL
from webapp.state.study import Study, derived
from webapp.views.inference.cells import Explanation, Row, chosen, equation, name_of, verdict
from webapp.views.inference.options import DROP
from webapp.views.inference.sources import (
    KINDS,
    cells_of,
    explain_drop,
    explain_ratio,
    explain_residual,
    explain_sum,
    f_curve,
)

MOST_STRIPS = 24
STEP = r"\htmlClass{fit}{\|\hat y - \hat y_0\|^2}"


def _terms(lab: Lab) -> dict[int, str]:
    """The terms' labels, by their number in `inference_drop`, where 0 is the intercept."""
    design = lab.study.design
    names = (name_of(lab, 0),) * design.intercept + tuple(map(lab.label, design.terms))
    return dict(enumerate(names, 1 - design.intercept))


@derived
def _test(study: Study, dropped: tuple[int, ...]) -> Nested:
    columns = {j for j, k in enumerate(study.design.term_of) if k + 1 in dropped}
    return nested_test(study.design, study.fit, columns, study.root if study.model.robust else None)


def _square(left: float, source: Source, colour: str) -> list[Mark]:
    """An upright square of area SS, cut into one strip for each degree of freedom."""
    side = math.sqrt(source.ss)
    if not side:
        return []

    def upright(width: float, **style: object) -> Mark:
        across = left + side - np.array([0, width, width, 0])
        return marks.area(points(across, 0, [0, 0, side, side]), colour, **style)

    cuts = left + np.linspace(0, side, source.df + 1 if source.df <= MOST_STRIPS else 2)
    top = [(left, 0, side), (left + side, 0, side)]
    return [
        upright(side, fill=0.08),
        upright(side / source.df, fill=0.25),
        marks.segments(points(cuts, 0, 0), points(cuts, 0, side), colour, width=1, alpha=0.6),
        marks.line(top, colour, width=1, label=f"{show(source.ss)} ÷ {source.df}", at=0.5),
    ]


def _scene(lab: Lab, test: Nested) -> Space:
    """The right triangle ŷ₀, ŷ, y with a square on each leg. The origin is moved to ŷ₀, so that ŷ −
    ŷ₀, col(X₀) and e lie along the three axes."""
    rank = lab.study.fit.qr.rank
    step, height = math.sqrt(test.extra.ss), math.sqrt(test.residual.ss)
    size = max(step, height) or 1.0
    y_hat, y = np.array([step, 0, 0]), np.array([step, 0, height])
    held = [(0, 0, step), (step + height, 0, height), (step + height, 0, 0)]
    smaller = np.array([(0, -0.45 * size, 0), (0, 0.45 * size, 0)]) * (rank > test.extra.df)
    contents = [
        *_square(0, test.extra, "fit"),
        *_square(step, test.residual, "e"),
        marks.line(smaller, "c2", width=3, label="col(X₀)", at=0, plain=True),
        marks.line([ORIGIN, y], "y", width=1.8, dash=True),
        marks.line([ORIGIN, y_hat], "fit", width=4, name="step"),
        marks.line([y_hat, y], "e", width=4, label="e" * bool(height), at=0.5, name="e"),
        marks.dots([y], "y", size=5, label="y" * bool(height)),
        marks.dots([y_hat], "fit", size=5, label="ŷ" if step else "ŷ = ŷ₀"),
        marks.dots([ORIGIN], "c2", size=5, label="ŷ₀" * bool(step)),
    ]
    if step and height:
        contents.append(marks.right_angle(y_hat, ORIGIN, y, "e"))
    floor = lab.t("projection.slice") if rank > 2 else "col(X)"
    framed = np.array([ORIGIN, y, *held, *smaller, (0, 0, 1.08 * size)])
    return stage.on_floor(contents, framed, eye(-72, 18), rank, floor)


def _explain(lab: Lab, test: Nested, kind: str, line: str) -> Explanation:
    extra, residual = test.extra, test.residual
    if line == "residual":
        return explain_residual(lab, kind, residual)
    if line == "smaller":
        name = r"\|\Y - \hat y_0\|^2" if kind == "ss" else r"\mathrm{df}_0"
        steps = explain_sum(lab, name, kind, extra, residual, test.smaller)
        return Explanation(f"smaller_{kind}", steps)
    if kind == "df" and extra.df:
        return Explanation("added_df", equation("q = $q", q=extra.df), {"q": extra.df})
    if kind == "ss" and extra.df:
        steps = explain_drop(lab, STEP, test.smaller.ss, residual.ss, extra.ss)
        return Explanation("extra_ss", steps)
    source = test.wald if line == "robust" else extra
    if kind == "f" and line == "robust" and math.isfinite(source.f):
        pattern = r"F = \hat\beta_S^\top V_S^{-1}\hat\beta_S / $q ;; = $f"
        return Explanation("wald", equation(pattern, q=source.df, f=source.f), {"f": extra.f})
    return explain_ratio(lab, kind, source, residual, STEP)


def still(lab: Lab) -> Panel:
    terms, fit, robust = _terms(lab), lab.study.fit, lab.study.model.robust
    asked = lab[DROP] or ()
    dropped = tuple(k for k in terms if k in asked) or (max(terms),)
    missing, names = any(k not in terms for k in asked), [terms[k] for k in dropped]
    test = _test(lab.study, dropped)
    rows = [
        Row(lab.t("inference.line.extra"), cells_of(test.extra, "extra")),
        Row(lab.t("inference.line.residual"), cells_of(test.residual, "residual", KINDS[:3])),
        Row(lab.t("inference.line.smaller"), cells_of(test.smaller, "smaller", KINDS[:2])),
    ]
    if robust:
        rows.append(Row(lab.t("inference.line.robust"), cells_of(test.wald, "robust", KINDS[3:])))
    selected = chosen(lab, rows, "f.robust" if robust else "f.extra")
    source = test.wald if selected.line == "robust" else test.extra
    lengths = {"extra": test.extra.ss, "q": test.extra.df, "rss": fit.rss, "df": test.residual.df}
    figures: dict[str, Figure] = {"inference-scene": _scene(lab, test)}
    alts = {"inference-scene": lab.t("inference.alt.scene", **lengths)}
    if math.isfinite(source.f):
        figures["inference-curve"], alts["inference-curve"] = f_curve(lab, source, test.residual.df)
    return Panel(
        figures,
        {
            "kinds": KINDS,
            "rows": rows,
            "selected": selected,
            "why": _explain(lab, test, selected.kind, selected.line),
            "verdict": verdict(source.p_value, lab[LEVEL]) if selected.kind in ("f", "p") else "",
            "alts": alts,
            "terms": terms,
            "dropped": dropped,
            "notes": [Note("term_unavailable", {"shown": names})] if missing else [],
        },
    )
