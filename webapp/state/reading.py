"""The parameters that name a table and say how it is read."""

from collections.abc import Sequence
from typing import Any

from ols_lab.problems import Problem
from ols_lab.tables.blocks import Blocks, parse_blocks
from ols_lab.tables.headers import MOST_HEADERS
from ols_lab.tables.raw import SEPARATORS, TYPED
from ols_lab.tables.table import RULES as NEWEST_RULES
from ols_lab.tables.table import Pairs, Reading, Table, as_pairs
from webapp.state.params import Param, choice, flag, integer, text
from webapp.state.state import Fields, State

ENCODINGS = (
    *("utf-8", "utf-16", "gb18030", "big5", "shift_jis", "euc-kr"),
    *("cp1252", "cp1250", "cp1251"),
)
KINDS = ("number", "date", "text", "groups")


def _for_columns(name: str, options: tuple[str, ...] = ()) -> Param[Pairs]:
    """A repeated parameter whose values are `COLUMN:SETTING`."""

    def read(given: Sequence[str]) -> Pairs:
        for column, setting in as_pairs(given):
            if not column or (options and setting not in options):
                raise Problem("bad_column_setting", parameter=name, value=f"{column}:{setting}")
        return as_pairs(given)

    return Param(name, (), read, "table", options)


DATASET = text("dataset", "table")
DATA = text("data", "table")
TABLE = text("table", "table")
SHEET = text("sheet", "table")
ENCODING = choice("encoding", ENCODINGS, "", "table")
SOURCE: tuple[Param[Any], ...] = (DATASET, DATA, TABLE, SHEET, ENCODING)
"""These say where the text comes from."""

DECIMAL = choice("decimal", ("point", "comma"), "", "table")
DATES = choice("dates", ("dmy", "mdy"), "", "table")
HEADER = integer("header", None, 0, MOST_HEADERS, "table")
TYPOS = choice("typos", ("missing", "text"), "", "table")
SEPARATOR = choice("separator", (*SEPARATORS, TYPED), "", "table")
BLOCK: Param[Blocks] = Param("block", (), lambda given: parse_blocks(given[-1]), "table")
TURN = flag("turn", None, "table")
KIND = _for_columns("kind", KINDS)
MISSING = _for_columns("missing")
CENTURY = integer("century", None, 1000, 2900, "table")
RULES = integer("rules", NEWEST_RULES, 1, NEWEST_RULES, "table")
READING: tuple[Param[Any], ...] = (
    *(DECIMAL, DATES, HEADER, TYPOS, SEPARATOR, BLOCK, TURN, KIND, MISSING, CENTURY, RULES),
)
"""These say how the text becomes a table. They are in the order of a Reading's fields."""


def reading_of(state: State) -> Reading:
    return Reading(*(state[param] for param in READING))


def with_reading(state: State, reading: Reading) -> State:
    """The state with the parameters that ask for this reading, and no others of their kind."""
    state, params = state.without(READING), reading.params()
    for param in READING:
        if param.name in params:
            state = state.replace(param, *params[param.name])
    return state


def reading_fields(state: State, table: Table) -> Fields:
    """The parameters that say in full how `table` was read. A bundled table needs none."""
    is_own = DATA.name in state.fields or state[TABLE]
    return table.reading.params() if is_own else {}
