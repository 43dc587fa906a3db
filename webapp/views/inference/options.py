"""The view's own parameters."""

from ols_lab import limits
from webapp.state.params import choice, integer, number, numbers, text

FACET = choice("inference_facet", ("coefficients", "anova", "nested", "bands", "predict"), "")
EXPLAIN = text("explain")
DROP = numbers("inference_drop", limits.COLUMNS)
ALONG = integer("band_column", None, 0, limits.COLUMNS, "model")
AT = number("band_at", None, -2 * limits.LARGEST, 2 * limits.LARGEST, "model")


def percent(level: float) -> str:
    return f"{100 * level:.6g}%"
