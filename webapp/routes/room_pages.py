"""A room's pages: the dialog that opens it, the phone's page and the projector's.

Each page polls for its question, and says what it has `seen`. The reply is 204 if nothing is new.
"""

import os
import re
from typing import Any

import segno
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp import settings
from webapp.classroom import guess, sample, vote
from webapp.classroom.question import pack_lab, unpack_lab
from webapp.classroom.room import HOURS, NoRoom, Room
from webapp.course.catalogue import lessons
from webapp.drawing.panel import Panel
from webapp.drawing.readout import to_json
from webapp.routes.asking import asked_state
from webapp.routes.rooms import presenters_room, question_in, store
from webapp.routes.share import is_local
from webapp.state.reading import DATA
from webapp.state.study import open_study

blueprint = Blueprint("room_pages", __name__)


@blueprint.errorhandler(NoRoom)
def gone(problem: NoRoom) -> ResponseReturnValue:
    """A page that polls is told 410, which unlike 404 no proxy says while the server restarts."""
    if "seen" in request.args:
        return render_template("classroom/closed.html"), 410
    return render_template("classroom/join.html", problem=problem), 404


@blueprint.post("/rooms")
def opening() -> str:
    """Nothing is stored yet. The dialog's script goes on at once, unless there is something to ask."""
    state = asked_state()
    pack_lab(state)
    return render_template("classroom/opening.html", own=DATA.name in state.fields, hours=HOURS)


@blueprint.get("/rooms")
def start() -> str:
    return render_template("classroom/start.html", own=False)


@blueprint.get("/r/", strict_slashes=False)
def join() -> ResponseReturnValue:
    if code := re.sub("[^0-9A-Z]", "", request.args.get("code", "").upper())[:20]:
        return redirect(url_for(".phone", code=code, lang=request.args.get("lang")))
    return render_template("classroom/join.html", problem=None)


@blueprint.get("/r/<code>")
def phone(code: str) -> str:
    return render_template("classroom/phone.html", room=store().find(code))


@blueprint.get("/r/<code>/question")
def phones_question(code: str) -> ResponseReturnValue:
    if store().find(code).phase == request.args.get("seen"):
        return "", 204
    room, lab = store().find_with_lab(code)
    mine = store().answer_of(room, request.args.get("who", ""))
    answers = store().answers(room) if room.revealed and room.question == "guess" else []
    panel = question_in(room, lab).phone(mine, answers, room.revealed)
    return _render(f"phone/{room.question}", room, panel, mine=mine)


@blueprint.get("/rooms/<code>")
def projector(code: str) -> str:
    """This page holds nothing secret. Its script sends the key, which the browser keeps."""
    room, root = store().find(code), request.url_root
    if is_local(root):
        root = os.environ.get(settings.ROOM_URL, root)
    qr = segno.make(f"{root}r/{room.code}", error="m", micro=False)
    return render_template(
        "classroom/projector.html",
        room=room,
        address=root.partition("://")[2] + "r",
        link=f"{root}r/{room.code}",
        qr=qr.svg_data_uri(light="white", border=2, omitsize=True),
        is_local=is_local(root),
    )


@blueprint.get("/rooms/<code>/board")
def board(code: str) -> ResponseReturnValue:
    """The controls are sent only with a new phase, so that an answer does not close an open menu."""
    room = presenters_room(code)
    phase, _, received = request.args.get("seen", "").partition("/")
    if (phase, received) == (room.phase, str(room.received)):
        return "", 204
    room, lab = store().find_with_lab(code)
    answers, study = store().answers(room), open_study(unpack_lab(lab))
    return _render(
        f"projector/{room.question}",
        room,
        question_in(room, lab).projector(answers, room.revealed),
        count=len(answers),
        new_phase=phase != room.phase,
        subjects={"guess": guess.subjects(study), "sample": sample.subjects(study)},
        votes=(votes := vote.subjects()),
        lessons={slug: lessons()[slug] for slug in (name.partition("/")[0] for name in votes)},
    )


def _render(name: str, room: Room, panel: Panel, **more: Any) -> str:
    figures = Markup(to_json(panel.figures))
    return render_template(
        f"classroom/{name}.html", room=room, v=panel.values, figures=figures, **more
    )
