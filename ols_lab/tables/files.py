"""An uploaded file to text, which `read` then treats like pasted text."""

from dataclasses import dataclass

import chardet

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables import workbooks

USUAL_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]


@dataclass(frozen=True)
class Upload:
    """A workbook has `sheets` and the `sheet` that was read; any other file has an `encoding`."""

    text: str
    encoding: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()


def read_file(raw: bytes, sheet: str, encoding: str) -> Upload:
    if len(raw) > limits.BYTES:
        raise TooLarge("too_many_bytes", limit=limits.BYTES >> 20)
    if workbooks.is_workbook(raw):
        text, sheet, sheets = workbooks.read_workbook(raw, sheet)
        return Upload(text, sheet=sheet, sheets=sheets)
    encoding = encoding or chardet.detect(raw, include_encodings=USUAL_ENCODINGS)["encoding"] or ""
    if not encoding:
        raise Problem("not_text")
    try:
        return Upload(raw.decode(encoding), encoding.lower().removesuffix("-sig"))
    except UnicodeError:
        raise Problem("encoding", encoding=encoding) from None
