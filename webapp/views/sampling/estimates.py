"""Pictures of one coefficient's estimates: histograms, the running mean and the intervals."""

import math

import numpy as np

from ols_lab.arrays import Array
from ols_lab.simulation import scores
from webapp.content.language import Translator
from webapp.content.numerals import show
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, log_axis, points
from webapp.drawing.marks import Mark
from webapp.views.sampling.picture import Picture
from webapp.views.sampling.run import STEPS, TRUTH_COLOUR, Run

REACH = 4
"""Histograms span this many standard deviations each way."""
PEAK = float(scores.normal_density(np.zeros(1))[0])
BELL = np.linspace(-REACH, REACH, 65)
MOST_INTERVALS = 50
WIDEST = 5
"""In a comparison, the axis makes room for at most this multiple of the smallest spread."""
COLOURS = {"ols": "fit", "gls": "good", "control": "good"}


def _bars(run: Run, k: int = 0) -> tuple[Array, Array]:
    """Estimator k's bin edges and heights, in its own standard deviations about its own mean.
    Drawn one at a time, the bars grow toward their full height."""
    edges = np.linspace(-REACH, REACH, 22 if run.reps < 1000 else 34 if run.reps < 5000 else 62)
    z = (run.errors[:, k] - run.estimators.bias[k]) / run.estimators.sd[k]
    return edges, scores.density(z, edges, max(run.reps, STEPS)).round(3)


def _placed(run: Run, z: Array, k: int = 0) -> Array:
    """Convert estimator k's standardised values z to the coefficient's own units."""
    return run.estimate(run.estimators.bias[k] + run.estimators.sd[k] * z)


def _boxes(edges: Array, base: float, heights: Array, colour: str) -> Mark:
    filled = heights > 0
    corners = points(edges[:-1], base)[filled], points(edges[1:], base + heights)[filled]
    return marks.boxes(*corners, colour, fill=0.4, name="bars")


def _truth_line(run: Run, t: Translator, top: float) -> Mark:
    ends, name = [(run.truth, 0), (run.truth, top)], t("sampling.true", index=run.index(t))
    return marks.line(ends, TRUTH_COLOUR, dash=True, label=name, at=0.97)


def _described(run: Run, t: Translator) -> str:
    errors = run.errors[:, 0]
    mean, sd = float(run.estimate(errors.mean())), run.settings.sigma * scores.spread(errors)
    return t("sampling.alt.estimates", reps=run.reps, mean=mean, sd=show(sd), truth=run.truth)


def histogram(run: Run, t: Translator) -> Picture:
    """A histogram of the estimates, under the normal curve that the classical theory predicts."""
    edges, heights = _bars(run)
    xs, bell = _placed(run, edges), run.estimate(run.classical_sd * BELL)
    theory = scores.normal_density(BELL) * run.estimators.sd[0] / run.classical_sd
    top = 1.25 * max(theory.max(), 1.2 * PEAK, heights.max() * (run.reps > STEPS))
    curve = marks.line(points(bell, theory), "ink", label=t("sampling.theory"), at=0.68, minor=True)
    frame = Chart(
        axis(t("sampling.estimate", index=run.index(t)), xs, bell, pad=0, ticks=6),
        Axis("", 0, top),
        [curve, _truth_line(run, t, top)],
    )
    samples = [_boxes(xs, 0, heights, "fit")]
    if run.reps <= STEPS:
        newest = (float(run.estimate(run.errors[-1, 0])), 0.04 * top)
        samples.append(marks.dots([newest], "fit", size=5, glides=True))
    return Picture(frame, samples, _described(run, t))


def standardised(run: Run, t: Translator) -> Picture:
    """A histogram of the standardised estimates, so that only its shape changes with n."""
    edges, heights = _bars(run)
    top = 1.1 * max(1.4 * PEAK, heights.max() * (run.reps > STEPS))
    curve = marks.line(points(BELL, scores.normal_density(BELL)), "ink", at=0.68, minor=True)
    frame = Chart(
        axis(t("sampling.standardised"), BELL, pad=0),
        Axis("", 0, top),
        [curve | {"label": t("sampling.errors.normal")}],
    )
    return Picture(frame, [_boxes(edges, 0, heights, "fit")], _described(run, t))


def settling(run: Run, t: Translator) -> Picture:
    """The mean of the first k estimates, in the funnel where an unbiased one mostly stays."""
    bias, sd, last = run.estimators.bias[0], run.estimators.sd[0], max(run.reps, STEPS)
    ks = np.geomspace(1, last, 30)
    half = 2 * sd / np.sqrt(ks)
    funnel = points(np.log10([*ks, *ks[::-1]]), run.estimate(np.concatenate([half, -half[::-1]])))
    level = [(0, run.truth), (math.log10(last), run.truth)]
    frame = Chart(
        log_axis(t("sampling.samples"), 0, 1.02 * math.log10(last)),
        axis(t("sampling.running"), funnel[:, 1], run.estimate(bias + half), ticks=5),
        [marks.area(funnel, TRUTH_COLOUR, fill=0.12), marks.line(level, TRUTH_COLOUR, dash=True)],
    )
    counts = np.unique(np.geomspace(1, run.reps, 120).round().astype(int))
    means = run.estimate(scores.running_mean(run.errors[:, 0])[counts - 1])
    path = points(np.log10(counts).round(3), means)
    samples = [marks.line(path, "fit", name="mean"), marks.dots(path[-1:], "fit", glides=True)]
    return Picture(frame, samples, _described(run, t))


def intervals(run: Run, t: Translator) -> Picture:
    """The newest classical intervals. One that misses is thicker, and has a ring."""
    errors, half_widths = run.errors[-MOST_INTERVALS:, 0], run.half_widths[-MOST_INTERVALS:]
    kept = run.first_samples
    early = kept.error[:, run.j]
    # The frame comes from the first samples, which are the same however many have been drawn.
    width = float(np.quantile(kept.margin, 0.8)) * run.classical_sd
    span = np.quantile(early, (0.02, 0.98)) + np.array([-width, width])
    top = 1.1 * MOST_INTERVALS
    frame = Chart(
        axis(t("sampling.intervals", index=run.index(t)), run.estimate(span), run.truth, ticks=6),
        Axis("", 0, top),
        [_truth_line(run, t, top)],
    )
    rows, hit = np.arange(1, len(errors) + 1), np.abs(errors) <= half_widths
    low, middle, high = (points(run.estimate(errors + s * half_widths), rows) for s in (-1, 0, 1))
    samples = [
        marks.segments(low[hit], high[hit], "fit", width=1.4, alpha=0.65, name="hits"),
        marks.dots(middle[hit], "fit", size=1.6),
        marks.segments(low[~hit], high[~hit], "bad", width=2.4, name="misses"),
        marks.dots(middle[~hit], "bad", size=3.2, hollow=True),
    ]
    alt = t("sampling.alt.intervals", count=len(errors), missed=int((~hit).sum()))
    return Picture(frame, samples, alt)


def compared(run: Run, t: Translator) -> Picture:
    """One histogram an estimator, on the same samples, over a bar of ±2 standard deviations."""
    names, sd, sigma = run.estimators.names, run.estimators.sd, run.settings.sigma
    # A far wider estimator runs off the picture, which would otherwise flatten the rest to spikes.
    reaches = 3.5 * np.minimum(1, WIDEST * sd.min() / sd)
    ends = [_placed(run, np.array([-reach, reach]), k) for k, reach in enumerate(reaches)]
    x = axis(t("sampling.estimate", index=run.index(t)), *ends, run.truth, pad=0.02, ticks=6)
    top = len(names) + 0.25
    floors = [[(x.low, k), (x.high, k)] for k in range(len(names))]
    frame = Chart(x, Axis("", -0.06, top), [marks.lines(floors, "grid", width=1)])
    samples, sentences = [], []
    for k, name in enumerate(names):
        (edges, heights), base = _bars(run, k), len(names) - 1 - k
        colour, errors = COLOURS.get(name, "muted"), run.errors[:, k]
        heights = heights * 0.56 / max(PEAK, heights.max()) * math.sqrt(sd.min() / sd[k])
        mean, width = float(run.estimate(errors.mean())), sigma * scores.spread(errors)
        if "control" in names:
            title = t(f"sampling.cause.{name}", mean=show(mean, 3))
        else:
            title = t(f"sampling.rival.{name}", sd=show(width, 3))
        samples += [
            _boxes(_placed(run, edges, k), base, heights.round(3), colour),
            marks.line(points([mean - 2 * width, mean + 2 * width], base), colour, width=3.5),
            marks.label((x.low + 0.01 * (x.high - x.low), base + 0.72), title, colour, fixed=True),
        ]
        sentences.append(title)
    truth = _truth_line(run, t, top) | {"at": 1, "width": 1.2, "minor": True}
    return Picture(frame, [truth, *samples], t("list.comma").join(sentences))
