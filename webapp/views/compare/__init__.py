"""The models tried so far, side by side: R² only rises, while the penalised criteria turn."""

import math
from collections.abc import Sequence

from ols_lab.inference.comparison import Comparison, compare_models
from ols_lab.model.candidates import fresh_noise, is_noise, unused_columns
from ols_lab.model.terms import check_size
from ols_lab.problems import TooLarge
from webapp.content.numerals import show
from webapp.drawing.figure import Chart
from webapp.drawing.panel import Changes, Inapplicable, Lab, Panel, View
from webapp.state.params import choice, flag
from webapp.state.study import recall_for
from webapp.views.compare import pictures
from webapp.views.compare.estimates import side_by_side
from webapp.views.compare.history import MOST_MODELS, TRIED, spell, steps, trimmed, with_current
from webapp.views.compare.pictures import Entry

SHOW = choice("compare_show", ("scores", "coefficients", "residual"), "scores")
ALL = flag("compare_all", False)
BETTER = {"adj_r2": max, "aic": min, "bic": min}
"""For each criterion that can choose a model, the function that picks the winning value."""
DECIMALS = {"r2": 4, "adj_r2": 4, "aic": 1, "bic": 1}
NOISE_COUNTS = (1, 5)
FEW_DEGREES = 3
"""A winner with fewer residual degrees of freedom gets a warning."""


def _entries(comparison: Comparison, current: tuple[str, ...]) -> list[Entry]:
    models, scores = list(comparison.scores), list(comparison.scores.values())
    best: list[set[str]] = [set() for _ in models]
    for key, pick in BETTER.items():
        values = {k: v for k, score in enumerate(scores) if (v := getattr(score, key)) is not None}
        if len(values) > 1:
            target = pick(values.values())
            # Of models that tie, the earliest is marked.
            best[next(k for k in values if math.isclose(values[k], target, rel_tol=1e-11))].add(key)
    return [
        Entry(k + 1, model, step, scores[k], model == current, frozenset(best[k]))
        for k, (model, step) in enumerate(zip(models, steps(models), strict=True))
    ]


def _before_noise(entries: Sequence[Entry]) -> int:
    """The index of the last model before any noise. The plots start there, because on the scale of
    the real columns' gains those of noise would not show."""
    noisy = next((k for k, entry in enumerate(entries) if any(map(is_noise, entry.terms))), 0)
    return max(0, min(noisy - 1, next(k for k, entry in enumerate(entries) if entry.current)))


def _add_noise(lab: Lab, entries: Sequence[Entry], count: int) -> Changes | None:
    """The changes that add `count` new columns of noise, a model each; None if X has no room."""
    design, models = lab.study.design, [entry.terms for entry in entries]
    try:
        check_size(design.n, max(len(design.slopes), len(design.terms)) + count)
    except TooLarge:
        return None
    noise = fresh_noise((term for model in models for term in model), count)
    models += [(*design.terms, *noise[: k + 1]) for k in range(count)]
    return {"x": models[-1], TRIED.name: spell(trimmed(models, models[-1]))}


def _figures(lab: Lab, entries: Sequence[Entry], start: int) -> dict[str, Chart]:
    t, across = lab.t, lab.t("compare.model")
    if lab[SHOW] == "coefficients":
        return {}
    if lab[SHOW] == "residual":
        return {
            "compare-fan": pictures.fan(entries, "ȳ·1" if lab.study.design.intercept else "0"),
            "compare-lengths": pictures.lengths(entries, t("compare.length"), across),
        }
    shares = {"r2": "R²", "adj_r2": t("compare.adj_r2")}
    criteria = {"aic": "AIC", "bic": "BIC"}
    return {
        "compare-shares": pictures.scores(entries[start:], shares, t("compare.higher"), ""),
        "compare-criteria": pictures.scores(entries[start:], criteria, t("compare.lower"), across),
    }


def still(lab: Lab) -> Panel:
    study, table = lab.study, lab.table
    design = study.design
    if not study.summary.tss:
        raise Inapplicable("compare.constant", {"compare.example": {"dataset": "factors"}})
    models = with_current(lab[TRIED], design.terms)
    comparison = recall_for(
        study,
        (compare_models, models),
        lambda: compare_models(table, study, models),
    )
    entries = _entries(comparison, design.terms)
    start, current = _before_noise(entries), next(entry for entry in entries if entry.current)
    real = [term for term in design.terms if not is_noise(term)]
    offered = {column.name for column in unused_columns(table, design)} | set(real)
    ordered = dict.fromkeys([*(name for name in table.names if name in offered), *real])
    values = {
        "show": lab[SHOW],
        "entries": entries,
        "current": current,
        "beside": lab[SHOW] == "coefficients" and side_by_side(lab, table, comparison, entries),
        "full": MOST_MODELS if len(models) == MOST_MODELS else None,
        "best": {key: entry.number for entry in entries for key in entry.best},
        "tried": spell([entry.terms for entry in entries]),
        "n": comparison.n,
        "left_out": len(models) - len(entries),
        "few": any(
            entry.best and comparison.n - entry.score.rank < FEW_DEGREES for entry in entries
        ),
        "close": pictures.close_up(entries),
        "zoomable": start > 0,
        "all": lab[ALL],
        "noise": {count: _add_noise(lab, entries, count) for count in NOISE_COUNTS},
        "noise_terms": [term for term in design.terms if is_noise(term)],
        "restart": {"x": real or [""], TRIED.name: None} if real or design.intercept else None,
        "columns": {term: _column_of(lab, term) for term in ordered},
        "fixed": _fixed,
        "decimals": {key: _decimals(entries, key, least) for key, least in DECIMALS.items()},
    }
    return Panel(_figures(lab, entries, 0 if lab[ALL] else start), values)


def _column_of(lab: Lab, term: str) -> int | None:
    """The first column of X that `term` gives."""
    design = lab.study.design
    index = design.terms.index(term) if term in design.terms else None
    return design.term_of.index(index) if index in design.term_of else None


def _decimals(entries: Sequence[Entry], key: str, least: int) -> int:
    """The fewest decimals, from `least`, at which the best value differs from those it beats."""
    best = [getattr(entry.score, key) for entry in entries if key in entry.best]
    values = [v for entry in entries if (v := getattr(entry.score, key)) is not None]
    pairs = [(a, b) for a in best for b in values if not math.isclose(a, b, rel_tol=1e-11)]
    enough = (d for d in range(least, 8) if all(_fixed(a, d) != _fixed(b, d) for a, b in pairs))
    return next(enough, 8)


def _fixed(value: float | None, decimals: int) -> str:
    """Print a value with a fixed number of decimals, so that a column of the table lines up."""
    if value is None:
        return show(None)
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


VIEW = View("compare", still, params=(TRIED, SHOW, ALL))
