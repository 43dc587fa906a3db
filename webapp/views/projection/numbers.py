"""The vectors as columns of numbers, with the products that cancel at the best fit.

Each entry is worked out from the printed entries before it, so a row can be checked by hand. The
totals are the true ones, and carry ≈ where rounding keeps a column from adding up to them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext

from webapp.content.numerals import show
from webapp.drawing.panel import Lab
from webapp.state.study import Study, derived

MOST_ROWS = 8
ROWS_OF_MANY = 5
MOST_SUMS = 8
"""How many predictors after the first have the sum of their products listed."""
DIGITS = 3
"""The significant digits of a typical product."""
LONGEST_PLAIN = 14


@dataclass(frozen=True)
class Sheet:
    """What does not change with β."""

    rows: list[int]
    others: int
    """How many rows are summed in one line."""
    places: int
    """The decimal places of y, Xβ and their difference."""
    y: list[Decimal]
    x: dict[int, list[Decimal]]
    """By column of X."""
    product_places: dict[int, int]
    summed: range
    """The columns of X for which only the sum of the products is given."""


def _rounded(value: float | Decimal, places: int) -> Decimal:
    with localcontext(prec=1000):
        return round(Decimal(value), places) + 0


def _power(size: float) -> int:
    return math.floor(math.log10(size)) if size else 0


def _places(size: float) -> int:
    """The decimal places for numbers of about this size. Whole digits are rounded only past six."""
    return max(DIGITS - 1 - _power(size), min(0, 5 - _power(size)))


@derived
def sheet_of(study: Study) -> Sheet:
    design = study.design
    count = design.n if design.n <= MOST_ROWS else ROWS_OF_MANY
    typical = math.sqrt(study.fit.rss / design.n) or float(abs(design.y).max())
    predictors = range(design.intercept, design.p)
    columns = predictors[:1]
    largest = {j: float(abs(design.X[:count, j]).max()) for j in columns}
    product_places = {j: _places(size * typical) for j, size in largest.items()}
    # A large x magnifies the rounding of the residual that it multiplies.
    needed = [product_places[j] + _power(size) + 1 for j, size in largest.items()]
    places = max([_places(typical), *needed])
    places = min(places, 14 - _power(float(abs(design.y).max())))
    return Sheet(
        design.rows[:count].tolist(),
        design.n - count,
        places,
        [_rounded(value, places) for value in design.y[:count].tolist()],
        {j: [Decimal(f"{v:.7g}") for v in design.X[:count, j].tolist()] for j in columns},
        product_places,
        predictors[1:][:MOST_SUMS],
    )


def written(column: Sequence[Decimal]) -> list[str]:
    """With the fewest decimal places that serve the whole column, so that its points line up."""
    places = max(0, *(-int(value.normalize().as_tuple().exponent) for value in column))
    texts = [f"{value:.{places}f}".replace("-", "−") for value in column]
    if max(map(len, texts)) <= LONGEST_PLAIN:
        return texts
    return [show(float(value), 15) for value in column]


def _with_total(column: list[Decimal], total: Decimal, others: int) -> list[str]:
    """The column, what the rows that are not shown add to it if there are any, and its total."""
    rest = total - sum(column)
    *entries, last = written([*column, *([rest] if others else []), total])
    return [*entries, ("≈ " if rest and not others else "") + (last if total else "0")]


def live_cells(lab: Lab) -> dict[str, str]:
    """The text of every cell that follows β, by its key in templates/views/projection.html."""
    study, trial, sheet = lab.study, lab.trial, sheet_of(lab.study)
    count, fit = len(sheet.rows), study.fit
    exact = (fit.y_hat[:count] + fit.qr.Q[:count] @ trial.offset).tolist()
    fitted = [_rounded(value, sheet.places) for value in exact]
    misses = [y - value for y, value in zip(sheet.y, fitted, strict=True)]
    totals = trial.xt_residual.tolist()
    columns = {"fit": written(fitted), "miss": written(misses)}
    if study.design.intercept:
        columns["miss"] = _with_total(misses, _rounded(totals[0], sheet.places), sheet.others)
    for j, x in sheet.x.items():
        places = sheet.product_places[j]
        products = [a * b for a, b in zip(x, misses, strict=True)]
        products = [_rounded(product, places) for product in products]
        columns[f"product{j}"] = _with_total(products, _rounded(totals[j], places), sheet.others)
    for j in sheet.summed:
        columns[f"sum{j}"] = [show(totals[j], 4)]
    return {
        f"projection.{name}.{i}": text
        for name, column in columns.items()
        for i, text in enumerate(column)
    }
