"""What the links and lab files of version 1 left unsaid, written out as that version meant it."""

from contextlib import suppress

from ols_lab.problems import Problem
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Reading, Table
from webapp.content import datasets
from webapp.state import work
from webapp.state.reading import READING, reading_of
from webapp.state.state import Fields, State

DEFAULTS_1: Fields = {"intercept": ["1"]}
"""The defaults of version 1 that have changed since."""
DATASET_1 = "five-points"


def from_version_1(fields: Fields) -> Fields:
    """Name the reader's rules, the response and the predictors."""
    given = {
        name: sent for name, sent in fields.items() if sent and (any(sent) or name in ("x", "data"))
    }
    fields = {**DEFAULTS_1, **given}
    y = fields.get("y", [""])[-1]
    if "data" in fields:
        fields = {**fields, "rules": ["1"]}
    elif "table" not in fields:
        fields = {"dataset": [DATASET_1], **fields}
    if y and "x" in fields:
        return fields
    # A table that cannot be read is refused later, with its text kept for mending.
    with suppress(Problem):
        if "data" in fields:
            text = fields["data"][-1]
            work.expect(len(text) * work.SECONDS_PER_BYTE)
            reading = reading_of(State.parse(fields, {param.name: param for param in READING}))
            return {**_model_1(read_table(text, reading), y), **fields}
        if "dataset" in fields and y not in (
            "",
            (dataset := datasets.find(fields["dataset"][-1])).y,
        ):
            return {**_model_1(read_table(dataset.text, Reading(rules=1)), y), **fields}
    return fields


def _model_1(table: Table, y: str) -> Fields:
    """The column named y, or else the last of numbers, on all the other columns of numbers.
    Dates counted only where there were fewer than two of those."""
    usable = [column for column in table.columns if not column.is_label]
    numeric = [column for column in usable if column.kind == "number"]
    called_y = [c for c in table.columns if "y" in map(str.lower, (c.name, *c.aliases))]
    response = table.find(y) if y else next(iter(called_y + numeric[-1:]), None)
    candidates = numeric if len(numeric) > 1 else [c for c in usable if c.kind != "text"]
    x = [column.name for column in candidates if column is not response]
    return {"y": [response.name if response else y], "x": x or [""]}
