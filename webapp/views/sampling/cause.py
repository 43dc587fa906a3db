"""The Cause tab's diagram of x, y and the omitted variable z, and the choice of its caption."""

from collections.abc import Callable

from ols_lab.simulation.world import OMITTED_EFFECT
from webapp.content.language import Translator, shorten
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart
from webapp.views.sampling.picture import Picture
from webapp.views.sampling.run import TRUTH_COLOUR, Run

SLIGHT_BIAS = 0.1
"""In standard deviations of the estimate. A run of 1,000 samples cannot detect a smaller bias."""


def caption_key(run: Run) -> str:
    """Which caption is true of this run. z is correlated with x, and yet may cause almost no bias:
    without an intercept, a column such as the year is nearly orthogonal to z."""
    if not (strength := run.settings.scenario.omitted):
        return "harmless"
    bias = strength * OMITTED_EFFECT * float(run.world.z @ run.estimators.weights[:, 0])
    return "cause" if abs(bias) >= SLIGHT_BIAS * run.estimators.sd[0] else "slight"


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
