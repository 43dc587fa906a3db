"""Homework: the teacher's page, a student's steps, the hand-in code, and the marks."""

import msgspec
from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ols_lab.problems import Problem
from webapp.course.catalogue import lessons
from webapp.course.homework.assignment import (
    LONGEST_ID,
    Answer,
    Assignment,
    answer_to,
    chosen_lessons,
    mark,
)
from webapp.course.homework.code import HandIn, write_code
from webapp.course.homework.marks import mark_codes
from webapp.routes.asking import asked_state, translator
from webapp.routes.lessons import find_step, page_state, places_in, step_page
from webapp.routes.share import is_local

blueprint = Blueprint("homework", __name__)


def _asked_lessons(*more: str) -> tuple[str, ...]:
    """`lessons` may be repeated or comma-separated."""
    named = ",".join(request.values.getlist("lessons")).split(",")
    return chosen_lessons([*filter(None, named), *more])


def _asked_assignment(*slugs: str) -> Assignment:
    return Assignment.of(request.values.get("student", ""), _asked_lessons(*slugs))


@blueprint.get("/homework", strict_slashes=False)
def teacher() -> str:
    return render_template("course/homework/teacher.html", lessons=lessons(), state=page_state())


@blueprint.post("/homework")
def link() -> str:
    if not request.form.get("lessons"):
        return render_template("course/homework/link.html", address=None)
    slugs = _asked_lessons()
    address = url_for(".step", slug=slugs[0], lessons=",".join(slugs), _external=True)
    return render_template("course/homework/link.html", address=address, is_local=is_local(address))


@blueprint.get("/homework/<slug>", defaults={"step": None})
@blueprint.get("/homework/<slug>/<step>")
def step(slug: str, step: str | None) -> ResponseReturnValue:
    """Without `student`, the page asks for it."""
    place = find_step(slug, step)
    if not request.args.get("student", "").strip():
        return render_template(
            "course/homework/start.html",
            lessons={name: lessons()[name] for name in _asked_lessons(slug)},
            longest=LONGEST_ID,
            state=page_state(),
        )
    assignment = _asked_assignment(slug)
    return step_page(place, places_in(assignment.slugs), assignment)


@blueprint.post("/homework/<slug>/<step>")
def check(slug: str, step: str) -> str:
    """The verdict is the mark that the same answer will earn in a hand-in code."""
    place, now = find_step(slug, step), asked_state()
    own = _asked_assignment(slug).own_step(place.name)
    verdict = mark(own, answer_to(own, request.form.getlist("answer"), now.fields), translator())
    return render_template("course/homework/verdict.html", place=place, verdict=verdict)


@blueprint.post("/hand-in")
def hand_in() -> str:
    """`work` is what the browser kept: JSON with an Answer for each step."""
    assignment = _asked_assignment()
    try:
        kept = msgspec.json.decode(request.form.get("work", "{}"), type=dict[str, Answer])
    except (msgspec.DecodeError, RecursionError):
        raise Problem("homework_unreadable") from None
    answers = {
        place: answer_to(assignment.own_step(place), kept[place].typed, kept[place].lab)
        for place in assignment.steps
        if place in kept
    }
    answers = {place: answer for place, answer in answers.items() if answer != Answer()}
    return render_template(
        "course/homework/code.html",
        assignment=assignment,
        answers=answers,
        code=write_code(HandIn(assignment.student, assignment.slugs, answers)),
    )


@blueprint.post("/marks")
def marks_table() -> ResponseReturnValue:
    try:
        marks = mark_codes(request.form.get("codes", ""), translator())
    except Problem as problem:
        return render_template("course/homework/refusal.html", problem=problem), problem.status
    return render_template("course/homework/marks.html", marks=marks, lessons=lessons())


@blueprint.post("/api/marks")
def marks_file() -> Response:
    marks = mark_codes(request.form.get("codes", ""), translator())
    saved_as = {"Content-Disposition": 'attachment; filename="marks.csv"'}
    return Response(marks.as_csv(), mimetype="text/csv", headers=saved_as)
