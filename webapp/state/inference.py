"""The parameters of inference that the page and the API share."""

from dataclasses import replace

from ols_lab.inference.prediction import Predictions, predict
from ols_lab.tables.blocks import Block
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading, Table
from webapp.state.params import choice, number, text
from webapp.state.reading import reading_of
from webapp.state.state import State
from webapp.state.study import Study

NEW_ROWS = text("at", "table")
LEVEL = number("confidence", 0.95, 0.5, 0.9999)
ALTERNATIVE = choice("alternative", ("two-sided", "greater", "less"), "two-sided")


def new_rows(state: State, study: Study) -> Table:
    """They have one header row, and write numbers and dates as the table does. No line is taken for
    a note, and rules 1 ask nothing about totals or codes for missing values."""
    columns = [variable.column for variable in study.design.variables if variable.column]
    asked = reading_of(state)
    decimal = "comma" if any(column.decimal == "," for column in columns) else asked.decimal
    dates = next((column.order for column in columns if column.order), asked.dates)
    whole = Reading(decimal, dates, 1, blocks=(Block(),), turn=False, century=asked.century)
    text = state[NEW_ROWS].strip("\r\n")
    is_one_column = any(text.partition("\n")[0].strip() == column.name for column in columns)
    return read_table(text, replace(whole, separator="tab" * is_one_column, rules=1))


def predictions_of(state: State, study: Study) -> Predictions | None:
    if not state[NEW_ROWS].strip():
        return None
    return predict(study, new_rows(state, study), state[LEVEL])
