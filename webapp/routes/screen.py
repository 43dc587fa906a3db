"""A State to the values that templates/lab/app.html shows, and the payload for its scripts."""

import hashlib
from dataclasses import dataclass
from typing import Any

from flask import render_template
from markupsafe import Markup

from ols_lab.tables.table import Table
from webapp.content.language import Translator
from webapp.drawing.panel import Inapplicable, Lab, Panel, View, open_lab
from webapp.drawing.readout import fragment, live_values, to_json
from webapp.routes.asking import made
from webapp.routes.grid import grid_of
from webapp.state.model import model_fields
from webapp.state.page import GRID, LANG, PIVOT, VIEW
from webapp.state.reading import DATA, TABLE
from webapp.state.sliders import tracks
from webapp.state.state import State
from webapp.state.study import dataset_of, open_table, table_key
from webapp.views import PARAMS, VIEWS

LONGEST_EXAMPLE_SHOWN = 20_000
SCOPES = {
    scope: [p.name for p in PARAMS.values() if p.scope == scope] for scope in ("table", "model")
}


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


def columns_key(table: Table) -> str:
    """Names a table's header. While that stays the same, so do the choices of y and X."""
    return hashlib.sha256(repr(table.names).encode()).hexdigest()[:12]


def render_app(state: State, t: Translator, chrome: str, kept: State | None = None) -> Markup:
    """`chrome` is "full", "bare" or "lesson". `kept` is the State for the page to keep, if another."""
    lab, table, dataset = open_lab(state, t), open_table(state), dataset_of(state)
    design, scales, beta = lab.study.design, lab.study.scales, lab.trial.beta
    shown = [show_view(VIEWS[name], lab) for name in state[VIEW]]
    live = live_values(lab, [VIEWS[view.name] for view in shown if not view.obstacle])
    can_pivot = design.intercept and design.p > 1
    pivot = can_pivot and bool(scales.pivot if state[PIVOT] is None else state[PIVOT])
    kept = kept or state
    params = {**kept.without([DATA]).fields, LANG.name: (t.lang,)}
    if not dataset_of(kept):
        params[TABLE.name] = (table_key(kept),)
    model = model_fields(lab.study.model)
    payload: dict[str, Any] = {
        "params": params,
        "scopes": SCOPES,
        "study": hashlib.sha256(repr(lab.study.key).encode()).hexdigest()[:12],
        "model": model,
        "columns": columns_key(table),
        "example": dataset and (dataset.text if len(dataset.text) <= LONGEST_EXAMPLE_SHOWN else ""),
        "made": made(),
        "sliders": {
            "beta": beta,
            "best": lab.study.fit.beta,
            "means": scales.means,
            "pivot": pivot,
        },
        "figures": {name: figure for view in shown for name, figure in view.panel.figures.items()},
    }
    return Markup(
        render_template(
            "lab/app.html",
            lab=lab,
            state=state,
            design=design,
            table=table,
            glimpse=grid_of(table, design, 0),
            grid=state[GRID] and grid_of(table, design, state[GRID]),
            dataset=dataset,
            shown=shown,
            live=live,
            readout=Markup(fragment(lab, live)),
            tracks=tracks(scales, lab.study.fit.beta, beta, pivot),
            pivot=pivot if can_pivot else None,
            chrome=chrome,
            payload=Markup(to_json(payload)),
        )
    )
