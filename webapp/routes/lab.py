"""The lab's pages, and the refresh that renders the lab again."""

import contextlib

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ols_lab.problems import Busy, Problem, TableMissing
from webapp.routes import assets
from webapp.routes.asking import asked_state, made, translator, with_data
from webapp.routes.editing import after_edit, after_typing
from webapp.routes.screen import first_screen, render_app, render_refusal
from webapp.state.model import ask_if_wide
from webapp.state.page import BETA
from webapp.state.reading import DATA, TABLE
from webapp.state.state import State
from webapp.state.study import dataset_of, open_study, open_table
from webapp.views import PARAMS

CHROMES = ("full", "bare", "lesson", "talk")
NEW_BUILD = 426

blueprint = Blueprint("lab", __name__)


@blueprint.get("/", defaults={"chrome": "full"})
@blueprint.get("/embed", defaults={"chrome": "bare"}, endpoint="embed")
def page(chrome: str) -> ResponseReturnValue:
    problem = None
    try:
        state = asked_state().without([TABLE])
    except Problem as error:
        state, problem = _readable_part(), error
    values, status = first_screen(state, State.parse({}, PARAMS), chrome, problem)
    return render_template("lab/page.html", **values), status


def _readable_part() -> State:
    """Those of a link's parameters that make sense, so that one bad value does not cost the table."""
    state = State.parse({}, PARAMS)
    for name, sent in request.args.lists():
        with contextlib.suppress(Problem, KeyError):
            state = state.replace(PARAMS[name], *sent)
    if DATA.name in state.fields:
        state = with_data(state, state[DATA])
        made().data = state[DATA]
    return state.without([TABLE])


@blueprint.post("/lab")
def refresh() -> ResponseReturnValue:
    """Besides the parameters, the page may send `edit`, the header that it last knew as `columns`,
    the choices of reading that were `answered` since, and `on_screen` if the table is the one that it
    is showing. static/js/store/store.js sends them."""
    state, form = asked_state(), request.form
    if form.get("build", assets.VERSION) != assets.VERSION:
        return '<p role="alert"></p>', NEW_BUILD
    chrome = form["chrome"] if form.get("chrome") in CHROMES else "full"
    if "edit" in form:
        state = after_edit(state, form["edit"])
    try:
        if "columns" in form:
            state = after_typing(state, form["columns"], form.getlist("answered"))
        if "packed" not in form and "on_screen" not in form and not dataset_of(state):
            ask_if_wide(state, open_table(state))
        # The page's β was for the sliders that it had, and this model may have other ones.
        if len(state[BETA] or ()) != open_study(state).design.p:
            state = state.without([BETA])
        return render_app(state, translator(), chrome)
    except (TableMissing, Busy):
        raise
    except Problem as problem:
        return render_refusal(
            problem, state, None if "on_screen" in form else chrome
        ), problem.status
