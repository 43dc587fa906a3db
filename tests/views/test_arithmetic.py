"""What is printed can be redone from the numbers shown."""

from fractions import Fraction

import numpy as np

from webapp.content.numerals import show
from webapp.drawing.arithmetic import choose_digits, equation


def test_operands_get_the_digits_that_the_result_needs():
    layout, minus = "{} − {} {sign} {result}", lambda a, b: a - b
    assert equation(layout, minus, [101326.1, 101325.9], 0.2) == "101326.1 − 101325.9 = 0.2"
    assert equation(layout, minus, [10.0, 8.1], 1.9) == "10 − 8.1 = 1.9"
    close = [1e12 + 0.5, 1e12]
    assert "≈ 0.5" in equation(layout, minus, close, 0.5)
    assert equation(layout, minus, close, 0.5, most=15).endswith("0.5 − 1000000000000 = 0.5")


def test_a_seeded_line_with_an_equals_sign_gives_its_result():
    random, held = np.random.default_rng(3), 0
    for a, b, c in random.normal(size=(300, 3)) * 10 ** random.uniform(-1, 2, (300, 3)):
        line = equation("{} {} {} {sign} {result}", lambda a, b, c: a - b * c, [a, b, c], a - b * c)
        *operands, sign, result = line.replace("−", "-").split()
        x, y, z = map(Fraction, operands)
        held += sign == "="
        digits = max(4, len(result.lstrip("-")) * ("." not in result))
        assert float(f"{float(x - y * z):.{digits}g}") == float(result)
    assert held == 300


def test_an_undefined_number_or_a_lost_divisor_does_not_hold():
    assert not choose_digits(lambda a: a, [float("nan")], 1.0).holds
    assert choose_digits(lambda a, b: 1 / (a - b), [1.00001, 1.0], 1e5).operands == 6


def test_a_tie_rounds_up_as_on_paper():
    assert [show(v, 3) for v in (2.675, -8.254999999999999, 0.1245, 2.67499)] == [
        *("2.68", "−8.26", "0.125", "2.67")
    ]
