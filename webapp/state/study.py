"""State to Study: the table and its fit, each made once and kept in the cache."""

import functools
import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np

from ols_lab.estimate.trial import Trial, try_beta
from ols_lab.problems import TableMissing
from ols_lab.result import Result, fit_table
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading, Table
from webapp.content import datasets
from webapp.state import cache, sliders
from webapp.state.model import model_of
from webapp.state.page import BETA, REVEAL
from webapp.state.reading import DATA, DATASET, TABLE, reading_of
from webapp.state.state import State

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Study(Result):
    """A Result with what the page adds to it."""

    key: Hashable | None
    """Names the table and the model in the cache. It is None for a study that serves one request."""
    scales: sliders.Scales
    scratch: dict[Hashable, Any] = field(default_factory=dict)
    """What is derived from a study without a key. It goes when the study does."""


def table_key(state: State) -> str:
    """The content hash of the user's table and how it is read, or the name of a bundled one."""
    if DATA.name in state.fields:
        content = repr(reading_of(state)) + state[DATA]
        return hashlib.sha256(content.encode(errors="replace")).hexdigest()[:32]
    return state[TABLE] or f"dataset:{state[DATASET] or datasets.DEFAULT}"


def dataset_of(state: State) -> datasets.Dataset | None:
    own = DATA.name in state.fields or state[TABLE]
    return None if own else datasets.find(state[DATASET] or datasets.DEFAULT)


def open_table(state: State) -> Table:
    def read() -> Table:
        if dataset := dataset_of(state):
            return read_table(dataset.text, Reading())
        if DATA.name not in state.fields:
            raise TableMissing("table_missing")
        return read_table(state[DATA], reading_of(state))

    return cache.recall(table_key(state), read)


def open_study(state: State) -> Study:
    asked = model_of(state)
    key = table_key(state), asked

    def make() -> Study:
        model = asked
        if (dataset := dataset_of(state)) and model.y in ("", dataset.y):
            model = replace(model, y=dataset.y, x=dataset.x if model.x is None else model.x)
        return make_study(fit_table(open_table(state), model), key)

    return cache.recall(key, make)


def make_study(result: Result, key: Hashable | None = None) -> Study:
    return Study(**vars(result), key=key, scales=sliders.measure(result.design, result.fit))


def trial_of(state: State, study: Study) -> Trial:
    """The learner's β. Without one, the best fit if it is revealed, or else the wrong start."""
    if given := state[BETA]:
        return try_beta(study.fit, np.array(given))
    return try_beta(study.fit, study.fit.beta if state[REVEAL] else study.scales.start)


def recall_for(study: Study, name: Hashable, make: Callable[[], T]) -> T:
    """The value that belongs to `study` under `name`, made now if it is not at hand."""
    if study.key is not None:
        return cache.recall((name, study.key), make)
    if name not in study.scratch:
        study.scratch[name] = make()
    return cast("T", study.scratch[name])


def derived(function: Callable[Concatenate[Study, P], T]) -> Callable[Concatenate[Study, P], T]:
    """Cache a function of a Study and hashable arguments, so that a tick does not repeat it."""

    @functools.wraps(function)
    def cached(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
        name = function, args, *kwargs.items()
        return recall_for(study, name, lambda: function(study, *args, **kwargs))

    return cached
