"""Changes to the model that each make its columns dependent in one click, and the way back."""

from ols_lab import limits
from ols_lab.model.candidates import fresh_noise, sources
from webapp.drawing.panel import Changes, Lab
from webapp.state.params import texts

MOST_LEVELS = 30
BEFORE = texts("singular_before", "table")
"""The model before the first of these changes: 1 or 0 for its intercept, and then its terms."""


def _before(lab: Lab) -> tuple[str, ...] | None:
    """The model that BEFORE records. It is None unless the present model is dependent and still
    holds all the terms of that one."""
    design, table, before = lab.study.design, lab.table, lab[BEFORE]
    if not (before and before[0] in ("0", "1") and lab.study.fit.qr.null.size):
        return None
    held = {name for term in design.terms for name in (term, *sources(table, term))}
    return before if held.issuperset(before[1:]) else None


def way_back(lab: Lab) -> Changes | None:
    """The changes that restore the model from before it was made dependent, if that is known."""
    if not (before := _before(lab)):
        return None
    return {"intercept": before[0], "x": list(before[1:]) or [""], BEFORE.name: None}


def ways_in(lab: Lab) -> dict[str, Changes]:
    """The changes for each button that makes X dependent, by the key of its text. Where this table
    does not allow one of them, an example that does is offered."""
    design, table = lab.study.design, lab.table
    terms, ways = list(design.terms), dict[str, Changes]()
    room = min(limits.COLUMNS, limits.CELLS // design.n) - len(design.slopes)
    undoable = {BEFORE.name: list(_before(lab) or (str(int(design.intercept)), *terms))}

    repeatable = [term for k, term in enumerate(terms) if 0 < design.term_of.count(k) <= room]
    if repeatable:
        ways["repeat"] = {"x": [*terms, repeatable[-1]], **undoable}

    groups = [
        column.name
        for column in table.columns
        if column.kind == "text"
        and not column.fault
        and 1 < len(column.levels) <= min(MOST_LEVELS, room)
    ]
    complete = {name for term in terms if term.startswith("all(") for name in sources(table, term)}
    if unused := [name for name in groups if name not in complete]:
        name = min(unused, key=lambda name: name not in terms)
        kept = [term for term in terms if term != name]
        ways["indicators"] = {"x": [*kept, f"all({name})"], "intercept": "1", **undoable}
    elif not groups:
        ways["penguins"] = {"dataset": "penguins", "x": ["flipper_length_mm", "all(species)"]}

    if 0 < (needed := design.n + 1 - design.p) <= room:
        ways["noise"] = {"x": [*terms, *fresh_noise(terms, needed)], **undoable}
    ways["wide"] = {"dataset": "two-by-three"}
    ways["kelvin"] = {"dataset": "kelvin"}
    return ways
