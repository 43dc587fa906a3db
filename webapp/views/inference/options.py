"""The view's parameters, and the covariance that they choose."""

from ols_lab import limits
from ols_lab.arrays import Array
from ols_lab.inference.uncertainty import covariance_root
from webapp.state.model import ROBUST as ROBUST
from webapp.state.params import choice, integer, number, numbers, text
from webapp.state.prediction import LEVEL as LEVEL
from webapp.state.study import Study, derived

FACET = choice("inference_facet", ("coefficients", "anova", "nested", "bands"), "coefficients")
EXPLAIN = text("explain")
DROP = numbers("inference_drop", limits.COLUMNS)
ALONG = integer("band_column", None, 0, limits.COLUMNS, "model")
AT = number("band_at", None, -2 * limits.LARGEST, 2 * limits.LARGEST, "model")


@derived
def root_of(study: Study, robust: bool) -> Array:
    return covariance_root(study.fit, study.summary, robust)


def percent(level: float) -> str:
    return f"{100 * level:.6g}%"
