"""A lesson's text to HTML: Markdown, formulas between dollar signs, and numbers in double braces."""

import math
import re
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt
from markupsafe import Markup

from webapp.content.language import formula, hold_signs
from webapp.content.numerals import show, show_tex
from webapp.course.expressions import operands_in, parse
from webapp.drawing.arithmetic import FLOAT_DIGITS, choose_digits

Evaluator = Callable[[str], float]
NUMBER = re.compile(r"\{\{([^{}]+)\}\}")
PRICE = r"\d[^$]*(?:\s\$[\w\\]|\$\d)"
"""What follows the first dollar sign of "$5 or $6", which opens no formula."""
FORMULA = re.compile(rf"(?<!\\)(\$\$|\$(?!{PRICE}))(.+?)(?<!\\)\1", re.DOTALL)
PLACEHOLDER = "\ue000"
"""A private-use character that stands in for each formula while Markdown is rendered."""
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
USUAL_DIGITS, MOST_EXACT_DIGITS, MOST_EXACT_DECIMALS = 4, 10, 4


def render(source: str, value_of: Evaluator | None = None, inline: bool = False) -> Markup:
    """Render a lesson's text as HTML. `value_of` evaluates what is in double braces, which without
    it are ordinary text."""
    formulas: list[Markup] = []

    def set_aside(found: re.Match[str]) -> str:
        tex = with_numbers(found[2], value_of, tex=True)
        formulas.append(formula(tex, display=len(found[1]) == 2))
        return PLACEHOLDER

    text = with_numbers(FORMULA.sub(set_aside, source), value_of, tex=False)
    html = MARKDOWN.renderInline(text) if inline else MARKDOWN.render(text)
    waiting = iter(formulas)
    return hold_signs(re.sub(PLACEHOLDER, lambda _: next(waiting), html))


def formulas_in(source: str, value_of: Evaluator) -> Iterator[str]:
    return (with_numbers(found[2], value_of, tex=True) for found in FORMULA.finditer(source))


def with_numbers(text: str, value_of: Evaluator | None, tex: bool) -> str:
    """Replace each `{{expression}}` by its value, and each `{{expression =}}` by its working."""
    if value_of is None:
        return text

    def spell(found: re.Match[str]) -> str:
        expression = found[1].strip()
        if expression.endswith("="):
            return _worked(expression[:-1].strip(), value_of, tex)
        value = value_of(expression)
        return (show_tex if tex else show)(value, digits_for(value))

    return NUMBER.sub(spell, text)


def digits_for(value: float) -> int:
    """The significant digits to print. A short terminating decimal, such as a sum of the data, is
    printed in full, and any other number is rounded."""
    for digits in range(USUAL_DIGITS, MOST_EXACT_DIGITS + 1):
        short = round(float(f"{value:.{digits}g}"), MOST_EXACT_DECIMALS)
        if math.isclose(short, value, rel_tol=2e-15):
            return digits
    return USUAL_DIGITS


def _worked(expression: str, value_of: Evaluator, tex: bool) -> str:
    """`Lxy / Lxx` as "9 / 10 = 0.9", with enough digits to be redone from what is printed."""
    nodes, layout = list(operands_in(parse(expression))), expression
    for node in reversed(nodes):
        layout = layout[: node.start] + "{}" + layout[node.end :]
    operands = [value_of(expression[node.start : node.end]) for node in nodes]
    layout, result = layout.replace("**", "^"), value_of(expression)

    def redo(*printed: float) -> float:
        return value_of(layout.format(*(f"({float(v)!r})" for v in printed)))

    negligible = 1e-4 * max(map(abs, operands), default=0)
    digits = choose_digits(redo, operands, result, digits_for(result), FLOAT_DIGITS, negligible)
    spell = show_tex if tex else show
    shown = []
    for position, value in enumerate(operands):
        text = spell(value, max(digits.operands, digits_for(value)))
        opens_the_line = position == 0 and layout.startswith("{}") and "^" not in layout
        bare = (value >= 0 or opens_the_line) and not re.search("×|times", text)
        shown.append(text if bare else f"({text})")
    signs = {"*": r"\times " if tex else "×", "-": "-" if tex else "−"}
    line = re.sub("[*-]", lambda sign: signs[sign[0]], layout).format(*shown)
    return f"{line} {digits.tex_sign if tex else digits.sign} {spell(result, digits.result)}"
