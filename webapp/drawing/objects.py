"""The parameter `objects`, by which a link or a lesson chooses what the pictures show."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from webapp.drawing.panel import Lab
from webapp.state.page import REVEAL
from webapp.state.params import choices

ANSWER = ("y_hat", "e", "angle")
USUAL = ("floor", "y", *ANSWER, "guess", "miss")
EXTRAS = ("columns", "steps", "gap", "numbers")

_LISTED = choices("objects", (*USUAL, *EXTRAS), USUAL)


def _read(given: Sequence[str]) -> tuple[str, ...]:
    names = [name.strip() for value in given for name in value.split(",") if name.strip()]
    return _LISTED.read([n for name in names for n in (USUAL if name == "default" else [name])])


OBJECTS = replace(_LISTED, read=_read)


def shown_objects(lab: Lab) -> tuple[str, ...]:
    """Those asked for. Revealing the best fit adds the answer to a picture that has a guess."""
    objects = lab[OBJECTS]
    return objects + ANSWER if lab[REVEAL] and "guess" in objects else objects


@functools.lru_cache(maxsize=256)
def toggled(objects: tuple[str, ...], name: str) -> str | None:
    """The parameter's value with one object added or taken away."""
    names = [other for other in OBJECTS.options if (other in objects) != (other == name)]
    if set(USUAL) <= set(names):
        names = ["default", *names[len(USUAL) :]]
    return None if names == ["default"] else ",".join(names) or "none"
