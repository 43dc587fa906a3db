"""The opening, as a page of its own, as a dialog over the lab, and as a file to keep."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, g, render_template, request
from markupsafe import Markup

from webapp.content.language import Translator
from webapp.content.numerals import show
from webapp.drawing.readout import to_json
from webapp.opening import geometry, payload
from webapp.opening.storyboard import STEP_NAMES
from webapp.routes.asking import translator
from webapp.routes.one_file import as_download
from webapp.state.page import LANG, NOTATION, THEME
from webapp.state.params import choice, flag
from webapp.state.state import State

STEP = choice("step", STEP_NAMES, "")
PLAY = flag("play", None)
EMBED = flag("embed", False)

blueprint = Blueprint("opening", __name__)


def _player_values(t: Translator, step: str, play: bool) -> dict[str, Any]:
    """The variables of templates/opening/player.html."""
    line = geometry.first_line()
    quoted = {
        "y": _by_row(t, geometry.Y_VALUES.tolist()),
        "line": _by_row(t, line["heights"]),
        "squares": Markup(" + ").join(_coloured(line["misses"], "²")),
    }
    start = {"step": STEP_NAMES.index(step) if step else None, "play": play}
    return {"steps": STEP_NAMES, "quoted": quoted, "payload": Markup(to_json(payload(t) | start))}


def _coloured(values: list[float], suffix: str = "") -> list[Markup]:
    """One number for each of the three rows, in that row's colour."""
    tag = Markup('<b class="c{}">{}{}</b>')
    return [tag.format(row, show(value), suffix) for row, value in enumerate(values, 1)]


def _by_row(t: Translator, values: list[float]) -> Markup:
    return Markup(t("list.comma")).join(_coloured(values))


def _render(template: str) -> str:
    declared = {param.name: param for param in (STEP, PLAY, EMBED, LANG, NOTATION, THEME)}
    state = State.parse(request.args.to_dict(flat=False), declared)
    g.translator = replace(translator(), notation=state[NOTATION])
    play = not state[STEP] if state[PLAY] is None else bool(state[PLAY])
    values = _player_values(translator(), state[STEP], play)
    return render_template(template, state=state, embedded=state[EMBED], **values)


@blueprint.get("/opening")
def page() -> str:
    return _render("opening/page.html")


@blueprint.get("/opening/dialog")
def dialog() -> str:
    return _render("opening/dialog.html")


@blueprint.get("/opening/file")
def file() -> Response:
    return as_download(_render("opening/file.html"), "least-squares.html")
