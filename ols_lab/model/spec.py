"""The Model: everything that a user chooses about a fit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    """An empty `y` and an `x` of None ask for the defaults."""

    y: str = ""
    x: tuple[str, ...] | None = None
    intercept: bool = True
