"""The ANOVA table."""

import math

from ols_lab.inference.anova import Anova, anova
from webapp.content.language import shorten
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis
from webapp.drawing.marks import Mark
from webapp.drawing.panel import Lab, Panel
from webapp.state.inference import LEVEL
from webapp.state.study import Study, derived
from webapp.views.inference.cells import Explanation, Row, chosen, equation, verdict
from webapp.views.inference.sources import (
    KINDS,
    cells_of,
    explain_drop,
    explain_ratio,
    explain_residual,
    explain_sum,
    f_curve,
)

MOST_LABELLED = 12


@derived
def _table(study: Study) -> Anova:
    return anova(study.design, study.fit)


def _first_column(lab: Lab, k: int) -> int | None:
    term_of = lab.study.design.term_of
    return term_of.index(k) if k in term_of else None


def _rows(lab: Lab, table: Anova) -> list[Row]:
    design = lab.study.design
    terms = [
        Row(lab.label(design.terms[k]), cells_of(source, k + 1), _first_column(lab, k))
        for k, source in enumerate(table.terms)
    ]
    return [
        *terms,
        Row(lab.t("inference.line.model"), cells_of(table.model, "model")),
        Row(lab.t("inference.line.residual"), cells_of(table.residual, "residual", KINDS[:3])),
        Row(lab.t("inference.line.total"), cells_of(table.total, "total", KINDS[:2])),
    ]


def _explain(lab: Lab, table: Anova, kind: str, line: str) -> Explanation:
    design, model, residual = lab.study.design, table.model, table.residual
    centre = r" - \bar y\mathbf 1" * design.intercept
    if line == "residual":
        return explain_residual(lab, kind, residual)
    if line == "total":
        name = rf"\mathrm{{TSS}} = \|\Y{centre}\|^2" if kind == "ss" else r"\mathrm{df}"
        text = f"total_{kind}" if design.intercept else "uncentred_total"
        return Explanation(text, explain_sum(lab, name, kind, model, residual, table.total))
    source = model if line == "model" else table.terms[int(line) - 1]
    if kind not in ("df", "ss") or not source.df:
        return explain_ratio(lab, kind, source, residual)
    if kind == "df":
        return Explanation("added_df", equation("q = $q", q=source.df), {"q": source.df})
    if line == "model":
        steps = equation(
            lab.t.relabel(rf"\mathrm{{ESS}} = \|\Yhat{centre}\|^2 ;; = $ss"), ss=model.ss
        )
        return Explanation("ess", steps)
    after = residual.ss + sum(later.ss for later in table.terms[int(line) :])
    steps = explain_drop(lab, r"\mathrm{SS}", after + source.ss, after, source.ss)
    words = {
        "name": lab.label(design.terms[int(line) - 1]),
        "before": after + source.ss,
        "after": after,
    }
    return Explanation("term_ss", steps, words)


def _sums_chart(lab: Lab, table: Anova, line: str) -> Chart:
    """TSS as one bar, and under it the same length in its parts. The selected ones are darker."""
    contents: list[Mark] = []

    def bar(start: float, ss: float, level: int, colour: str, label: str, name: str) -> None:
        corners = [(start, level + 0.08)], [(start + ss, level + 0.92)]
        contents.append(marks.boxes(*corners, colour, fill=0.36 if name == line else 0.1))
        if label and ss:
            middle = (start + ss / 2, level + 0.5)
            contents.append(marks.label(middle, label, "ink", fixed=True, minor=level == 0))

    ess, start = table.model.ss, 0.0
    bar(0, table.total.ss, 2, "y", lab.t.relabel("TSS"), "total")
    bar(0, ess, 1, "fit", lab.t.relabel("ESS"), "model")
    bar(ess, table.residual.ss, 1, "e", lab.t.relabel("RSS"), "residual")
    for k, source in enumerate(table.terms):
        wide = source.ss > table.total.ss / MOST_LABELLED
        if (j := _first_column(lab, k)) is not None:
            label = shorten(lab.label(lab.study.design.terms[k]), 14) * wide
            bar(start, source.ss, 0, lab.colour(j), label, str(k + 1))
        start += source.ss
    x = axis(lab.t("inference.kind.ss"), [0, table.total.ss], pad=0.02)
    return Chart(x, Axis("", -0.1, 3.1), contents)


def still(lab: Lab) -> Panel:
    table = _table(lab.study)
    rows = _rows(lab, table)
    selected = chosen(lab, rows, "f.model")
    kind, line = selected.kind, selected.line
    source = table.terms[int(line) - 1] if line.isdigit() else table.model
    tested = kind in ("f", "p") and math.isfinite(source.f)
    if tested:
        figure, alt = f_curve(lab, source, table.residual.df)
    else:
        figure = _sums_chart(lab, table, line)
        sums = {"tss": table.total.ss, "ess": table.model.ss, "rss": table.residual.ss}
        alt = lab.t("inference.alt.sums", **sums)
    return Panel(
        {"inference-curve": figure},
        {
            "kinds": KINDS,
            "rows": rows,
            "selected": selected,
            "why": _explain(lab, table, kind, line),
            "verdict": verdict(source.p_value, lab[LEVEL]) if tested else "",
            "alts": {"inference-curve": alt},
        },
    )
