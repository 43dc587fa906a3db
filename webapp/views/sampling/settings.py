"""The parameters of a simulation, which the page and POST /api/simulate share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ols_lab import limits
from ols_lab.arrays import Array
from ols_lab.estimate.trial import try_beta
from ols_lab.model.terms import check_size
from ols_lab.problems import Problem, TooLarge
from ols_lab.simulation.noise import SHAPES
from ols_lab.simulation.world import Scenario, World, build_world
from webapp.state.params import Param, choice, integer, number, numbers
from webapp.state.state import State
from webapp.state.study import Study, derived

MOST_REPS = 1_000_000
MOST_CELLS = 30_000_000
"""The limit on the number of samples times the larger of n and p."""
USUAL_REPS, FEWEST_USUAL_REPS, USUAL_CELLS = 1000, 200, 2_000_000
STRONGEST = 2
"""The largest value of `curve`, `omitted`, `shift` and `unequal`."""


def _read_reps(given: Sequence[str]) -> int | None:
    if number("reps", 0, -math.inf, math.inf).read(given) > MOST_REPS:
        raise TooLarge("too_many_reps", parameter="reps", limit=MOST_REPS)
    return integer("reps", None, 1, MOST_REPS).read(given)


TRUTH = numbers("truth", limits.COEFFICIENT)
SIGMA = number("sigma", None, 1e-120, 1e120, "model")
REPS = Param("reps", None, _read_reps, "table")
SEED = integer("seed", 1, 0, 2**53)
SIZE = integer("n", None, 2, limits.ROWS, "table")
CURVE = number("curve", 0.0, 0, STRONGEST)
OMITTED = number("omitted", None, 0, STRONGEST)
SHIFT = number("shift", 0.0, 0, STRONGEST)
UNEQUAL = number("unequal", 0.0, 0, STRONGEST)
AR = number("ar", 0.0, -0.999, 0.999)
COLLINEAR = number("collinear", 0.0, 0, 1)
ERRORS = choice("errors", tuple(SHAPES), "normal")
SHARED = (TRUTH, SIGMA, REPS, SEED, SIZE, CURVE, OMITTED, SHIFT, UNEQUAL, AR, COLLINEAR, ERRORS)


@dataclass(frozen=True)
class Settings:
    scenario: Scenario
    truth: tuple[float, ...]
    """The true coefficients of X's own columns, which do not include a twin column."""
    sigma: float
    seed: int

    def beta_in(self, world: World) -> Array:
        """The true β. A twin column has no effect on y, and a bend that X can follow is in β."""
        given = np.pad(self.truth, (0, world.design.p - len(self.truth)))
        return np.asarray(given + self.sigma * world.absorbed)


def read_settings(state: State, study: Study) -> Settings:
    truth = state[TRUTH] or tuple(study.fit.beta.tolist())
    if len(truth) != study.design.p:
        raise Problem("truth_length", parameter=TRUTH.name, given=len(truth), p=study.design.p)
    try_beta(study.fit, np.array(truth))  # refuses a β whose Xβ would overflow
    check_size(state[SIZE] or 0, len(study.design.slopes))
    scenario = Scenario(
        n=state[SIZE],
        curve=state[CURVE],
        omitted=state[OMITTED] or 0.0,
        shift=state[SHIFT],
        unequal=state[UNEQUAL],
        ar=state[AR],
        collinear=state[COLLINEAR],
        errors=state[ERRORS],
    )
    return Settings(scenario, truth, state[SIGMA] or usual_sigma(study), state[SEED])


@derived
def usual_sigma(study: Study) -> float:
    """The default σ, which is σ̂. Without one, it is a quarter of the standard deviation of y, or
    of |y| if y is constant."""
    y = study.design.y
    return study.summary.sigma or float(y.std() if np.ptp(y) else abs(y[0])) / 4 or 1.0


@derived
def world_of(study: Study, scenario: Scenario) -> World:
    return build_world(study.design, study.fit.qr, scenario)


def reps_within(cells: int, world: World) -> int:
    return cells // max(world.design.n, world.design.p)


def usual_reps(world: World) -> int:
    return max(FEWEST_USUAL_REPS, min(USUAL_REPS, reps_within(USUAL_CELLS, world)))
