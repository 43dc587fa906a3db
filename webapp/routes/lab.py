"""The lab's pages, and the two fragments that they ask for: the whole lab, and a tick."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ols_lab.problems import Problem
from webapp.routes import tick
from webapp.routes.asking import asked_state, made, translator
from webapp.routes.editing import apply_edit
from webapp.routes.screen import columns_key, render_app
from webapp.state import cache
from webapp.state.model import INTERCEPT, X, Y
from webapp.state.reading import DATA, TABLE
from webapp.state.state import State
from webapp.state.study import open_study, open_table
from webapp.views import PARAMS

blueprint = Blueprint("lab", __name__)


@blueprint.get("/", defaults={"chrome": "full"})
@blueprint.get("/embed", defaults={"chrome": "bare"}, endpoint="embed")
def page(chrome: str) -> ResponseReturnValue:
    """A link that cannot be opened shows the default lab, the message, and the link's own text."""
    try:
        state, problem = asked_state().without([TABLE]), None
        app = render_app(state, translator(), chrome)
    except Problem as error:
        alert, problem = render_template("lab/alert.html", problem=error), error
        made().data, state = None, State.parse({}, PARAMS)
        app = render_app(state, translator(), chrome)
    html = render_template(
        "lab/page.html", app=app, chrome=chrome, state=state, alert=Markup(alert if problem else "")
    )
    return html, problem.status if problem else 200


@blueprint.post("/lab")
def refresh() -> str:
    state, form = asked_state(), request.form
    # Typing in the paste box keeps the choice of y and X for as long as the header stays the same.
    if "columns" in form and form["columns"] != columns_key(open_table(state)):
        state = state.without([Y, X, INTERCEPT])
    chrome = form["chrome"] if form.get("chrome") in ("bare", "lesson") else "full"
    if "edit" not in form:
        return render_app(state, translator(), chrome)
    if "dragging" in form:  # a point on its way: the page keeps the table that it has
        open_table(state)  # these two are kept, since every step starts from them
        open_study(state)
        with cache.without_keeping():
            after = apply_edit(state, form["edit"], passing=True)
            return render_app(after, translator(), chrome, kept=state)
    after = apply_edit(state, form["edit"], passing=False)
    made().data = after[DATA]
    return render_app(after, translator(), chrome)


@blueprint.post("/tick")
def move() -> str:
    return tick.answer(asked_state(), translator())
