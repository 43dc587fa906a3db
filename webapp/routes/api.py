"""The JSON twin of the page."""

from typing import Any

from flask import Blueprint, Response

from ols_lab.inference.distributions import t_tail
from webapp.drawing import stage
from webapp.drawing.panel import Lab, open_lab
from webapp.drawing.readout import to_json
from webapp.routes.asking import asked_state, translator
from webapp.state.inference import ALTERNATIVE, predictions_of
from webapp.state.page import BETA
from webapp.views.penalty import penalized

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/fit")
def fit() -> Response:
    lab = open_lab(asked_state(), translator())
    reply, notes = lab.study.figures(), lab.study.notes
    reply["p_values"] = t_tail(reply["t"], reply["df"], lab[ALTERNATIVE])
    if predictions := predictions_of(lab.state, lab.study):
        reply["predictions"], notes = predictions.figures(), notes + predictions.notes
    reply["notes"] = [{"code": note.code, "message": lab.t.note(note)} for note in notes]
    if lab[BETA]:
        reply |= _trial(lab)
    if shrunk := penalized(lab):
        reply["penalized"] = shrunk
    return Response(to_json(reply), mimetype="application/json")


def _trial(lab: Lab) -> dict[str, Any]:
    at, trial = stage.frame(lab.study, False), lab.trial
    return {
        "trial": {"beta": trial.beta, "rss": trial.rss},
        "scene": {
            "origin": stage.ORIGIN,
            "y": at.y,
            "y_hat": at.y_hat,
            "trial": at.place(trial.offset),
        },
    }
