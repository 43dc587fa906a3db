"""Numbers and matrices as TeX, for the page or as plain LaTeX."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ols_lab.estimate.rational import Numbers
from webapp.content.numerals import show_tex
from webapp.drawing.panel import Lab

LONGEST_FRACTION = 8
"""A fraction is written out if its numerator and denominator have at most this many digits
together."""
LONGEST_DECIMAL = 9
DIGITS = 5
Shown = Sequence[int | None]
"""Indices, with None where some are left out."""


def elide(count: int, most: int) -> Shown:
    """The indices to show out of `count`: all of them if they fit, or the first few and the
    last."""
    return range(count) if count <= most else [*range(most - 2), None, count - 1]


def _as_decimal(value: Fraction) -> str:
    """`value` as a short exact decimal, or "" if it has none."""
    decimal = show_tex(float(value), LONGEST_DECIMAL)
    return decimal if "times" not in decimal and Fraction(decimal) == value else ""


def _as_ratio(value: Fraction) -> str:
    """`value` as a TeX fraction, or "" if it is whole or the fraction would be long."""
    above, below = abs(value.numerator), value.denominator
    short = below > 1 and len(f"{above}{below}") <= LONGEST_FRACTION
    return "-" * (value < 0) + rf"\frac{{{above}}}{{{below}}}" if short else ""


def is_written_exactly(value: Any) -> bool:
    return isinstance(value, Fraction) and bool(_as_decimal(value) or _as_ratio(value))


def uniform(values: Numbers) -> Numbers:
    """Keep the values as fractions if all can be written exactly, and otherwise make all floats."""
    return values if all(map(is_written_exactly, values.flat)) else values.astype(float)


def number(value: Any, digits: int, ratio: bool = False) -> str:
    """A short Fraction is written exactly: as a decimal, unless `ratio` or it has none."""
    if not is_written_exactly(value):
        return show_tex(float(value), digits)
    return (_as_ratio(value) if ratio else "") or _as_decimal(value) or _as_ratio(value)


def factor(tex: str) -> str:
    """Put a negative number in brackets, so that it can follow an operator."""
    return rf"\left({tex}\right)" if tex.startswith("-") else tex


def linear(terms: Sequence[tuple[Any, str]], digits: int) -> str:
    """A sum of multiples of symbols, without its zero terms and its factors of 1."""
    pieces = []
    for value, symbol in terms:
        size = "" if symbol and abs(value) == 1 else number(abs(value), digits)
        if value:
            pieces += ["-" if value < 0 else "+", r"\,".join(filter(None, (size, symbol)))]
    return " ".join(pieces).removeprefix("+ ") or "0"


def _bracketed(rows: Sequence[Sequence[str]]) -> str:
    gap = r" \\[9pt] " if any(r"\frac" in cell for row in rows for cell in row) else r" \\ "
    body = gap.join(map(" & ".join, rows)).replace(r"\frac", r"\dfrac")
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


@dataclass(frozen=True)
class Notation:
    """Writes the derivation's symbols and matrices as TeX. `plain` leaves out the colours and links
    that only the page understands."""

    lab: Lab
    plain: bool
    rows: Shown
    columns: Shown
    """The columns shown of a matrix with p columns, and the entries of a vector beside one."""
    entries: Shown
    """The entries shown of a vector of length p that stands alone, and so has more room."""

    def paint(self, colour: str, tex: str) -> str:
        return tex if self.plain else rf"\htmlClass{{{colour}}}{{{tex}}}"

    def of_column(self, j: int, tex: str) -> str:
        linked = rf"\htmlData{{col={j}}}{{{self.paint(self.lab.colour(j), tex)}}}"
        return tex if self.plain else linked

    def of_row(self, i: int, tex: str) -> str:
        return tex if self.plain else rf"\htmlData{{row={self.lab.study.design.rows[i]}}}{{{tex}}}"

    def live(self, key: str) -> str:
        """A number that follows the sliders. In plain LaTeX the page fills it in on copying."""
        return rf"\live{{equations.{key}}}"

    def live_sign(self, step: str) -> str:
        """The = or ≈ of a line that follows the sliders."""
        sign = self.live(f"{step}.sign")
        return sign if self.plain else rf"{{}}\mathrel{{{sign}}}"

    @property
    def rss(self) -> str:
        return self.lab.t.relabel(r"\mathrm{RSS}(\beta)")

    def beta(self, j: int, hat: bool = False, squared: bool = False) -> str:
        index = self.lab.t.index(j, self.lab.study.design.intercept)
        return self.of_column(j, r"\hat" * hat + rf"\beta_{{{index}}}" + "^2" * squared)

    def matrix(self, rows: Shown, columns: Shown, cell: Callable[[int, int], str]) -> str:
        def entry(i: int | None, j: int | None) -> str:
            if i is None:
                return r"\ddots" if j is None else r"\vdots"
            return r"\cdots" if j is None else cell(i, j)

        return _bracketed([[entry(i, j) for j in columns] for i in rows])

    def square(self, values: Numbers, digits: int, ratio: bool = False) -> str:
        """A p × p matrix, each column in the colour of that column of X."""
        return self.matrix(
            self.columns,
            self.columns,
            lambda i, j: self.of_column(j, number(values[i, j], digits, ratio)),
        )

    def vector(self, entry: Callable[[int], str], alone: bool = False) -> str:
        """One entry for each column of X."""
        shown = self.entries if alone else self.columns
        return self.matrix(shown, [0], lambda j, _: self.of_column(j, entry(j)))
