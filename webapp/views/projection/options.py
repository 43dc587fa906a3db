"""The projection's parameters, and what they come to for the table at hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from webapp.drawing.panel import Lab
from webapp.state.page import REVEAL
from webapp.state.params import choices, flag

ANSWER = ("y_hat", "e", "angle")
USUAL = ("floor", "y", *ANSWER, "guess", "miss")
EXTRAS = ("columns", "steps", "gap", "numbers")

_LISTED = choices("objects", (*USUAL, *EXTRAS), USUAL)


def _read_objects(given: Sequence[str]) -> tuple[str, ...]:
    names = [name.strip() for value in given for name in value.split(",") if name.strip()]
    return _LISTED.read([n for name in names for n in (USUAL if name == "default" else [name])])


OBJECTS = replace(_LISTED, read=_read_objects)
CENTRED = flag("centred", False)
LITERAL = flag("literal", False)
BEHIND = flag("behind", False, "model")
"""A slice is laid through Xβ wherever that is, so the drag records on which side of ŷ it lies."""


class Options(NamedTuple):
    objects: tuple[str, ...]
    centred: bool
    literal: bool


def options_of(lab: Lab) -> Options:
    design, objects = lab.study.design, lab[OBJECTS]
    if lab[REVEAL] and "guess" in objects:
        objects += ANSWER
    literal = lab[LITERAL] and design.n == 3
    return Options(objects, lab[CENTRED] and design.intercept and not literal, literal)
