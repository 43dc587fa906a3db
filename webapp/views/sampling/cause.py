"""Who causes what, when a variable is omitted."""

from collections.abc import Callable

from webapp.content.language import Translator, shorten
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart
from webapp.views.sampling.picture import Picture
from webapp.views.sampling.run import TRUTH_COLOUR, Run


def causes(run: Run, t: Translator, label: Callable[[str], str]) -> Picture:
    design, hidden = run.world.design, bool(run.settings.scenario.omitted)
    x, y = (shorten(label(name), 16) for name in (design.names[run.j], design.response))
    effect = t("sampling.cause.effect", value=show(run.truth, 3))
    ends = (-0.3, 0.14), (0.3, 0.14)
    contents = [
        marks.label((0, 0.88), t("sampling.cause.z"), TRUTH_COLOUR, fixed=True),
        marks.label((-0.66, 0.14), x, "ink", fixed=True),
        marks.label((0.66, 0.14), y, "ink", fixed=True),
        marks.label((0, 0.3), effect, "muted", fixed=True),
        marks.arrow((-0.14, 0.72), (-0.58, 0.3), TRUTH_COLOUR),
        *[marks.arrow((0.14, 0.72), (0.58, 0.3), TRUTH_COLOUR)] * hidden,
        marks.arrow(*ends, "muted") if run.truth else marks.line(ends, "muted", width=1, dash=True),
    ]
    alt = t("sampling.alt.causes" if hidden else "sampling.alt.harmless", x=x, y=y, effect=effect)
    return Picture(Chart(Axis("", -1, 1), Axis("", 0, 1), contents, bare=True), [], alt)
