"""The estimates closing in as n grows."""

import math
from dataclasses import replace

import numpy as np

from ols_lab.arrays import Array
from ols_lab.simulation.simulate import batches
from ols_lab.simulation.world import Scenario, build_world
from webapp.content.language import Translator
from webapp.drawing import marks
from webapp.drawing.figure import Axis, Chart, axis, points
from webapp.state.study import Study, derived
from webapp.views.sampling.picture import Picture
from webapp.views.sampling.run import STEPS, TRUTH_COLOUR, Run

LARGEST_N = 2000
SIZES, SAMPLES_A_SIZE = 8, 30
TICKS = (3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000)


def smallest_n(study: Study) -> int:
    """The lower end of the slider for n."""
    rank = study.fit.qr.rank
    return max(rank + 2, min(study.design.n, 2 * rank + 1))


@derived
def _by_size(study: Study, scenario: Scenario, seed: int, j: int) -> Array:
    """One row for each n at which βⱼ is identified. It holds n, the exact bias, the exact standard
    deviation, and then β̂ⱼ − βⱼ in SAMPLES_A_SIZE samples."""
    rows = []
    for n in np.geomspace(smallest_n(study), LARGEST_N, SIZES).round().astype(int).tolist():
        world = build_world(study.design, study.fit.qr, replace(scenario, n=n))
        if j < world.design.p and world.qr.identified[j]:
            weights = world.weights[:, [j]]
            errors = [batch.error[:, j] for batch in batches(world, seed, SAMPLES_A_SIZE)]
            moments = world.mean_error @ weights, world.noise.sd_of(weights)
            rows.append(np.concatenate([[n], *moments, *errors]))
    return np.reshape(rows, (-1, 3 + SAMPLES_A_SIZE))


def growth(run: Run, t: Translator) -> Picture:
    settings, n = run.settings, run.world.design.n
    by_size = _by_size(run.study, replace(settings.scenario, n=None), settings.seed, run.j)
    at, bias, sd = np.log10(by_size[:, 0]), by_size[:, 1], by_size[:, 2]
    band = run.estimate(np.concatenate([bias + 2 * sd, (bias - 2 * sd)[::-1]]))
    here = math.log10(n)
    own = run.estimate(run.estimators.bias[0] + run.estimators.sd[0] * np.array([-2, 2]))
    low = min(here, math.log10(smallest_n(run.study))) - 0.12
    high = max(here, math.log10(LARGEST_N)) + 0.12
    ticks = [(math.log10(k), str(k)) for k in TICKS if low <= math.log10(k) <= high]
    earlier = points(at[:, None], run.estimate(by_size[:, 3:])).reshape(-1, 2)
    level, name = [(low, run.truth), (high, run.truth)], t("sampling.true", index=run.index(t))
    frame = Chart(
        Axis("n", low, high, ticks),
        axis(t("sampling.estimate", index=run.index(t)), band, own, run.truth, pad=0.12, ticks=5),
        [
            marks.area(points([*at, *at[::-1]], band), "fit", fill=0.12),
            marks.dots(earlier, "muted", size=1.5, alpha=0.5),
            marks.line(level, TRUTH_COLOUR, dash=True, label=name, at=0.9),
            marks.line(points(here, own), "fit", width=2, label=f"n = {n}", plain=True),
        ],
    )
    estimates = points(round(here, 3), run.estimate(run.errors[:STEPS, 0]))
    alt = t("sampling.alt.growth", n=n, low=float(own[0]), high=float(own[1]), truth=run.truth)
    return Picture(frame, [marks.dots(estimates, "fit", size=3, alpha=0.5)], alt)
