"""A learner's attempt at a step: the lab as the step sets it, and the lab as the learner has it."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qs

from markupsafe import Markup

from webapp.content.language import Translator
from webapp.content.numerals import show
from webapp.course.expressions import ExpressionError, evaluate
from webapp.course.format import Blank, Step, Text
from webapp.course.marking import digits_to_pass
from webapp.course.practice import practice_table
from webapp.course.prose import NUMBER, digits_for, render
from webapp.course.quantities import quantity
from webapp.drawing.panel import Lab, open_lab
from webapp.state.page import SHOW
from webapp.state.reading import DATA, DATASET
from webapp.state.state import State
from webapp.views import PARAMS

USUAL_PARTS = ("sliders", "readout", "options")
"""The parts of the lab that a step shows unless it sets `show` itself."""


@dataclass(frozen=True)
class Attempt:
    """A step with its own lab, `start`, and the learner's, `now`. In an expression, a bare name is
    a number of `start`, `now.name` is one of `now`, and any other prefix is one of
    `step.models`."""

    step: Step
    start: Lab
    now: Lab

    def value(self, expression: str) -> float:
        return evaluate(expression, self._lookup)

    def _lookup(self, name: str) -> Any:
        owner, _, name = name.rpartition(".")
        if owner in ("", "now"):
            return quantity(self.now if owner else self.start, name)
        return quantity(self.changed(self.step.models[owner]), name)

    def parameters(self, query: str) -> dict[str, list[str]]:
        """The parameters in `query`, where `{{…}}` stands for a number."""
        return read_query(NUMBER.sub(lambda at: repr(self.value(at[1])).replace("+", ""), query))

    def changed(self, query: str) -> Lab:
        """The step's lab with the parameters in `query`."""
        changes = self.parameters(query)
        kept = self.start.state.without([DATA] if DATASET.name in changes else [])
        return open_lab(State.parse({**kept.fields, **changes}, PARAMS), self.start.t)

    def solved(self) -> "Attempt":
        """With the lab at the goal, if the task has one."""
        return replace(self, now=self.changed(self.step.solution)) if self.step.goal else self

    def prose(self, text: Text, inline: bool = False) -> Markup:
        return render(self.start.t.pick(text), self.value, inline)

    def label(self, blank: Blank) -> Markup:
        return self.prose({"en": blank.label}, inline=True)

    def key(self, blank: Blank) -> str:
        """The right answer, with enough digits to be marked right when it is typed back."""
        value, wrong = self.value(blank.value), [self.value(m.when) for m in blank.mistakes]
        return show(value, digits_to_pass(value, wrong, digits_for(value)))


def read_query(query: str) -> dict[str, list[str]]:
    fields = parse_qs(query, keep_blank_values=True)
    if unknown := [name for name in fields if name not in PARAMS]:
        raise ExpressionError(f"`{unknown[0]}` is not a parameter of the lab")
    return fields


def open_step(step: Step, t: Translator, seed: int = 1, now: State | None = None) -> Attempt:
    """`seed` chooses the table of a practice step. Parameters of the step's lab that hold `{{…}}`
    are worked out from the lab that the other parameters give."""
    parts = step.lab.split("&")
    fields = {SHOW.name: list(USUAL_PARTS)}
    fields |= read_query("&".join(part for part in parts if "{{" not in part))
    if step.practice:
        fields[DATA.name] = [practice_table(seed)]
    start = open_lab(State.parse(fields, PARAMS), t)
    if computed := "&".join(part for part in parts if "{{" in part):
        start = Attempt(step, start, start).changed(computed)
    return Attempt(step, start, open_lab(now, t) if now else start)
