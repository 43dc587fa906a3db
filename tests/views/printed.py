"""Reads printed numbers back, as a student with a calculator would, and tables to print them from."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np

NUMBER = r"-?(?:\\d?frac\{\d+\}\{\d+\}|\d+(?:\.\d+)?(?:\{\\times\}10\^\{-?\d+\})?)"
POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")


def read(text):
    """A printed number, as TeX or as text, and half a unit of its last digit."""
    text = re.sub(r"\{\\times\}10\^\{(.*)\}|×10(.*)", r"e\1\2", text.strip().translate(POWERS))
    if ratio := re.fullmatch(r"(-?)\\d?frac\{(\d+)\}\{(\d+)\}", text):
        value = Fraction(int(ratio[1] + ratio[2]), int(ratio[3]))
        return value, abs(value) / 20_000
    return Fraction(Decimal(text)), Fraction(10) ** Decimal(text).as_tuple().exponent / 2


def value(text):
    return np.vectorize(lambda cell: read(cell)[0], otypes=[object])(text)[()]


def gives(redone, printed):
    """Whether each redone value rounds to what is printed, and has its first four digits too."""
    for got, text in zip(np.ravel(redone), np.ravel(printed), strict=True):
        shown, half = read(str(text))
        if abs(got - shown) > (min(half, abs(shown) / 200) if shown else 0.005):
            return False
    return True


def table(kind, seed):
    random = np.random.default_rng(seed)
    n = int(random.integers(5, 7) if seed % 2 else random.integers(7, 25))
    noise = random.normal(size=n)
    if kind == "years":
        X = 1990.0 + seed + np.arange(n)[:, None]
        y = (15 + 1.3 * np.arange(n) + 2 * noise).round(1)
    elif kind == "prices":
        X = random.uniform(45, 180, (n, 1)).round(1)
        y = (90_000 + 2_750 * X[:, 0] + 30_000 * noise).round(-1)
    elif kind == "pressures":
        X = random.uniform(10, 30, (n, 1)).round(1)
        y = (101_325 + 0.05 * X[:, 0] + 0.3 * noise).round(1)
    else:
        X = (random.normal(size=(n, 3)) * (9, 3, 5) + (60, 21, 86)).round(1)
        y = (X @ (0.7, 1.3, -0.15) - 40 + 3 * noise).round(2)
    header = ",".join([*"abc"[: X.shape[1]], "y"])
    return "\n".join([header, *(",".join(map(repr, row)) for row in np.c_[X, y].tolist())])


TABLES = {
    f"{kind} {seed}": {"data": table(kind, seed)}
    for kind in ("years", "prices", "pressures", "three predictors")
    for seed in range(4)
} | {name: {"dataset": name} for name in ("five-points", "stack-loss", "trend")}
