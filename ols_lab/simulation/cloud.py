"""Three coordinates for each sample's y, with the true Xβ at the origin and col(X) as the floor."""

import numpy as np

from ols_lab.arrays import Array
from ols_lab.simulation.simulate import Batch
from ols_lab.simulation.world import World, any_outside, unit_outside


def cloud_axes(world: World, j: int) -> Array:
    """n × 3 orthonormal directions, zero where there is no room for one: that in which β̂ⱼ
    grows, another in col(X), and one outside it. They hold E[ε] as far as they can."""
    Q = world.qr.Q
    axes = np.zeros((world.qr.rank, 0))
    for candidate in (world.solver[j], Q.T @ world.mean_error, *np.eye(world.qr.rank)[:2]):
        if axes.shape[1] < 2 and (direction := unit_outside(axes, candidate)).any():
            axes = np.column_stack([axes, direction])
    up = unit_outside(Q, world.mean_error)
    floor = np.pad(Q @ axes, ((0, 0), (0, 2 - axes.shape[1])))
    return np.column_stack([floor, up if up.any() else any_outside(Q)])


def upright(batch: Batch, shadows: Array) -> Array:
    """Each triangle Xβ, ŷ, y at its true size, turned to stand over its shadow on the floor."""
    floor = shadows[:, :2]
    stretch = np.linalg.norm(batch.inside, axis=1) / np.linalg.norm(floor, axis=1)
    return np.column_stack([floor * stretch[:, None], np.linalg.norm(batch.e, axis=1)])
