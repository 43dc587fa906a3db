"""What a user takes away: the table with its fit, and scripts that make the fit again."""

from collections.abc import Callable

from webapp.content.language import Translator
from webapp.exports.contents import Contents
from webapp.exports.python_script import as_python
from webapp.exports.r_script import as_r
from webapp.exports.spreadsheet import as_spreadsheet

FORMATS: dict[str, tuple[Callable[[Contents, Translator], str], str, str]] = {
    "csv": (as_spreadsheet, "ols-lab.csv", "text/csv"),
    "python": (as_python, "ols_lab_fit.py", "text/plain"),
    "r": (as_r, "ols_lab_fit.R", "text/plain"),
}
"""The writer, the file's name and its type."""
