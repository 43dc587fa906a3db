"""A whole lesson on one page, to print."""

from dataclasses import replace

from flask import Blueprint, render_template
from markupsafe import Markup

from webapp.course.sitting import sit
from webapp.drawing.readout import live_values, to_json
from webapp.routes.asking import translator
from webapp.routes.lessons import PRACTICE, find_step, page_state
from webapp.routes.screen import show_view
from webapp.state.page import VIEW
from webapp.views import VIEWS

blueprint = Blueprint("handouts", __name__)


@blueprint.get("/handouts/<slug>")
def handout(slug: str) -> str:
    """A whole lesson on one page, each step with its first picture."""
    lesson, t = find_step(slug, None).lesson, translator()
    sittings = [sit(step, t, page_state()[PRACTICE]) for step in lesson.steps]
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
