"""The Table record: named columns of numbers or text, as they were read."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ols_lab.arrays import Array
from ols_lab.problems import Note, Problem

Kind = Literal["number", "date", "text"]


@dataclass(frozen=True)
class Reading:
    """The user's answers to what a file can leave open. Empty or None means "work it out"."""

    decimal: str = ""
    dates: str = ""
    header: bool | None = None
    typos: str = ""


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is NaN where a cell is missing. In a text column it indexes `levels`.

    A column with a `fault`, such as a typo among numbers, stops a model only if it is used.
    """

    name: str
    kind: Kind
    cells: np.ndarray[Any, Any]
    values: Array
    levels: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    is_label: bool = False
    """Row names or a row counter: never a default choice."""
    decimal: str = "."
    fault: Problem | None = None
    notes: tuple[Note, ...] = ()

    def check(self, as_response: bool = False) -> None:
        """Raise the column's fault, if it has one. A response cannot be read as categories."""
        if fault := self.fault:
            kept = (c for c in fault.choices if not (as_response and c.code.endswith(".text")))
            raise Problem(fault.code, tuple(kept), **fault.values)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    notes: tuple[Note, ...]
    separator: str
    """By name, such as "comma"; "typed" for a matrix or lists."""
    has_header: bool
    intercept: bool = True
    """Whether a model that does not say so has an intercept. `A` with `b` is taken as given."""

    @property
    def n(self) -> int:
        return len(self.columns[0].values)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: str) -> Column | None:
        """The column of that name; else with that name in another header row; else the only one
        that differs from it in case alone."""
        for column in self.columns:
            if column.name == name:
                return column
        alike = [c for c in self.columns if name in c.aliases] or [
            c for c in self.columns if c.name.lower() == name.lower()
        ]
        return alike[0] if len(alike) == 1 else None
