import functools
import re
from fractions import Fraction

import numpy as np
import pytest

from ols_lab.estimate.rational import invert
from tests.samples import AWKWARD, lab_for, random_table
from tests.views.printed import NUMBER, TABLES, gives, value
from webapp.views.equations import VIEW, latex
from webapp.views.equations.notation import linear, number

AMSMATH = set(
    """bar begin beta approx cdot cdots ddots dfrac end frac hat hline left mathrm nabla quad right
    sum text textstyle times top underbrace vdots""".split()  # noqa: SIM905
)


def copied(**params):
    lab = lab_for(**params)
    numbers = VIEW.live(lab).tex
    return re.sub(r"\\live\{(.+?)\}", lambda found: numbers[found[1]], latex(lab))


def test_the_worked_example():
    text = copied(beta="1,1")
    for expected in [
        r"X^\top X = \begin{bmatrix} 5 & 15 \\ 15 & 55 \end{bmatrix}",
        r"X^\top y = \begin{bmatrix} 20 \\ 69 \end{bmatrix}",
        r"L_{xx} = 10, \quad L_{xy} = 9",
        r"\frac{L_{xy}}{L_{xx}} = \frac{9}{10} = 0.9",
        r"4 - 0.9 \cdot 3 = 1.3",
        r"\dfrac{13}{10}",
        r"= \begin{bmatrix} 0 \\ 2 \end{bmatrix}",
    ]:
        assert expected in text
    assert re.findall(r"textstyle (\d+)", text) == ["90", "178", "90"]


@pytest.mark.parametrize("case", AWKWARD)
def test_the_copy_is_plain_latex(case):
    comment, text = copied(**AWKWARD[case], equations_more=1).split("\n", 1)
    assert comment.startswith("%")
    assert text.isascii()
    assert set(re.findall(r"\\([a-zA-Z]+)", text.replace("\\\\", " "))) <= AMSMATH
    assert text.count("{") == text.count("}")
    assert not re.search(r"\b(nan|inf)\b", text)


def test_a_large_table_is_elided():
    text = copied(data=random_table(500, 30))
    assert r"\ddots" in text
    assert len(text) < 4000


@pytest.mark.parametrize(
    ("fraction", "ratio", "tex"),
    [
        (Fraction(9, 10), False, "0.9"),
        (Fraction(-9, 10), True, r"-\frac{9}{10}"),
        (Fraction(1, 3), False, r"\frac{1}{3}"),
        (Fraction(1234567), True, "1234567"),
        (Fraction(100001, 300007), True, "0.33333"),
    ],
)
def test_numbers(fraction, ratio, tex):
    assert number(fraction, 5, ratio) == tex


def test_a_sum_drops_zeros_and_ones():
    assert linear([(0, ""), (-1, "x"), (2.5, "z")], 5) == r"- x + 2.5\,z"
    assert linear([(0, "")], 5) == "0"


def matrices_in(line):
    bodies = re.findall(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", line)
    return [np.array([row.split("&") for row in re.split(r"\\\\(?:\[9pt\])?", b)]) for b in bodies]


def solved(A, b):
    return invert(A) @ b


def redo(params):
    """For each line of arithmetic: whether it says =, and whether it comes out when redone."""

    def lines(step):
        return copied(**params, equations_step=step, equations_more=1).splitlines()[1:]

    (line,) = lines("matrices")
    X, y, gram, moment = matrices_in(line)
    if whole := "vdots" not in line:
        both = value(X).T @ np.hstack([value(X), value(y)])
        yield "products", "approx" not in line, gives(both, np.hstack([gram, moment]))

    system, answer = lines("solution")
    gram, _, moment = matrices_in(system)
    inverse, again, beta, *_ = matrices_in(answer)
    yield "system", "approx" not in system, gives(solved(value(gram), value(moment)), beta)
    equals = "approx" not in answer.split(r"\end{bmatrix}")[2]
    yield "inverse", equals, gives(value(inverse) @ value(again), beta)

    line = lines("rss")[1]
    yty, cross, square, rss = re.findall(rf"(?:textstyle|=|approx) ({NUMBER})", line)
    yield "rss", "approx" not in line, gives(value(yty) - value(cross) + value(square), rss)

    line = lines("gradient")[1]
    moment, *factors, gradient = matrices_in(line)
    product = functools.reduce(np.matmul, map(value, factors))
    yield "gradient", "approx" not in line, gives(2 * product - 2 * value(moment), gradient)

    if X.shape[1] == 2:
        shown = VIEW.still(lab_for(**params, equations_more=1)).values["lines"]["deviations"]
        if whole:
            yield "table", shown[0].says != "rounded_table", table_is_right(lines("deviations"))
        yield from redo_deviations(lines("deviations"))


def table_is_right(lines):
    *body, totals = (line.removesuffix(r"\\").split("&")[1:] for line in lines[2:-6])
    cells, means = np.array(body), re.findall(f"= ({NUMBER})", lines[-5])[:2]
    points, deviations, products = np.split(value(cells), 3, axis=1)
    right = gives(points - value(means), cells[:, 2:4])
    right &= gives(deviations[:, :1] * deviations, cells[:, 4:])
    return right and gives(products.sum(axis=0), totals[4:])


def redo_deviations(lines):
    sums, _, intercept, line, _ = lines[-5:]
    lxx, lxy = re.findall(f"= ({NUMBER})", sums)[2:]
    slope = re.search(rf"({NUMBER}) \\\]", lines[-4])[1]
    yield "slope", "approx" not in lines[-4], gives(value(lxy) / value(lxx), slope)
    y, b, x, a = re.findall(NUMBER, intercept.split(r"\bar x")[1].replace("- ", ""))
    yield "intercept", "approx" not in intercept, gives(value(y) - value(b) * value(x), a)
    signed = re.sub(r"([-+]) (\\,)?x", r"\1 1", line).replace("- ", "-")
    a, b, x, y = re.findall(NUMBER, signed)
    yield "line", "approx" not in line, gives(value(a) + value(b) * value(x), y)


@pytest.mark.parametrize("case", TABLES)
def test_every_line_multiplies_out_from_the_numbers_shown(case):
    for more in ({}, {"reveal": 1, "fractions": 0}):
        usual, full = (list(redo({**TABLES[case], **more, "all_digits": on})) for on in (0, 1))
        assert [name for name, equals, right in usual if equals and not right] == []
        assert sum(not equals for _, equals, _ in usual) <= 2
        # Beside a yᵀy of 10¹¹, fifteen digits may not reach a small RSS.
        excused = ["rss"] if case.startswith("pressures") else []
        assert [name for name, equals, right in full if not (equals and right)] in ([], excused)


def test_a_line_that_cannot_fit_says_so_and_offers_the_digits(client):
    def page(**more):
        form = {"view": "equations", "equations_step": "solution", "equations_more": 1, **more}
        return client.post("/lab", data=form).text

    assert 'name="all_digits"' not in page(dataset="stack-loss")
    assert 'name="all_digits"' in page(dataset="longley")
    assert r"\approx" in copied(dataset="longley", equations_step="solution", equations_more=1)


def test_the_data_keeps_the_digits_that_were_typed():
    text = copied(data="x,y\n1,101325.9\n2,101326.1\n3,101326.8", equations_step="matrices")
    assert r"101325.9 \\ 101326.1" in text
