"""The mistakes in a formula that can be found without typesetting it, which only a browser does."""

import functools
import re

from webapp.content.files import CONTENT

TOKEN = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|%.*|\S")
OWN_MACROS = {r"\Y", r"\Yhat", r"\E", r"\Xb"}
DEFINING = {r"\def", r"\gdef", r"\let", r"\newcommand", r"\renewcommand", r"\providecommand"}
"""A formula with one of these defines its own commands, so unknown ones are not reported."""
ARGUMENTS = {
    **dict.fromkeys(("^", "_", r"\hat", r"\bar", r"\sqrt", r"\text", r"\mathrm", r"\mathbf"), 1),
    **dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\binom"), 2),
}
"""How many arguments each common command needs."""


@functools.cache
def _katex() -> str:
    """KaTeX's script, in which every command and environment that it knows is a string."""
    places = (folder / "static/vendor/katex/katex.min.js" for folder in CONTENT.parents[:2])
    return next(place for place in places if place.exists()).read_text("utf-8")


def fault_in(tex: str) -> str | None:
    tokens = [token for token in TOKEN.findall(tex) if token[0] != "%"]
    if not DEFINING & set(tokens):
        for token in tokens:
            if name := re.fullmatch(r"\\begin\s*\{(.*)\}|(\\[A-Za-z]+)", token):
                known = '"' + (name[1] or name[2] or "").replace("\\", "\\\\") + '"'
                if token not in OWN_MACROS and known not in _katex():
                    return f"{token} is not a command that KaTeX knows"
    return _fault_in_groups(tokens)


def _fault_in_groups(tokens: list[str]) -> str | None:
    """Check that braces and environments are closed in order, and check the items in each. The
    stack holds each open group's closing token and its items so far. An inner group is one item."""
    groups: list[tuple[str, list[str]]] = [("", [])]
    for token in (token.replace(" ", "") for token in tokens):
        if token in ("{", r"\left") or token.startswith(r"\begin{"):
            closer = {"{": "}", r"\left": r"\right"}.get(token, token.replace("begin", "end", 1))
            groups.append((closer, []))
        elif token in ("}", r"\right") or token.startswith(r"\end{"):
            closer, items = groups.pop()
            if token != closer:
                return f"{closer} is missing" if closer else f"{token} closes nothing"
            if fault := _fault_in_items(items):
                return fault
            groups[-1][1].append("{}")
        elif token == "&" and not groups[-1][0].startswith(r"\end"):
            return r"& belongs in a matrix; write \& for the sign"
        else:
            groups[-1][1].append(token)
    closer, items = groups[-1]
    return f"{closer} is missing" if closer else _fault_in_items(items)


def _fault_in_items(items: list[str]) -> str | None:
    """Find a missing argument, or a double subscript or superscript, within one group."""
    for position, item in enumerate(items):
        following = items[position + 1 :]
        needed = ARGUMENTS.get(item, 0)
        if len(following) < needed or {"^", "_", "&"} & set(following[:needed]):
            return f"{item} lacks an argument"
        if item in ("^", "_") and following[1:2] == [item]:
            return f"{item} comes twice in a row; use braces"
    return None
