"""The models tried, as plots of their scores and as triangles on one hypotenuse."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ols_lab.inference.comparison import Score, Terms
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.drawing.marks import Mark
from webapp.drawing.triangle import arc, framed, xy
from webapp.views.compare.history import Step

STYLES = {"r2": ("fit", False), "adj_r2": ("c1", True), "aic": ("c3", False), "bic": ("c5", True)}
"""Each criterion's colour, and whether its line is dashed."""
LEAST_RESIDUAL, SHORT_RESIDUAL = 1e-7, 0.14
"""The fan is shown in close-up when ‖e‖, as a share of the hypotenuse, lies between these."""


@dataclass(frozen=True)
class Entry:
    """One model of the list. `number` counts from 1."""

    number: int
    terms: Terms
    step: Step
    score: Score
    current: bool
    best: frozenset[str]
    """The criteria by which no other model is better."""

    @property
    def length(self) -> float:
        """‖e‖."""
        return math.sqrt(self.score.squares.rss)


def _numbers(entries: Sequence[Entry], title: str) -> Axis:
    """The horizontal axis, with a tick for each model's number."""
    ticks = [(entry.number, str(entry.number)) for entry in entries]
    return Axis(title, entries[0].number - 0.5, entries[-1].number + 0.5, ticks)


def scores(entries: Sequence[Entry], names: Mapping[str, str], title: str, across: str) -> Chart:
    """The criteria `names`, each model joined to the one that it came from."""
    first, every = entries[0].number, []
    contents: list[Mark] = []
    for key, name in names.items():
        colour, dashed = STYLES[key]
        values = np.array([getattr(entry.score, key) for entry in entries], dtype=float)
        spots = points([entry.number for entry in entries], values)
        links = [
            (spots[parent + 1 - first], spot)
            for entry, spot in zip(entries, spots, strict=True)
            if (parent := entry.step.parent) is not None and parent + 1 >= first
        ]
        defined = spots[np.isfinite(values)]
        contents += [marks.lines(links, colour, dash=dashed), marks.dots(defined, colour, size=3)]
        contents += [marks.label(spot, name, colour) for spot in defined[-1:]]
        best = spots[[key in entry.best for entry in entries]]
        contents.append(marks.dots(best, colour, size=7, hollow=True, name=f"best-{key}"))
        every.append(values)
    up = axis(title, *every, pad=0.22, ticks=5)
    bands = [
        marks.boxes([(e.number - 0.4, up.low)], [(e.number + 0.4, up.high)], "floor", width=0)
        for e in entries
        if e.current
    ]
    return Chart(_numbers(entries, across), up, [*bands, *contents])


def lengths(entries: Sequence[Entry], title: str, across: str) -> Chart:
    """‖e‖ as one bar a model."""
    bars = [
        marks.boxes(
            [(entry.number - 0.3, 0)],
            [(entry.number + 0.3, entry.length)],
            "e",
            fill=0.85 if entry.current else 0.25,
        )
        for entry in entries
    ]
    up = axis(title, 0, [entry.length for entry in entries], pad=0.04, ticks=4)
    return Chart(_numbers(entries, across), up, bars)


def close_up(entries: Sequence[Entry]) -> float | None:
    """How far around y the fan is shown, if the whole of it would make the current e too short."""
    tip = next(entry for entry in entries if entry.current).score.squares.triangle[1]
    return 3 * abs(1 - tip) if LEAST_RESIDUAL < abs(1 - tip) < SHORT_RESIDUAL else None


def fan(entries: Sequence[Entry], origin: str) -> Chart:
    """Every model's right triangle, turned about y into the page. Each ŷ is on the half circle."""
    start, y = (0, 0), (1, 0)
    contents = [marks.line([xy(z) for z in arc(0.5, 0.5, 180)], "grid", width=1.5)]
    for entry in sorted(entries, key=lambda entry: entry.current):
        sums = entry.score.squares
        tip = xy(sums.triangle[1])
        if not entry.current:
            contents += [
                marks.line([start, tip], "fit", width=1, alpha=0.25),
                marks.line([tip, y], "e", width=1.2, alpha=0.55),
                marks.dots([tip], "muted", size=3, label=str(entry.number), minor=True, plain=True),
            ]
            continue
        contents += [
            marks.area([start, tip, y], "fit", fill=0.07),
            marks.arrow(start, tip, "fit", width=3, label="ŷ", at=0.55),
            marks.line([tip, y], "e", width=3.5, label="e", at=0.5, name="e"),
            marks.dots([tip], "fit", label=str(entry.number), plain=True),
        ]
        contents += [marks.right_angle(tip, start, y, "e")] * bool(sums.ess and sums.rss)
    contents += [
        marks.arrow(start, y, "y", width=3, label="y"),
        marks.dots([start], "muted", label=origin),
    ]
    if reach := close_up(entries):
        return framed([1 - reach, 1 + 1j * reach], contents, pad=(0.2 * reach, 0.14 * reach))
    return framed([0, 1 + 0.5j], contents, pad=(0.14, 0.08))
