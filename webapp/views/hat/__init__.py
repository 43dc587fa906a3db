"""The hat matrix H and the residual maker M: their entries, their columns at work, their laws."""

import math

import numpy as np

from ols_lab import limits
from ols_lab.geometry.hat import Identities, check_identities
from webapp.content.numerals import show
from webapp.content.rounding import round_step
from webapp.drawing.panel import Lab, Live, Panel, View
from webapp.state.params import choice, integer, number
from webapp.state.study import Study, derived
from webapp.views.hat import nudge
from webapp.views.hat.heat import heat_map

FACET = choice("hat_show", ("H", "M", "identities"), "H")
ROW = integer("hat_row", None, 1, limits.ROWS, "table")
NUDGE = number("nudge", None, -10 * limits.LARGEST, 10 * limits.LARGEST, "model")
HOLDS_WITHIN = 1e-10
NUDGE_STEPS = 100


@derived
def _position(study: Study, row: int | None) -> int:
    """Of the table's `row`, or of the next one in use. By default, the last of highest leverage."""
    rows, leverage = study.design.rows, study.summary.leverage
    if row is None or row > rows[-1]:
        return int(np.flatnonzero(leverage >= leverage.max() * (1 - 1e-9))[-1])
    return int(np.searchsorted(rows, row))


@derived
def _reach(study: Study) -> float:
    """The slider's range: a round number near the spread of y."""
    y = study.design.y
    return round_step(float(np.ptp(y)) or abs(float(y[0])) or 1.0)


def _delta(lab: Lab) -> float:
    given = lab[NUDGE]
    return _reach(lab.study) if given is None else given


@derived
def _identities(study: Study) -> Identities:
    return check_identities(study.design.X, study.design.y, study.fit)


def _bound(error: float) -> tuple[bool, str]:
    """Whether an identity holds, and its error as a power of ten, since its digits are noise."""
    power = 10.0 ** (math.floor(math.log10(error)) + 1) if error else 0
    return error < HOLDS_WITHIN, "< " + show(power).removeprefix("1×") if error else "0"


def _laws(lab: Lab, chosen: int) -> Panel:
    study, checked = lab.study, _identities(lab.study)
    maps = {name: heat_map(study, name == "M", chosen, outlined=False) for name in "HM"}
    sides = {"H": checked.H, "M": checked.M}
    dimensions = {"H": study.fit.qr.rank, "M": study.summary.df}
    return Panel(
        {f"hat-{name}": heat.figure for name, heat in maps.items()},
        {
            "facet": "identities",
            "drawn": len(maps["H"].rows),
            "dimensions": dimensions,
            "errors": {
                name: [_bound(error) for error in (side.asymmetry, side.drift, side.on_x)]
                for name, side in sides.items()
            },
            "traces": {name: round(side.trace, 8) + 0.0 for name, side in sides.items()},
            "shares": {name: side.share for name, side in sides.items()},
            "overlap": _bound(checked.overlap),
            "probes": checked.probes,
        },
    )


def still(lab: Lab) -> Panel:
    study, residual, chosen = lab.study, lab[FACET] == "M", _position(lab.study, lab[ROW])
    if lab[FACET] == "identities":
        return _laws(lab, chosen)
    heat, moved = heat_map(study, residual, chosen), nudge.response(study, chosen, residual)
    reach = max(1.5 * _reach(study), abs(_delta(lab)))
    return Panel(
        {"hat-map": heat.figure, "hat-effect": nudge.figure(lab, moved, residual, reach)},
        {
            "facet": lab[FACET],
            "row": int(study.design.rows[chosen]),
            "rows": heat.rows,
            "drawn": len(heat.rows),
            "moved": len(moved.rows),
            "darkest": heat.darkest,
            "own": float(moved.column[moved.at]),
            "column": moved.column.tolist(),
            "reach": reach,
            "step": round_step(reach / NUDGE_STEPS),
            "delta": _delta(lab),
        },
    )


def live(lab: Lab) -> Live:
    if lab[FACET] == "identities":
        return Live()
    residual, delta = lab[FACET] == "M", _delta(lab)
    moved = nudge.response(lab.study, _position(lab.study, lab[ROW]), residual)
    own, row = delta * float(moved.column[moved.at]), int(moved.rows[moved.at])
    return Live(
        marks={"hat-effect": nudge.moving(lab, moved, residual, delta)},
        text={
            "hat.delta": show(delta),
            "hat.own": show(own, 3),
            "hat-effect.alt": lab.t(f"hat.effect_alt.{lab[FACET]}", row=row, delta=delta, own=own),
        },
    )


VIEW = View("hat", still, live, (FACET, ROW, NUDGE))
