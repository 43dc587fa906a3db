"""The outline of a Study: all of it but the arrays that have an entry for each row.

A tick needs only R and what the views have derived, which is a hundredth of a large Study. So
the cache keeps an outline beside each large one, and ticks go on when the Study itself is evicted.
"""

import copy
import dataclasses
from typing import Any, NoReturn, TypeVar, cast

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ols_lab.problems import TableMissing

T = TypeVar("T")


class Absent(NDArrayOperatorsMixin):
    """Stands for an array. It knows its shape; any other use has the page send its table again."""

    def __init__(self, array: np.ndarray[Any, Any]) -> None:
        self.shape, self._no_rows = array.shape, array[:0].copy()

    def __getitem__(self, index: object) -> np.ndarray[Any, Any]:
        return self._no_rows if isinstance(index, slice) and index == slice(0) else self._refuse()

    def __len__(self) -> int:
        return int(self.shape[0])

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else TableMissing("table_missing")

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TableMissing("table_missing")

    __array__ = __array_ufunc__ = __iter__ = _refuse


def without_rows(value: T, fewest: int) -> T:
    """A copy of a record, in which an Absent replaces each array of at least `fewest` rows."""
    result: Any = value
    if isinstance(value, np.ndarray) and value.ndim and len(value) >= fewest:
        result = Absent(value)
    elif type(value) is tuple:
        result = tuple(without_rows(part, fewest) for part in result)
    elif dataclasses.is_dataclass(value) and hasattr(value, "__dict__"):
        result = copy.copy(value)
        vars(result).update({name: without_rows(v, fewest) for name, v in vars(value).items()})
    return cast("T", result)
