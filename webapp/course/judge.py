"""Whether a task is done, and what to say about a wrong answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from webapp.course.attempt import Attempt
from webapp.course.format import Blank, Mistake
from webapp.course.marking import Typed, read_answer
from webapp.state.study import dataset_of

WIDEST_TOLERANCE = 0.005
"""Whatever a blank's `within` says, an answer is never further than this share from the truth."""
NEAR_MISS = 0.05
"""A wrong answer within this share of the right one is called close."""


@dataclass(frozen=True)
class Verdict:
    passed: bool
    feedback: Sequence[Markup] = ()


def obstacle_in(attempt: Attempt) -> Markup | None:
    """What keeps the task from making sense in the lab as the learner has it."""
    if said := _first_advice(attempt, attempt.step.obstacles):
        return said
    if attempt.step.holds_points and _points_moved(attempt):
        return attempt.start.t.html("course.table_changed")
    return None


def _points_moved(attempt: Attempt) -> bool:
    """Whether the learner has edited the step's data. Choosing another example does not count,
    since some tasks ask for that."""
    if dataset_of(attempt.now.state):
        return False
    start, now = attempt.start.study.design, attempt.now.study.design
    if start.y.tolist() != now.y.tolist():
        return True
    return start.names == now.names and start.X.tolist() != now.X.tolist()


def _first_advice(attempt: Attempt, mistakes: Sequence[Mistake]) -> Markup | None:
    """The text of the first mistake whose condition holds."""
    met = (mistake for mistake in mistakes if attempt.value(mistake.when) == 1)
    return next((attempt.prose(mistake.say, True) for mistake in met), None)


def judge(attempt: Attempt, answers: Sequence[str]) -> Verdict:
    """`answers` are the typed numbers in order, or the index of the choice."""
    step, t = attempt.step, attempt.start.t
    if step.goal:
        if attempt.value(step.goal) == 1:
            return Verdict(True)
        return Verdict(False, [_first_advice(attempt, step.mistakes) or t.html("course.not_yet")])
    if step.choices:
        chosen = next((c for i, c in enumerate(step.choices) if [str(i)] == list(answers)), None)
        if chosen is None:
            return Verdict(False, [t.html("course.choose_one")])
        if chosen.right:
            return Verdict(True)
        said = attempt.prose(chosen.say, True) if chosen.say else t.html("course.not_that")
        return Verdict(False, [said])
    return _judge_blanks(attempt, [*answers, *[""] * len(step.blanks)])


def _judge_blanks(attempt: Attempt, answers: Sequence[str]) -> Verdict:
    blanks, t = attempt.step.blanks, attempt.start.t
    wrong = [
        (blank, text)
        for blank, text in zip(blanks, answers, strict=False)
        if not _is_right(attempt, blank, text)
    ]
    if len(wrong) == 2:
        (first, first_text), (second, second_text) = wrong
        if _is_right(attempt, first, second_text) and _is_right(attempt, second, first_text):
            labels = {"first": attempt.label(first), "second": attempt.label(second)}
            return Verdict(False, [t.html("course.swapped", **labels)])
    faults = [_fault(attempt, blank, text) for blank, text in wrong]
    if len(blanks) > 1:
        faults = [
            t.html("course.about_blank", label=attempt.label(blank), fault=fault)
            for (blank, _), fault in zip(wrong, faults, strict=True)
        ]
    return Verdict(not wrong, faults)


def _is_right(attempt: Attempt, blank: Blank, text: str) -> bool:
    value, mistakes = attempt.value(blank.value), [attempt.value(m.when) for m in blank.mistakes]
    allowed = min(attempt.value(blank.within), WIDEST_TOLERANCE * abs(value)) if blank.within else 0
    return math.isfinite(value) and any(
        typed.is_right(value, mistakes) or abs(typed.value - value) <= allowed
        for typed in read_answer(text)
    )


def _fault(attempt: Attempt, blank: Blank, text: str) -> Markup:
    """What is wrong with an answer that is not right."""
    t, readings, value = attempt.start.t, read_answer(text), attempt.value(blank.value)
    if not math.isfinite(value):
        return t.html("course.undefined")
    if not readings:
        return t.html("course.not_a_number" if text.strip() else "course.fill_in", text=text)
    if any(typed.rounds(value) for typed in readings):
        return t.html("course.more_digits")
    for matches in (Typed.equals, _is_rounded):
        for mistake in blank.mistakes:
            if any(matches(typed, attempt.value(mistake.when)) for typed in readings):
                return attempt.prose(mistake.say, True)
    if any(_is_rounded(typed.times(-1), value) for typed in readings):
        return t.html("course.sign")
    if 0 < value < 1 and any(_is_rounded(typed.times(0.01), value) for typed in readings):
        return t.html("course.percent")
    miss = min((typed.value - value for typed in readings), key=abs)
    if abs(miss) < NEAR_MISS * abs(value):
        return t.html("course.close")
    return t.html("course.too_high" if miss > 0 else "course.too_low")


def _is_rounded(typed: Typed, value: float) -> bool:
    return typed.is_right(value, ())
