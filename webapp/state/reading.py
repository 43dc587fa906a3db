"""The parameters that name a table and say how it is read."""

from typing import Any

from ols_lab.tables.table import Reading, Table
from webapp.state.params import Param, choice, flag, text
from webapp.state.state import Fields, State

ENCODINGS = (
    *("utf-8", "utf-16", "gb18030", "big5", "shift_jis", "euc-kr"),
    *("cp1252", "cp1250", "cp1251"),
)

DATASET = text("dataset", "table")
DATA = text("data", "table")
TABLE = text("table", "table")
SHEET = text("sheet", "table")
ENCODING = choice("encoding", ENCODINGS, "", "table")
SOURCE: tuple[Param[Any], ...] = (DATASET, DATA, TABLE, SHEET, ENCODING)
"""These say where the text comes from."""

DECIMAL = choice("decimal", ("point", "comma"), "", "table")
DATES = choice("dates", ("dmy", "mdy"), "", "table")
HEADER = flag("header", None, "table")
TYPOS = choice("typos", ("missing", "text"), "", "table")
READING: tuple[Param[Any], ...] = (DECIMAL, DATES, HEADER, TYPOS)
"""These say how the text becomes a table."""


def reading_of(state: State) -> Reading:
    return Reading(state[DECIMAL], state[DATES], state[HEADER], state[TYPOS])


def reading_fields(state: State, table: Table) -> Fields:
    """The parameters that a link needs in order to be read as `table` was."""
    return {param.name: state.fields[param.name] for param in READING if param.name in state.fields}


def with_reading(state: State, reading: Reading) -> State:
    """The state with the parameters that ask for this reading, and no others of their kind."""
    state = state.without(READING)
    for param in READING:
        if (value := getattr(reading, param.name)) not in (None, ""):
            state = state.replace(param, value if isinstance(value, str) else str(+value))
    return state
