"""A vote on a lesson's multiple-choice question. An answer is kept as [the choice's index]."""

from collections.abc import Mapping, Sequence
from typing import Any

from ols_lab.problems import Problem
from webapp.classroom.question import Answer
from webapp.content.language import Translator
from webapp.course.attempt import open_step
from webapp.course.catalogue import lessons
from webapp.course.format import Step
from webapp.drawing.panel import Panel
from webapp.state.params import integer
from webapp.state.state import State


def subjects() -> dict[str, Step]:
    """Every step that has choices, by "lesson/step"."""
    return {
        f"{slug}/{step.id}": step
        for slug, lesson in lessons().items()
        for step in lesson.steps
        if step.choices
    }


class Vote:
    """The question brings its own lab, so the room's is not used."""

    def __init__(self, state: State, subject: str, t: Translator) -> None:
        if not (step := subjects().get(subject)):
            raise Problem("no_such_question")
        self.step, self.t = step, t

    def take(self, form: Mapping[str, str], seed: int) -> Answer:
        choice = integer("choice", None, 0, len(self.step.choices) - 1).read(
            [form.get("choice", "")]
        )
        if choice is None:
            raise Problem("no_choice")
        return [choice]

    def report(self, answer: Answer) -> dict[str, Any]:
        return {"choice": answer[0], "right": self.step.choices[int(answer[0])].right}

    def projector(self, answers: Sequence[Answer], revealed: bool) -> Panel:
        votes = [sum(answer[0] == k for answer in answers) for k in range(len(self.step.choices))]
        return Panel(values={"attempt": open_step(self.step, self.t), "votes": votes})

    def phone(self, mine: Answer | None, answers: Sequence[Answer], revealed: bool) -> Panel:
        return Panel(values={"attempt": open_step(self.step, self.t), "chosen": mine and mine[0]})
