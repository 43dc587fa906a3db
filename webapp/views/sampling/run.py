"""The samples behind the pictures. Batches are cached one by one, so a longer run only adds."""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array, Indices
from ols_lab.simulation import rivals, scores
from ols_lab.simulation.cloud import cloud_axes, upright
from ols_lab.simulation.simulate import batch_size, batches, draw_batch
from ols_lab.simulation.world import Scenario, World, main_predictor
from webapp.content.language import Translator
from webapp.content.numerals import subscript
from webapp.drawing.sample import thin
from webapp.state.study import Study, derived
from webapp.views.sampling.settings import Settings, reps_within, world_of

STEPS = 100
"""Up to this many samples can be drawn one at a time, by ticks."""
MOST_KEPT, KEPT_CELLS = 400, 500_000
"""Limits on `FirstSamples`: their number, and their number times the larger of n and p."""
MOST_ROWS = 60
PLAIN_TO_SEE = (1.7, 0.0, 1.5)
"""A place in the cloud whose triangle is open and faces the camera."""
TRUTH_COLOUR = "c2"
"""For β and ε, which real data never shows."""


@dataclass(frozen=True, eq=False)
class Estimators:
    """Linear estimators of one coefficient, least squares first, with their exact moments."""

    names: tuple[str, ...]
    weights: Array
    """One column a for each estimator, whose estimate is aᵀy."""
    bias: Array
    sd: Array


@dataclass(frozen=True, eq=False)
class FirstSamples:
    """The first samples in enough detail to draw each, one a row."""

    rows: Indices
    """The indices of the observations that are drawn."""
    epsilon: Array
    """The errors of those observations."""
    error: Array
    """β̂ − β."""
    margin: Array
    """t*·s, as in `Batch.margin`."""
    shadows: Array
    """y, projected onto the scene's three axes."""
    upright: Array
    """y, placed so that its triangle has its true size."""


@dataclass(frozen=True, eq=False)
class Run:
    """`reps` samples as they bear on coefficient j. The arrays are in units of σ."""

    study: Study
    settings: Settings
    world: World
    j: int
    estimators: Estimators
    errors: Array
    """Estimate − truth: one sample a row, one estimator a column."""
    half_widths: Array
    """Half the width of each sample's classical 95% interval."""
    angles: Array
    """One sample a row: the angles that e and ε make with `angle_column`, centred if there is an
    intercept."""

    @property
    def reps(self) -> int:
        return len(self.errors)

    @property
    def identified(self) -> bool:
        return bool(self.world.qr.identified[self.j])

    @property
    def truth(self) -> float:
        return float(self.settings.beta_in(self.world)[self.j])

    @property
    def classical_sd(self) -> float:
        return float(self.world.classical_sd[self.j])

    def index(self, t: Translator) -> str:
        """The coefficient's subscript."""
        return subscript(t.index(self.j, self.world.design.intercept))

    @property
    def first_samples(self) -> FirstSamples:
        return _first_samples(self.study, self.settings.scenario, self.settings.seed, self.j)

    @property
    def shown(self) -> int:
        """The sample drawn in full: the newest, or in a long run one that is plain to see."""
        if self.reps <= STEPS:
            return self.reps - 1
        shadows = self.first_samples.shadows[:STEPS]
        middle = shadows.mean(axis=0)
        wanted = np.where(np.abs(middle) > PLAIN_TO_SEE, middle, PLAIN_TO_SEE)
        return int(np.argmin(np.linalg.norm(shadows - wanted, axis=1)))

    def estimate(self, error: Array | float) -> Array:
        """Convert an error β̂ⱼ − βⱼ in units of σ to an estimate in the coefficient's own units."""
        return np.asarray(self.truth + self.settings.sigma * error)


def open_run(study: Study, settings: Settings, j: int, reps: int, against: str) -> Run:
    """`against` is what least squares is compared with: "rivals", "control" or nothing."""
    scenario = settings.scenario
    world = world_of(study, scenario)
    count = math.ceil(reps / batch_size(world.design.n))
    parts = [_batch(study, scenario, settings.seed, j, against, index) for index in range(count)]
    errors, half_widths, angles = (np.concatenate(part)[:reps] for part in zip(*parts, strict=True))
    compared = _estimators(study, scenario, j, against)
    return Run(study, settings, world, j, compared, errors, half_widths, angles)


def angle_column(world: World) -> int:
    """The column whose angle with e is measured."""
    j = main_predictor(world.design)
    return int(world.qr.basis[0]) if j is None else j


@derived
def _estimators(study: Study, scenario: Scenario, j: int, against: str) -> Estimators:
    world = world_of(study, scenario)
    found = {"ols": world.weights[:, j]}
    if world.qr.identified[j] and against == "rivals":
        found = rivals.estimators(world, j)
    if against == "control" and (weights := rivals.controlling(world, j)) is not None:
        found["control"] = weights
    A = np.column_stack(list(found.values()))
    return Estimators(tuple(found), A, world.mean_error @ A, world.noise.sd_of(A))


@derived
def _batch(
    study: Study, scenario: Scenario, seed: int, j: int, against: str, index: int
) -> tuple[Array, Array, Array]:
    """One batch's part of a Run's `errors`, `half_widths` and `angles`."""
    world = world_of(study, scenario)
    batch, x = draw_batch(world, seed, index), world.design.X[:, angle_column(world)]
    if world.design.intercept and np.ptp(x):
        # A column of years points almost along the ones, which would hide how ε leans toward it.
        x = x - x.mean()
    return (
        batch.epsilon @ _estimators(study, scenario, j, against).weights,
        batch.margin * world.classical_sd[j],
        np.column_stack([scores.angles(batch.e, x), scores.angles(batch.epsilon, x)]),
    )


@derived
def _first_samples(study: Study, scenario: Scenario, seed: int, j: int) -> FirstSamples:
    world = world_of(study, scenario)
    rows, axes = thin(world.design.n, MOST_ROWS), cloud_axes(world, j)
    parts = []
    for batch in batches(world, seed, max(STEPS, min(MOST_KEPT, reps_within(KEPT_CELLS, world)))):
        shadows = batch.epsilon @ axes
        places = shadows, upright(batch, shadows)
        parts.append((batch.epsilon[:, rows], batch.error, batch.margin, *places))
    return FirstSamples(rows, *map(np.concatenate, zip(*parts, strict=True)))
