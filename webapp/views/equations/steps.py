"""The derivation, step by step, with the data's numbers in it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ols_lab.estimate.normal import Deviations, Normal
from webapp.content.numerals import digits_to_tell, show_tex
from webapp.views.equations.notation import DIGITS, Notation, factor, linear, number

GRAM, MOMENT, RSS = r"X^\top X", r"X^\top y", r"\mathrm{RSS}(\beta)"
MOST_WRITTEN_OUT = 2
"""Columns, for which RSS is also written as a polynomial and XᵀXβ as a product."""
DEVIATIONS = ("x", "y", r"x-\bar x", r"y-\bar y", r"(x-\bar x)^2", r"(x-\bar x)(y-\bar y)")


@dataclass(frozen=True)
class Line:
    """Formulas that follow one another, and may break between them. `says` is a text's key."""

    pieces: Sequence[str]
    says: str = ""
    values: Mapping[str, object] = field(default_factory=dict)


def matrices(w: Notation, normal: Normal) -> list[Line]:
    def entry(value: Any) -> str:
        return number(value, digits=DIGITS + 2 * (len(w.columns) <= 2))

    X = w.matrix(w.rows, w.columns, lambda i, j: w.of_row(i, w.of_column(j, entry(normal.X[i, j]))))
    y = w.matrix(w.rows, [0], lambda i, _: w.of_row(i, entry(normal.y[i])))
    moment = w.vector(lambda j: number(normal.moment[j]))
    pieces = [
        f"X = {X},",
        f"y = {y},",
        f"{GRAM} = {w.square(normal.gram)},",
        f"{MOMENT} = {moment}",
    ]
    return [Line(pieces, "products")]


def rss(w: Notation, normal: Normal, yty: str) -> list[Line]:
    p, b = len(normal.moment), w.beta
    terms = [
        rf"= \underbrace{{y^\top y}}_{{\textstyle {yty}}}",
        rf"{{}}- \underbrace{{2\beta^\top {MOMENT}}}_{{\textstyle {w.live('cross')}}}",
        rf"{{}}+ \underbrace{{\beta^\top {GRAM}\beta}}_{{\textstyle {w.live('square')}}}",
        f"= {w.paint('trial', w.live('rss'))}",
    ]
    miss = w.paint("trial", r"X\beta")
    lines = [Line([rf"{RSS} = \|y - {miss}\|^2"]), Line(terms)]
    if p <= MOST_WRITTEN_OUT:
        polynomial = [(normal.yty, ""), *((-2 * normal.moment[j], b(j)) for j in range(p))]
        polynomial += [
            (normal.gram[j, j], b(j, squared=True))
            if j == k
            else (2 * normal.gram[j, k], b(j) + b(k))
            for j in range(p)
            for k in range(j, p)
        ]
        lines.append(Line([linear(polynomial)], "polynomial"))
    return lines


def gradient(w: Notation, normal: Normal) -> list[Line]:
    def moving(key: str, alone: bool = False) -> str:
        return w.vector(lambda j: w.live(f"{key}{j}"), alone)

    written_out = len(normal.moment) <= MOST_WRITTEN_OUT
    product = w.square(normal.gram) + moving("beta") if written_out else moving("product", True)
    moment = w.vector(lambda j: number(normal.moment[j]), alone=True)
    return [
        Line([rf"\nabla{RSS} = -2{MOMENT} + 2{GRAM}\beta"]),
        Line([f"= -2{moment}", f"{{}}+ 2{product}", f"= {moving('gradient', True)}"], "zero"),
    ]


def solution(w: Notation, normal: Normal) -> list[Line]:
    fit, p, hat = w.lab.study.fit, len(normal.moment), w.paint("fit", r"\hat\beta")
    moment = w.vector(lambda j: number(normal.moment[j]))
    unknowns = w.vector(lambda j: w.beta(j, hat=True))
    system = [rf"{GRAM}{hat} = {MOMENT}:", w.square(normal.gram) + unknowns, f"= {moment}"]
    forms = [
        w.vector(lambda j: number(normal.beta[j], ratio=True), alone=True),
        w.vector(lambda j: show_tex(float(normal.beta[j]), DIGITS), alone=True),
    ]
    ends = all(number(value) == show_tex(float(value), DIGITS) for value in normal.beta)
    answer = [f"= {forms[0]}"]
    if "frac" in forms[0]:
        answer.append(("= " if ends else r"\approx ") + forms[1])
    if normal.inverse is not None:
        product = w.square(normal.inverse, ratio=True) + moment
        pieces = [f"{hat} = ({GRAM})^{{-1}}{MOMENT}", f"= {product}", *answer]
        return [Line(system), Line(pieces, "unique")]
    free = w.vector(lambda j: show_tex(fit.qr.null[j, 0]), alone=True)
    more = r" + \cdots" * (p - fit.qr.rank > 1)
    pieces = [f"{hat} {answer[-1]}", rf"{{}}+ t{free}{more}"]
    return [Line(system), Line(pieces, "many", {"rank": fit.qr.rank, "p": p})]


def deviation_rows(
    w: Notation, normal: Normal, d: Deviations
) -> list[tuple[int | None, list[str]]]:
    """The table's rows by their index, None for the elided ones, and last the sums."""
    x, y, spell = normal.X[:, -1], normal.y, _speller(normal, d)
    rows: list[tuple[int | None, list[str]]] = []
    for i in w.rows:
        if i is None:
            rows.append((None, [r"\vdots"] * len(DEVIATIONS)))
        else:
            rest = d.dx[i], d.dy[i], d.dx[i] ** 2, d.dx[i] * d.dy[i]
            rows.append((i, [spell(x[i]), spell(y[i]), *map(number, rest)]))
    sums = len(y) * d.x_mean, len(y) * d.y_mean
    return [*rows, (None, [*map(spell, sums), "0", "0", number(d.lxx), number(d.lxy)])]


def _speller(normal: Normal, d: Deviations) -> Callable[[Any], str]:
    """With enough digits to tell the values of x apart, as when they are years or timestamps."""
    step = float(d.lxx / len(normal.y)) ** 0.5 / 100
    digits = max(DIGITS, digits_to_tell(float(d.x_mean), step)) if step else DIGITS
    return lambda value: number(value, digits=digits)


def one_predictor(w: Notation, normal: Normal, d: Deviations) -> list[Line]:
    spell = _speller(normal, d)
    x_mean, y_mean, lxx, lxy = spell(d.x_mean), spell(d.y_mean), number(d.lxx), number(d.lxy)
    sums = Line(
        [rf"\bar x = {x_mean},", rf"\bar y = {y_mean},", f"L_{{xx}} = {lxx},", f"L_{{xy}} = {lxy}"]
    )
    if normal.inverse is None:
        return [Line(sums.pieces, "no_spread")]
    (intercept, slope), (b0, b1) = normal.beta, (w.beta(j, hat=True) for j in range(2))
    quotient, product = (
        rf"\frac{{{lxy}}}{{{lxx}}}",
        rf"{factor(number(slope))} \cdot {factor(x_mean)}",
    )
    results = dict.fromkeys([quotient, number(slope, ratio=True), number(slope)])
    y_hat, at_mean = w.paint("fit", r"\hat y"), w.paint("trial", w.live("at_mean"))
    return [
        sums,
        Line([rf"{b1} = \frac{{L_{{xy}}}}{{L_{{xx}}}} = " + " = ".join(results)]),
        Line([rf"{b0} = \bar y - {b1}\bar x", f"= {y_mean} - {product} = {spell(intercept)}"]),
        Line(
            [
                f"{y_hat} = {linear([(intercept, ''), (slope, 'x')])},",
                rf"{y_hat}(\bar x) = {y_mean} = \bar y",
            ],
            "through_means",
        ),
        Line([rf"{w.beta(0)} + {w.beta(1)}\bar x = {at_mean}"], "yours"),
    ]
