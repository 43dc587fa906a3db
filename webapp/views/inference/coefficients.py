"""The coefficient table."""

import math

from ols_lab.inference.uncertainty import Coefficients, coefficients
from webapp.content.language import shorten
from webapp.content.numerals import show, subscript
from webapp.drawing.figure import Chart
from webapp.drawing.panel import Lab, Panel
from webapp.state.study import Study, derived
from webapp.views.inference import tails
from webapp.views.inference.cells import (
    RESIDUAL_DF,
    Explanation,
    Row,
    cell,
    chosen,
    digits_for,
    equals_p,
    equation,
    name_of,
    show_p,
    verdict,
    why_undefined,
)
from webapp.views.inference.options import LEVEL, ROBUST, percent, root_of

KINDS = ("beta", "se", "t", "p", "low", "high")
EQUATIONS = {
    "beta": r"$b = \big[(X^\top X)^{-1}X^\top\Y\big]_$j ;; = $beta",
    "se": r"\mathrm{se} = \hat\sigma\sqrt{[(X^\top X)^{-1}]_{$j$j}} ;; = $sigma \times $unit"
    r" ;; = $se",
    "robust_se": r"\mathrm{se} = \sqrt{\textstyle\sum_i w_i^2\,\E_i^2/(1-h_i)^2} ;; = $se",
    "t": r"t = \dfrac{$b - 0}{\mathrm{se}} ;; = \dfrac{$beta}{$se} ;; = $t",
    "p": r"p = P(|T_$df| \ge $size) ;; $p",
    "low": r"$b - t^*\,\mathrm{se} ;; = $beta - $critical \times $se ;; = $low",
    "high": r"$b + t^*\,\mathrm{se} ;; = $beta + $critical \times $se ;; = $high",
    "sigma": r"\hat\sigma = \sqrt{\mathrm{RSS}/\mathrm{df}} ;; = \sqrt{$rss/$df} ;; = $sigma",
    "df": RESIDUAL_DF,
    "critical": r"P(|T_$df| \le $critical) = $level",
    "r2": r"R^2 = \mathrm{ESS}/\mathrm{TSS} ;; = $ess/$tss ;; = $r2",
}


@derived
def _table(study: Study, level: float, robust: bool) -> Coefficients:
    return coefficients(study.fit, study.summary, level, root_of(study, True) if robust else None)


def _rows(lab: Lab, table: Coefficients) -> list[Row]:
    columns = lab.study.fit.beta, table.se, table.t, table.p_values, table.low, table.high
    rows = []
    for j, values in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        fine = digits_for(*values[:2])
        digits = (fine, 4, 3, 3, fine, fine)
        cells = [cell(k, j, v, d) for k, v, d in zip(KINDS, values, digits, strict=True)]
        rows.append(Row(name_of(lab, j), cells, j))
    return rows


def _explain(lab: Lab, table: Coefficients, kind: str, j: int) -> Explanation:
    design, fit, summary = lab.study.design, lab.study.fit, lab.study.summary
    beta, se, p, index = fit.beta[j], table.se[j], table.p_values[j], j + 1 - design.intercept
    numbers = {
        "beta": beta,
        "se": se,
        "t": table.t[j],
        "size": abs(table.t[j]),
        "p": p,
        "low": table.low[j],
        "high": table.high[j],
        "critical": table.critical,
        "sigma": summary.sigma,
        "df": summary.df,
        "r2": summary.r2,
        "unit": summary.unit_se[j],
        "rss": fit.rss,
        "ess": summary.ess,
        "tss": summary.tss,
        "level": lab[LEVEL],
        "n": design.n,
        "rank": fit.qr.rank,
        "j": index,
    }
    if kind in KINDS and not fit.qr.identified[j]:
        return Explanation("not_unique", values={"name": name_of(lab, j), "beta": beta})
    if numbers[kind] is None or math.isnan(numbers[kind]):
        return Explanation("no_r2") if kind == "r2" else why_undefined(lab)
    text = "robust_se" if kind == "se" and lab[ROBUST] else kind
    digits = digits_for(beta, se) if kind in ("beta", "low", "high") else 4
    symbol = rf"\htmlClass{{{lab.colour(j)}}}{{\hat\beta_{{{index}}}}}"
    steps = equation(EQUATIONS[text], digits, **{**numbers, "b": symbol, "p": equals_p(p)})
    if kind == "beta" and j not in design.slopes:
        text = "intercept" if design.slopes else "mean"
    elif kind == "r2" and not design.intercept:
        text = "uncentred_r2"
    words = {
        **numbers,
        **{end: show(numbers[end], digits) for end in ("beta", "low", "high")},
        "p": show_p(p),
        "name": shorten(name_of(lab, j), 30),
        "y": shorten(design.response, 30),
        "level": percent(lab[LEVEL]),
        "classical": summary.classical_se[j],
    }
    return Explanation("interval" if kind in ("low", "high") else text, steps, words)


def still(lab: Lab) -> Panel:
    study, level = lab.study, lab[LEVEL]
    design, summary, table = study.design, study.summary, _table(study, level, lab[ROBUST])
    rows = _rows(lab, table)
    whole = {"sigma": summary.sigma, "df": summary.df, "critical": table.critical, "r2": summary.r2}
    footer = Row("", [cell(kind, "fit", value) for kind, value in whole.items()])
    first = design.slopes[0] if design.slopes else 0
    selected = chosen(lab, [*rows, footer], f"p.{first}")
    kind, j = selected.kind, int(selected.line) if selected.kind in KINDS else first
    t, p, name = table.t[j], table.p_values[j], shorten(name_of(lab, j), 24)
    figures: dict[str, Chart] = {}
    alt = ""
    if math.isfinite(t) and kind in ("t", "p", "df", "critical"):
        title = lab.t("inference.t_axis", df=summary.df, name=name)
        figures["inference-curve"] = tails.t_test(t, summary.df, table.critical, title)
        alt = lab.t("inference.alt.t", t=t, p=show_p(p), critical=table.critical)
    elif math.isfinite(t):
        title = f"β{subscript(j + 1 - design.intercept)} · {name}"
        figures["inference-curve"] = tails.interval(
            *(study.fit.beta[j], table.se[j], summary.df, table.critical),
            *(title, percent(level), lab.colour(j)),
        )
        alt = lab.t("inference.alt.interval", name=name, low=table.low[j], high=table.high[j])
    return Panel(
        figures,
        {
            "kinds": KINDS,
            "rows": rows,
            "footer": footer,
            "selected": selected,
            "why": _explain(lab, table, kind, j),
            "verdict": verdict(p, level) if kind in ("t", "p", "low", "high") else "",
            "alts": dict.fromkeys(figures, alt),
        },
    )
