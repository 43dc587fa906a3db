"""The API for rooms, and the steps that it shares with the phone's page and the projector's."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from flask import Blueprint, jsonify, request
from flask.typing import ResponseReturnValue

from ols_lab.problems import Problem
from webapp.classroom import sample
from webapp.classroom.guess import Guess
from webapp.classroom.question import Question, pack_lab, unpack_lab
from webapp.classroom.room import LONGEST_WHO, Room, TooLate, digest
from webapp.classroom.vote import Vote
from webapp.content.language import Translator
from webapp.routes.asking import asked_state, translator
from webapp.state.params import choice, flag
from webapp.state.state import State
from webapp.state.study import open_study

if TYPE_CHECKING:
    from webapp.classroom.store import Store

QUESTIONS: dict[str, Callable[[State, str, Translator], Question]] = {
    "guess": Guess,
    "sample": sample.Sample,
    "vote": Vote,
}
QUESTION = choice("question", tuple(QUESTIONS), "guess")
REVEALED = flag("revealed", True)

blueprint = Blueprint("rooms", __name__, url_prefix="/api/rooms")


@functools.cache
def store() -> "Store":
    """SQLAlchemy is imported here, so that a server on which no room is used never loads it."""
    from webapp.classroom.store import Store

    return Store()


def question_in(room: Room, lab: bytes) -> Question:
    return QUESTIONS[room.question](unpack_lab(lab), room.subject, translator())


def presenters_room(code: str) -> Room:
    """The room, if the request carries its key."""
    room = store().find(code)
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    room.check_key(key.strip() if scheme.lower() == "bearer" else "")
    return room


def take_answer(code: str) -> None:
    """A phone says which `round` it is answering, in case the question has changed meanwhile."""
    form, (room, lab) = request.values, store().find_with_lab(code)
    who = form.get("who", "")
    if not 0 < len(who) <= LONGEST_WHO:
        raise Problem("room_who", limit=LONGEST_WHO)
    if room.revealed or form.get("round", str(room.round)) != str(room.round):
        raise TooLate("question_over")
    # The key's hash is a secret, so nobody can pick a token that draws a sample of their liking.
    seed = int(digest(f"{room.key_hash} {room.round} {who}")[:12], 16)
    store().answer(room, who, question_in(room, lab).take(form, seed))


@blueprint.before_request
def refuse_json() -> None:
    """Its fields would go unread, and a room would open on the default table without a word."""
    if request.is_json and request.get_json(silent=True):
        raise Problem("room_not_a_form")


@blueprint.post("")
def open_room() -> ResponseReturnValue:
    code, key = store().open_room(pack_lab(asked_state()))
    return jsonify(code=code, key=key)


@blueprint.post("/<code>/answers")
def answer(code: str) -> ResponseReturnValue:
    """The reply holds no RSS, since trying one β after another would find the answer."""
    take_answer(code)
    return jsonify(received=True)


@blueprint.get("/<code>")
def read(code: str) -> ResponseReturnValue:
    room, lab = store().find_with_lab(presenters_room(code).code)
    question = question_in(room, lab)
    return jsonify(
        question=room.question,
        subject=room.subject,
        revealed=room.revealed,
        expires=room.expires,
        answers=[question.report(answer) for answer in store().answers(room)],
    )


@blueprint.post("/<code>/question")
def ask(code: str) -> ResponseReturnValue:
    """The page's menu sends the question and its subject together, as `topic`."""
    room, lab = store().find_with_lab(presenters_room(code).code)
    name, _, subject = request.values.get("topic", "").partition(":")
    name = QUESTION.read([request.values.get("question", name)])
    subject, state = request.values.get("subject", subject), unpack_lab(lab)
    if name == "sample" and not subject:
        subject = next(iter(sample.subjects(open_study(state))), "")
    QUESTIONS[name](state, subject, translator())  # This refuses a question that cannot be asked.
    store().ask(room, name, subject)
    return "", 204


@blueprint.post("/<code>/reveal")
def reveal(code: str) -> ResponseReturnValue:
    store().reveal(presenters_room(code), REVEALED.read([request.values.get("revealed", "")]))
    return "", 204


@blueprint.delete("/<code>/answers")
def ask_again(code: str) -> ResponseReturnValue:
    store().ask_again(presenters_room(code))
    return "", 204


@blueprint.post("/<code>/lab")
def change_lab(code: str) -> ResponseReturnValue:
    store().change_lab(presenters_room(code), pack_lab(asked_state()))
    return "", 204


@blueprint.delete("/<code>")
def close(code: str) -> ResponseReturnValue:
    store().close(presenters_room(code))
    return "", 204
