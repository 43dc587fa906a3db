"""Many samples solved together from one factorisation, a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.inference.distributions import t_critical
from ols_lab.simulation.world import World

LEVEL = 0.95
BATCH_CELLS = 2**17
"""A batch holds about this many errors in all, with its number of samples kept in BATCH_SAMPLES."""
BATCH_SAMPLES = (4, 500)


@dataclass(frozen=True, eq=False)
class Batch:
    """A batch of samples. Each array has one row, or one entry, for each sample."""

    epsilon: Array
    inside: Array
    """Qᵀε: the vector ŷ − Xβ = Hε in the basis Q."""
    e: Array
    """Mε."""
    error: Array
    """β̂ − β."""
    margin: Array
    """t·s, which times `classical_sd` is half the classical interval. NaN if n = rank."""


@dataclass(frozen=True, eq=False)
class Totals:
    """One entry a coefficient; NaN where it is undefined."""

    bias: Array
    sd: Array
    coverage: Array


def batch_size(n: int) -> int:
    return int(np.clip(BATCH_CELLS // n, *BATCH_SAMPLES))


def draw_batch(world: World, seed: int, index: int, most: int | None = None) -> Batch:
    """Draw batch number `index`, or its first `most` samples. Each batch has its own random stream,
    so a longer run begins with the samples of a shorter one."""
    size, Q = batch_size(world.design.n), world.qr.Q
    epsilon = world.noise.draw(np.random.default_rng([seed, index]), min(size, most or size))
    epsilon += world.mean_error
    inside = epsilon @ Q
    if world.df:
        e = epsilon - inside @ Q.T
        s = np.sqrt(np.einsum("ki,ki->k", e, e) / world.df)
        margin = t_critical(world.df, LEVEL) * s
    else:
        e, margin = np.zeros_like(epsilon), np.full(len(epsilon), np.nan)
    return Batch(epsilon, inside, e, inside @ world.solver.T, margin)


def batches(world: World, seed: int, reps: int) -> Iterator[Batch]:
    for index, start in enumerate(range(0, reps, batch_size(world.design.n))):
        yield draw_batch(world, seed, index, reps - start)


def simulate(world: World, seed: int, reps: int) -> Totals:
    """The bias, spread and coverage over `reps` samples. Only running sums are kept, and they are
    taken about the exact bias so that nothing cancels."""
    centre, classical = world.mean_error @ world.weights, world.classical_sd
    total, squares, hits = np.zeros((3, world.design.p))
    for batch in batches(world, seed, reps):
        about = batch.error - centre
        total += about.sum(axis=0)
        squares += np.einsum("kj,kj->j", about, about)
        hits += (np.abs(batch.error) <= np.outer(batch.margin, classical)).sum(axis=0)
    variance = (squares - total**2 / reps) / (reps - 1) if reps > 1 else squares * np.nan
    defined = world.qr.identified & (world.df > 0)
    return Totals(centre + total / reps, np.sqrt(variance), np.where(defined, hits / reps, np.nan))
