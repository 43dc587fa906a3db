"""The table with its fit, and scripts that make the fit again."""

from flask import Blueprint, Response, abort

from webapp.exports.downloads import FORMATS
from webapp.routes.asking import asked_state, translator
from webapp.state.study import open_study, open_table

blueprint = Blueprint("downloads", __name__)


@blueprint.post("/api/export/<kind>")
def export(kind: str) -> Response:
    if kind not in FORMATS:
        abort(404)
    state, (write, name, mimetype) = asked_state(), FORMATS[kind]
    text = write(open_table(state), open_study(state), translator())
    return Response(
        text, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
