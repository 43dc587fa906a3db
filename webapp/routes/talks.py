"""Talks. The browser keeps a talk; the server reads and packs it."""

import msgspec
from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ols_lab.problems import Problem, TooLarge
from webapp.classroom import talk as talks
from webapp.classroom.demonstrations import demonstrations
from webapp.classroom.talk import Talk
from webapp.drawing.panel import open_lab
from webapp.exports.one_file import file_values
from webapp.routes.asking import translator
from webapp.routes.one_file import as_download
from webapp.routes.screen import render_app
from webapp.state import work
from webapp.state.page import LANG, PRESENT, SHOW, THEME
from webapp.state.state import State
from webapp.views import PARAMS

blueprint = Blueprint("talks", __name__)


def _page_state() -> State:
    return State.parse(request.args.to_dict(flat=False), {p.name: p for p in (THEME, PRESENT)})


@blueprint.get("/talk", defaults={"slug": None})
@blueprint.get("/talks/<slug>")
def page(slug: str | None) -> str:
    """Without a slug, the page's script opens the talk in the address's fragment, or one's own."""
    t = translator()
    talk = slug and (demonstrations().get(slug) or abort(404)).talk(t)
    first = talk.fields_of(talk.slides[0]) if talk else {}
    state = State.parse({**first, **_page_state().fields}, PARAMS)
    return render_template(
        "classroom/talk.html",
        app=render_app(state, t, "talk"),
        chrome="talk",
        state=state,
        alert="",
        given=msgspec.to_builtins(talk),
        limits=talks,
    )


@blueprint.get("/talk/add")
def adding() -> str:
    return render_template("classroom/adding.html", limits=talks)


def _sent_talk() -> Talk:
    if upload := request.files.get("talk"):
        return talks.read_talk(upload.read())
    if "packed" in request.form:
        return talks.unpack_talk(request.form["packed"])
    return talks.read_talk(request.form.get("talk", "").encode())


@blueprint.post("/api/talks/read")
def read() -> ResponseReturnValue:
    """A talk's file or link, checked and in the present version."""
    return Response(msgspec.json.encode(_sent_talk()), mimetype="application/json")


@blueprint.post("/api/talks/link")
def link() -> ResponseReturnValue:
    address = url_for(".page", lang=translator().lang, _external=True)
    return jsonify(link=f"{address}#{talks.pack_talk(_sent_talk())}")


@blueprint.post("/api/talks/html")
def export() -> Response:
    """The talk as one HTML file. It is for an audience, so the notes are left out."""
    talk, t = _sent_talk(), translator()
    if not 0 < len(talk.slides) <= talks.MOST_SLIDES_SAVED:
        raise TooLarge("talk_too_long_for_file", slides=talks.MOST_SLIDES_SAVED)
    work.expect(0.5 * len(talk.slides))
    states = [_state_to_save(talk, index) for index in range(len(talk.slides))]
    slides = [{"caption": slide.caption, "reveal": slide.reveal} for slide in talk.slides]
    html = render_template(
        "classroom/talk_file.html", title=talk.title, slides=slides, **file_values(states, t)
    )
    return as_download(html, "talk.html")


def _state_to_save(talk: Talk, index: int) -> State:
    slide, t = talk.slides[index], translator()
    try:
        state = State.parse({**talk.fields_of(slide), LANG.name: [t.lang]}, PARAMS)
        open_lab(state, t)
    except Problem as problem:
        raise Problem("bad_slide", number=index + 1, reason=t.problem(problem)) from None
    # The best fit is recorded only for a lab that has the button to reveal it.
    return state.replace(SHOW, *state[SHOW], "reveal") if slide.reveal else state
