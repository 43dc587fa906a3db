"""The course: its index, each step beside the lab, the checking of tasks, and the handouts."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, abort, render_template, request
from markupsafe import Markup

from webapp.content.files import CONTENT, decode
from webapp.course.catalogue import lessons
from webapp.course.format import Lesson, Step
from webapp.course.judge import Verdict, judge, obstacle_in
from webapp.course.sitting import render, sit
from webapp.params import flag, integer
from webapp.readout import live_values, to_json
from webapp.routes.asking import asked_state, made, translator, with_data
from webapp.routes.screen import render_app, show_view
from webapp.state import DATA, DATASET, PRESENT, THEME, VIEW, State
from webapp.views import PARAMS, VIEWS

PRACTICE = integer("practice", 1, 0, 2**32 - 1)
EMBED = flag("embed", False)
OWN_TABLE = ("dataset", "data", "decimal", "dates", "header", "typos", "y", "x", "intercept")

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


def _find(slug: str, step: str | None) -> Place:
    return next((place for place in _places(slug) if step in (None, place.step.id)), None) or abort(
        404
    )


def _page_state() -> State:
    return State.parse(
        request.args.to_dict(flat=False), {p.name: p for p in (PRACTICE, EMBED, THEME, PRESENT)}
    )


@functools.cache
def _reference(name: str) -> dict[str, Any]:
    return decode(CONTENT / f"{name}.toml", dict[str, Any])


@blueprint.get("/lessons", strict_slashes=False)
def index() -> str:
    return render_template("course/index.html", lessons=lessons(), state=_page_state())


@blueprint.get("/glossary", defaults={"name": "glossary"}, endpoint="glossary")
@blueprint.get("/teachers", defaults={"name": "teachers"}, endpoint="teachers")
def reference(name: str) -> str:
    return render_template(
        f"course/{name}.html", render=render, state=_page_state(), **_reference(name)
    )


@blueprint.get("/lessons/<slug>", defaults={"step": None})
@blueprint.get("/lessons/<slug>/<step>")
def step(slug: str, step: str | None) -> str:
    """With `fragment`, only the text: the page then sets up the lab that it already has."""
    place, page, t = _find(slug, step), _page_state(), translator()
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
        return render_template("course/step.html", **values)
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
    app = render_app(state, t, "lesson")
    return render_template(
        "course/lesson.html", app=app, chrome="lesson", state=state, alert="", **values
    )


@blueprint.post("/lessons/<slug>/<step>")
def check(slug: str, step: str) -> str:
    """The form holds the learner's lab, and `answer` once for each blank. `give_up` asks why."""
    place, now = _find(slug, step), asked_state()
    sitting = sit(place.step, translator(), _page_state()[PRACTICE], now)
    if obstacle := obstacle_in(sitting):
        return render_template("course/obstacle.html", obstacle=obstacle)
    gives_up = "give_up" in request.form
    if gives_up and place.step.goal:
        sitting = replace(sitting, now=sitting.changed(place.step.solution))
    verdict = Verdict(False) if gives_up else judge(sitting, request.form.getlist("answer"))
    return render_template(
        "course/verdict.html", sitting=sitting, verdict=verdict, gives_up=gives_up
    )


@blueprint.get("/handouts/<slug>")
def handout(slug: str) -> str:
    """A whole lesson on one page, each step with its first picture."""
    lesson, t = _find(slug, None).lesson, translator()
    sittings = [sit(step, t, _page_state()[PRACTICE]) for step in lesson.steps]
    pictures = []
    for lab in (sitting.start for sitting in sittings):
        views = [VIEWS[name] for name in lab[VIEW]]
        figures = (item for view in views for item in show_view(view, lab).panel.figures.items())
        name, figure = next(figures, ("", None))
        pictures.append(
            figure and {"spec": figure, "live": live_values(lab, views).marks.get(name, [])}
        )
    solved = [replace(s, now=s.changed(s.step.solution)) for s in sittings]
    return render_template(
        "course/handout.html",
        lesson=lesson,
        sittings=sittings,
        solved=solved,
        pictures=pictures,
        payload=Markup(to_json(pictures)),
    )
