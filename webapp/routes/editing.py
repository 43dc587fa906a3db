"""What a refresh does to the table before the lab is rendered: an edit, or a change of header."""

import contextlib
import hashlib
from collections.abc import Collection
from typing import Literal

import msgspec

from ols_lab.model.formula import renamed
from ols_lab.problems import Problem
from ols_lab.tables.edit import Edit, edit_text
from ols_lab.tables.table import Table
from webapp.routes.asking import Lines, made, with_data
from webapp.state import work
from webapp.state.model import EXCLUDE, MODEL, kept_column, model_of, with_model
from webapp.state.reading import BLOCK, READING, reading_of, with_reading
from webapp.state.state import State
from webapp.state.study import dataset_of, open_study, open_table, open_text


def header_key(state: State, table: Table) -> str:
    """Names a table's header. While that stays the same, so do the choices made for the table."""
    # A chosen block counts lines, so it stands only while as many lie outside it as before.
    outside = [note.values.get("count") for note in table.notes] if state[BLOCK] else []
    return hashlib.sha256(repr((table.names, outside)).encode()).hexdigest()[:12]


def after_typing(state: State, header: str, answered: Collection[str]) -> State:
    """The choices of reading, y and X were made for `header`, and do not carry over to another.
    `answered` names those that answer a question about the new text, and these stay."""
    with contextlib.suppress(Problem):
        if header_key(state, open_table(state)) == header:
            return state
    old_reading = [param for param in READING if param.name not in answered]
    afresh = state.without([*old_reading, *MODEL, EXCLUDE])
    open_table(afresh)  # Text that cannot be read has no new header yet, so its choices must stay.
    return afresh


def after_edit(state: State, sent: str) -> State:
    """`sent` is an Edit as JSON. It changes its own cell of the text, and the model follows it."""
    try:
        edit = msgspec.json.decode(sent, type=_SentEdit)
    except msgspec.DecodeError:
        raise Problem("bad_edit") from None
    old = open_text(state)
    work.expect(3 * len(old) * work.SECONDS_PER_BYTE)
    if not dataset_of(state):
        state = with_data(state, old)
    before, model = open_table(state), model_of(state)
    # The model is spelled out, or the edit could change what the defaults choose.
    with contextlib.suppress(Problem):
        model = open_study(state).model
    change = Edit(edit.action, edit.row, edit.cells)
    if edit.action == "keep":
        name, values = kept_column(open_study(state), before, edit.what)
        change = Edit("column", 0, {name: values.tolist()})
    text, reading = edit_text(old, reading_of(state), change)
    if dataset_of(state):
        made().data = text
    else:
        made().lines = changed_lines(old, text)
    after = with_reading(with_data(state, text), reading)
    if edit.action == "delete":
        model = model.without_row(edit.row)
    elif edit.action == "set" and edit.row == 0:
        model = renamed(model, before, open_table(after))
    return with_model(after, model)


def changed_lines(old: str, new: str) -> Lines:
    before, after = old.split("\n"), new.split("\n")
    head = _count_shared(before, after)
    tail = _count_shared(before[head:][::-1], after[head:][::-1])
    return Lines(head, len(before) - tail, after[head : len(after) - tail])


def _count_shared(a: list[str], b: list[str]) -> int:
    """How many lines two lists start with in common."""
    differ = (k for k, pair in enumerate(zip(a, b, strict=False)) if pair[0] != pair[1])
    return next(differ, min(len(a), len(b)))


class _SentEdit(msgspec.Struct):
    action: str
    row: int = 0
    cells: dict[str, str | float] = msgspec.field(default_factory=dict)
    what: Literal["fitted", "residuals"] = "fitted"
    """For the action "keep", which adds ŷ or e to the table as a column."""
