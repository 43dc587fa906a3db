"""What the data say about β: coefficients, the ANOVA table, nested models, bands and predictions."""

from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.inference import ALTERNATIVE, LEVEL, NEW_ROWS
from webapp.views.inference import bands, coefficients, nested, predict, variance
from webapp.views.inference.options import ALONG, AT, DROP, EXPLAIN, FACET, percent

FACETS = {
    "coefficients": coefficients.still,
    "anova": variance.still,
    "nested": nested.still,
    "bands": bands.still,
    "predict": predict.still,
}
USUAL_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99, 0.999)


def _facet(lab: Lab) -> str:
    return lab[FACET] or ("predict" if lab[NEW_ROWS] else "coefficients")


def still(lab: Lab) -> Panel:
    panel, level = FACETS[_facet(lab)](lab), lab[LEVEL]
    shared = {
        "facet": _facet(lab),
        "robust": lab.study.model.robust,
        "level": level,
        "levels": [(value, percent(value)) for value in sorted({*USUAL_LEVELS, level})],
        "alpha": percent(1 - level),
    }
    return Panel(panel.figures, {**shared, **panel.values})


def live(lab: Lab) -> Live:
    return bands.live(lab) if _facet(lab) == "bands" else Live()


OPTIONS = (FACET, NEW_ROWS, LEVEL, ALTERNATIVE, EXPLAIN, DROP, ALONG, AT)
VIEW = View("inference", still, live, OPTIONS)
