"""The State of a request: its parameters, checked and typed.

reading.py, model.py and page.py declare the parameters that belong to no single view. A view
declares its own, and `views.PARAMS` lists them all.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from webapp.state.params import Param

T = TypeVar("T")
Fields = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class State:
    """A request's parameters, checked. `state[BETA]` is typed; `fields` is what was sent."""

    fields: Mapping[str, tuple[str, ...]]
    values: Mapping[str, object]

    @classmethod
    def parse(cls, given: Fields, declared: Mapping[str, Param[Any]]) -> "State":
        """Read the declared parameters and ignore any others."""
        fields = {name: tuple(sent) for name, sent in given.items() if name in declared and sent}
        return cls(fields, {name: declared[name].read(sent) for name, sent in fields.items()})

    def __getitem__(self, param: Param[T]) -> T:
        return cast("T", self.values.get(param.name, param.default))

    def replace(self, param: Param[Any], *sent: str) -> "State":
        return State(
            {**self.fields, param.name: sent}, {**self.values, param.name: param.read(sent)}
        )

    def only(self, params: Iterable[Param[Any]]) -> "State":
        return self._having({param.name for param in params})

    def without(self, params: Iterable[Param[Any]]) -> "State":
        return self._having(self.fields.keys() - {param.name for param in params})

    def _having(self, names: set[str]) -> "State":
        return State(
            {name: sent for name, sent in self.fields.items() if name in names},
            {name: value for name, value in self.values.items() if name in names},
        )
