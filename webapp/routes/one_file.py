"""The lab as one HTML file."""

from flask import Blueprint, Response, request
from markupsafe import Markup

from webapp.exports.one_file import save_lab
from webapp.routes import assets
from webapp.routes.asking import asked_state, translator
from webapp.state import work

blueprint = Blueprint("one_file", __name__)


@blueprint.app_template_global()
def script_text() -> Markup:
    """The bundle, for a script element. A comment's opening could keep that from closing."""
    return Markup(
        assets.read("bundle.js").split("//# sourceMappingURL")[0].replace("<!--", r"\x3c!--")
    )


def as_download(html: str, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(html, mimetype="text/html", headers=headers)


@blueprint.post("/api/export/html")
def export() -> Response:
    work.expect(1.0)
    state, moving = asked_state(), [name for name in request.values.getlist("move") if name]
    return as_download(save_lab(state, translator(), moving), "ols-lab.html")
