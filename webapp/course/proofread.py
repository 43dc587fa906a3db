"""Try out a teacher's files before the server starts, so that no student meets their mistakes."""

from collections.abc import Callable, Iterator
from functools import partial

from ols_lab.problems import Problem
from webapp import settings
from webapp.content import datasets
from webapp.content.files import ContentError, files_in
from webapp.content.language import Translator
from webapp.course.catalogue import lessons
from webapp.course.expressions import ExpressionError
from webapp.course.format import Step, Text
from webapp.course.sitting import Sitting, render, sit
from webapp.drawing.panel import open_lab
from webapp.state.reading import DATASET
from webapp.state.state import State
from webapp.views import PARAMS

ENGLISH = Translator("en")


def proofread() -> None:
    """Raise ContentError at the first mistake."""
    if folder := settings.folder(settings.DATASETS):
        for path in files_in(folder, datasets.SUFFIXES):
            try:
                open_lab(State.parse({DATASET.name: [path.stem]}, PARAMS), ENGLISH)
            except Problem as problem:
                raise ContentError(path, ENGLISH.problem(problem)) from None
    if folder := settings.folder(settings.LESSONS):
        for path in files_in(folder, (".toml",)):
            for index, step in enumerate(lessons()[path.stem].steps):
                if mistake := mistake_in(step):
                    raise ContentError(path, f"`$.steps[{index}]` ({step.id}), {mistake}")


def mistake_in(step: Step) -> str | None:
    place = "lab"
    try:
        for place, attempt in _attempts(sit(step, ENGLISH)):  # noqa: B007
            attempt()
    except Problem as problem:
        return f"`{place}`: {ENGLISH.problem(problem)}"
    except ExpressionError as error:
        return f"`{place}`: {error}"
    return None


def _attempts(sitting: Sitting) -> Iterator[tuple[str, Callable[[], object]]]:
    step = sitting.step
    texts: dict[str, Text | None] = {"text": step.text, "task": step.task, "why": step.why}
    texts |= {f"hints[{i}]": hint for i, hint in enumerate(step.hints)}
    texts |= {f"proof[{i}]": line for i, line in enumerate(step.proof)}
    expressions = {f"blanks[{i}].value": blank.value for i, blank in enumerate(step.blanks)}
    expressions |= {f"blanks[{i}].within": b.within for i, b in enumerate(step.blanks) if b.within}
    for i, choice in enumerate(step.choices):
        texts |= {f"choices[{i}].text": choice.text, f"choices[{i}].say": choice.say}
    groups = {"mistakes": step.mistakes, "obstacles": step.obstacles}
    groups |= {f"blanks[{i}].mistakes": blank.mistakes for i, blank in enumerate(step.blanks)}
    for prefix, mistakes in groups.items():
        for i, mistake in enumerate(mistakes):
            texts[f"{prefix}[{i}].say"] = mistake.say
            expressions[f"{prefix}[{i}].when"] = mistake.when
    for place, expression in expressions.items():
        yield place, partial(sitting.value, expression)
    for place, text in texts.items():
        for lang, source in (text or {}).items():
            yield f"{place}.{lang}", partial(render, source, sitting)
    if step.goal:
        yield "goal", partial(sitting.value, step.goal)
        yield "solution", partial(_check_solution, sitting)


def _check_solution(sitting: Sitting) -> None:
    solved = Sitting(sitting.step, sitting.start, sitting.changed(sitting.step.solution))
    if solved.value(sitting.step.goal) != 1:
        raise ExpressionError("it does not reach the goal")
