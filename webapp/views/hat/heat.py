"""H or M as a heat map, whole or for a sample of the observations."""

import math
from dataclasses import dataclass
from typing import SupportsFloat

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.geometry.hat import entries
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, points
from webapp.drawing.marks import Mark
from webapp.drawing.sample import thin
from webapp.state.study import Study

MOST_ROWS = 40
MOST_NUMBERED = 6
"""Up to this many rows, every cell of the map shows its number."""
MOST_LISTED = 16
"""Up to this many rows, the chosen column's entries are written beside the map."""
MOST_TICKS = 8


@dataclass(frozen=True, eq=False)
class HeatMap:
    figure: Chart
    rows: Indices
    """The table's row number of each row and column drawn."""
    entries: list[list[str]]
    """The text that is shown for each entry when it is pointed at."""


def sample_with(n: int, most: int, chosen: int) -> Indices:
    """The positions of at most `most` rows, `chosen` among them."""
    drawn = thin(n, most)
    return drawn if chosen in drawn else np.union1d(thin(n, most - 1), [chosen])


def heat_map(study: Study, residual: bool, chosen: int) -> HeatMap:
    """The map of H, or of M if `residual`, with the column of index `chosen` outlined."""
    drawn = sample_with(study.design.n, MOST_ROWS, chosen)
    values, rows, m = (
        entries(study.fit, drawn, drawn, residual),
        study.design.rows[drawn],
        len(drawn),
    )
    numbered, colour, k = m <= MOST_NUMBERED, "e" if residual else "fit", np.arange(m)
    # M's diagonal, or one high leverage, would wash out the rest of a large map.
    sizes = np.abs(values if numbered else entries(study.fit, drawn, drawn))
    darkest = float(np.quantile(sizes, 1 if numbered else 0.99) or sizes.max()) or 1.0
    contents = [
        marks.cells(
            (values / darkest).round(2),
            colour,
            "c3" if residual else "c2",
            fill=0.5 if numbered else 1,
        ),
        marks.line(_outline(-0.5, m - 0.5, m), "grid", width=1),
        *(_numbers(values) if numbered else _minus_signs(values)),
        marks.dots(points(k, -k), "ink", size=0, rows=rows),
    ]
    edge, at = 0.06 * m + 0.06 * (not numbered) * m / 3, int(np.searchsorted(drawn, chosen))
    contents.append(marks.line(_outline(at - 0.5, at + 0.5, m), "trial", width=2.5, name="column"))
    style = {"fixed": True, "minor": True}
    for i in dict.fromkeys([at, *range(0, m, math.ceil(m / MOST_TICKS))]):
        ink, text = "trial" if i == at else "muted", str(rows[i])
        contents.append(marks.label((i, 0.5 + edge * 0.8), text, ink, **style))
        contents.append(marks.label((-0.5 - edge * (0.6 + len(text) / 5), -i), text, ink, **style))
    margin = 0.3 * m if not numbered and m <= MOST_LISTED else edge
    if margin > edge:
        for i, value in enumerate(values[:, at]):
            spot = m - 0.5 + 0.85 * margin, -i
            contents.append(marks.label(spot, _rounded(value), "trial", flush=True, **style))
    x, y = Axis("", -0.5 - 2.8 * edge, m - 0.5 + margin), Axis("", 0.4 - m, 0.5 + 1.8 * edge)
    spelled = [[show(value, 3) for value in row] for row in values.tolist()]
    return HeatMap(Chart(x, y, contents, equal=True, bare=True), rows, spelled)


def _rounded(value: SupportsFloat) -> str:
    return show(round(float(value), 2))


def _outline(left: float, right: float, m: int) -> Array:
    return points([left, right, right, left, left], [0.5, 0.5, 0.5 - m, 0.5 - m, 0.5])


def _numbers(values: Array) -> list[Mark]:
    return [
        marks.label((j, -i), _rounded(value), "ink", fixed=True, minor=True)
        for (i, j), value in np.ndenumerate(values)
    ]


def _minus_signs(values: Array) -> list[Mark]:
    """A dash on each negative entry, so that its sign does not depend on colour alone."""
    i, j = np.nonzero(values < 0)
    dashes = points(j - 0.15, -i), points(j + 0.15, -i)
    return [marks.segments(*dashes, "ink", width=0.8, alpha=0.55)] if len(i) else []
