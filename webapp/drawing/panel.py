"""What a view is given and what it returns. docs/writing-a-view.md shows how to write one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ols_lab.arrays import Array
from ols_lab.estimate.trial import Trial, try_beta
from ols_lab.tables.table import Table
from webapp.content.language import Translator
from webapp.drawing.figure import Figure
from webapp.drawing.marks import Mark, column_colour
from webapp.state.params import Param
from webapp.state.state import State
from webapp.state.study import Study, dataset_of, open_study, open_table, trial_of

T = TypeVar("T")
Changes = Mapping[str, str | Sequence[str] | None]
"""New values for parameters; None restores the default."""


@dataclass(frozen=True, slots=True)
class Lab:
    """Everything that a view may look at. `lab[PARAM]` is a parameter's value."""

    state: State
    study: Study
    trial: Trial
    t: Translator
    moved: Table | None = None
    """The table with a point that is being dragged, which the state does not have yet."""

    @property
    def table(self) -> Table:
        """The table that `study` was fitted to."""
        return open_table(self.state) if self.moved is None else self.moved

    def __getitem__(self, param: Param[T]) -> T:
        return self.state[param]

    def at(self, beta: Array) -> "Lab":
        """The same lab with the sliders at another β."""
        return Lab(self.state, self.study, try_beta(self.study.fit, beta), self.t, self.moved)

    def label(self, name: str) -> str:
        """A column's or a term's name as it is shown. An example may have its own for each language."""
        dataset = dataset_of(self.state)
        return dataset.label(name, self.t.lang) if dataset else name

    def colour(self, j: int) -> str:
        """Of column j of X."""
        return column_colour(j, self.study.design.intercept)


def open_lab(state: State, t: Translator) -> Lab:
    study = open_study(state)
    return Lab(state, study, trial_of(state, study), t)


@dataclass(frozen=True)
class Panel:
    """What stands still until the table, the model or an option changes."""

    figures: Mapping[str, Figure] = field(default_factory=dict)
    values: Mapping[str, Any] = field(default_factory=dict)
    """The variables of templates/views/<name>.html."""


@dataclass(slots=True)
class Live:
    """What a tick changes. Keys are unique on the page, so start them with the view's name."""

    marks: dict[str, Sequence[Mark]] = field(default_factory=dict)
    """By figure."""
    text: dict[str, str] = field(default_factory=dict)
    """For `[data-live=key]`. The key `<figure>.alt` is that figure's description."""
    bars: dict[str, float] = field(default_factory=dict)
    """The CSS variable `--value` of `[data-bar=key]`."""
    tex: dict[str, str] = field(default_factory=dict)
    """For `[data-live-tex=key]`."""


@dataclass(frozen=True)
class View:
    """`live` runs on every tick, so its cost must not grow with n: see `study.derived`."""

    name: str
    still: Callable[[Lab], Panel]
    live: Callable[[Lab], Live] | None = None
    params: Sequence[Param[Any]] = ()
    grab: Callable[[Lab, Sequence[float]], Array] | None = None
    """Gives the β for a place to which something in the view has been dragged. The Lab holds the β
    at which the drag began, and the numbers are those that the script gave to `grab`."""
    pictures_only: bool = False
    """Its template prints no number but live ones, so a moving point need not render it again."""


class Inapplicable(Exception):
    """Raised by a view that cannot apply to the data. The panel shows the text `key`, and a button
    for each remedy: a text key, and the changes that it makes."""

    def __init__(self, key: str, remedies: Mapping[str, Changes], /, **values: object) -> None:
        super().__init__(key)
        self.key, self.remedies, self.values = key, remedies, values
