"""The formula box, and the dialog in which y and X are picked."""

import contextlib
from dataclasses import dataclass, replace

import numpy as np
from flask import Blueprint, render_template

from ols_lab.inference.correlation import correlations
from ols_lab.model.design import with_defaults
from ols_lab.model.formula import formula_of
from ols_lab.model.spec import Model
from ols_lab.model.syntax import quoted
from ols_lab.model.terms import OFFERED_CALLS
from ols_lab.problems import Problem
from ols_lab.tables.table import Table
from webapp.routes.asking import asked_state, translator
from webapp.state.model import is_too_wide, model_of
from webapp.state.state import State
from webapp.state.study import Study, dataset_of, open_study, open_table

MOST_CORRELATED = 7
"""Of more predictors than this, the dialog shows those with the strongest correlations."""

blueprint = Blueprint("model", __name__)


@dataclass(frozen=True)
class Editor:
    """What the box and the pickers show. The model need not be one that can be fitted."""

    model: Model
    formula: str
    labels: dict[str, str]
    """How each column's name is shown."""
    words: list[tuple[str, str]]
    """What the box can complete: the text to put in, and a label to show beside it."""


@blueprint.app_template_global()
def model_editor(state: State, table: Table, asked: Model) -> Editor:
    """A wide table's X starts empty, since the page is asking for it."""
    model, dataset, lang = asked, dataset_of(state), translator().lang
    with contextlib.suppress(Problem):
        model = with_defaults(replace(asked, x=()) if is_too_wide(asked, table) else asked, table)
    labels = {name: dataset.label(name, lang) if dataset else name for name in table.names}
    words = [(quoted(name), "" if label == name else label) for name, label in labels.items()]
    words += [(f"{name}(", "") for name in OFFERED_CALLS]
    return Editor(model, formula_of(model, table), labels, words)


def _correlations(state: State, study: Study) -> list[tuple[str, list[float]]]:
    """The lower triangle, row by row, each row with its name. The last one is y's."""
    design, dataset, r = study.design, dataset_of(state), correlations(study.design)
    among = np.nan_to_num(np.abs(r[:-1, :-1] - np.eye(len(r) - 1))).max(axis=1, initial=0)
    shown = [*np.sort(np.argsort(-among, kind="stable")[:MOST_CORRELATED]).tolist(), -1]
    names = [*design.names[design.intercept :], design.response]
    if dataset:
        names = [dataset.label(name, translator().lang) for name in names]
    return [(names[i], r[i, shown[:k]].tolist()) for k, i in enumerate(shown)]


@blueprint.post("/model")
def pickers() -> str:
    state, study = asked_state(), None
    table, asked = open_table(state), model_of(state)
    with contextlib.suppress(Problem):
        if dataset_of(state) or not is_too_wide(asked, table):
            study = open_study(state)
    return render_template(
        "lab/pickers.html",
        table=table,
        design=study and study.design,
        editor=model_editor(state, table, study.model if study else asked),
        correlations=_correlations(state, study) if study else [],
    )
