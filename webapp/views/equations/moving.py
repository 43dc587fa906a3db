"""The numbers that follow the sliders, each with the digits that its line needs."""

from dataclasses import dataclass

import numpy as np

from ols_lab.estimate.normal import expand
from ols_lab.estimate.rational import Numbers
from webapp.content.numerals import digits_to_tell
from webapp.drawing.arithmetic import Digits, choose_digits
from webapp.drawing.panel import Lab
from webapp.views.equations.notation import DIGITS

Moving = dict[str, tuple[float, int]]
"""By key, a number and its digits."""


@dataclass(frozen=True, eq=False)
class Constants:
    """What the moving lines take from the derivation. Its size does not grow with n."""

    most: int
    """The most digits that a number may have."""
    yty: float
    entries: list[int]
    """The indices of the gradient's entries that are shown."""
    gram: Numbers | None
    """XᵀX, rounded as the gradient's line prints it. It is None if that line prints only XᵀXβ."""
    moment: Numbers
    """Those entries of Xᵀy, as printed."""
    x_mean: tuple[float, int] | None
    """For an intercept and one predictor: x̄, and the digits of a line's height there."""


def rss_digits(lab: Lab, given: Constants) -> int:
    """The digits that the three terms of RSS need near β̂, where they nearly cancel. Using at least
    these at every β keeps the number of digits from jumping as a slider moves."""
    least = lab.study.fit.rss or 1e-4 * lab.study.scales.reach**2
    return digits_to_tell(given.yty, least / 10_000)


def rss(lab: Lab, given: Constants) -> tuple[Moving, Digits]:
    """The numbers of RSS = yᵀy − 2βᵀXᵀy + βᵀXᵀXβ. If the terms cannot be printed precisely enough
    to give all the digits of the sum, the sum gets fewer."""
    terms = expand(lab.study.fit, lab.trial)
    operands = {"yty": given.yty, "cross": terms.cross, "square": terms.square}
    for result_digits in (DIGITS, DIGITS - 2):
        digits = choose_digits(
            lambda yty, cross, square: yty - cross + square,
            list(operands.values()),
            lab.trial.rss,
            result_digits,
            given.most,
            least=rss_digits(lab, given),
        )
        if digits.holds:
            break
    numbers = {key: (value, digits.operands) for key, value in operands.items()}
    return numbers | {"rss": (lab.trial.rss, digits.result)}, digits


def gradient(lab: Lab, given: Constants) -> tuple[Moving, Digits]:
    """The numbers of ∇RSS = 2(XᵀXβ − Xᵀy) at the learner's β."""
    terms, gram, shown = expand(lab.study.fit, lab.trial), given.gram, given.entries
    name, vector = ("product", terms.gram_beta) if gram is None else ("beta", lab.trial.beta)
    digits = choose_digits(
        lambda v: 2 * ((v if gram is None else gram @ v) - given.moment),
        [vector[shown]],
        terms.gradient[shown],
        DIGITS - 1,
        given.most,
        zero=np.minimum(5e-3, 1e-6 * lab.study.fit.qr.lengths[shown] * lab.study.scales.reach),
        least=DIGITS,
    )
    numbers = {f"{name}{j}": (float(vector[j]), digits.operands) for j in shown}
    return numbers | {f"gradient{j}": (float(terms.gradient[j]), DIGITS - 1) for j in shown}, digits
