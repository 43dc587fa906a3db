"""The Model: everything that a user chooses about a fit."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Model:
    """As asked for, an empty `y` and None stand for the defaults. A Result holds the Model as it
    was fitted, with those filled in and with no `formula`."""

    y: str = ""
    x: tuple[str, ...] | None = None
    intercept: bool | None = None
    exclude: tuple[int, ...] = ()
    """The rows to leave out, counted from 1."""
    robust: bool = False
    """Whether the covariance of β̂ is HC3 rather than the classical one."""
    formula: str = ""
    """If it is given, it stands in place of `y`, `x` and `intercept`."""

    def without_row(self, row: int) -> "Model":
        """For the table once that row is deleted, and the later ones have moved up."""
        return replace(self, exclude=tuple(r - (r > row) for r in self.exclude if r != row))
