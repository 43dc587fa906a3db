"""The lab in a notebook: `ols_lab.show` calls this. The figure is the one-file export, in an iframe."""

import functools
import html
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from wsgiref.util import setup_testing_defaults

from ols_lab.messages import read_texts
from ols_lab.model.spec import Model
from ols_lab.problems import Problem
from ols_lab.tables.table import Table
from webapp.app import create_app
from webapp.content.language import Translator
from webapp.exports.one_file import save_lab
from webapp.routes.asking import asked_state, translator
from webapp.state import cache
from webapp.state.model import with_model
from webapp.state.reading import TABLE
from webapp.views import PARAMS

_app = functools.cache(create_app)


@dataclass(frozen=True)
class Figure:
    """A lab that needs no server. A notebook displays it, and `save` writes it."""

    html: str = field(repr=False)
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="OLS Lab" width="100%" height="{self.height}" style="border:0" '
            f'sandbox="allow-scripts allow-downloads" srcdoc="{html.escape(self.html)}"></iframe>'
        )

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.html, "utf-8")


def show(table: Table, model: Model, height: int = 520, move: Any = (), **params: Any) -> Figure:
    """`params` are the lab's parameters, and `move` names the two columns of X whose sliders move."""
    if unknown := params.keys() - PARAMS.keys():
        raise TypeError(f"show() has no parameter {min(unknown)!r}; see docs/reference.md")
    query = urlencode({name: _as_sent(value) for name, value in params.items()}, doseq=True)
    environ: dict[str, Any] = {"QUERY_STRING": query}
    setup_testing_defaults(environ)
    # The templates are rendered as for a request that names a table which the server already holds.
    key = uuid.uuid4().hex
    cache.recall(key, lambda: table)
    with _app().request_context(environ):
        try:
            state = with_model(asked_state(), model).replace(TABLE, key)
            return Figure(save_lab(state, translator(), _as_sent(move)), height)
        except Problem as problem:
            if f"problem.{problem.code}" in read_texts():
                raise
            # The library has no sentence for what only the lab refuses, such as an unknown view.
            raise ValueError(Translator("en").problem(problem, for_program=True)) from None


def _as_sent(value: Any) -> list[str]:
    """A Python value as a form would hold it. Numbers in a sequence, such as a β, share one field."""
    if isinstance(value, str):
        return [value]
    if not hasattr(value, "__iter__"):
        return [str(int(value) if isinstance(value, bool) else value)]
    items = list(value)
    return items if all(isinstance(item, str) for item in items) else [",".join(map(str, items))]
