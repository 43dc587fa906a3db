"""y projected onto col(X), with the learner's Xβ beside the foot of the perpendicular."""

import math

from webapp.content.numerals import show
from webapp.drawing import stage
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.views.projection.guess import grab, moving_marks
from webapp.views.projection.options import (
    BEHIND,
    CENTRED,
    EXTRAS,
    LITERAL,
    OBJECTS,
    USUAL,
    options_of,
)
from webapp.views.projection.scene import MOST_COLUMNS, scene_of


def _toggled(objects: tuple[str, ...], name: str) -> str | None:
    """The value of the parameter `objects` with one object added or taken away."""
    names = [other for other in OBJECTS.options if (other in objects) != (other == name)]
    if set(USUAL) <= set(names):
        names = ["default", *names[len(USUAL) :]]
    return None if names == ["default"] else ",".join(names) or "none"


def still(lab: Lab) -> Panel:
    options, design = options_of(lab), lab.study.design
    at = stage.frame(lab.study, options.centred)
    floor = ("point", "line", "plane", "slice")[min(at.rank, 3)]
    extras = [name for name in EXTRAS if name != "steps" or design.p == 2]
    return Panel(
        {"scene": scene_of(lab, at, options)},
        {
            **options._asdict(),
            "extras": {name: _toggled(lab[OBJECTS], name) for name in extras},
            "floor": "space" if options.literal and at.is_slice else floor,
            "exact": not at.y[2],
            "columns": min(design.p, MOST_COLUMNS),
        },
    )


def live(lab: Lab) -> Live:
    options, trial = options_of(lab), lab.trial
    at = stage.frame(lab.study, options.centred)
    slant = show(math.sqrt(trial.rss))
    if "y_hat" in options.objects:
        e, gap = show(float(at.y[2])), show(math.sqrt(trial.gap))
        alt = lab.t("projection.alt", e=e, gap=gap, slant=slant)
    else:
        alt = lab.t("projection.alt_hidden", slant=slant)
    return Live({"scene": moving_marks(lab, at, options)}, {"scene.alt": alt})


VIEW = View("projection", still, live, (OBJECTS, CENTRED, LITERAL, BEHIND), grab)
