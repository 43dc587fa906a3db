"""y projected onto col(X), with the learner's Xβ beside the foot of the perpendicular."""

import math

from webapp.content.numerals import show
from webapp.drawing import stage
from webapp.drawing.objects import EXTRAS, OBJECTS, toggled
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.views.projection.guess import grab, moving_marks
from webapp.views.projection.numbers import live_cells, sheet_of, written
from webapp.views.projection.options import BEHIND, CENTRED, LITERAL, options_of
from webapp.views.projection.scene import MOST_COLUMNS, scene_of


def still(lab: Lab) -> Panel:
    options, design = options_of(lab), lab.study.design
    at = stage.frame(lab.study, options.centred)
    floor = ("point", "line", "plane", "slice")[min(at.rank, 3)]
    extras = [name for name in EXTRAS if name != "steps" or design.p == 2]
    return Panel(
        {"scene": scene_of(lab, at, options)},
        {
            **options._asdict(),
            "extras": {name: toggled(lab[OBJECTS], name) for name in extras},
            "floor": "space" if options.literal and at.is_slice else floor,
            "sheet": sheet_of(lab.study) if "numbers" in options.objects else None,
            "written": written,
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
    cells = live_cells(lab) if "numbers" in options.objects else {}
    return Live({"scene": moving_marks(lab, at, options)}, {"scene.alt": alt, **cells})


VIEW = View(
    "projection", still, live, (OBJECTS, CENTRED, LITERAL, BEHIND), grab, pictures_only=True
)
