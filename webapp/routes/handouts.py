"""A whole lesson on one page, to print: each step with its pictures and tables, then the answers."""

from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, render_template, request
from markupsafe import Markup

from webapp.course.attempt import Attempt, open_step
from webapp.course.homework.assignment import Assignment
from webapp.course.judge import obstacle_in
from webapp.course.paper import Printed, data_table, view_tables
from webapp.drawing.panel import Lab, open_lab
from webapp.drawing.readout import live_values, to_json
from webapp.routes.asking import asked_state, translator
from webapp.routes.lessons import PRACTICE, find_step, page_state, with_own_table
from webapp.routes.screen import show_view
from webapp.state.page import VIEW
from webapp.state.state import State
from webapp.views import PARAMS, VIEWS

MOST_PICTURES = 2

blueprint = Blueprint("handouts", __name__)


@dataclass(frozen=True)
class Section:
    attempt: Attempt
    pictures: list[dict[str, Any]]
    tables: list[Printed]
    data: Printed | None


def _pictures(lab: Lab) -> list[dict[str, Any]]:
    views = [VIEWS[name] for name in lab[VIEW]]
    moving = live_values(lab, views).marks
    figures = [item for view in views for item in show_view(view, lab).panel.figures.items()]
    return [{"spec": spec, "live": moving.get(name, [])} for name, spec in figures[:MOST_PICTURES]]


def _section(attempt: Attempt) -> Section:
    lab = attempt.start
    return Section(attempt, _pictures(lab), view_tables(lab), data_table(attempt))


@blueprint.route("/handouts/<slug>", methods=["GET", "POST"])
def handout(slug: str) -> str:
    """With a table, the steps that keep the learner's table print that one. With `student`, it has
    that student's homework numbers and no answers."""
    lesson, own, t = find_step(slug, None).lesson, asked_state(), translator()
    student = request.values.get("student", "").strip()
    steps = list(lesson.steps)
    if student:
        assignment = Assignment.of(student, [slug])
        steps = [assignment.own_step(place) for place in assignment.steps]
    attempts = [open_step(step, t, page_state()[PRACTICE]) for step in steps]
    for position, attempt in enumerate(attempts):
        if attempt.step.own_table:
            fields = with_own_table(attempt.start.state.fields, own.fields)
            lab = open_lab(State.parse(fields, PARAMS), t)
            attempts[position] = replace(attempt, start=lab, now=lab)
    sections = [_section(attempt) for attempt in attempts]
    return render_template(
        "course/handout.html",
        lesson=lesson,
        slug=slug,
        student=student,
        sections=sections,
        obstacle_in=obstacle_in,
        payload=Markup(to_json([picture for part in sections for picture in part.pictures])),
    )
