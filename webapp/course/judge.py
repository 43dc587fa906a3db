"""Whether a task is done, and what to say about a wrong answer."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from ols_lab.tables.numbers import plain, read_number
from webapp.course.format import Blank, Mistake
from webapp.course.sitting import Sitting, render

CLOSE_ENOUGH = 0.005


@dataclass(frozen=True)
class Verdict:
    passed: bool
    feedback: Sequence[Markup] = ()


def obstacle_in(sitting: Sitting) -> Markup | None:
    """What keeps the task from making sense in the lab as the learner has it."""
    return _first_said(sitting, sitting.step.obstacles)


def _first_said(sitting: Sitting, mistakes: Sequence[Mistake]) -> Markup | None:
    """The text of the first whose condition holds."""
    met = (mistake for mistake in mistakes if sitting.value(mistake.when) == 1)
    return next((sitting.prose(mistake.say, True) for mistake in met), None)


def judge(sitting: Sitting, answers: Sequence[str]) -> Verdict:
    """`answers` are the typed numbers in order, or the index of the choice."""
    step, t = sitting.step, sitting.start.t
    if step.goal:
        if sitting.value(step.goal) == 1:
            return Verdict(True)
        return Verdict(False, [_first_said(sitting, step.mistakes) or t.html("course.not_yet")])
    if step.choices:
        chosen = next((c for i, c in enumerate(step.choices) if [str(i)] == list(answers)), None)
        if chosen is None:
            return Verdict(False, [t.html("course.choose_one")])
        if chosen.right:
            return Verdict(True)
        return Verdict(
            False, [sitting.prose(chosen.say, True) if chosen.say else t.html("course.not_that")]
        )
    typed = [*answers, *[""] * len(step.blanks)]
    faults = [
        Markup("{}: {}").format(render(blank.label, inline=True), fault)
        if len(step.blanks) > 1
        else fault
        for blank, text in zip(step.blanks, typed, strict=False)
        if (fault := _fault(sitting, blank, text))
    ]
    return Verdict(not faults, faults)


def read_answer(text: str) -> float | None:
    """A decimal, a percentage or a fraction."""
    parts = [part.strip(" °") for part in plain(text).split("/")]
    numbers = [read_number(part, "." if "." in part or "," not in part else ",") for part in parts]
    match numbers:
        case [float(value)]:
            return value
        case [float(top), float(bottom)] if bottom:
            return top / bottom
    return None


def _agrees(text: str, given: float, value: float, within: float = math.inf) -> bool:
    """A whole number must be exact. Any other may be rounded, to two digits at the least."""
    if not math.isfinite(value) or abs(value - round(value)) < 1e-9:
        return abs(given - value) < 1e-6
    digits = len(re.sub(r"\D", "", plain(text)).lstrip("0"))
    rounded = digits > 1 and math.isclose(given, float(f"{value:.{digits}g}"))
    return rounded or abs(given - value) <= min(CLOSE_ENOUGH * abs(value), within)


def _fault(sitting: Sitting, blank: Blank, text: str) -> Markup | None:
    t, given, value = sitting.start.t, read_answer(text), sitting.value(blank.value)
    if math.isnan(value):
        return t.html("course.undefined")
    if given is None:
        return t.html("course.not_a_number" if text.strip() else "course.fill_in", text=text)
    if _agrees(text, given, value, sitting.value(blank.within) if blank.within else math.inf):
        return None
    for mistake in blank.mistakes:
        if _agrees(text, given, sitting.value(mistake.when)):
            return sitting.prose(mistake.say, True)
    if _agrees(text, -given, value):
        return t.html("course.sign")
    if _agrees(text, given / 100, value):
        return t.html("course.percent")
    if abs(given - value) < 0.05 * abs(value):
        return t.html("course.close")
    return t.html("course.too_high" if given > value else "course.too_low")
