"""What the ANOVA table and the nested test share: their rows, and the account of F and p."""

import math
from collections.abc import Sequence

from ols_lab.inference.anova import Source
from ols_lab.inference.distributions import f_tail
from webapp.drawing.figure import Chart
from webapp.drawing.panel import Lab
from webapp.state.inference import LEVEL
from webapp.views.inference import tails
from webapp.views.inference.cells import (
    RESIDUAL_DF,
    Cell,
    Explanation,
    cell,
    equation,
    show_p,
    why_undefined,
    worked,
    worked_p,
)

KINDS = ("df", "ss", "ms", "f", "p")
F_RATIO = (
    r"F = \dfrac{$length/q}{\|\E\|^2/\mathrm{df}}"
    r" ;; = \dfrac{\htmlClass{fit}{$ss}/$q}{\htmlClass{e}{$rss}/$df}"
)


def cells_of(source: Source, line: object, kinds: Sequence[str] = KINDS) -> list[Cell]:
    values = source.df, source.ss, source.ms, source.f, source.p_value
    return [cell(k, line, v) for k, v in zip(KINDS, values, strict=True) if k in kinds]


def explain_ratio(
    lab: Lab, kind: str, source: Source, residual: Source, length: str = r"\mathrm{SS}"
) -> Explanation:
    """Explain a mean square, an F or its p-value. `length` is the TeX for the sum of squares."""
    if not source.df:
        return why_undefined(lab) if source is residual else Explanation("no_direction")
    if kind != "ms" and math.isnan(source.f):
        return why_undefined(lab)
    values = {"ss": source.ss, "q": source.df, "rss": residual.ss, "df": residual.df}
    if kind == "ms":
        pattern = r"\mathrm{MS} = \mathrm{SS}/\mathrm{df} ;; = $ss/$q"
        steps = worked(lab, pattern, lambda ss, q: ss / q, source.ms, **values)
    elif kind == "f":
        named = values | {"length": length}
        steps = worked(lab, F_RATIO, lambda ss, q, rss, df: ss / q / (rss / df), source.f, **named)
    else:

        def tail(f: float) -> float:
            return f_tail(float(f), source.df, residual.df)

        pattern = r"p = P(F_{$q,\,$df} \ge $f)"
        steps = worked_p(lab, pattern, tail, source.p_value, f=source.f, **values)
    text = {"ms": "residual_ms" if source is residual else "ms", "f": "f", "p": "f_p"}[kind]
    return Explanation(text, steps, {"f": source.f, "p": show_p(source.p_value)})


def explain_residual(lab: Lab, kind: str, residual: Source) -> Explanation:
    if kind == "ms":
        return explain_ratio(lab, kind, residual, residual)
    if kind == "ss":
        return Explanation(
            "rss", equation(lab.t.relabel(r"\mathrm{RSS} = \|\E\|^2 = $ss"), ss=residual.ss)
        )
    values = {"n": lab.study.design.n, "rank": lab.study.fit.qr.rank, "df": residual.df}
    return Explanation("df", equation(RESIDUAL_DF, **values), values)


def explain_sum(lab: Lab, name: str, kind: str, *sources: Source) -> list[str]:
    """The steps by which the first two sources' df or sums of squares add up to the third's."""
    a, b, total = (getattr(source, kind) for source in sources)
    return worked(lab, name + " ;; = $a + $b", lambda a, b: a + b, total, a=a, b=b)


def explain_drop(lab: Lab, name: str, before: float, after: float, drop: float) -> list[str]:
    """The steps that give a sum of squares as the fall in RSS from `before` to `after`."""
    return worked(lab, name + " ;; = $a - $b", lambda a, b: a - b, drop, a=before, b=after)


def f_curve(lab: Lab, source: Source, df: int) -> tuple[Chart, str]:
    """The figure and its description."""
    title = lab.t("inference.f_axis", q=source.df, df=df)
    alt = lab.t("inference.alt.f", f=source.f, p=show_p(source.p_value))
    return tails.f_test(source.f, source.df, df, lab[LEVEL], title), alt
