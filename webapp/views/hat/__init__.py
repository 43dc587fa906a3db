"""The hat matrix H and the residual maker M: what they do to y, their entries, and their laws."""

import math
import operator
import re
from collections.abc import Sequence

import numpy as np

from ols_lab import limits
from ols_lab.geometry.hat import Identities, check_identities
from ols_lab.problems import Note, Problem
from webapp.content.numerals import show
from webapp.content.rounding import round_step
from webapp.drawing.arithmetic import choose_digits
from webapp.drawing.chosen import choose_row
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state import params
from webapp.state.study import Study, derived
from webapp.views.hat import acts, nudge
from webapp.views.hat.heat import heat_map

MOST_APPLIED = 3
HOLDS_WITHIN = 1e-10
"""An identity is said to hold if its largest error is below this."""
NUDGE_STEPS = 100


def _letters(given: Sequence[str]) -> str:
    if not re.fullmatch(f"[HM]{{0,{MOST_APPLIED}}}", given[-1]):
        raise Problem("not_projections", value=given[-1], most=MOST_APPLIED)
    return given[-1]


FACET = params.choice("hat_show", ("acts", "H", "M", "identities"), "H")
APPLIED = params.Param("hat_apply", "", _letters)
ROW = params.row("hat_row")
NUDGE = params.number("nudge", None, -10 * limits.LARGEST, 10 * limits.LARGEST, "model")


@derived
def _chosen(study: Study, row: int | None) -> tuple[int, Note | None]:
    """The index of the row to nudge. By default it is the last row of highest leverage."""
    leverage = study.summary.leverage
    highest = int(np.flatnonzero(leverage >= leverage.max() * (1 - 1e-9))[-1])
    return choose_row(study.design, row, highest)


@derived
def _usual_nudge(study: Study) -> float:
    """A round number near the spread of y."""
    y = study.design.y
    return round_step(float(np.ptp(y)) or abs(float(y[0])) or 1.0)


def _delta(lab: Lab) -> float:
    """The amount δ that is added to the chosen row's y."""
    given = lab[NUDGE]
    return _usual_nudge(lab.study) if given is None else given


@derived
def _identities(study: Study) -> Identities:
    return check_identities(study.design.X, study.design.y, study.fit)


def _bound(error: float) -> tuple[bool, str]:
    """Whether an identity holds, and its error as a power of ten, since its digits are noise."""
    power = 10.0 ** (math.floor(math.log10(error)) + 1) if error else 0
    return error < HOLDS_WITHIN, "< " + show(power).removeprefix("1×") if error else "0"


def _acts(lab: Lab) -> Panel:
    made = acts.images(lab.study, lab[APPLIED])
    values = {
        "facet": "acts",
        "applied": lab[APPLIED],
        "most": MOST_APPLIED,
        "images": made,
        "colours": acts.COLOURS,
        "centred": acts.is_centred(lab.study),
    }
    return Panel({"hat-acts": acts.figure(lab, made)}, values)


def _identities_panel(lab: Lab) -> Panel:
    study, checked = lab.study, _identities(lab.study)
    sides = {"H": checked.H, "M": checked.M}
    values = {
        "facet": "identities",
        "dimensions": {"H": study.fit.qr.rank, "M": study.summary.df},
        "errors": {
            name: [_bound(error) for error in (side.asymmetry, side.not_idempotent, side.on_x)]
            for name, side in sides.items()
        },
        "traces": {name: round(side.trace, 8) + 0.0 for name, side in sides.items()},
        "shares": {name: side.squared_length for name, side in sides.items()},
        "overlap": _bound(checked.overlap),
        "probes": checked.probes,
    }
    return Panel({}, values)


def _entries(lab: Lab) -> Panel:
    study, residual, (chosen, note) = lab.study, lab[FACET] == "M", _chosen(lab.study, lab[ROW])
    heat, moved = heat_map(study, residual, chosen), nudge.effect_of(study, chosen, residual)
    reach = max(1.5 * _usual_nudge(study), abs(_delta(lab)))
    return Panel(
        {"hat-map": heat.figure, "hat-effect": nudge.figure(lab, moved, residual, reach)},
        {
            "facet": lab[FACET],
            "row": int(study.design.rows[chosen]),
            "note": note,
            "rows": heat.rows,
            "entries": heat.entries,
            "moved": len(moved.rows),
            "column": moved.column.tolist(),
            "reach": reach,
            "step": round_step(reach / NUDGE_STEPS),
            "delta": _delta(lab),
        },
    )


def still(lab: Lab) -> Panel:
    return {"acts": _acts, "identities": _identities_panel}.get(lab[FACET], _entries)(lab)


def live(lab: Lab) -> Live:
    if lab[FACET] == "identities":
        return Live()
    if lab[FACET] == "acts":
        return Live(marks={"hat-acts": acts.moving(acts.images(lab.study, lab[APPLIED])[-1])})
    residual, delta = lab[FACET] == "M", _delta(lab)
    moved = nudge.effect_of(lab.study, _chosen(lab.study, lab[ROW])[0], residual)
    entry, row = float(moved.column[moved.at]), int(moved.rows[moved.at])
    own = entry * delta
    digits = choose_digits(operator.mul, [entry, delta], own, 3, least=4)
    return Live(
        marks={"hat-effect": nudge.moving(lab, moved, residual, delta)},
        text={
            "hat.delta": show(delta, digits.operands),
            "hat.diagonal": show(entry, digits.operands),
            "hat.own": show(own, 3),
            "hat-effect.alt": lab.t(f"hat.effect_alt.{lab[FACET]}", row=row, delta=delta, own=own),
        },
    )


VIEW = View("hat", still, live, (FACET, APPLIED, ROW, NUDGE))
