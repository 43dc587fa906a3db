"""The projection's parameters, and what they come to for the table at hand."""

from typing import NamedTuple

from webapp.drawing.objects import shown_objects
from webapp.drawing.panel import Lab
from webapp.state.params import flag

CENTRED = flag("centred", False)
LITERAL = flag("literal", False)
BEHIND = flag("behind", False, "model")
"""A slice is laid through Xβ wherever that is, so the drag records on which side of ŷ it lies."""


class Options(NamedTuple):
    objects: tuple[str, ...]
    centred: bool
    literal: bool


def options_of(lab: Lab) -> Options:
    design = lab.study.design
    literal = lab[LITERAL] and design.n == 3
    centred = lab[CENTRED] and design.intercept and not literal
    return Options(shown_objects(lab), centred, literal)
