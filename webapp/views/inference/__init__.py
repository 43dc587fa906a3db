"""What the data say about β: coefficients, the ANOVA table, nested models and bands."""

from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.prediction import NEW_ROWS
from webapp.views.inference import bands, coefficients, nested, variance
from webapp.views.inference.options import ALONG, AT, DROP, EXPLAIN, FACET, LEVEL, ROBUST, percent

FACETS = {
    "coefficients": coefficients.still,
    "anova": variance.still,
    "nested": nested.still,
    "bands": bands.still,
}
USUAL_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99, 0.999)


def still(lab: Lab) -> Panel:
    panel, level = FACETS[lab[FACET]](lab), lab[LEVEL]
    shared = {
        "facet": lab[FACET],
        "robust": lab[ROBUST],
        "level": level,
        "levels": [(value, percent(value)) for value in sorted({*USUAL_LEVELS, level})],
        "alpha": percent(1 - level),
    }
    return Panel(panel.figures, {**shared, **panel.values})


def live(lab: Lab) -> Live:
    return bands.live(lab) if lab[FACET] == "bands" else Live()


VIEW = View("inference", still, live, (FACET, NEW_ROWS, LEVEL, EXPLAIN, DROP, ALONG, AT))
