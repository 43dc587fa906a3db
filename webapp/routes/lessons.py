"""The course: its index, each step beside the lab, and the checking of tasks."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.content.files import CONTENT, decode
from webapp.course.attempt import open_step
from webapp.course.catalogue import lessons
from webapp.course.format import Lesson, Step
from webapp.course.homework.assignment import Assignment
from webapp.course.judge import judge, obstacle_in
from webapp.course.paper import table_for_homework
from webapp.course.prose import render
from webapp.routes.asking import asked_state, made, translator, with_data
from webapp.routes.screen import first_screen
from webapp.state.model import FITTING, MODEL
from webapp.state.page import NOTATION, PRESENT, THEME
from webapp.state.params import flag, integer
from webapp.state.reading import DATA, DATASET, READING
from webapp.state.state import Fields, State
from webapp.views import PARAMS

PRACTICE = integer("practice", 1, 0, 2**32 - 1)
EMBED = flag("embed", False)
OWN_TABLE = [param.name for param in (DATASET, DATA, *READING, *MODEL, *FITTING)]

blueprint = Blueprint("lessons", __name__)


@dataclass(frozen=True)
class Place:
    """A step, and where it is in the course."""

    slug: str
    lesson: Lesson
    step: Step

    @property
    def name(self) -> str:
        return f"{self.slug}/{self.step.id}"


def places_in(slugs: Sequence[str]) -> list[Place]:
    found = {slug: lessons()[slug] for slug in slugs if slug in lessons()}
    return [Place(slug, lesson, step) for slug, lesson in found.items() for step in lesson.steps]


def find_step(slug: str, step: str | None) -> Place:
    """Without `step`, the lesson's first."""
    named = (place for place in places_in([slug]) if step in (None, place.step.id))
    return next(named, None) or abort(404)


def page_state() -> State:
    """What the address says of how to show the page. The page's texts then follow its notation."""
    declared = {p.name: p for p in (PRACTICE, EMBED, THEME, PRESENT, NOTATION)}
    state = State.parse(request.args.to_dict(flat=False), declared)
    if NOTATION.name in state.fields:
        g.translator = replace(translator(), notation=state[NOTATION])
    return state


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
    place = find_step(slug, step)
    if place.lesson.optional:
        return step_page(place, places_in([slug]))
    main = [name for name, lesson in lessons().items() if not lesson.optional]
    return step_page(place, places_in(main))


def step_page(
    place: Place, sequence: list[Place], homework: Assignment | None = None
) -> ResponseReturnValue:
    """A step of `sequence` beside its lab. With `fragment` in the address it is only the text, and
    the page then sets up the lab that it already has."""
    page, t, position = page_state(), translator(), sequence.index(place)
    if homework:
        place = replace(place, step=homework.own_step(place.name))
    attempt = open_step(place.step, t, page[PRACTICE])

    def address(to: Place, **query: Any) -> str:
        query = {"slug": to.slug, "step": to.step.id, "lang": t.lang, **query}
        if not homework:
            return url_for("lessons.step", **query)
        query |= {"student": homework.student, "lessons": ",".join(homework.slugs)}
        return url_for("homework.step", **query)

    values = {
        "place": place,
        "attempt": attempt,
        "address": address,
        "homework": homework,
        "siblings": places_in([place.slug]),
        "seed": page[PRACTICE],
        "embedded": page[EMBED],
        "given_table": homework and table_for_homework(attempt),
        "previous": sequence[position - 1] if position else None,
        "following": sequence[position + 1] if position + 1 < len(sequence) else None,
    }
    if "fragment" in request.args:
        return render_template("course/fragment.html", **values)
    fields: Fields = {**attempt.start.state.fields, **page.without([PRACTICE, EMBED]).fields}
    if place.step.own_table:
        fields = with_own_table(fields, request.args.to_dict(flat=False))
    state = State.parse(fields, PARAMS)
    if DATA.name in fields:
        state = with_data(state, state[DATA])
    made().data = state[DATA] or None
    screen, status = first_screen(state, attempt.start.state, "lesson")
    return render_template("course/lesson.html", **screen, **values), status


def with_own_table(fields: Fields, sent: Fields) -> dict[str, Sequence[str]]:
    """A step's parameters, with the table and the model that the learner's address holds."""
    own = {name: sent[name] for name in OWN_TABLE if name in sent}
    if not any(own.get(DATA.name, ())):
        own.pop(DATA.name, None)
    replaced = {DATA.name, DATASET.name} if own.keys() & {DATA.name, DATASET.name} else set()
    return {**{name: fields[name] for name in fields if name not in replaced}, **own}


@blueprint.post("/lessons/<slug>/<step>")
def check(slug: str, step: str) -> str:
    """The form holds the learner's lab, and `answer` once for each blank. `give_up` asks why."""
    place, now = find_step(slug, step), asked_state()
    attempt = open_step(place.step, translator(), page_state()[PRACTICE], now)
    if obstacle := obstacle_in(attempt):
        return render_template("course/obstacle.html", obstacle=obstacle)
    if "give_up" in request.form:
        return render_template("course/solution.html", attempt=attempt.solved())
    verdict = judge(attempt, request.form.getlist("answer"))
    return render_template("course/verdict.html", attempt=attempt, verdict=verdict)
