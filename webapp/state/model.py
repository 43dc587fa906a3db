"""The parameters that make a Model. Nothing else in the web app lists them."""

from typing import Any

from ols_lab.model.spec import Model
from webapp.state.params import Param, flag, text, texts
from webapp.state.state import Fields, State

Y = text("y", "table")
X = texts("x", "table")
INTERCEPT = flag("intercept", True, "table")
MODEL: tuple[Param[Any], ...] = (Y, X, INTERCEPT)
"""A change to one of these gives X other columns, so the page forgets β."""

FITTING: tuple[Param[Any], ...] = ()
"""The rest of the Model. A change to one of these keeps X's columns, and so keeps β."""


def model_of(state: State) -> Model:
    return Model(state[Y], state[X], state[INTERCEPT])


def model_fields(model: Model) -> Fields:
    """The parameters that ask for this model."""
    return {Y.name: [model.y], X.name: model.x or [""], INTERCEPT.name: [str(+model.intercept)]}
