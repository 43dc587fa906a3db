"""State to Study: the table and its fit, each made once and kept in the cache."""

import copy
import functools
import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np

from ols_lab import limits
from ols_lab.estimate.trial import Trial, try_beta
from ols_lab.model.spec import Model
from ols_lab.problems import TableMissing
from ols_lab.result import Result, fit_table
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading, Table
from webapp.content import datasets
from webapp.state import cache, sliders, work
from webapp.state.model import model_of
from webapp.state.outline import without_rows
from webapp.state.page import BETA, REVEAL
from webapp.state.reading import DATA, DATASET, TABLE, reading_of
from webapp.state.state import State

P = ParamSpec("P")
T = TypeVar("T")
OUTLINE_ROWS = 2001
"""A Study of at least so many rows is kept as an outline too."""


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


def open_text(state: State) -> str:
    """The table's text: an example's, the request's own, or the one that its hash names."""
    if dataset := dataset_of(state):
        return dataset.text
    text = state[DATA] if DATA.name in state.fields else cache.find((state[TABLE], DATA.name))
    if text is None:
        raise TableMissing("table_missing")
    return text


def open_table(state: State) -> Table:
    key = table_key(state)

    def read() -> Table:
        if dataset := dataset_of(state):
            text, reading = dataset.text, Reading()
        elif DATA.name in state.fields:
            text, reading = state[DATA], reading_of(state)
        else:
            raise TableMissing("table_missing")
        work.expect(len(text) * work.SECONDS_PER_BYTE)
        table = read_table(text, reading)
        if not dataset:
            cache.keep((key, DATA.name), text)
        return table

    return cache.recall(key, read)


def open_study(state: State) -> Study:
    """If the table has left the cache, this may be the Study's outline: see outline.py."""
    asked = model_of(state)
    key = table_key(state), asked

    def make() -> Study:
        model = asked
        if (dataset := dataset_of(state)) and model.y in ("", dataset.y):
            model = replace(model, y=dataset.y, x=dataset.x if model.x is None else model.x)
        table = open_table(state)
        work.expect(_seconds_to_fit(table, model))
        study = make_study(fit_table(table, model), key)
        if study.design.n >= OUTLINE_ROWS:
            cache.keep((without_rows, key), without_rows(study, OUTLINE_ROWS))
        return study

    try:
        return cache.recall(key, make)
    except TableMissing:
        if outline := cache.find((without_rows, key)):
            return cast("Study", outline)
        raise


def _seconds_to_fit(table: Table, model: Model) -> float:
    """Each level of a text column may become a column of X."""
    columns = table.columns if model.x is None else [table.find(name) for name in model.x]
    p = min(limits.COLUMNS, sum(len(column.levels) or 1 if column else 1 for column in columns))
    return table.n * p * (2e-7 + 2e-9 * p)


def entries_of(table: str) -> dict[Hashable, object]:
    """The cached Table with this key, its text and its Studies, for another process to start from."""
    keys = (key for key in cache.list_keys() if (key[0] if type(key) is tuple else key) == table)
    return {key: value for key in keys if (value := cache.find(key))}


def make_study(result: Result, key: Hashable | None = None) -> Study:
    return Study(**vars(result), key=key, scales=sliders.measure(result.design, result.fit))


def trial_of(state: State, study: Study) -> Trial:
    """The learner's β. Without one, the best fit if it is revealed, or else the wrong start."""
    if given := state[BETA]:
        return try_beta(study.fit, np.array(given))
    return try_beta(study.fit, study.fit.beta if state[REVEAL] else study.scales.start)


def recall_for(study: Study, name: Hashable, make: Callable[[], T]) -> T:
    """The value that belongs to `study` under `name`, made now if it is not at hand."""

    def make_if_light() -> T:
        work.expect(2e-9 * study.design.n * study.design.p**2)
        value = make()
        # A slice would keep the whole of a large array alive, unseen by the cache. A copy does not.
        is_large = study.design.n >= OUTLINE_ROWS
        return copy.deepcopy(value, {id(study): study}) if is_large else value

    if study.key is not None:
        return cache.recall((name, study.key), make_if_light)
    if name not in study.scratch:
        study.scratch[name] = make()
    return cast("T", study.scratch[name])


def derived(function: Callable[Concatenate[Study, P], T]) -> Callable[Concatenate[Study, P], T]:
    """Cache a function of a Study and hashable arguments, so that a tick does not repeat it."""
    # The place of its source names a function alike in every process, even if it is a lambda.
    origin = function.__module__, function.__code__.co_firstlineno

    @functools.wraps(function)
    def cached(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
        name = origin, args, *kwargs.items()
        return recall_for(study, name, lambda: function(study, *args, **kwargs))

    return cached
