"""Try out a teacher's files before the server starts, so that no student meets their mistakes."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from ols_lab.problems import Problem
from webapp import settings
from webapp.content import datasets
from webapp.content.files import ContentError, files_in
from webapp.content.language import Translator
from webapp.course import tex
from webapp.course.attempt import Attempt, open_step
from webapp.course.catalogue import lessons
from webapp.course.expressions import ExpressionError
from webapp.course.format import Blank, Step, Text
from webapp.course.judge import obstacle_in
from webapp.course.prose import formulas_in, render
from webapp.drawing.panel import open_lab
from webapp.state.page import SHOW, VIEW
from webapp.state.reading import DATASET
from webapp.state.state import State
from webapp.views import PARAMS

ENGLISH = Translator("en")
VIEWS_THAT_CHANGE_THE_MODEL = {"compare", "partial", "singular", "squares"}


def proofread() -> None:
    """Raise ContentError at the first mistake."""
    if folder := settings.folder(settings.DATASETS):
        for path in files_in(folder, datasets.SUFFIXES):
            try:
                open_lab(State.parse({DATASET.name: [path.stem]}, PARAMS), ENGLISH)
            except Problem as problem:
                raise ContentError(path, ENGLISH.problem(problem, for_program=True)) from None
    if folder := settings.folder(settings.LESSONS):
        for path in files_in(folder, (".toml",)):
            for index, step in enumerate(lessons()[path.stem].steps):
                if mistake := mistake_in(step):
                    raise ContentError(path, f"`$.steps[{index}]` ({step.id}), {mistake}")


def mistake_in(step: Step) -> str | None:
    place = "lab"
    try:
        for place, check in _checks(open_step(step, ENGLISH)):  # noqa: B007
            check()
    except Problem as problem:
        return f"`{place}`: {ENGLISH.problem(problem, for_program=True)}"
    except ExpressionError as error:
        return f"`{place}`: {error}"
    return None


def _checks(attempt: Attempt) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each place in the step's file, and a function that raises if there is a mistake there."""
    step = attempt.step
    texts: dict[str, Text | None] = {"text": step.text, "task": step.task, "why": step.why}
    texts |= {f"hints[{i}]": hint for i, hint in enumerate(step.hints)}
    texts |= {f"proof[{i}]": line for i, line in enumerate(step.proof)}
    for i, choice in enumerate(step.choices):
        texts |= {f"choices[{i}].text": choice.text, f"choices[{i}].say": choice.say}
    groups = {"mistakes": step.mistakes, "obstacles": step.obstacles}
    groups |= {f"blanks[{i}].mistakes": blank.mistakes for i, blank in enumerate(step.blanks)}
    for prefix, mistakes in groups.items():
        for i, mistake in enumerate(mistakes):
            texts[f"{prefix}[{i}].say"] = mistake.say
            yield f"{prefix}[{i}].when", partial(attempt.value, mistake.when)
    for i, blank in enumerate(step.blanks):
        yield f"blanks[{i}].value", partial(_check_value, attempt, blank)
        yield f"blanks[{i}].within", partial(attempt.value, blank.within or "0")
        yield f"blanks[{i}].label", partial(_check_text, attempt, blank.label)
    for place, text in texts.items():
        for lang, source in (text or {}).items():
            yield f"{place}.{lang}", partial(_check_text, attempt, source)
    if step.goal:
        yield "goal", partial(attempt.value, step.goal)
        yield "solution", partial(_check_solution, attempt)
    yield "obstacles", partial(_check_obstacles, attempt)
    yield "after", partial(attempt.changed, step.after)


def _can_change_the_model(attempt: Attempt) -> bool:
    lab = attempt.start
    return "data" in lab[SHOW] or bool(VIEWS_THAT_CHANGE_THE_MODEL & set(lab[VIEW]))


def _check_value(attempt: Attempt, blank: Blank) -> None:
    defined_later = "now." in blank.value and _can_change_the_model(attempt)
    if not math.isfinite(attempt.value(blank.value)) and not defined_later:
        design = attempt.start.study.design
        raise ExpressionError(
            f"`{blank.value}` is undefined in this lab, which has {design.n} rows and "
            f"{design.p} columns, counted from 0"
        )


def _check_text(attempt: Attempt, source: str) -> None:
    render(source, attempt.value)
    for formula in formulas_in(source, attempt.value):
        if fault := tex.fault_in(formula):
            raise ExpressionError(f"in the formula `{formula.strip()}`, {fault}")


def _check_solution(attempt: Attempt) -> None:
    if attempt.solved().value(attempt.step.goal) != 1:
        raise ExpressionError("it does not reach the goal")


def _check_obstacles(attempt: Attempt) -> None:
    step = attempt.step
    stays = bool(step.goal) or not any("now." in obstacle.when for obstacle in step.obstacles)
    if stays and obstacle_in(attempt.solved()):
        raise ExpressionError("one of them holds when the task is done, so it can never be passed")
