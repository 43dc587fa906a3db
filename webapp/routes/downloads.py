"""The table with its fit, and scripts that make the fit again."""

from flask import Blueprint, Response, abort

from webapp.drawing.panel import open_lab
from webapp.exports.contents import Contents
from webapp.exports.downloads import FORMATS
from webapp.routes.asking import asked_state, translator
from webapp.state import work
from webapp.state.page import BETA
from webapp.state.study import open_table
from webapp.views.penalty import penalised_fit

blueprint = Blueprint("downloads", __name__)


@blueprint.post("/api/export/<kind>")
def export(kind: str) -> Response:
    if kind not in FORMATS:
        abort(404)
    state, (write, name, mimetype) = asked_state(), FORMATS[kind]
    lab = open_lab(state.without([BETA]), translator())
    work.expect(1e-6 * lab.study.design.X.size)
    text = write(Contents(open_table(state), lab.study, penalised_fit(lab)), lab.t)
    return Response(
        text, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
