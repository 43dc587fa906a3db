"""The tiles that say which of the theory's promises hold in the samples, and other live numbers."""

import math
from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from ols_lab.simulation import scores
from webapp.content.language import Translator
from webapp.content.numerals import UNDEFINED, show
from webapp.drawing.panel import Live
from webapp.views.sampling.run import Run
from webapp.views.sampling.settings import world_of

VERDICT_SIGNS = {"holds": 1, "high": -1, "low": -1, "early": 0, "undefined": 0}
"""The style sheet colours a tile by the sign of its verdict."""


def _percent(share: float) -> str:
    return UNDEFINED if math.isnan(share) else f"{share:.1%}"


def _degrees(angle: float) -> str:
    return UNDEFINED if math.isnan(angle) else f"{angle:.0f}°"


def _range_of(angles: Array) -> str:
    low, high = _degrees(angles.min()), _degrees(angles.max())
    return low if low == high else f"{low}–{high}"


def scoreboard(run: Run, t: Translator) -> Live:
    errors, sigma = run.errors[:, 0], run.settings.sigma
    known = errors if run.identified else errors * np.nan
    found = scores.score(known, run.half_widths, run.classical_sd)
    skewness, kurtosis = scores.shape(known)
    worst = float(run.angles[np.argmax(np.abs(run.angles[:, 0] - 90)), 0])
    found["angle"] = scores.Score(worst, 90, 1e-6)
    excluding_zero = 1 - scores.share_holding(-run.truth / sigma, known, run.half_widths)
    tolerance = sigma * scores.TOLERATED * found["bias"].error
    text = {
        "reps": t("sampling.count", reps=f"{run.reps:,}") if run.reps > 1 else t("sampling.first"),
        "bias": show(sigma * found["bias"].value, 2),
        "spread": show(sigma * scores.spread(known), 3),
        "coverage": _percent(found["coverage"].value),
        "angle": _degrees(worst),
        "bias.beside": ""
        if math.isnan(tolerance)
        else t("sampling.beside.bias", error=show(tolerance, 2)),
        "spread.beside": t("sampling.beside.spread", sd=show(sigma * run.classical_sd, 3)),
        "coverage.beside": t("sampling.beside.coverage"),
        "angle.beside": t("sampling.beside.angle", angles=_range_of(run.angles[:, 1])),
        "skewness": show(round(skewness, 2)),
        "kurtosis": show(round(kurtosis, 2)),
        "significant": _percent(excluding_zero),
    }
    for name, score in found.items():
        verdict = score.verdict if score.verdict in ("early", "undefined") else None
        text[f"{name}.verdict"] = t(f"sampling.verdict.{verdict or f'{name}.{score.verdict}'}")
    return Live(
        text={f"sampling.{key}": value for key, value in text.items()},
        bars={f"sampling.{name}": VERDICT_SIGNS[score.verdict] for name, score in found.items()},
    )


def lengths(run: Run) -> dict[str, str]:
    """The true lengths in the sample that is drawn in full."""
    y = run.first_samples.upright[run.shown] * run.settings.sigma
    return {"sampling.epsilon": show(math.hypot(*y), 3), "sampling.e": show(float(y[2]), 3)}


def inflation(run: Run) -> float | None:
    """How many times wider the twin column makes this coefficient's spread."""
    scenario = run.settings.scenario
    if not (scenario.collinear and run.identified and run.j < run.study.design.p):
        return None
    alone = world_of(run.study, replace(scenario, collinear=0))
    return run.classical_sd / float(alone.classical_sd[run.j])
