"""The parameters for new rows and for the level of every interval."""

from dataclasses import replace

from ols_lab.inference.prediction import Predictions, predict
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Table
from webapp.state.params import number, text
from webapp.state.reading import reading_of
from webapp.state.state import State
from webapp.state.study import Study

NEW_ROWS = text("at", "table")
LEVEL = number("confidence", 0.95, 0.5, 0.9999)


def new_rows(state: State) -> Table:
    """They always have a header, and are read with the answers given for the table."""
    return read_table(state[NEW_ROWS], replace(reading_of(state), header=True, typos=""))


def predictions_of(state: State, study: Study) -> Predictions | None:
    return predict(study, new_rows(state), state[LEVEL]) if state[NEW_ROWS].strip() else None
