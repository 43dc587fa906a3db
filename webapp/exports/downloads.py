"""What a user takes away: the table with its fit, and code that makes the fit again."""

import csv
import io
import textwrap
import unicodedata
from collections.abc import Callable

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.fit import RANK_TOLERANCE
from ols_lab.tables.table import Column, Table
from webapp.content.language import Translator
from webapp.state.study import Study

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_spreadsheet(table: Table, study: Study, t: Translator) -> str:
    """CSV with a byte-order mark, by which Excel knows UTF-8."""
    extra = np.full((2, table.n), np.nan)
    extra[:, study.design.rows - 1] = study.fit.y_hat, study.fit.e
    columns = [
        *map(_cells, table.columns),
        *([v if v == v else None for v in row] for row in extra.tolist()),
    ]
    out = io.StringIO("\ufeff", newline="")
    out.seek(1)
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, [*table.names, t("export.fitted"), t("export.residual")]))
    writer.writerows(zip(*columns, strict=True))
    return out.getvalue()


def _cells(column: Column) -> list[str | float]:
    pairs = zip(column.cells.tolist(), column.values.tolist(), strict=True)
    return [
        value if column.kind == "number" and value == value else _inert(cell)
        for cell, value in pairs
    ]


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading text as a formula."""
    return (
        "'" + text
        if unicodedata.normalize("NFKC", text).lstrip(" ").startswith(FORMULA_STARTS)
        else text
    )


def _numbers(values: Array, indent: str) -> str:
    texts = [
        repr(value).removesuffix(".0") if abs(value) < 1e15 else repr(value)
        for value in values.tolist()
    ]
    return f",\n{indent}".join(", ".join(texts[i : i + 8]) for i in range(0, len(texts), 8))


def _r_string(text: str) -> str:
    plain = (c if c.isprintable() and c not in '"\\' else f"\\U{{{ord(c):x}}}" for c in text)
    return f'"{"".join(plain)}"'


def as_python(_: Table, study: Study, t: Translator) -> str:
    design = study.design
    columns = "".join(f"    [{_numbers(column, '     ')}],\n" for column in design.X.T)
    solve = """\
        Q, R = np.linalg.qr(X)
        beta = np.linalg.solve(R, Q.T @ y)"""
    if study.fit.qr.rank < design.p:
        solve = f"""\
        # {t("export.shortest")}
        rank = {study.fit.qr.rank}
        U, s, Vt = np.linalg.svd(X, full_matrices=False)
        beta = Vt[:rank].T @ (U[:, :rank].T @ y / s[:rank])"""
    return f"""# {t("export.heading")}
import numpy as np

response = {design.response!r}
terms = {list(design.names)!r}
y = np.array([{_numbers(design.y, "    ")}], dtype=float)
X = np.array([
{columns}], dtype=float).T

{textwrap.dedent(solve)}
residuals = y - X @ beta

for term, value in zip(terms, beta):
    print(term, value)
print("RSS", residuals @ residuals)
"""


def as_r(_: Table, study: Study, t: Translator) -> str:
    design = study.design
    columns = ",\n".join(f"  c({_numbers(column, '    ')})" for column in design.X.T)
    model = "y ~ X - 1" if not design.intercept else "y ~ X[, -1]" if design.p > 1 else "y ~ 1"
    solve = "beta <- coef(fit)"
    if study.fit.qr.rank < design.p:
        solve = f"""\
        # {t("export.shortest")}
        k <- seq_len({study.fit.qr.rank})
        s <- svd(X)
        beta <- drop(s$v[, k, drop = FALSE] %*% (crossprod(s$u[, k, drop = FALSE], y) / s$d[k]))"""
    return f"""# {t("export.heading")}
response <- {_r_string(design.response)}
y <- c({_numbers(design.y, "  ")})
X <- cbind(
{columns}
)
colnames(X) <- c({", ".join(map(_r_string, design.names))})

fit <- lm({model}, tol = {RANK_TOLERANCE})
{textwrap.dedent(solve)}

print(summary(fit))
print(setNames(beta, colnames(X)), digits = 15)
"""


FORMATS: dict[str, tuple[Callable[[Table, Study, Translator], str], str, str]] = {
    "csv": (as_spreadsheet, "ols-lab.csv", "text/csv"),
    "python": (as_python, "ols_lab_fit.py", "text/plain"),
    "r": (as_r, "ols_lab_fit.R", "text/plain"),
}
"""The writer, the file's name and its type."""
