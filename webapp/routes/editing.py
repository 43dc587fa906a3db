"""The `edit` field of a refresh: one change to the table, from the grid or the scatter."""

import orjson

from ols_lab.problems import Problem
from ols_lab.tables.write import edited, with_numbers
from webapp.routes.asking import with_data
from webapp.state import cache
from webapp.state.model import X, Y
from webapp.state.page import BETA
from webapp.state.reading import DATA, DATASET, DECIMAL, HEADER, TABLE
from webapp.state.state import State
from webapp.state.study import open_study, open_table, table_key


def apply_edit(state: State, edit: str, passing: bool) -> State:
    """`edit` is JSON: `{"action", "row", "cells": {column: text}}`. The model stays as it was.

    A point that is only `passing` through a place makes no new text, which saves reading it.
    """
    try:
        change = orjson.loads(edit)
        action, row = change["action"], int(change.get("row", 0))
        cells = {str(name): str(text) for name, text in change.get("cells", {}).items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Problem("bad_edit") from None
    before, table = open_study(state).design, open_table(state)
    if passing:
        key = f"{table_key(state)} {edit}"
        cache.recall(key, lambda: with_numbers(table, row, cells))
        after = state.without([DATA, DATASET]).replace(TABLE, key)
    else:
        after = with_data(state, edited(table, action, row, cells))
        after = after.without([DECIMAL]).replace(HEADER, "1")
    renamed = cells if action == "set" and row == 0 else {}
    y, *x = (renamed.get(name, name).strip() for name in (before.response, *before.terms))
    after = after.replace(Y, y).replace(X, *(x or [""]))
    return after if open_study(after).design.p == before.p else after.without([BETA])
