"""Whether a typed number is a true value, rounded to the digits that were typed."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal

from ols_lab.tables.numbers import plain, read_number
from webapp.content.numerals import show

FEWEST_DIGITS = 2
TRUSTED_DIGITS = 11
"""A computed value is right to this many digits. Beyond them, −1.15 may be −1.14999999999999."""
DIGITS_BEFORE_PADDING = 4
"""After this many digits, the zeros that end a whole number may be padding, as in 24,490,000."""
WRITTEN_DIGITS = re.compile(r"[.,]?\d[\d.,' ]*")


@dataclass(frozen=True)
class Typed:
    """One reading of an answer. A fraction has no `digits`, since it claims to be exact."""

    value: float
    digits: int | None

    def times(self, factor: float) -> "Typed":
        return replace(self, value=self.value * factor)

    def equals(self, value: float) -> bool:
        return math.isclose(self.value, value, rel_tol=10.0**-TRUSTED_DIGITS)

    def rounds(self, value: float) -> bool:
        """Whether it is `value`, or `value` rounded half up or half even at its last digit."""
        if self.equals(value):
            return True
        if not (self.digits and self.digits < TRUSTED_DIGITS and math.isfinite(value)):
            return False
        typed = Decimal(f"{self.value:.{self.digits - 1}e}")
        true = Decimal(f"{value:.{TRUSTED_DIGITS}e}")
        return abs(true - typed) <= abs(typed) and any(
            true.quantize(typed, rounding) == typed for rounding in (ROUND_HALF_UP, ROUND_HALF_EVEN)
        )

    def is_right(self, value: float, mistakes: Sequence[float]) -> bool:
        """A rounded answer needs two digits, and enough of them to differ from every mistake."""
        if self.equals(value):
            return True
        others = [wrong for wrong in mistakes if not Typed(value, None).equals(wrong)]
        enough = (self.digits or 0) >= FEWEST_DIGITS and not any(map(self.rounds, others))
        return enough and self.rounds(value)


def read_answer(text: str) -> list[Typed]:
    """Every number that the text can mean: 12,123 is twelve thousand, or twelve and a bit."""
    parts = [part.strip(" °") for part in plain(text).split("/")]
    readings = []
    for mark in "." if "." in "".join(parts) and "," not in "".join(parts) else ".,":
        match [read_number(part, mark) for part in parts]:
            case [float(value)]:
                readings += [Typed(value, digits) for digits in _digit_counts(parts[0], mark)]
            case [float(top), float(bottom)] if bottom and math.isfinite(top / bottom):
                readings.append(Typed(top / bottom, None))
    return list(dict.fromkeys(readings))


def _digit_counts(text: str, mark: str) -> list[int]:
    """How many significant digits a number may be written with. A whole number has two readings,
    since its last zeros may be padding."""
    written = found[0] if (found := WRITTEN_DIGITS.search(text)) else ""
    digits = re.sub(r"\D", "", written).lstrip("0")
    unpadded = max(len(digits.rstrip("0")), DIGITS_BEFORE_PADDING)
    return [len(digits)] if mark in written else [len(digits), min(unpadded, len(digits))]


def digits_to_pass(value: float, mistakes: Sequence[float], fewest: int) -> int:
    """The fewest digits with which `value`, as the lab prints it, is a right answer."""
    for digits in range(fewest, TRUSTED_DIGITS + 1):
        if any(typed.is_right(value, mistakes) for typed in read_answer(show(value, digits))):
            return digits
    return TRUSTED_DIGITS + 1
