"""The latest models' coefficients side by side, as a paper would print them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ols_lab.inference.comparison import Comparison, estimates
from ols_lab.tables.table import Table
from webapp.content.numerals import show
from webapp.drawing.panel import Lab
from webapp.state import work
from webapp.state.study import recall_for
from webapp.views.compare.pictures import Entry

MOST_BESIDE = 4
SECONDS_PER_CELL = 3e-7


@dataclass(frozen=True)
class SideBySide:
    entries: list[Entry]
    rows: dict[str, list[tuple[str, str] | None]]
    """By the name of a column of X: for each model that has it, β̂ and its standard error."""


def side_by_side(
    lab: Lab, table: Table, comparison: Comparison, entries: Sequence[Entry]
) -> SideBySide:
    """Fit the current model and the latest others to the comparison's rows, and list their β̂."""
    study = lab.study
    usable = [entry for entry in entries if entry.terms or study.design.intercept]
    latest = sorted(usable, key=lambda entry: entry.current)[-MOST_BESIDE:]
    shown = sorted(latest, key=lambda entry: entry.number)

    def fit_each() -> list[dict[str, tuple[float, float]]]:
        work.expect(SECONDS_PER_CELL * comparison.n * sum(entry.score.rank for entry in shown))
        return [estimates(table, study.model, comparison, entry.terms) for entry in shown]

    key = estimates, tuple(comparison.scores), tuple(entry.terms for entry in shown)
    fits = recall_for(study, key, fit_each)
    rows = {
        name: [(show(fit[name][0]), show(fit[name][1], 3)) if name in fit else None for fit in fits]
        for name in dict.fromkeys(name for fit in fits for name in fit)
    }
    return SideBySide(shown, rows)
