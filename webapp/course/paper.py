"""The tables that stand in for the lab where a step is printed, so that its task can be done."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ols_lab.inference.comparison import compare_models
from ols_lab.inference.uncertainty import coefficients
from webapp.content.numerals import show
from webapp.course.attempt import Attempt
from webapp.course.prose import digits_for
from webapp.drawing.panel import Lab
from webapp.state.page import VIEW

MOST_ROWS, MOST_COLUMNS = 500, 8
FEW_ROWS = 12
DATA_DIGITS = 15
ONE_CELL = re.compile(r"(now\.)?[xy]\[\d+\]")
"""Matches the answer of a blank that only asks for one value of the data."""


@dataclass(frozen=True)
class Printed:
    """A table on a handout. The first cell of each row is its heading."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def _exact(value: float) -> str:
    return show(value, digits_for(value))


def data_table(attempt: Attempt) -> Printed | None:
    """The rows that a task computes from. There is none if the task is to read them off a picture,
    or if the table is too large to print."""
    lab, blanks = attempt.start, attempt.step.blanks
    design = lab.study.design
    if any(ONE_CELL.fullmatch(blank.value) for blank in blanks) or design.p > MOST_COLUMNS:
        return None
    if design.n > (MOST_ROWS if blanks or attempt.step.own_table else FEW_ROWS):
        return None
    names = [*(design.names[j] for j in design.slopes), design.response]
    rows = [
        [str(number), *(show(value, DATA_DIGITS) for value in (*x[design.slopes], y))]
        for number, x, y in zip(design.rows, design.X, design.y, strict=True)
    ]
    return Printed(
        lab.t("course.paper.data"), [lab.t("course.paper.row"), *map(lab.label, names)], rows
    )


def table_for_homework(attempt: Attempt) -> Printed | None:
    """A small table that a task computes from, since homework does not show the lab's own."""
    is_small = attempt.start.study.design.n <= FEW_ROWS
    return data_table(attempt) if attempt.step.blanks and is_small else None


def _coefficients(lab: Lab) -> Printed:
    study = lab.study
    table = coefficients(study.fit, study.summary, 0.95, study.root if study.model.robust else None)
    columns = study.fit.beta, table.se, table.t, table.p_values, table.low, table.high
    headings = ("estimate", "se", "t", "p", "low", "high")
    return Printed(
        lab.t("course.paper.coefficients"),
        ["", *(lab.t(f"course.paper.{key}") for key in headings)],
        [
            [lab.label(name), *map(show, row)]
            for name, *row in zip(study.design.symbols, *columns, strict=True)
        ],
    )


def _models(lab: Lab) -> Printed:
    """The model built up one term at a time. As in the Compare view, all use the same rows."""
    terms = lab.study.design.terms
    models = [terms[: count + 1] for count in range(len(terms))][-FEW_ROWS:]
    rows = []
    for (*_, term), scores in compare_models(lab.table, lab.study, models).scores.items():
        numbers = scores.r2, scores.adj_r2, scores.aic, scores.bic
        rows.append([f"+ {lab.label(term)}", *map(show, numbers)])
    header = ["", "R²", lab.t("course.paper.adj_r2"), "AIC", "BIC"]
    return Printed(lab.t("course.paper.models"), header, rows)


def _hat_matrix(lab: Lab) -> Printed | None:
    Q, numbers = lab.study.fit.qr.Q, list(map(str, lab.study.design.rows[:FEW_ROWS]))
    if len(Q) > FEW_ROWS:
        return None
    entries = zip(numbers, (Q @ Q.T).round(12), strict=True)
    return Printed("H", ["", *numbers], [[number, *map(show, row)] for number, row in entries])


def _sums_of_squares(lab: Lab) -> Printed:
    sums = lab.study.summary.tss, lab.study.summary.ess, lab.study.fit.rss
    header = ["", *map(lab.t.relabel, ("TSS", "ESS", "RSS"))]
    return Printed(lab.t("view.squares"), header, [["", *map(_exact, sums)]])


def _cross_products(lab: Lab) -> Printed | None:
    design = lab.study.design
    if design.p > MOST_COLUMNS:
        return None
    names = list(map(lab.label, design.symbols))
    products = zip(names, design.X.T @ design.X, design.X.T @ design.y, strict=True)
    return Printed(
        lab.t("course.paper.products", n=design.n, p=design.p),
        ["", *names, lab.label(design.response)],
        [[name, *map(_exact, (*row, last))] for name, row, last in products],
    )


BY_VIEW: dict[str, Callable[[Lab], Printed | None]] = {
    "inference": _coefficients,
    "compare": _models,
    "hat": _hat_matrix,
    "squares": _sums_of_squares,
    "equations": _cross_products,
}


def view_tables(lab: Lab) -> list[Printed]:
    """The numbers that the step's views show outside their pictures."""
    tables = (BY_VIEW[name](lab) for name in lab[VIEW] if name in BY_VIEW)
    return [table for table in tables if table]
