"""A step with its lab set up: the numbers that its text and its task are made of."""

import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qs

from markdown_it import MarkdownIt
from markupsafe import Markup

from webapp.content.language import Translator, formula
from webapp.content.numerals import show, show_tex
from webapp.course.expressions import ExpressionError, evaluate
from webapp.course.format import Step, Text
from webapp.course.practice import practice_table
from webapp.course.quantities import quantity
from webapp.drawing.panel import Lab, open_lab
from webapp.state.page import SHOW
from webapp.state.reading import DATA
from webapp.state.state import State
from webapp.views import PARAMS

USUAL_PARTS = ("sliders", "readout", "options")
NUMBER = re.compile(r"\{\{([^{}]+)\}\}")
FORMULA = re.compile(r"(?<!\\)(\$\$?)(.+?)(?<!\\)\1", re.DOTALL)
HOLDER = "\ue000"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Sitting:
    """`start` is the lab as the step sets it, and `now` as the learner has it."""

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

    def changed(self, query: str) -> Lab:
        """The step's lab with the parameters in `query`, where `{{…}}` stands for a number."""
        query = NUMBER.sub(lambda found: repr(self.value(found[1])).replace("+", ""), query)
        fields = {**self.start.state.fields, **_fields(query)}
        return open_lab(State.parse(fields, PARAMS), self.start.t)

    def prose(self, text: Text, inline: bool = False) -> Markup:
        return render(self.start.t.pick(text), self, inline)


def _fields(query: str) -> dict[str, list[str]]:
    fields = parse_qs(query, keep_blank_values=True)
    if unknown := [name for name in fields if name not in PARAMS]:
        raise ExpressionError(f"`{unknown[0]}` is not a parameter of the lab")
    return fields


def sit(step: Step, t: Translator, seed: int = 1, now: State | None = None) -> Sitting:
    """Parameters of the step's lab that hold `{{…}}` are worked out from the rest of them."""
    plain = "&".join(part for part in step.lab.split("&") if "{{" not in part)
    fields = {SHOW.name: list(USUAL_PARTS), **_fields(plain)}
    if step.practice:
        fields[DATA.name] = [practice_table(seed)]
    rough = open_lab(State.parse(fields, PARAMS), t)
    start = Sitting(step, rough, rough).changed(step.lab)
    sitting = Sitting(step, start, start)
    return replace(sitting, now=open_lab(now, t)) if now else sitting


def render(source: str, sitting: Sitting | None = None, inline: bool = False) -> Markup:
    """Markdown, with formulas between dollar signs and computed numbers between double braces."""
    formulas: list[Markup] = []

    def with_numbers(text: str, spell: Any) -> str:
        return (
            NUMBER.sub(lambda found: spell(_tidy(sitting.value(found[1]))), text)
            if sitting
            else text
        )

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(formula(with_numbers(found[2], show_tex), display=len(found[1]) == 2))
        return HOLDER

    text = with_numbers(FORMULA.sub(set_aside, source), show)
    html = MARKDOWN.renderInline(text) if inline else MARKDOWN.render(text)
    waiting = iter(formulas)
    return Markup(re.sub(HOLDER, lambda _: next(waiting), html))


def _tidy(value: float) -> float:
    """A sum that should cancel is written as 0, not as its rounding error."""
    return 0.0 if abs(value) < 1e-11 else value
