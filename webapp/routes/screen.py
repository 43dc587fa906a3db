"""A State to the lab's HTML, and to the payload that the page's store reads."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from flask import render_template
from markupsafe import Markup

from ols_lab.problems import Problem
from ols_lab.tables.table import Table
from webapp.content.language import Translator
from webapp.drawing.figure import Figure
from webapp.drawing.panel import Inapplicable, Lab, Live, Panel, View, open_lab
from webapp.drawing.readout import fit_values, fragment, live_values, to_json
from webapp.routes.asking import made, translator
from webapp.routes.editing import header_key
from webapp.routes.grid import grid_of
from webapp.state import links
from webapp.state.model import FITTING, MODEL, model_fields, model_of, settled
from webapp.state.page import DETAILS, GRID, LANG, PAGE, PIVOT, QUESTIONS, REVEAL, SHOW, VIEW
from webapp.state.params import Param
from webapp.state.reading import DATA, READING, SOURCE, TABLE, reading_fields
from webapp.state.sliders import tracks
from webapp.state.state import Fields, State
from webapp.state.study import dataset_of, open_table, table_key
from webapp.views import PARAMS, VIEWS

LONGEST_EXAMPLE_SHOWN = 20_000
DETAILED_VIEWS = {"bowl", "equations"}
"""These speak of the gradient, which the gauges beside the sliders show."""


def _names(params: Iterable[Param[Any]]) -> list[str]:
    return [param.name for param in params]


SCOPES = {
    "table": _names(param for param in PARAMS.values() if param.scope == "table"),
    "model": _names(param for param in PARAMS.values() if param.scope == "model"),
    "reading": _names(READING),
    "columns": _names(MODEL),
    "fitting": _names(FITTING),
}
"""The parameters that last as long as the table or the model does, and those that say how the table
is read, which columns X has and how it is fitted. The page lists none of them itself."""


@dataclass(frozen=True)
class Shown:
    name: str
    panel: Panel
    obstacle: Inapplicable | None = None


def show_view(view: View, lab: Lab) -> Shown:
    try:
        return Shown(view.name, view.still(lab))
    except Inapplicable as obstacle:
        return Shown(view.name, Panel(), obstacle)


def figures_of(shown: Iterable[Shown]) -> dict[str, Figure]:
    return {name: figure for view in shown for name, figure in view.panel.figures.items()}


def pivots(lab: Lab) -> bool:
    """Whether moving a slope carries the intercept along."""
    design, asked = lab.study.design, lab[PIVOT]
    return (
        design.intercept and design.p > 1 and (lab.study.scales.pivot if asked is None else asked)
    )


def _may_know_best(state: State, chrome: str) -> bool:
    """A lesson's scripts are sent β̂ only if they use it, since it may be the answer to homework."""
    views, parts = state[VIEW], state[SHOW]
    moves_to_it = "bowl" in views or ("equations" in views and "sliders" in parts)
    return chrome != "lesson" or state[REVEAL] or "reveal" in parts or moves_to_it


def _kept(state: State, t: Translator) -> Fields:
    """The parameters as the page keeps them. It holds the table's text apart."""
    return {**state.without([DATA, TABLE]).fields, LANG.name: (t.lang,)}


def _data_values(state: State, table: Table | None, lab: Lab | None) -> dict[str, Any]:
    """What the header and the data section show. They need no fit, so that a table can be mended."""
    design = lab.study.design if lab else None
    return {
        "state": state,
        "dataset": dataset_of(state),
        "table": table,
        "grid": table and state[GRID] and grid_of(table, design, state[GRID]),
        "lab": lab,
        "design": design,
        "model": lab.study.model if lab else model_of(state),
        "questions": QUESTIONS,
    }


def render_app(state: State, t: Translator, chrome: str) -> Markup:
    """`chrome` says what surrounds the lab: "full", "bare" for an iframe, "lesson", "talk" or "file"."""
    lab, table, dataset = open_lab(state, t), open_table(state), dataset_of(state)
    study, design = lab.study, lab.study.design
    shown = [show_view(VIEWS[name], lab) for name in state[VIEW]]
    live = live_values(lab, [VIEWS[view.name] for view in shown if not view.obstacle])
    live.text.update(fit_values(lab))
    pivot = pivots(lab)
    needs_details = chrome == "lesson" or not DETAILED_VIEWS.isdisjoint(state[VIEW])
    model = model_fields(study.model)
    payload = {
        "params": _kept(settled(state, study.model), t),
        "scopes": SCOPES,
        "table": None if dataset else table_key(state),
        "study": hashlib.sha256(repr(study.key).encode()).hexdigest()[:12],
        "columns": header_key(state, table),
        "model": model,
        "explicit": {**({} if dataset else reading_fields(state, table)), **model},
        "version": links.VERSION,
        "example": dataset.text if dataset and len(dataset.text) <= LONGEST_EXAMPLE_SHOWN else "",
        "made": made(),
        "sliders": {
            "start": study.scales.start,
            "best": study.fit.beta if _may_know_best(state, chrome) else study.scales.start,
            "means": study.scales.means,
            "pivot": pivot,
        },
        "figures": figures_of(shown),
    }
    html = render_template(
        "lab/app.html",
        **_data_values(state, table, lab),
        problem=None,
        chrome=chrome,
        shown=shown,
        live=live,
        readout=Markup(fragment(lab, live)),
        tracks=tracks(study.scales, study.fit.beta, lab.trial.beta, pivot),
        pivot=pivot if design.intercept and design.p > 1 else None,
        details=needs_details if state[DETAILS] is None else state[DETAILS],
        payload=Markup(to_json(payload)),
    )
    return Markup(html)


def render_panels(lab: Lab, shown: list[Shown], live: Live) -> str:
    """The bodies of some panels, which a moving point changes."""
    values = _data_values(lab.state, lab.table, lab)
    return render_template("lab/panels.html", **values, shown=shown, live=live, chrome="")


def render_refusal(problem: Problem, state: State, chrome: str | None) -> Markup:
    """The alert. With a `chrome`, also the header and the data section for the table that was
    refused, while the rest of the lab stays as it is, marked as old."""
    try:
        table = open_table(state)
    except Problem:
        table = None
    is_known = DATA.name in state.fields or state[TABLE]
    payload = {
        "params": _kept(state, translator()),
        "table": table_key(state) if is_known else None,
        "columns": table and header_key(state, table),
        "made": made(),
    }
    values = _data_values(state, table, None) if chrome and is_known else {}
    html = render_template(
        "lab/refusal.html",
        **values,
        problem=problem,
        chrome=chrome,
        payload=Markup(to_json(payload)),
    )
    return Markup(html)


def first_screen(
    state: State, usual: State, chrome: str, problem: Problem | None = None
) -> tuple[dict[str, Any], int]:
    """The values for a page's lab/body.html, and its status. A link that cannot be opened whole
    gives a message and as much as can be: its table and model, or else `usual` and its text."""
    fit_only = state.only(
        [*SOURCE, *READING, *MODEL, *FITTING, *(p for p in PAGE if p.scope == "page")]
    )
    t = translator()
    attempts = [state, fit_only]
    if DATA.name not in state.fields:  # There is no text of the user's to keep for mending.
        attempts += [fit_only.without([*MODEL, *FITTING]), usual]
    for attempt in attempts:
        try:
            app = render_app(attempt, t, chrome)
            alert = render_template("lab/alert.html", problem=problem) if problem else ""
            break
        except Problem as error:
            problem = problem or error
    else:
        assert problem
        alert, made().data = render_refusal(problem, fit_only, None), None
        app = render_app(usual, t, chrome)
    values = {"app": app, "alert": Markup(alert), "state": state, "chrome": chrome}
    return values, problem.status if problem else 200
