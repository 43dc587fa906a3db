"""Which column turns, for the two tabs that turn one."""

from ols_lab.estimate.dependencies import dependencies
from webapp.drawing.panel import Lab
from webapp.state.params import integer
from webapp.state.study import Study, derived

COLUMN = integer("singular_column", None, 0, 1000, "model")

dependencies_of = derived(lambda study: dependencies(study.fit.qr))


@derived
def independent(study: Study) -> tuple[int, ...]:
    """The columns that earlier ones do not span."""
    return tuple(j for j in range(study.design.p) if j not in dependencies_of(study))


def turnable(study: Study) -> tuple[int, ...]:
    """The columns that can be turned toward the others: the independent ones, less the
    intercept."""
    return independent(study)[study.design.intercept :] if study.fit.qr.rank > 1 else ()


def chosen(lab: Lab) -> int | None:
    """The column that turns, by default the last. None if there are not two independent columns."""
    options = turnable(lab.study)
    return lab[COLUMN] if lab[COLUMN] in options else options[-1] if options else None
