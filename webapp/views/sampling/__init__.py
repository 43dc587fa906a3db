"""The sampling lab: keep X, redraw y, and break the assumptions one at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ols_lab import limits
from ols_lab.model.design import Design
from ols_lab.simulation.world import Scenario, main_predictor
from webapp.content import datasets
from webapp.content.language import Translator
from webapp.drawing.chosen import choose_column
from webapp.drawing.figure import Figure
from webapp.drawing.panel import Inapplicable, Lab, Live, Panel, View
from webapp.state import work
from webapp.state.params import choice, flag, integer
from webapp.state.study import Study, dataset_of, derived
from webapp.views.sampling import estimates, growth, scoreboard
from webapp.views.sampling.cause import caption_key, causes
from webapp.views.sampling.cloud import cloud
from webapp.views.sampling.fan import fan
from webapp.views.sampling.picture import Picture
from webapp.views.sampling.run import STEPS, Run, angle_column, open_run
from webapp.views.sampling.settings import (
    MOST_CELLS,
    OMITTED,
    REPS,
    SHARED,
    STRONGEST,
    TRUTH,
    Settings,
    read_settings,
    reps_within,
    usual_reps,
    usual_sigma,
    world_of,
)

FACETS = {
    "cloud": (("cloud",), ()),
    "lines": (("fan",), ("histogram",)),
    "bias": (("histogram", "settling"), ()),
    "rivals": (("compared",), ()),
    "growth": (("growth", "standardised"), ()),
    "intervals": (("intervals",), ()),
    "cause": (("causes", "compared"), ()),
}
"""The pictures of each tab, and those that a wide panel shows beside them."""
SCORES = ("bias", "spread", "coverage", "angle")
OWN_SCORES = {"cloud": ("angle",), "intervals": ("coverage",), "cause": ("bias",)}
"""While every assumption holds, a tab shows only its own scores: these, or else the first two."""
AGAINST = {"rivals": "rivals", "cause": "control"}
"""What least squares is compared with on these tabs; see `open_run`."""
SWITCHES = {"curve": 1, "omitted": 1, "shift": 1, "unequal": 1, "ar": 0.8, "collinear": 0.99}
"""The value that each switch turns on."""
MOST_REPS_SHOWN = 100_000
STRIDE_CELLS = 5_000_000
"""A long run is asked for in steps of this size, so that it can show its progress."""

FACET = choice("sampling", tuple(FACETS), "cloud")
COEFFICIENT = integer("sampling_coefficient", None, 0, limits.COLUMNS + 1, "model")
NO_EFFECT = flag("no_effect", True)
TRUE_LENGTHS = flag("true_lengths", False)
SETUP = flag("sampling_setup", False)


@dataclass(frozen=True)
class Options:
    """Everything that the panel depends on besides the study."""

    settings: Settings
    facet: str
    j: int | None
    reps: int | None
    true_lengths: bool
    dataset: str
    """The example's name, which decides how its columns are labelled. Empty for a user's table."""


@dataclass(frozen=True, eq=False)
class Drawn:
    """Everything that the panel shows, cached once for both `still` and `live`."""

    figures: dict[str, Figure]
    values: dict[str, Any]
    live: Live


def _options(lab: Lab) -> Options:
    state, study, facet = lab.state, lab.study, lab[FACET]
    if not study.fit.qr.rank:
        raise Inapplicable("sampling.no_columns", {"sampling.example": {"dataset": "five-points"}})
    if len(lab[TRUTH] or ()) not in (0, study.design.p):
        state = state.without([TRUTH])
    if facet == "cause" and lab[OMITTED] is None:
        state = state.replace(OMITTED, "1")
    settings, j = read_settings(state, study), lab[COEFFICIENT]
    if facet == "cause":
        j = _main_predictor(study)
        if j is not None and lab[NO_EFFECT]:
            settings = replace(settings, truth=_without_effect(study.design, settings.truth, j))
    dataset = dataset_of(state)
    return Options(
        settings, facet, j, lab[REPS], lab[TRUE_LENGTHS], dataset.name if dataset else ""
    )


_main_predictor = derived(lambda study: main_predictor(study.design))


def _without_effect(design: Design, truth: tuple[float, ...], j: int) -> tuple[float, ...]:
    """`truth` with 0 for column j and for every power, product and indicator of its variables."""
    own = set(design.variables_of(j))
    return tuple(b if own.isdisjoint(design.variables_of(k)) else 0.0 for k, b in enumerate(truth))


def _obstacle(run: Run, asked: Options) -> str:
    """Why the facet has nothing to draw, if so."""
    if asked.facet == "cause" and asked.j is None:
        return "no_predictor"
    if not run.identified and asked.facet not in ("cloud", "lines"):
        return "unidentified"
    if asked.facet == "cause" and "control" not in run.estimators.names:
        return "no_room"
    return "no_intervals" if asked.facet == "intervals" and not run.world.df else ""


def _painter(name: str, asked: Options, t: Translator) -> Callable[[Run, Translator], Picture]:
    def label(text: str) -> str:
        return datasets.find(asked.dataset).label(text, t.lang) if asked.dataset else text

    painters: dict[str, Callable[[Run, Translator], Picture]] = {
        "cloud": partial(cloud, true_lengths=asked.true_lengths),
        "fan": partial(fan, label=label),
        "histogram": estimates.histogram,
        "settling": estimates.settling,
        "compared": estimates.compared,
        "standardised": estimates.standardised,
        "intervals": estimates.intervals,
        "growth": growth.growth,
        "causes": partial(causes, label=label),
    }
    return painters[name]


@derived
def _drawn(study: Study, asked: Options, t: Translator) -> Drawn:
    """Simulate, and draw the tab's pictures. A short run's samples are live marks, so that a tick
    can add one. A long run's stand still, and cost a tick nothing."""
    settings, facet = asked.settings, asked.facet
    n = settings.scenario.n or study.design.n
    work.expect(n * (5e-7 * study.design.p + 4e-8 * min(asked.reps or 200, MOST_REPS_SHOWN)))
    world = world_of(study, settings.scenario)
    if not world.qr.rank:
        raise Inapplicable("sampling.no_columns", {"sampling.own_rows": {"n": None}})
    most = min(MOST_REPS_SHOWN, reps_within(MOST_CELLS, world))
    reps = min(asked.reps or usual_reps(world), most)
    j, note = choose_column(world.design, asked.j, range(world.design.p), angle_column(world))
    run = open_run(study, settings, j, reps, AGAINST.get(facet, ""))
    obstacle = _obstacle(run, asked)
    main, beside = ((), ()) if obstacle else FACETS[facet]
    beside = beside if run.identified else ()
    live, figures = scoreboard.scoreboard(run, t), {}
    for name in (*main, *beside):
        frame, samples, alt = _painter(name, asked, t)(run, t)
        key, samples = f"sampling-{name}", [mark for mark in samples if _has_points(mark)]
        contents = [mark for mark in frame.marks if _has_points(mark)]
        if reps <= STEPS:
            live.marks[key] = samples
        figures[key] = replace(frame, marks=contents if reps <= STEPS else contents + samples)
        live.text[f"{key}.alt"] = alt
    if facet == "cloud":
        live.text |= scoreboard.lengths(run)
    usual = Scenario(settings.scenario.n, omitted=settings.scenario.omitted * (facet == "cause"))
    values = {
        "scores": OWN_SCORES.get(facet, SCORES[:2]) if settings.scenario == usual else SCORES,
        "note": note,
        "absorbed": bool(world.absorbed.any()),
        "main": main,
        "beside": beside,
        "obstacle": obstacle,
        "cause_caption": caption_key(run),
        "reps": reps,
        "cut": (asked.reps or 0) > most,
        "targets": sorted({min(most, 1000), min(most, 10_000)}),
        "stride": max(2 * STEPS, reps_within(STRIDE_CELLS, world)),
        "n": world.design.n,
        "names": world.design.symbols,
        "j": run.j,
        "angle_column": angle_column(world),
        "has_predictor": main_predictor(world.design) is not None,
        "identified": run.identified,
        "inflation": scoreboard.inflation(run),
        "literal": world.qr.rank <= 2 and world.df <= 1,
        "partial": len(world.design.variables) > 1 and len(world.design.slopes) > 1,
        "has_residual": world.df > 0,
        "spherical": world.noise.spherical,
    }
    return Drawn(figures, values, live)


def _has_points(mark: dict[str, Any]) -> bool:
    return bool(np.size(mark.get("p", mark.get("paths", 0))))


def still(lab: Lab) -> Panel:
    asked = _options(lab)
    drawn = _drawn(lab.study, asked, lab.t)
    sizes = growth.smallest_n(lab.study), growth.LARGEST_N, drawn.values["n"]
    return Panel(
        drawn.figures,
        {
            **drawn.values,
            "names": [lab.label(name) for name in drawn.values["names"]],
            "facet": asked.facet,
            "facets": tuple(FACETS),
            "settings": asked.settings,
            "switches": SWITCHES,
            "strongest": STRONGEST,
            "steps": STEPS,
            "usual_sigma": usual_sigma(lab.study),
            "wrong_truth": len(lab[TRUTH] or ()) not in (0, lab.study.design.p),
            "log_sizes": [math.log10(size) for size in sizes],
        },
    )


def live(lab: Lab) -> Live:
    return _drawn(lab.study, _options(lab), lab.t).live


VIEW = View("sampling", still, live, (*SHARED, FACET, COEFFICIENT, NO_EFFECT, TRUE_LENGTHS, SETUP))
