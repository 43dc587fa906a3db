"""The Table record: named columns of numbers or text, as they were read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from ols_lab.arrays import Array
from ols_lab.problems import Note, Problem
from ols_lab.tables.blocks import Blocks, parse_blocks, spell_blocks

Kind = Literal["number", "date", "text"]
Texts = np.ndarray[Any, Any]
Pairs = tuple[tuple[str, str], ...]
RULES = 2


def as_pairs(settings: str | Sequence[str]) -> Pairs:
    """From texts of the form COLUMN:SETTING. A column's last setting counts."""
    parts = (
        text.rpartition(":")
        for text in ([settings] if isinstance(settings, str) else settings)
        if text
    )
    return tuple({column: setting for column, _, setting in parts}.items())


@dataclass(frozen=True)
class Reading:
    """How a text becomes a table. Whatever is empty or None is worked out from the text."""

    decimal: str = ""
    dates: str = ""
    header: int | None = None
    """How many rows hold names."""
    typos: str = ""
    separator: str = ""
    blocks: Blocks = ()
    """The raw cells that hold the table. Several blocks are stacked."""
    turn: bool | None = None
    """Whether each line is a variable, not an observation."""
    kinds: Pairs = ()
    """Columns' names, each with "number", "date", "text" or "groups"."""
    missing: Pairs = ()
    """Columns' names, each with the code that stands for a missing value in it, or "" for none."""
    century: int | None = None
    """The earliest year that two digits can stand for."""
    rules: int = RULES
    """Links of version 1 are read by rules 1, which know fewer forms and doubt no layout."""

    @property
    def is_exact(self) -> bool:
        """Whether nothing about the layout is left to work out."""
        return bool(self.blocks) and self.header is not None

    @classmethod
    def from_params(cls, params: Mapping[str, Any]) -> "Reading":
        """From a choice's parameters, or from Python keywords with the same names."""
        fields = dict(params)
        for name, convert in (("header", int), ("century", int), ("turn", lambda v: bool(int(v)))):
            fields[name] = None if fields.get(name) is None else convert(fields[name])
        fields["blocks"] = parse_blocks(fields.pop("block", ""))
        fields["kinds"], fields["missing"] = (
            as_pairs(fields.pop(n, ())) for n in ("kind", "missing")
        )
        return cls(**fields)

    def params(self) -> dict[str, list[str]]:
        """The request parameters that ask for this reading."""
        single = {
            **{name: getattr(self, name) for name in ("separator", "turn", "header", "century")},
            **{name: getattr(self, name) for name in ("decimal", "dates", "typos")},
            "block": spell_blocks(self.blocks),
            "rules": None if self.rules == RULES else self.rules,
        }
        params = {
            name: [value if isinstance(value, str) else str(+value)]
            for name, value in single.items()
            if value not in (None, "")
        }
        lists = {"kind": self.kinds, "missing": self.missing}
        return params | {name: [*map(":".join, pairs)] for name, pairs in lists.items() if pairs}


class UnsplitCells:
    """One column's cells in the lines of a long table of numbers, split off only when looked at."""

    def __init__(self, lines: Texts, delimiter: str | None, j: int, width: int) -> None:
        self.lines, self.delimiter, self.j, self.width = lines, delimiter, j, width

    def _cell(self, line: str) -> str:
        return line.split(self.delimiter, self.j + 1)[self.j].strip(' \t"')

    def tolist(self) -> list[str]:
        return list(map(self._cell, self.lines.tolist()))

    def __getitem__(self, index: Any) -> Any:
        lines = self.lines[index]
        return self._cell(lines) if isinstance(lines, str) else as_texts([*map(self._cell, lines)])

    def __array__(self, *_: object, **__: object) -> Texts:
        return as_texts(self.tolist())

    def __iter__(self) -> Iterator[str]:
        return iter(self.tolist())

    def __len__(self) -> int:
        return len(self.lines)

    def __sizeof__(self) -> int:
        """This column's share of the lines, which all the columns hold together."""
        return len(self.lines) * (len(self.lines[0]) + 16) // self.width


def as_texts(cells: Sequence[str]) -> Texts:
    return np.array(cells, dtype=np.dtypes.StringDType())


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is NaN where a cell is missing. In a text column it indexes `levels`.

    A column with a `fault`, such as a typo among numbers, stops a model only if it is used.
    """

    name: str
    kind: Kind
    cells: Texts | UnsplitCells
    values: Array
    levels: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    is_label: bool = False
    """Row names or a row counter: never a default choice."""
    decimal: str = "."
    fault: Problem | None = None
    notes: tuple[Note, ...] = ()
    order: str = ""
    """For dates that end with the year, "dmy" or "mdy"."""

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
    reading: Reading = field(default_factory=Reading)
    """The reading in full, with all that was worked out."""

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
