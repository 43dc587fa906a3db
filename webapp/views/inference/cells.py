"""Tables in which every number can be selected, and the explanation that it then gets."""

import inspect
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from string import Template
from typing import Any

from webapp.content.numerals import digits_to_tell, show, show_tex
from webapp.drawing.arithmetic import Formula, choose_digits, room
from webapp.drawing.panel import Lab
from webapp.views.inference.options import EXPLAIN

SMALLEST_P, LARGEST_P = 1e-300, 0.9995
"""A p-value outside these limits is printed as a bound."""
RESIDUAL_DF = r"\mathrm{df} = n - \operatorname{rank}X ;; = $n - $rank ;; = $df"


@dataclass(frozen=True)
class Cell:
    """One number of a table. The parameter `explain=kind.line` selects it."""

    kind: str
    line: str
    text: str
    live: bool = False
    """Whether its text comes with each tick, instead of from `text`."""

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.line}"


@dataclass(frozen=True)
class Row:
    title: str
    cells: Sequence[Cell]
    col: int | None = None
    """The column of X that it stands for."""


@dataclass(frozen=True)
class Explanation:
    """`steps` are the pieces of one equation, between which a line may break."""

    text: str
    """Its key under `inference.why`."""
    steps: Sequence[str] = ()
    values: Mapping[str, object] = field(default_factory=dict)


def cell(kind: str, line: object, value: float | None, digits: int = 4) -> Cell:
    if kind == "p" and value is not None:
        return Cell(kind, str(line), show_p(value))
    return Cell(kind, str(line), str(value) if isinstance(value, int) else show(value, digits))


def digits_for(centre: float, se: float) -> int:
    """The significant digits needed to tell an interval's ends from its centre."""
    return min(10, digits_to_tell(centre, se)) if se > 0 else 4


def name_of(lab: Lab, j: int) -> str:
    design = lab.study.design
    return lab.label(design.names[j]) if j in design.slopes else lab.t("inference.line.intercept")


def show_p(p: float) -> str:
    if p >= LARGEST_P:
        return "> 0.999"
    return "< " + show(SMALLEST_P).removeprefix("1×") if p < SMALLEST_P else show(p, 3)


def chosen(lab: Lab, rows: Iterable[Row], default: str) -> Cell:
    """The cell that `explain` selects, or the cell `default` if this table has no such cell."""
    cells = {cell.key: cell for row in rows for cell in row.cells}
    return cells.get(lab[EXPLAIN]) or cells[default]


def equation(pattern: str, digits: int = 4, /, **values: float | str | None) -> list[str]:
    """The steps of `pattern`, which `;;` separates, with each `$name` filled in."""
    filled = Template(pattern).substitute({k: _tex(v, digits) for k, v in values.items()})
    return [step.strip() for step in filled.split(";;")]


def worked(
    lab: Lab, pattern: str, formula: Formula, result: float, digits: int = 4, /, **values: Any
) -> list[str]:
    """The steps of `pattern` and then its result. The `values` that `formula` takes by name get
    enough digits for the line to multiply out."""
    operands = [values[name] for name in inspect.signature(formula).parameters]
    exact = [Fraction(value) if isinstance(value, int) else value for value in operands]
    chosen = choose_digits(formula, exact, result, digits, room(lab.state))
    steps = equation(lab.t.relabel(pattern), chosen.operands, **values)
    return [*steps, f"{chosen.tex_sign} {_tex(result, digits)}"]


def worked_p(lab: Lab, pattern: str, formula: Formula, p: float, /, **values: Any) -> list[str]:
    """Like `worked`, for a p-value. One that would be printed as 0 or 1 is given as a bound."""
    if not SMALLEST_P <= p < LARGEST_P:
        return [*equation(pattern, **values), "< 10^{-300}" if p < SMALLEST_P else "> 0.999"]
    return worked(lab, pattern, formula, p, 3, **values)


def _tex(value: float | str | None, digits: int) -> str:
    return "{" + (str(value) if isinstance(value, str | int) else show_tex(value, digits)) + "}"


def why_undefined(lab: Lab) -> Explanation:
    """Why a standard error or a test is undefined: there are no degrees of freedom, the fit is
    exact, or HC3 has no value."""
    if not lab.study.summary.df:
        return Explanation("saturated")
    return Explanation("no_robust" if lab.study.fit.rss else "exact")


def verdict(p: float, level: float) -> str:
    """The key of the sentence about H₀ at this confidence level, or "" if p is undefined."""
    return "" if math.isnan(p) else "rejected" if p < 1 - level else "kept"
