"""Stata's .dta and SPSS's .sav as CSV text, through pyreadstat.

Missing codes become NA. Variable labels are a second row of names, so either name selects a column.
A variable keeps its codes, as it does in those programs, and its value labels go in a column beside it.
"""

import io
import re
from typing import Any

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables import size
from ols_lab.tables.columns import is_quantity
from ols_lab.tables.write import values_as_csv

OLD_STATA = re.compile(rb"[\x66-\x73][\x00-\x02]\x01[\x00\x01]|<stata_dta><header><release>117")
"""These versions do not say how their text is encoded."""
SIGNATURES = {
    "Stata": re.compile(OLD_STATA.pattern + b"|<stata_dta>"),
    "SPSS": re.compile(rb"\$FL[23]"),
}


def package_of(raw: bytes) -> str:
    """The program that saved this file, or nothing if it is neither."""
    return next((name for name, signature in SIGNATURES.items() if signature.match(raw)), "")


def read_package(raw: bytes, encoding: str) -> str:
    """`encoding` overrides the file's own."""
    import pyreadstat

    read: Any = pyreadstat.read_dta if package_of(raw) == "Stata" else pyreadstat.read_sav
    options = {"output_format": "dict", "encoding": encoding or None}
    try:
        _, about = read(io.BytesIO(raw), metadataonly=True, **options)
        size.check_table(about.number_rows or 1, about.number_columns)
        most = min(limits.ROWS, limits.CELLS // about.number_columns) + 1
        data, about = read(io.BytesIO(raw), row_limit=most, **options)
    except Problem:
        raise
    except Exception as error:  # The library raises anything at all on a damaged file.
        raise Problem("bad_package", program=package_of(raw)) from error
    names, labels, columns = [], [], []
    labelled = about.variable_value_labels
    wide = len(data) + len(labelled)
    has_room = wide <= limits.COLUMNS and wide * (about.number_rows or most) <= limits.CELLS
    for name, values in data.items():
        size.check_table(len(values), len(data))
        label = about.column_names_to_labels.get(name) or ""
        names.append(name)
        # A label such as 1976 would pass for data, and in round brackets for a negative number.
        labels.append(f"[{label}]" if is_quantity(label) else label)
        columns.append(values.tolist() if hasattr(values, "tolist") else values)
        meanings = labelled.get(name, {})
        if has_room and meanings and all(v in meanings or v is None or v != v for v in columns[-1]):
            names.append(f"{name}_label")
            labels.append("")
            columns.append([meanings.get(value) for value in columns[-1]])
    has_labels = sum(label not in ("", name) for name, label in zip(names, labels, strict=True))
    # Repeating a name where it has no label keeps the row from passing for a title.
    second = [[label or name for name, label in zip(names, labels, strict=True)]] * bool(has_labels)
    rows = ([None if v != v else v for v in row] for row in zip(*columns, strict=True))
    return values_as_csv([names, *second, *rows])
