"""Rows to CSV text."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

import msgspec

from ols_lab import limits
from ols_lab.problems import TooLarge


def as_csv(rows: Iterable[Sequence[object]], line_end: str = "\n") -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator=line_end).writerows(rows)
    return out.getvalue()


def values_as_csv(rows: Iterable[Sequence[object]]) -> str:
    """The numbers, dates and words of a binary file. One stored word may stand in any number of
    cells, so the words are counted as they are written."""
    lines, letters = [], 0
    for row in rows:
        if set(map(type, row)) == {float}:
            # JSON writes a row of floats as CSV would, and ten times as fast.
            lines.append(
                msgspec.json.encode(row).decode()[1:].replace("]", ",").replace(".0,", ",")[:-1]
            )
            continue
        letters += sum(len(value) for value in row if isinstance(value, str))
        if letters > limits.BYTES:
            raise TooLarge("too_many_bytes", limit=limits.BYTES >> 20)
        lines.append(",".join(map(_field, row)))
    return "\n".join([*lines, ""])


def _field(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    text = "NA" if value is None else str(value)
    return quoted(text) if any(sign in text for sign in ',"\r\n') else text


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
