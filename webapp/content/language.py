"""Interface text in English and Chinese, from the files in content/text.

In a text, `{name}` is a value and `$…$` a formula. Values never go inside formulas, so a user's
text is never read as TeX or as markup.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from ols_lab.messages import read_texts
from ols_lab.problems import Note, Problem
from webapp.content.numerals import show, subscript

LANGUAGES = ("en", "zh")
NOTATIONS = ("tss", "sst")
"""TSS = ESS + RSS with the intercept β₀, or SST = SSR + SSE with the intercept β₁."""
OTHER_SUMS = {"TSS": "SST", "ESS": "SSR", "RSS": "SSE"}
RELABELLED = re.compile(
    r"(?<![A-Za-z])[TER]SS(?![A-Za-z])|(β̂?)([₀-₈])|(\\beta\}?_\{?)([0-8])(?!\d)"
)
MOST_LISTED = 12
LONGEST_VALUE = 100
TEX_SIGNS = {
    **{sign: "\\" + sign for sign in "{}$&#%_"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}
SYMBOLS = {
    name: Markup('<span class="math {}"><i>{}</i></span>').format(colour, letters)
    for name, colour, letters in [("Y", "y", "y"), ("Yhat", "fit", "ŷ"), ("Xb", "trial", "Xβ")]
}
"""For the first screen, which has no formula and so does not wait for KaTeX."""
SIGN_AFTER_FORMULA = re.compile(
    '<span class="formula"( data-tex="[^"]*"></span>)([，。；：、）？！])'
)


TEXTS = read_texts() | read_texts(Path(__file__).parent / "text")


def formula(tex: str, display: bool = False) -> Markup:
    """An element that the page typesets with KaTeX."""
    kind = "formula display" if display else "formula"
    return Markup('<span class="{}" data-tex="{}"></span>').format(kind, tex)


def hold_signs(html: str) -> Markup:
    """Mark the Chinese punctuation after each formula, which base.css keeps on the formula's line."""
    signed = r'<span class="formula signed"\1<span class="formula-sign">\2</span>'
    return Markup(SIGN_AFTER_FORMULA.sub(signed, str(html)))


def tex_text(text: str) -> str:
    """A user's text, such as a column name, as upright text inside a formula."""
    plain = "".join(TEX_SIGNS.get(c, c) for c in shorten(text, 24) if c.isprintable())
    return r"\text{" + re.sub("[\u0300-\u036f]", "", plain) + "}"


def close_up(html: str) -> Markup:
    """A template puts a space between sentences, where Chinese has none. Attributes are left alone."""
    return Markup(re.sub(r"。\s+(?=[^<>]*<)", "。", html))


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _in_other_notation(found: re.Match[str]) -> str:
    if found[1]:
        return found[1] + chr(ord(found[2]) + 1)
    return found[3] + str(int(found[4]) + 1) if found[3] else OTHER_SUMS[found[0]]


@dataclass(frozen=True)
class Translator:
    """Text in one language and one notation. Every text is written in the first notation."""

    lang: str
    notation: str = NOTATIONS[0]

    def relabel(self, text: str) -> str:
        """Our own text or TeX, never a user's, in this notation. A text that names the sums of the
        other notation is comparing the two, and is left as it is."""
        if self.notation == NOTATIONS[0] or any(name in text for name in OTHER_SUMS.values()):
            return text
        return RELABELLED.sub(_in_other_notation, text)

    def index(self, j: int, intercept: bool) -> int:
        """The subscript of the coefficient of X's column j."""
        return j + 1 - (intercept and self.notation == NOTATIONS[0])

    def beta(self, j: int, intercept: bool, hat: bool = False) -> str:
        """The name of the coefficient of X's column j, such as β₁ or β̂₁."""
        return ("β̂" if hat else "β") + subscript(self.index(j, intercept))

    def __call__(self, key: str, /, **values: object) -> str:
        """Plain text, for labels in pictures, JSON and live text. It must hold no formula."""
        text = self.relabel(TEXTS[key][self.lang])
        return text.format_map({k: self._spell(v) for k, v in values.items()}) if values else text

    def html(self, key: str, /, **values: object) -> Markup:
        """Markup with formulas. Templates know this as `t`. Markup values go in as they are."""
        safe = {
            k: v if isinstance(v, Markup) else escape(self._spell(v)) for k, v in values.items()
        }
        pieces = self.relabel(TEXTS[key][self.lang]).split("$")
        html = Markup().join(
            formula(piece) if i % 2 else Markup(str(escape(piece)).format_map(safe))
            for i, piece in enumerate(pieces)
        )
        return hold_signs(html) if len(pieces) > 1 else html

    def pick(self, text: Mapping[Any, str] | None) -> str:
        """From text that carries its own translations; in another language if it must."""
        return self.relabel(text.get(self.lang) or next(iter(text.values()))) if text else ""

    def note(self, note: Note) -> str:
        return self(f"note.{note.code}", **note.values)

    def problem(self, problem: Problem, for_program: bool = False) -> str:
        """A parameter is called by its label on the page, and by its name for a program's author."""
        values = dict(problem.values)
        if "parameter" in values and not for_program:
            key = f"parameter.{values['parameter']}"
            values["parameter"] = self(key if key in TEXTS else "parameter.unnamed")
        return self(f"problem.{problem.code}", **values)

    def _spell(self, value: object) -> str:
        if isinstance(value, str):
            return shorten(value, LONGEST_VALUE)
        if isinstance(value, list | tuple):
            items = [self._spell(item) for item in value[:MOST_LISTED]]
            return self("list.comma").join(items + ["…"] * (len(value) > MOST_LISTED))
        if isinstance(value, float):
            return show(value)
        if isinstance(value, int):
            return f"{value:,}" if value > 9999 else str(value)
        return self("undefined") if value is None else str(value)


def choose_language(asked: str, accept_language: str) -> str:
    """The `lang` parameter, or else the first of our languages that the browser lists."""
    tags = [asked, *re.findall(r"(?:^|,)\s*([a-z]+)", accept_language.lower())]
    return next((tag for tag in tags if tag in LANGUAGES), "en")
