"""The table with its fitted values and residuals, as CSV that is safe to open in a spreadsheet."""

import re
import unicodedata

import numpy as np

from ols_lab.model.candidates import sources
from ols_lab.tables.numbers import is_number
from ols_lab.tables.table import Column
from webapp.content.language import Translator
from webapp.exports.contents import Contents

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
BARE_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def as_spreadsheet(contents: Contents, t: Translator) -> str:
    """The CSV text. It starts with a byte-order mark, by which Excel recognises UTF-8."""
    table, design, fit = contents.table, contents.result.design, contents.result.fit
    used = {name for term in (design.response, *design.terms) for name in sources(table, term)}
    columns = [[c.name, *(_bare(c) if c.name in used else c.cells.tolist())] for c in table.columns]
    added = {t("export.fitted"): fit.y_hat, t("export.residual"): fit.e}
    if penalised := contents.penalised:
        y_hat, kind = design.X @ penalised.beta, t(f"penalty.{penalised.kind}")
        added[f"{t('export.fitted')} ({kind})"] = y_hat
        added[f"{t('export.residual')} ({kind})"] = design.y - y_hat
    for name, values in added.items():
        cells = np.full(table.n, "", dtype=object)
        cells[design.rows - 1] = list(map(repr, values.tolist()))
        columns.append([name, *cells])
    lines = (",".join(map(_field, row)) + "\r\n" for row in zip(*columns, strict=True))
    return "\ufeff" + "".join(lines)


def _bare(column: Column) -> list[str]:
    """The cells of a column of the model, with `10%` or `2,5` as the number that was fitted."""
    cells: list[str] = column.cells.tolist()
    if column.kind != "number":
        return cells
    return [
        cell if value != value or _is_bare(cell, value) else repr(value).removesuffix(".0")
        for cell, value in zip(cells, column.values.tolist(), strict=True)
    ]


def _is_bare(cell: str, value: float) -> bool:
    return bool(BARE_NUMBER.fullmatch(cell)) and float(cell) == value


def _field(cell: str) -> str:
    """Text is always quoted, since a spreadsheet may split an unquoted field at a semicolon."""
    if not cell or BARE_NUMBER.fullmatch(cell):
        return cell
    return '"' + inert(cell).replace('"', '""') + '"'


def inert(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet could otherwise run as a formula."""
    start = unicodedata.normalize("NFKC", text).lstrip(" ")
    risky = start.startswith(FORMULA_STARTS) and start.strip("-") and not is_number(text)
    return "'" + text if risky else text
