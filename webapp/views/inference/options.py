"""The view's own parameters."""

import re
from collections.abc import Sequence

from ols_lab import limits
from ols_lab.problems import Problem
from webapp.state.params import Param, choice, integer, number, numbers

CELL_KEY = re.compile(
    r"(beta|se|t|p|low|high)\.[0-9]+"
    r"|(sigma|df|critical|r2)\.fit"
    r"|(df|ss|ms|f|p)\.([0-9]+|model|residual|total|extra|smaller|robust)"
    r"|(centre|se|low|high)\.(mean|new)"
)
"""The kinds and lines of all the tabs' tables, as docs/views/inference.md lists them."""


def _read_cell_key(given: Sequence[str]) -> str:
    """Refuse a key that no table has. The page keeps the key when the tab or the model changes,
    so one that only the present table lacks is accepted, and selects that table's default cell."""
    if given[-1] and not CELL_KEY.fullmatch(given[-1]):
        raise Problem("not_a_cell", parameter="explain", value=given[-1])
    return given[-1]


FACET = choice("inference_facet", ("coefficients", "anova", "nested", "bands", "predict"), "")
EXPLAIN = Param("explain", "", _read_cell_key)
DROP = numbers("inference_drop", limits.COLUMNS)
ALONG = integer("band_column", None, 0, limits.COLUMNS, "model")
AT = number("band_at", None, -2 * limits.LARGEST, 2 * limits.LARGEST, "model")


def percent(level: float) -> str:
    return f"{100 * level:.6g}%"
