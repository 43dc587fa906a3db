"""The course: its index, each step beside the lab, and the checking of tasks."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.content.files import CONTENT, decode
from webapp.course.catalogue import lessons
from webapp.course.format import Lesson, Step
from webapp.course.judge import Verdict, judge, obstacle_in
from webapp.course.sitting import render, sit
from webapp.routes.asking import asked_state, made, translator, with_data
from webapp.routes.screen import first_screen
from webapp.state.model import FITTING, MODEL
from webapp.state.page import NOTATION, PRESENT, THEME
from webapp.state.params import flag, integer
from webapp.state.reading import DATA, DATASET, READING
from webapp.state.state import State
from webapp.views import PARAMS

PRACTICE = integer("practice", 1, 0, 2**32 - 1)
EMBED = flag("embed", False)
OWN_TABLE = [param.name for param in (DATASET, DATA, *READING, *MODEL, *FITTING)]

blueprint = Blueprint("lessons", __name__)


@dataclass(frozen=True)
class Place:
    slug: str
    lesson: Lesson
    step: Step


def _places(slug: str | None = None) -> list[Place]:
    return [
        Place(name, lesson, step)
        for name, lesson in lessons().items()
        if slug in (None, name)
        for step in lesson.steps
    ]


def find_step(slug: str, step: str | None) -> Place:
    return next((place for place in _places(slug) if step in (None, place.step.id)), None) or abort(
        404
    )


def page_state() -> State:
    return State.parse(
        request.args.to_dict(flat=False),
        {p.name: p for p in (PRACTICE, EMBED, THEME, PRESENT, NOTATION)},
    )


@functools.cache
def _reference(name: str) -> dict[str, Any]:
    return decode(CONTENT / f"{name}.toml", dict[str, Any])


@blueprint.get("/lessons", strict_slashes=False)
def index() -> str:
    return render_template("course/index.html", lessons=lessons(), state=page_state())


@blueprint.get("/glossary", defaults={"name": "glossary"}, endpoint="glossary")
@blueprint.get("/teachers", defaults={"name": "teachers"}, endpoint="teachers")
def reference(name: str) -> str:
    return render_template(
        f"course/{name}.html", render=render, state=page_state(), **_reference(name)
    )


@blueprint.get("/lessons/<slug>", defaults={"step": None})
@blueprint.get("/lessons/<slug>/<step>")
def step(slug: str, step: str | None) -> ResponseReturnValue:
    """With `fragment`, only the text: the page then sets up the lab that it already has."""
    place, page, t = find_step(slug, step), page_state(), translator()
    sitting = sit(place.step, t, page[PRACTICE])
    course = _places(slug if place.lesson.optional else None)
    course = [other for other in course if other.lesson.optional == place.lesson.optional]
    position = course.index(place)
    values = {
        "place": place,
        "sitting": sitting,
        "seed": page[PRACTICE],
        "embedded": page[EMBED],
        "previous": course[position - 1] if position else None,
        "following": course[position + 1] if position + 1 < len(course) else None,
    }
    if "fragment" in request.args:
        return render_template("course/fragment.html", **values)
    fields: dict[str, Sequence[str]] = {
        **sitting.start.state.fields,
        **page.without([PRACTICE, EMBED]).fields,
    }
    if place.step.own_table:
        own = {name: sent for name, sent in request.args.lists() if name in OWN_TABLE}
        if not request.args.get(DATA.name):
            own.pop(DATA.name, None)
        if DATASET.name in own:
            fields.pop(DATA.name, None)
        fields |= own
    state = State.parse(fields, PARAMS)
    if DATA.name in fields:
        state = with_data(state, state[DATA])
    made().data = state[DATA] or None
    screen, status = first_screen(state, sitting.start.state, "lesson")
    return render_template("course/lesson.html", **screen, **values), status


@blueprint.post("/lessons/<slug>/<step>")
def check(slug: str, step: str) -> str:
    """The form holds the learner's lab, and `answer` once for each blank. `give_up` asks why."""
    place, now = find_step(slug, step), asked_state()
    sitting = sit(place.step, translator(), page_state()[PRACTICE], now)
    if obstacle := obstacle_in(sitting):
        return render_template("course/obstacle.html", obstacle=obstacle)
    gives_up = "give_up" in request.form
    if gives_up and place.step.goal:
        sitting = replace(sitting, now=sitting.changed(place.step.solution))
    verdict = Verdict(False) if gives_up else judge(sitting, request.form.getlist("answer"))
    return render_template(
        "course/verdict.html", sitting=sitting, verdict=verdict, gives_up=gives_up
    )
