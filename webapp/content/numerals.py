"""Numbers as people read them."""

import math
from decimal import Decimal
from fractions import Fraction

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
UNDEFINED = "—"


def _past_tie(value: float, digits: int) -> float:
    """A hair further from zero, so that 2.675 rounds up as on paper, though its float is lower."""
    return value * (1 + 2e-14) if digits <= 12 and abs(value) < 1e308 else value


def _parts(value: float, digits: int) -> tuple[str, str]:
    """The digits and the power of ten, which is empty for numbers of everyday size."""
    value = _past_tie(value, digits)
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    if exponent and 1 <= abs(value) < 1e7:
        return f"{value:.0f}", ""
    return mantissa, exponent and str(int(exponent))


def show(value: float | None, digits: int = 4) -> str:
    """To `digits` significant digits, with a true minus sign; a dash where it is undefined."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    mantissa, exponent = _parts(value, digits)
    power = f"×10{exponent.translate(SUPERSCRIPTS)}" if exponent else ""
    return mantissa.replace("-", "−") + power


def show_tex(value: float | None, digits: int = 4) -> str:
    if value is None or not math.isfinite(value):
        return rf"\text{{{UNDEFINED}}}"
    mantissa, exponent = _parts(value, digits)
    return rf"{mantissa}{{\times}}10^{{{exponent}}}" if exponent else mantissa


def as_shown(value: float, digits: int) -> Fraction:
    """The exact value of the number that `show` prints."""
    mantissa, exponent = _parts(value, digits)
    return Fraction(Decimal(f"{mantissa}e{exponent or 0}"))


def last_place(value: float, digits: int) -> Fraction:
    """What a 1 in the last digit of `show(value, digits)` is worth, counting zeros that it drops."""
    value = _past_tie(value, digits)
    power = int(f"{value:.{digits - 1}e}".partition("e")[2]) - digits + 1
    return Fraction(10) ** (min(power, 0) if abs(value) < 1e7 else power)


def digits_to_tell(value: float, step: float) -> int:
    """How many significant digits tell `value` from its neighbour `step` away."""
    return min(17, max(4, math.ceil(math.log10(abs(value) / step + 1)) + 1))


def digits_short_of(whole: float, value: float, fewest: int) -> int:
    """The fewest digits, up to ten, with which a share that is not the whole does not look it."""
    differ = (d for d in range(fewest, 11) if _parts(value, d) != _parts(whole, d))
    return next(differ, fewest)


def superscript(power: int) -> str:
    return str(power).translate(SUPERSCRIPTS)


def subscript(index: int) -> str:
    return str(index).translate(SUBSCRIPTS)
