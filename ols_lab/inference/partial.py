"""What one column x adds to the others (Frisch-Waugh-Lovell).

With M the residual maker of the other columns, x⊥ = Mx and y⊥ = My:

    β̂ₓ = x⊥ᵀy⊥ / x⊥ᵀx⊥,    e = y⊥ − β̂ₓx⊥,    ‖y⊥‖² = β̂ₓ²‖x⊥‖² + ‖e‖²
"""

import math
from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import Fit, fit_ols
from ols_lab.geometry.frame import Frame, frame_of
from ols_lab.inference.squares import NEGLIGIBLE
from ols_lab.model.design import Design


@dataclass(frozen=True, eq=False)
class Partial:
    x_rest: Array
    """x⊥. Exactly zero if x is a combination of the others."""
    y_rest: Array
    """y⊥, the residual of the model without x."""
    x_length: float
    """‖x⊥‖."""
    slope: float | None
    """The slope of y⊥ on x⊥, worked out without the full model. It is None if x⊥ is zero."""
    rss_without: float
    rss_with: float
    frame: Frame
    """x over the span of the others: its `y` is x, and its `y_hat` the shadow of x."""
    centred: bool
    """Whether the frame's origin is x̄·1."""
    own_share: float | None
    """‖x⊥‖² over the sum of squares of x, centred if the others hold the intercept: 1/VIF."""

    @property
    def along(self) -> float:
        """The signed length of the projection of y⊥ onto x⊥. Its square is the fall in RSS."""
        return (self.slope or 0.0) * self.x_length

    @property
    def r2(self) -> float | None:
        """The partial R²: the share of `rss_without` that x removes."""
        return min(1.0, self.along**2 / self.rss_without) if self.rss_without else None

    @property
    def raw_slope(self) -> float | None:
        """The slope of y⊥ on x itself rather than on x⊥. It is `slope` times `own_share`."""
        return None if self.slope is None else self.slope * (self.own_share or 0.0)

    @property
    def steepest(self) -> float:
        """‖y⊥‖/‖x⊥‖, the slope that a perfect fit would have."""
        return math.sqrt(self.rss_without) / self.x_length if self.x_length else 0.0

    def rss_at(self, slope: float) -> float:
        """‖y⊥ − slope·x⊥‖²: the least RSS of the full model with x's coefficient held there."""
        miss = slope * self.x_length - self.along
        return self.rss_with + (miss * miss if abs(miss) > NEGLIGIBLE * abs(self.along) else 0.0)


def partial_out(design: Design, full: Fit, j: int) -> Partial:
    """Regress y and column j on the other columns of `design`, whose own fit is `full`."""
    others = np.delete(design.X, j, axis=1) if design.p > 1 else np.zeros((design.n, 1))
    intercept, x = design.intercept and j > 0, design.X[:, j]
    of_x, of_y = fit_ols(others, x, intercept), fit_ols(others, design.y, intercept)
    adds = bool(of_x.rss) and of_x.qr.rank < full.qr.rank
    x_rest, length = (of_x.e, math.sqrt(of_x.rss)) if adds else (np.zeros_like(x), 0.0)
    slope = None
    if adds:
        along = float((x_rest / length) @ of_y.e)
        slope = along / length if abs(along) > NEGLIGIBLE * math.sqrt(of_y.rss) else 0.0
    shared = float(np.sum(of_x.coordinates[intercept:] ** 2))
    centred = intercept and of_x.qr.rank > 1
    frame = frame_of(of_x, np.zeros(of_x.qr.rank), centred)
    frame.y[2] = length
    return Partial(
        x_rest=x_rest,
        y_rest=of_y.e,
        x_length=length,
        slope=slope,
        rss_without=of_y.rss,
        rss_with=full.rss if adds else of_y.rss,
        frame=frame,
        centred=centred,
        own_share=length**2 / (shared + length**2) if adds or shared else None,
    )
