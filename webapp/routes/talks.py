"""Talks. The browser keeps a talk; the server reads and packs it."""

import msgspec
from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.classroom import talk as talks
from webapp.classroom.demonstrations import demonstrations
from webapp.classroom.talk import Talk
from webapp.routes.asking import translator
from webapp.routes.screen import render_app
from webapp.state.page import PRESENT, THEME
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
