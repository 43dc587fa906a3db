"""The parameters for the learner's β and for what the page shows."""

from typing import Any

from ols_lab import limits
from webapp.content.language import NOTATIONS
from webapp.state.params import Param, choice, choices, flag, integer, numbers, texts

QUESTIONS = {
    "fit": ("scatter", "projection", "bowl", "equations", "hat"),
    "explained": ("squares", "compare", "partial"),
    "trouble": ("singular", "penalty"),
    "chance": ("sampling", "inference", "diagnostics"),
}
"""The views, by the question that they answer. Each question's text is `question.<key>`."""
VIEW_NAMES = tuple(name for names in QUESTIONS.values() for name in names)
PARTS = ("data", "sliders", "readout", "reveal", "options", "captions")

BETA = numbers("beta", limits.COEFFICIENT)
REVEAL = flag("reveal", False, "table")
PIVOT = flag("pivot", None, "model")

VIEW = choices("view", VIEW_NAMES, ("scatter", "projection"))
CAMERA = choice("camera", ("auto", "whole", "triangle", "edge", "top"), "auto")
ORBIT = texts("orbit", "model")
LANG = choice("lang", ("en", "zh"), "")
NOTATION = choice("notation", NOTATIONS, NOTATIONS[0])
THEME = choice("theme", ("auto", "light", "dark"), "auto")
PRESENT = flag("present", False)
SHOW = choices("show", PARTS, PARTS)
DETAILS = flag("details", None)
GRID = integer("grid", 0, 0, limits.ROWS)
MATRIX = flag("matrix", False)

PAGE: tuple[Param[Any], ...] = tuple(p for p in list(globals().values()) if isinstance(p, Param))
