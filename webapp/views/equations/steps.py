"""The derivation, step by step, with the data's numbers in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ols_lab.estimate.normal import Deviations, Normal
from webapp.content.numerals import show_tex
from webapp.views.equations.notation import DIGITS, Notation, factor, linear, number, uniform
from webapp.views.equations.precision import DeviationDigits, MatrixDigits, for_polynomial

GRAM, MOMENT = r"X^\top X", r"X^\top y"
MOST_WRITTEN_OUT = 2
"""With up to this many columns, RSS is also written as a polynomial and XᵀXβ as a product."""
DEVIATIONS = ("x", "y", r"x-\bar x", r"y-\bar y", r"(x-\bar x)^2", r"(x-\bar x)(y-\bar y)")


@dataclass(frozen=True)
class Line:
    """One line of the derivation. It may break between its `pieces`. `says` is the key of the
    sentence that goes with it, and `values` fill that sentence in."""

    pieces: Sequence[str]
    says: str = ""
    values: Mapping[str, object] = field(default_factory=dict)
    holds: bool = True
    """Whether it multiplies out from the digits shown."""


def matrices(w: Notation, normal: Normal, digits: MatrixDigits) -> list[Line]:
    data, sums, sign = digits.data.operands, digits.system.operands, digits.data.tex_sign
    X = w.matrix(
        w.rows, w.columns, lambda i, j: w.of_row(i, w.of_column(j, number(normal.X[i, j], data)))
    )
    y = w.matrix(w.rows, [0], lambda i, _: w.of_row(i, number(normal.y[i], data)))
    pieces = [
        f"X = {X},",
        f"y = {y},",
        f"{GRAM} {sign} {w.square(normal.gram, sums)},",
        f"{MOMENT} {sign} {w.vector(lambda j: number(normal.moment[j], sums))}",
    ]
    return [Line(pieces, "products", holds=digits.data.holds)]


def rss(w: Notation, normal: Normal, most: int) -> list[Line]:
    terms = [
        rf"= \underbrace{{y^\top y}}_{{\textstyle {w.live('yty')}}}",
        rf"{{}}- \underbrace{{2\beta^\top {MOMENT}}}_{{\textstyle {w.live('cross')}}}",
        rf"{{}}+ \underbrace{{\beta^\top {GRAM}\beta}}_{{\textstyle {w.live('square')}}}",
        f"{w.live_sign('rss')} {w.paint('trial', w.live('rss'))}",
    ]
    miss = w.paint("trial", r"X\beta")
    lines = [Line([rf"{w.rss} = \|y - {miss}\|^2"]), Line(terms)]
    if len(normal.beta) <= MOST_WRITTEN_OUT:
        lines.append(_polynomial(w, normal, most))
    return lines


def _polynomial(w: Notation, normal: Normal, most: int) -> Line:
    p, beta, study = len(normal.beta), normal.beta, w.lab.study
    terms = [(normal.yty, "", 1), *((-2 * normal.moment[j], w.beta(j), beta[j]) for j in range(p))]
    terms += [
        (normal.gram[j, j], w.beta(j, squared=True), beta[j] ** 2)
        if j == k
        else (2 * normal.gram[j, k], w.beta(j) + w.beta(k), beta[j] * beta[k])
        for j in range(p)
        for k in range(j, p)
    ]
    weights, symbols, powers = (np.array(part, dtype=object) for part in zip(*terms, strict=True))
    digits = for_polynomial(weights, powers, study.fit.rss, most, 1e-8 * study.scales.reach**2)
    polynomial = linear(list(zip(weights, symbols, strict=True)), digits.operands)
    return Line([w.rss, f"{digits.tex_sign} {polynomial}"], "polynomial", holds=digits.holds)


def gradient(w: Notation, normal: Normal, digits: int) -> list[Line]:
    def moving(key: str, alone: bool = False) -> str:
        return w.vector(lambda j: w.live(f"{key}{j}"), alone)

    product = moving("product", True)
    if len(normal.moment) <= MOST_WRITTEN_OUT:
        product = w.square(normal.gram, digits) + moving("beta")
    moment = w.vector(lambda j: number(normal.moment[j], digits), alone=True)
    result = f"{w.live_sign('gradient')} {moving('gradient', True)}"
    return [
        Line([rf"\nabla{w.rss} = -2{MOMENT} + 2{GRAM}\beta"]),
        Line([f"= -2{moment}", f"{{}}+ 2{product}", result], "zero"),
    ]


def solution(w: Notation, normal: Normal, digits: MatrixDigits) -> list[Line]:
    fit, p, hat = w.lab.study.fit, len(normal.moment), w.paint("fit", r"\hat\beta")
    sums, answer = digits.system, digits.answer
    # A line with elided entries would not multiply out with any number of digits.
    elided = None in w.columns

    def moment(count: int) -> str:
        return w.vector(lambda j: number(normal.moment[j], count))

    unknowns = w.vector(lambda j: w.beta(j, hat=True))
    system = Line(
        [
            rf"{GRAM}{hat} = {MOMENT}:",
            w.square(normal.gram, sums.operands) + unknowns,
            f"{sums.tex_sign} {moment(sums.operands)}",
        ],
        holds=sums.holds or elided,
    )
    if normal.inverse is None:
        shortest = w.vector(lambda j: number(normal.beta[j], answer.operands), alone=True)
        free = w.vector(lambda j: show_tex(fit.qr.null[j, 0], answer.operands), alone=True)
        more = r" + \cdots" * (p - fit.qr.rank > 1)
        pieces = [f"{hat} {answer.tex_sign} {shortest}", rf"{{}}+ t{free}{more}"]
        return [system, Line(pieces, "many", {"rank": fit.qr.rank, "p": p}, answer.holds or elided)]
    inverse = uniform(normal.inverse)
    beta = uniform(normal.beta).astype(inverse.dtype)
    fractions = w.vector(lambda j: number(beta[j], DIGITS, ratio=True), alone=True)
    pieces = [
        f"{hat} = ({GRAM})^{{-1}}{MOMENT}",
        f"= {w.square(inverse, answer.operands, ratio=True)}",
        moment(answer.operands),
        f"{answer.tex_sign} {fractions}",
    ]
    if "frac" in fractions:
        decimals = [show_tex(float(value), DIGITS) for value in normal.beta]
        ends = decimals == [number(value, DIGITS) for value in normal.beta]
        pieces.append(("= " if ends else r"\approx ") + w.vector(decimals.__getitem__, alone=True))
    return [system, Line(pieces, "unique", holds=answer.holds or elided)]


def deviation_rows(
    w: Notation, normal: Normal, d: Deviations, digits: DeviationDigits
) -> list[tuple[int | None, list[str]]]:
    """The table's rows by their index, None for the elided ones, and last the sums."""
    x, y, n = normal.X[:, -1], normal.y, len(normal.y)
    stages = digits.means, digits.deviations, digits.products
    counts = [stage.operands for stage in stages for _ in range(2)]
    rows: list[tuple[int | None, list[str]]] = []
    for i in w.rows:
        if i is None:
            rows.append((None, [r"\vdots"] * len(DEVIATIONS)))
        else:
            cells = x[i], y[i], d.dx[i], d.dy[i], d.dx[i] ** 2, d.dx[i] * d.dy[i]
            rows.append((i, list(map(number, cells, counts))))
    totals = [number(n * mean, digits.means.operands) for mean in (d.x_mean, d.y_mean)]
    sums = [number(total, digits.products.result) for total in (d.lxx, d.lxy)]
    return [*rows, (None, [*totals, "0", "0", *sums])]


def one_predictor(
    w: Notation, normal: Normal, d: Deviations, digits: DeviationDigits
) -> list[Line]:
    """The slope Lxy/Lxx and the intercept ȳ − β̂₁x̄, worked out from the deviations."""
    x_mean, y_mean = (number(mean, digits.means.operands) for mean in (d.x_mean, d.y_mean))
    lxx, lxy = (number(total, digits.slope.operands) for total in (d.lxx, d.lxy))
    sums = [
        rf"\bar x = {x_mean},",
        rf"\bar y = {y_mean},",
        f"L_{{xx}} = {lxx},",
        f"L_{{xy}} = {lxy}",
    ]
    if normal.inverse is None:
        return [Line(sums, "no_spread")]
    (intercept, slope), (b0, b1) = normal.beta, (w.beta(j, hat=True) for j in range(2))
    results = [
        rf"\frac{{{lxy}}}{{{lxx}}}",
        number(slope, DIGITS, ratio=True),
        number(slope, DIGITS),
    ]
    quotient = f" {digits.slope.tex_sign} ".join(dict.fromkeys(results))
    y, b, x = (number(value, digits.intercept.operands) for value in (d.y_mean, slope, d.x_mean))
    y_hat, at_mean = w.paint("fit", r"\hat y"), w.paint("trial", w.live("at_mean"))
    line = digits.line
    return [
        Line(sums, "" if digits.table_holds else "rounded_table", holds=digits.table_holds),
        Line([rf"{b1} = \frac{{L_{{xy}}}}{{L_{{xx}}}}", f"= {quotient}"], holds=digits.slope.holds),
        Line(
            [
                rf"{b0} = \bar y - {b1}\bar x",
                rf"= {y} - {factor(b)} \cdot {factor(x)}",
                f"{digits.intercept.tex_sign} {number(intercept, digits.intercept.result)}",
            ],
            holds=digits.intercept.holds,
        ),
        Line(
            [
                f"{y_hat} = {linear([(intercept, ''), (slope, 'x')], line.operands)},",
                rf"{y_hat}\left({number(d.x_mean, line.operands)}\right)",
                rf"{line.tex_sign} {number(d.y_mean, line.result)} = \bar y",
            ],
            "through_means",
            holds=line.holds,
        ),
        Line([rf"{w.beta(0)} + {w.beta(1)}\bar x = {at_mean}"], "yours"),
    ]
