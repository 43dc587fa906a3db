"""Typed numbers against exact arithmetic, and the solutions that are printed for them."""

import html
import math
import random
import re
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.course.marking import read_answer

HEIGHTS = "x,y\n160.5,55\n165.2,61\n170.1,64\n175.4,72\n180.3,75"
YEARS = "x,y\n2018,12\n2019,15\n2020,14\n2021,19\n2022,23\n2023,22"
HUGE = "x,y\n2e12,1\n3.5e12,2\n5e12,2.5\n8e12,4"


def verdict(client, step, data, *answers, **more):
    form = {"data": data, "answer": list(answers), **more}
    return client.post(f"/lessons/exercise/{step}", data=form).text


def seeded_points(seed):
    """Years, heights, prices or small decimals as x, with y of any size."""
    draw = random.Random(seed)
    start, unit = draw.choice([(2000, 1), (1500, Fraction(1, 10)), (90000, 250), (-9, "0.01")])
    xs = [(start + k) * Fraction(unit) for k in sorted(draw.sample(range(40), draw.randint(3, 8)))]
    level, scale = draw.choice([0, 0, 10**6]), Fraction(10) ** draw.randint(-2, 2)
    return xs, [(level + draw.randint(-50, 200)) * scale for _ in xs]


def as_table(xs, ys):
    return "x,y\n" + "\n".join(f"{float(x)!r},{float(y)!r}" for x, y in zip(xs, ys, strict=True))


def exact_answers(xs, ys):
    n, xbar, ybar = len(xs), sum(xs) / len(xs), sum(ys) / len(xs)
    pairs = list(zip(xs, ys, strict=True))
    slope = sum((x - xbar) * (y - ybar) for x, y in pairs) / sum((x - xbar) ** 2 for x in xs)
    e = [y - ybar - slope * (x - xbar) for x, y in pairs]
    return {
        "a": [Fraction(n), sum(xs), sum(x * x for x in xs)],
        "b": [slope, ybar - slope * xbar],
        "c": [xbar, ybar],
        "d": [e[0], sum(e[1:])],
    }


def rounded(value, digits, rounding=ROUND_HALF_UP):
    number = Context(digits, rounding).divide(value.numerator, value.denominator)
    return number.quantize(Decimal(1).scaleb(number.adjusted() - digits + 1))


@pytest.mark.parametrize("seed", range(9))
def test_a_rounded_answer_passes_and_one_that_is_off_in_its_last_digit_fails(client, seed):
    xs, ys = seeded_points(seed)
    table, digits = as_table(xs, ys), 5 + seed % 3
    for step, values in exact_answers(xs, ys).items():
        for rounding in (ROUND_HALF_UP, ROUND_HALF_EVEN):
            right = [f"{rounded(value, digits + 2, rounding):e}" for value in values]
            assert "data-passed" in verdict(client, step, table, *right)
        for i, value in enumerate(values):
            near = rounded(value, digits)
            off = near + (-1) ** seed * 2 * Decimal(1).scaleb(near.as_tuple().exponent)
            answers = [*right[:i], f"{off:e}", *right[i + 1 :]]
            assert "data-passed" not in verdict(client, step, table, *answers)


@pytest.mark.parametrize("seed", range(9))
def test_a_printed_solution_passes_and_its_arithmetic_multiplies_out(client, seed):
    table = as_table(*seeded_points(seed))
    for step in "acdb":
        solution = verdict(client, step, table, give_up=1)
        printed = re.findall(r"</span> = ([^<]+)</b>", solution)
        assert "data-passed" in verdict(client, step, table, *printed)
    lines = [html.unescape(tex).split(" = ") for tex in re.findall('data-tex="(.*?)"', solution)]
    worked = [line[-2:] for line in lines if len(line) == 4]
    assert len(worked) == 2
    for left, right in worked:
        left, right = (re.sub(r"\{\\times\}10\^\{(.*?)\}", r"e\1", side) for side in (left, right))
        numbers = [Fraction(text) for text in re.findall(r"-?\d[\d.]*(?:e-?\d+)?", left)]
        redone = numbers[0] / numbers[1] if "/" in left else numbers[0] - numbers[1] * numbers[2]
        assert (
            abs(redone - Fraction(right)) <= Fraction(10) ** Decimal(right).as_tuple().exponent / 2
        )


@pytest.mark.parametrize(
    ("step", "table", "answers", "passes"),
    [
        ("a", HEIGHTS, ["5", "851.5", "145258.55"], True),
        ("a", HEIGHTS, ["5", "855", "145258.55"], False),
        ("a", HEIGHTS, ["5", "851.5", "145010.45"], False),
        ("a", YEARS, ["6", "12,123", "24,494,539"], True),
        ("a", YEARS, ["６", "１２，１２３", "2.449e7"], True),
        ("a", YEARS, ["6", "12 123", "24,490,000"], True),
        ("b", YEARS, ["2.257", "−4543.06"], True),
        ("b", YEARS, ["2.257", "-4560.5"], False),
        ("b", HUGE, ["0", "0.1"], False),
        ("b", HUGE, ["4.9e-13", "0.129"], True),
        ("b", "x,y\n0.1,1\n0.1,2\n0.1,3", ["0", "2"], False),
        ("b", "x,y\n0.1,0.3\n0.2,0.7\n0.3,0.3", ["0", "0.43"], True),
        ("c", YEARS, ["2020.5", "17.5"], True),
        ("c", YEARS, ["2010", "17.5"], False),
        ("d", "x,y\n0.2,0.7\n0.1,0.3\n0.1,0.5\n0.3,0.9\n0.3,1.1", ["0", "0"], True),
    ],
)
def test_known_answers(client, step, table, answers, passes):
    assert ("data-passed" in verdict(client, step, table, *answers)) == passes


@pytest.mark.parametrize(
    ("typed", "value", "mistakes", "right"),
    [
        ("-1.2", -1.1499999999999999, [], True),
        ("-1.1", -1.15, [], False),
        ("1.2", 1.25, [], True),
        ("1.3", 1.25, [], True),
        ("31.3%", 0.31298, [], True),
        ("0.3", 0.31298, [], False),
        ("0.310", 0.31298, [], False),
        ("1.3", 1.27, [1.31], False),
        ("1.3", 1.3, [1.31], True),
        ("1.27", 1.272, [1.272], True),
        ("1/3", 1 / 3, [], True),
        ("1/3", 0.333, [], False),
    ],
)
def test_rounding(typed, value, mistakes, right):
    assert any(reading.is_right(value, mistakes) for reading in read_answer(typed)) == right


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("9/10", {0.9}),
        (" 0,9", {0.9}),
        ("90%", {0.9}),
        ("－１／４", {-0.25}),
        ("1,250", {1250, 1.25}),
        ("1.250", {1.25}),
        ("1.250,5", {1250.5}),
        ("1/0", set()),
        ("2**9", set()),
        ("", set()),
    ],
)
def test_answers_are_read_as_numbers(text, values):
    assert {typed.value for typed in read_answer(text)} == values


@given(st.text("0123456789.,/e-+%° ×^１", max_size=30) | st.text(max_size=8), st.floats())
def test_any_text_can_be_marked_against_any_value(text, value):
    for typed in read_answer(text):
        assert math.isfinite(typed.value)
        if typed.is_right(value, []):
            assert math.isclose(typed.value, value, rel_tol=0.051)


@pytest.mark.parametrize(
    ("place", "answers", "said", "unsaid"),
    [
        ("minimum/normal-equations", ["0.9", "1.3"], "swapped", "Eliminate"),
        ("question/model", ["5", "6000"], "too high", "%"),
        ("answer/left", ["31.3"], "% sign", "too high"),
        ("answer/left", ["0.3"], "more digits", "too low"),
    ],
)
def test_a_wrong_answer_is_told_what_is_really_wrong(client, place, answers, said, unsaid):
    reply = client.post(f"/lessons/{place}", data={"answer": answers}).text
    assert said in reply
    assert unsaid not in reply
