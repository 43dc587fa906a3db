"""Changes to the model that each make its columns dependent in one click."""

import itertools

from ols_lab import limits
from webapp.drawing.panel import Changes, Lab
from webapp.state.study import open_table

MOST_LEVELS = 30


def ways_in(lab: Lab) -> dict[str, Changes]:
    """By text key. Where this table cannot go one of the ways, an example that can is offered."""
    design, table = lab.study.design, open_table(lab.state)
    terms, ways = list(design.terms), dict[str, Changes]()
    room = min(limits.COLUMNS, limits.CELLS // design.n) - len(design.slopes)

    repeatable = [term for k, term in enumerate(terms) if 0 < design.term_of.count(k) <= room]
    if repeatable:
        ways["repeat"] = {"x": [*terms, repeatable[-1]]}

    groups = [
        column.name
        for column in table.columns
        if column.kind == "text"
        and not column.fault
        and 1 < len(column.levels) <= min(MOST_LEVELS, room)
    ]
    if unused := [name for name in groups if f"all({name})" not in terms]:
        name = min(unused, key=lambda name: name not in terms)
        kept = [term for term in terms if term != name]
        ways["indicators"] = {"x": [*kept, f"all({name})"], "intercept": "1"}
    elif not groups:
        ways["penguins"] = {"dataset": "penguins", "x": ["flipper_length_mm", "all(species)"]}

    fresh = (term for k in itertools.count(1) if (term := f"noise({k})") not in terms)
    needed = design.n + 1 - design.p
    if needed > room:
        ways["wide"] = {"dataset": "wide"}
    elif needed > 0:
        ways["noise"] = {"x": [*terms, *itertools.islice(fresh, needed)]}
    ways["kelvin"] = {"dataset": "kelvin"}

    plain = [_undone(term, table.names) for term in terms]
    if (before := [term for term in dict.fromkeys(plain) if term]) != terms:
        ways["undo"] = {"x": before or [""]}
    return ways


def _undone(term: str, names: list[str]) -> str:
    """A term as it was before one of the ways changed it; empty if one of them added it."""
    if term in names:
        return term
    if term.startswith("noise("):
        return ""
    return next((name for name in names if term == f"all({name})"), term)
