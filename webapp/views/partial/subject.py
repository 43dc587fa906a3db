"""Which column the view is about, and its numbers."""

import contextlib
from dataclasses import dataclass, replace

import numpy as np

from ols_lab.arrays import Indices
from ols_lab.inference.partial import Partial, partial_out
from ols_lab.model.candidates import fresh_noise, sources, unused_columns
from ols_lab.model.design import Design, build_design
from ols_lab.problems import Problem
from ols_lab.result import fit_design
from ols_lab.tables.table import Table
from webapp.drawing.panel import Changes, Inapplicable, Lab
from webapp.state.params import text
from webapp.state.study import Study, make_study, recall_for

COLUMN = text("partial_column", "table")


@dataclass(frozen=True, eq=False)
class Subject:
    """The column whose contribution is shown. The "full" model is the one that includes it."""

    key: str
    """The value of `partial_column` that chooses it."""
    name: str
    j: int
    """Its index in the full model's X."""
    inside: bool
    """Whether the lab's model is already the full one."""
    rows: Indices
    partial: Partial
    coefficient: float | None
    """The column's coefficient in the full model. `t` and `p_value` are from that model too."""
    t: float | None
    p_value: float | None


def candidates(table: Table, design: Design) -> list[str]:
    """Unused columns of the table that give one column of X, numbers first; then one of noise."""
    single = [column for column in unused_columns(table, design) if len(column.levels) in (0, 2)]
    single.sort(key=lambda column: column.kind != "number")
    return [*(column.name for column in single), *fresh_noise(design.terms, 1)]


def subject_of(lab: Lab) -> Subject:
    """The column that `partial_column` chooses. A refusal is cached too, so that ticks do not build
    the design again to find it."""

    def choose() -> Subject | Inapplicable:
        try:
            return _choose(lab)
        except Inapplicable as refusal:
            return _bare(refusal)

    found = recall_for(lab.study, (subject_of, lab[COLUMN]), choose)
    if isinstance(found, Inapplicable):
        raise _bare(found)
    return found


def _bare(refusal: Inapplicable) -> Inapplicable:
    """A copy with no traceback, which would keep its frames' arrays alive in the cache."""
    return Inapplicable(refusal.key, refusal.remedies, **refusal.values)


def _choose(lab: Lab) -> Subject:
    """Find the column asked for, in X or else in the table. The default is the first unused column
    of the table if it adds a direction, and otherwise the last column of X."""
    study, asked = lab.study, lab[COLUMN]
    design = study.design
    own = {design.terms[k]: j for j, k in enumerate(design.term_of) if k >= 0}
    if (j := (own | {name: j for j, name in enumerate(design.names)}).get(asked)) is not None:
        return _measure(study, j, design.names[j], inside=True)
    table = lab.table
    if asked and asked != design.response:
        try:
            return _candidate(study, table, asked)
        except Problem as problem:
            if problem.code != "unknown_column":
                back = {"partial.other": {COLUMN.name: None}}
                raise Inapplicable(f"problem.{problem.code}", back, **problem.values) from None
    # A column that the model holds in another form, such as centred, is no candidate by default.
    used = {name for term in design.terms for name in sources(table, term)}
    for term in [name for name in candidates(table, design)[:-1] if name not in used][:1]:
        with contextlib.suppress(Problem, Inapplicable):
            if (candidate := _candidate(study, table, term)).partial.slope is not None:
                return candidate
    return _measure(study, design.p - 1, design.names[-1], inside=True)


def _candidate(study: Study, table: Table, term: str) -> Subject:
    """Fit the model with `term` added, which must give exactly one new column of X."""
    old = study.design
    model = replace(study.model, x=(*old.terms, term))
    design = build_design(table, model)
    count = design.term_of.count(len(old.terms))
    if count != 1:
        remedies: dict[str, Changes] = {"partial.add": {"x": design.terms}} if count else {}
        remedies["partial.other"] = {COLUMN.name: None}
        raise Inapplicable("partial.not_one", remedies, name=term, count=count)
    return _measure(make_study(fit_design(design, model)), design.p - 1, term, inside=False)


def _measure(full: Study, j: int, key: str, inside: bool) -> Subject:
    design, summary = full.design, full.summary
    partial = partial_out(design, full.fit, j)
    coefficient, t, p_value = (
        float(value) if partial.slope is not None and np.isfinite(value) else None
        for value in (full.fit.beta[j], summary.t[j], summary.p_values[j])
    )
    return Subject(key, design.symbols[j], j, inside, design.rows, partial, coefficient, t, p_value)
