"""The dialog in which the user points at the table among its raw cells."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from flask import Blueprint, render_template, request

from ols_lab.model.design import build_design
from ols_lab.model.spec import Model
from ols_lab.problems import Problem, TableMissing, TooLarge
from ols_lab.tables.blocks import Block, letters, parse_blocks, spell_blocks, toggled
from ols_lab.tables.places import clean
from ols_lab.tables.raw import Raw, read_raw
from ols_lab.tables.read import least_reading, preview_of, read_cells
from ols_lab.tables.table import Reading, Table
from webapp.routes.asking import asked_state
from webapp.state import work
from webapp.state.model import EXCLUDE, MODEL, model_of
from webapp.state.reading import DATA, KINDS, READING, reading_of

blueprint = Blueprint("pointing", __name__)
SHOWN_AT_START, SHOWN_AT_EDGES, MOST_SHOWN = 30, 4, 80


@dataclass(frozen=True)
class Sheet:
    """The raw cells that the dialog shows. A None among the lines stands for some that are not shown."""

    raw: Raw
    reading: Reading
    rows: list[int | None]
    columns: list[int | None]
    header_lines: set[int]

    def text(self, i: int, j: int) -> str:
        return "".join(self.raw.rows[i][j : j + 1])

    def role(self, i: int, j: int) -> str:
        if not any(block.holds(i, j) for block in self.reading.blocks):
            return "skipped"
        return "name" if (j if self.reading.turn else i) in self.header_lines else "data"


@blueprint.post("/reading")
def dialog() -> str:
    """Each change in the dialog comes here too. Nothing reaches the lab until it is applied."""
    state = asked_state()
    if DATA.name not in state.fields:
        raise TableMissing("table_missing")
    text, given = state[DATA], reading_of(state)
    work.expect(20 * len(text) * work.SECONDS_PER_BYTE)
    reading, sheet, table, problem = given, None, None, None
    try:
        raw = read_raw(clean(text), given)
        reading = _likeliest(raw, given)
        sheet = _sheet(raw, reading)
        if "cells" in request.form:
            reading = _as_pointed(reading)
            sheet = _sheet(raw, reading)
        table = read_cells(raw, reading)
        problem = next((column.fault for column in table.columns if column.fault), None)
    except Problem as error:
        problem = error
    return render_template(
        "lab/pointing.html",
        reading=reading,
        cells=spell_blocks(reading.blocks),
        sheet=sheet,
        table=table,
        rows=table and preview_of(table, len(table.columns))[1:],
        problem=problem,
        answer=table and _answer(text, reading, table, model_of(state)),
        afresh={param.name: [] for param in (*READING, *MODEL, EXCLUDE)},
        letters=letters,
    )


def _likeliest(raw: Raw, reading: Reading) -> Reading:
    """An exact reading to start from: the reader's own, its first choice, or all the cells."""
    if reading.is_exact:
        return reading
    try:
        found = read_cells(raw, reading).reading
    except TooLarge:
        raise
    except Problem as problem:
        whole = {"block": "1:", "header": "1", "turn": "0"}
        found = Reading.from_params(problem.choices[0].params if problem.choices else whole)
    return replace(reading, blocks=found.blocks, header=found.header, turn=found.turn)


def _as_pointed(reading: Reading) -> Reading:
    """The reading with the dialog's own fields: its cells, a line that was pressed, and its columns."""
    form = request.form
    blocks = parse_blocks(form["cells"]) or (Block(),)
    if (line := form.get("line", type=int)) is not None:
        blocks = toggled(blocks, max(line, 0), reading.turn) or blocks
    if "of" in form:
        kinds = zip(form.getlist("of"), form.getlist("type"), strict=False)
        codes = zip(form.getlist("of"), map(str.strip, form.getlist("code")), strict=False)
        had_none = {name for name, code in reading.missing if not code}
        reading = replace(
            reading,
            kinds=tuple((name, kind) for name, kind in kinds if kind in KINDS),
            missing=tuple((name, code) for name, code in codes if code or name in had_none),
        )
    return replace(reading, blocks=blocks)


def _sheet(raw: Raw, reading: Reading) -> Sheet:
    height = max((i + 1 for i, row in enumerate(raw.rows) if any(row)), default=0)
    rows = _shown(height, (edge for b in reading.blocks for edge in (b.top, b.bottom)))
    width = max(map(len, raw.rows), default=0)
    columns = _shown(width, (edge for b in reading.blocks for edge in (b.left, b.right)))
    sheet = Sheet(raw, reading, rows, columns, set())
    used = ((i, j) for i in rows for j in columns if i is not None and j is not None)
    lines = {
        j if reading.turn else i for i, j in used if sheet.text(i, j) and sheet.role(i, j) == "data"
    }
    return replace(sheet, header_lines=set(sorted(lines)[: reading.header]))


def _shown(count: int, edges: Iterable[int | None]) -> list[int | None]:
    """The first lines, the last, and those around the edges of the blocks."""
    near = (
        k
        for edge in (count, *edges)
        if edge
        for k in range(edge - SHOWN_AT_EDGES, edge + SHOWN_AT_EDGES)
    )
    wanted = [k for k in dict.fromkeys([*range(SHOWN_AT_START), *near]) if 0 <= k < count]
    shown: list[int | None] = []
    for k in sorted(wanted[:MOST_SHOWN]):
        shown += [k] if k == 0 or shown[-1] == k - 1 else [None, k]
    return shown


def _answer(text: str, reading: Reading, table: Table, model: Model) -> dict[str, list[str]]:
    """The parameters that apply this reading. A model that does not fit the new table is forgotten."""
    stale = [*READING, EXCLUDE]
    try:
        build_design(table, model)
    except Problem as problem:
        stale += [] if problem.choices else MODEL
    return {param.name: [] for param in stale} | least_reading(text, reading).params()
