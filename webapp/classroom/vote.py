"""A vote on a lesson's question. An answer is kept as [the choice's index]."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ols_lab.problems import Problem
from webapp.classroom.question import Answer
from webapp.content.language import Translator
from webapp.course.attempt import open_step
from webapp.course.catalogue import lessons
from webapp.course.format import Choice, Step, Text
from webapp.drawing.panel import Panel
from webapp.state.params import integer
from webapp.state.state import State


def subjects() -> dict[str, Step]:
    """Every step that has choices, or from whose blanks choices can be made, by "lesson/step"."""
    return {
        f"{slug}/{step.id}": step
        for slug, lesson in lessons().items()
        for step in lesson.steps
        if step.choices or any(blank.mistakes for blank in step.blanks)
    }


def with_choices(step: Step) -> Step:
    """A step that asks for numbers offers the right ones among its known mistakes.

    A wrong choice is wrong in every blank that has a known mistake. Otherwise the right choice would
    be the one that has most in common with the others.
    """
    if step.choices:
        return step

    def listed(values: Sequence[str]) -> Text:
        pairs = zip(step.blanks, values, strict=True)
        return {"en": ",\u2002".join(f"{b.label}\u00a0=\u00a0{{{{{v}}}}}" for b, v in pairs)}

    choices = [Choice(listed([blank.value for blank in step.blanks]), right=True)]
    for k in range(max(len(blank.mistakes) for blank in step.blanks)):
        made = [b.mistakes[k % len(b.mistakes)] if b.mistakes else None for b in step.blanks]
        values = [m.when if m else b.value for b, m in zip(step.blanks, made, strict=True)]
        # A mistake's advice is written for one blank, so it is given only where there is one.
        choices.append(
            Choice(listed(values), say=made[0].say if made[0] and not made[1:] else None)
        )
    choices.sort(key=lambda choice: zlib.crc32(f"{step.id} {choice.text['en']}".encode()))
    # The choices are about the step's own table, so its points are held still.
    lab = "&".join(filter(None, [step.lab, "movable=0"]))
    return replace(step, blanks=(), choices=tuple(choices), lab=lab)


class Vote:
    """The question brings its own lab, so the room's is not used."""

    def __init__(self, state: State, subject: str, t: Translator) -> None:
        if not (step := subjects().get(subject)):
            raise Problem("no_such_question")
        self.step, self.t = with_choices(step), t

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
        attempt = open_step(self.step, self.t)
        # The explanation may speak of what the lab shows once the step is done.
        after = bool(revealed and self.step.after)
        lab = attempt.changed(self.step.after) if after else attempt.start
        return Panel(values={"attempt": attempt, "votes": votes, "lab": lab, "after": after})

    def phone(self, mine: Answer | None, answers: Sequence[Answer], revealed: bool) -> Panel:
        return Panel(values={"attempt": open_step(self.step, self.t), "chosen": mine and mine[0]})
