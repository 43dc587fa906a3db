"""The coefficient table."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ols_lab.inference.distributions import t_critical, t_tail
from ols_lab.inference.uncertainty import Coefficients, coefficients
from webapp.content.language import shorten
from webapp.content.numerals import show
from webapp.drawing.arithmetic import Formula
from webapp.drawing.figure import Chart
from webapp.drawing.panel import Lab, Panel
from webapp.state.inference import ALTERNATIVE, LEVEL
from webapp.views.inference import tails
from webapp.views.inference.cells import (
    RESIDUAL_DF,
    Explanation,
    Row,
    cell,
    chosen,
    digits_for,
    equation,
    name_of,
    show_p,
    verdict,
    why_undefined,
    worked,
    worked_p,
)
from webapp.views.inference.options import percent

KINDS = ("beta", "se", "t", "p", "low", "high")
STATEMENTS = {
    "beta": r"$b = \big[(X^\top X)^{-1}X^\top\Y\big]_$j ;; = $beta",
    "robust_se": r"\mathrm{se} = \sqrt{\textstyle\sum_i w_i^2\,\E_i^2/(1-h_i)^2} ;; = $se",
    "df": RESIDUAL_DF,
}
"""By kind, the formulas that only state a value. `equation` describes their syntax."""
ARITHMETIC: dict[str, tuple[str, Formula]] = {
    "se": (
        r"\mathrm{se} = \hat\sigma\sqrt{[(X^\top X)^{-1}]_{$j$j}} ;; = $sigma \times $unit",
        lambda sigma, unit: sigma * unit,
    ),
    "t": (r"t = \dfrac{$b - 0}{\mathrm{se}} ;; = \dfrac{$beta}{$se}", lambda beta, se: beta / se),
    "low": (
        r"$b - t^*\,\mathrm{se} ;; = $beta - $critical \times $se",
        lambda beta, critical, se: beta - critical * se,
    ),
    "high": (
        r"$b + t^*\,\mathrm{se} ;; = $beta + $critical \times $se",
        lambda beta, critical, se: beta + critical * se,
    ),
    "sigma": (
        r"\hat\sigma = \sqrt{\mathrm{RSS}/\mathrm{df}} ;; = \sqrt{$rss/$df}",
        lambda rss, df: math.sqrt(rss / df),
    ),
    "r2": (r"R^2 = \mathrm{ESS}/\mathrm{TSS} ;; = $ess/$tss", lambda ess, tss: ess / tss),
}
"""By kind, the formulas that a reader can redo, each with the function that redoes it."""
TAILS = {
    "two-sided": r"p = P(|T_$df| \ge $t)",
    "greater": r"p = P(T_$df \ge $t)",
    "less": r"p = P(T_$df \le $t)",
}
SIDES = {"two-sided": 0, "greater": 1, "less": -1}


def _test_critical(lab: Lab) -> float:
    """The critical value of the t test. A one-sided test puts all of α into one tail."""
    level = 2 * lab[LEVEL] - 1 if SIDES[lab[ALTERNATIVE]] else lab[LEVEL]
    return t_critical(lab.study.summary.df, level)


def _steps(lab: Lab, text: str, numbers: dict[str, Any], digits: int) -> list[str]:
    """The worked equation for the number that `text` names."""
    df, alternative = numbers["df"], lab[ALTERNATIVE]

    def tail(t: float, sides: str = alternative) -> float:
        return float(t_tail(np.array(float(t)), df, sides))

    if text == "p":
        t = numbers["t"] if SIDES[alternative] else numbers["size"]
        # `worked_p` fills in every parameter of its formula by name, so this one has only t.
        return worked_p(lab, TAILS[alternative], lambda t: tail(t), numbers["p"], t=t, df=df)
    if text == "critical":
        pattern, given = r"P(|T_$df| \le $t)", {"t": numbers["critical"], "df": df}
        return worked(lab, pattern, lambda t: 1 - tail(t, "two-sided"), lab[LEVEL], **given)
    if text in ARITHMETIC:
        return worked(lab, *ARITHMETIC[text], numbers[text], digits, **numbers)
    return equation(STATEMENTS[text], digits, **numbers)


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
    beta, se, p, index = (
        fit.beta[j],
        table.se[j],
        table.p_values[j],
        lab.t.index(j, design.intercept),
    )
    numbers: dict[str, Any] = {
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
    text = "robust_se" if kind == "se" and lab.study.model.robust else kind
    digits = digits_for(beta, se) if kind in ("beta", "low", "high") else 4
    symbol = rf"\htmlClass{{{lab.colour(j)}}}{{\hat\beta_{{{index}}}}}"
    steps = _steps(lab, text, numbers | {"b": symbol}, digits)
    if kind == "beta" and j not in design.slopes:
        text = "intercept" if design.slopes else "mean"
    elif kind == "r2" and not design.intercept:
        text = "uncentred_r2"
    elif kind == "p" and SIDES[lab[ALTERNATIVE]]:
        text = f"p_{lab[ALTERNATIVE]}"
    elif kind == "t":
        numbers["critical"] = _test_critical(lab) * (SIDES[lab[ALTERNATIVE]] or 1)
    words = {
        **numbers,
        **{end: show(numbers[end], digits) for end in ("beta", "low", "high")},
        "p": show_p(p),
        "name": shorten(name_of(lab, j), 30),
        "y": shorten(lab.label(design.response), 30),
        "level": percent(lab[LEVEL]),
        "classical": summary.classical_se[j],
    }
    return Explanation("interval" if kind in ("low", "high") else text, steps, words)


def still(lab: Lab) -> Panel:
    study, level = lab.study, lab[LEVEL]
    design, summary, side = study.design, study.summary, SIDES[lab[ALTERNATIVE]]
    table = coefficients(study.fit, summary, level, None)
    table = replace(table, p_values=t_tail(table.t, summary.df, lab[ALTERNATIVE]))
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
        tested = kind != "critical"
        critical = _test_critical(lab) if tested else table.critical
        figures["inference-curve"] = tails.t_test(t, summary.df, critical, title, side * tested)
        alt = lab.t(
            "inference.alt.t",
            t=t,
            p=show_p(p if tested else summary.p_values[j]),
            critical=critical,
        )
    elif math.isfinite(t):
        title = f"{lab.t.beta(j, design.intercept)} · {name}"
        figures["inference-curve"] = tails.interval(
            *(study.fit.beta[j], table.se[j], summary.df, table.critical),
            *(title, percent(level), lab.colour(j)),
        )
        alt = lab.t("inference.alt.interval", name=name, low=table.low[j], high=table.high[j])
    decision = ""
    if kind in ("low", "high"):
        decision = verdict(summary.p_values[j], level)
    elif kind in ("t", "p") and (decision := verdict(p, level)) == "rejected" and side:
        decision = lab[ALTERNATIVE]
    return Panel(
        figures,
        {
            "kinds": KINDS,
            "rows": rows,
            "footer": footer,
            "selected": selected,
            "why": _explain(lab, table, kind, j),
            "verdict": decision,
            "alts": dict.fromkeys(figures, alt),
        },
    )
