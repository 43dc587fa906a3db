"""An uploaded file to text, which `read` then treats like pasted text."""

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import chardet

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables.packages import OLD_STATA, package_of, read_package
from ols_lab.tables.workbooks import OLE, ZIP, read_workbook

USUAL_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
ENOUGH_BYTES = 60
"""Outside ASCII. With fewer, chardet cannot tell one encoding from another."""
OTHER_FORMATS = {
    "ods": rb"PK.{26,60}mimetype.{0,40}opendocument\.spreadsheet",
    "word": rb"PK.*word/document\.xml|\xd0\xcf\x11\xe0.*W\0o\0r\0d\0D\0o\0c\0u\0m\0e\0n\0t\0|\{\\rtf",
    "xlsb": rb"PK.*xl/workbook\.bin",
    "numbers": rb"PK.*Index/Document\.iwa",
    "r": rb"RD[XA][23]\n|X\n\0\0\0",
    "packed": rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|Rar!\x1a|7z\xbc\xaf|PK\x03\x04(?!.*xl/workbook\.xml)",
    "eviews": rb"(?:New )?MicroTSP Workfile|EViews File",
    "sas": rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "por": rb".{40}ASCII SPSS PORT FILE",
    "matlab": rb"MATLAB \d\.\d MAT-file",
    "parquet": rb"PAR1\x15|ARROW1\0",
    "picture": rb"%PDF-|\x89PNG|\xff\xd8\xff",
}
"""How the files begin that are not read. Each has advice in the text `problem.format.<name>`."""


@dataclass(frozen=True)
class Upload:
    """A workbook has `sheets` and the `sheet` that was read; any other file has an `encoding`."""

    text: str
    encoding: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()


def is_binary_table(raw: bytes) -> bool:
    """Whether a compiled library reads this file. A few bytes of one can mean seconds of work."""
    return raw.startswith((ZIP, OLE)) or bool(package_of(raw))


def read_file(raw: bytes, sheet: str, encoding: str) -> Upload:
    if len(raw) > limits.BYTES:
        raise TooLarge("too_many_bytes", limit=limits.BYTES >> 20)
    if name := _other_format(raw):
        raise Problem(f"format.{name}")
    if raw.startswith((ZIP, OLE)):
        text, sheet, sheets = read_workbook(raw, sheet)
        return Upload(text, sheet=sheet, sheets=sheets)
    if OLD_STATA.match(raw):
        # Latin-1 leaves the bytes of its text as they are, to be decoded like any file's.
        raw = read_package(raw, "latin1").encode("latin-1")
    elif package_of(raw):
        return Upload(read_package(raw, encoding), encoding)
    if not (encoding := encoding or _encoding_of(raw)):
        raise Problem("not_text")
    try:
        return Upload(raw.decode(encoding), encoding.lower().removesuffix("-sig"))
    except UnicodeError:
        raise Problem("encoding", encoding=encoding) from None


def _other_format(raw: bytes) -> str:
    if raw.startswith(b"\x1f\x8b"):  # R compresses its files.
        with suppress(zlib.error):
            if re.match(OTHER_FORMATS["r"], zlib.decompressobj(31).decompress(raw, 9)):
                return "r"
    if raw.startswith(OLE) and "Workbook".encode("utf-16-le") in raw:
        return ""
    return next(
        (name for name, start in OTHER_FORMATS.items() if re.match(start, raw, re.DOTALL)), ""
    )


def _encoding_of(raw: bytes) -> str:
    """Only the words outside ASCII can tell, wherever in the file they are."""
    if b"\0" in raw or raw.startswith(b"\xef\xbb\xbf"):
        return chardet.detect(raw, include_encodings=USUAL_ENCODINGS)["encoding"] or ""
    if raw.isascii():
        return "utf-8"
    words = islice(re.finditer(rb"[\x80-\xff][^\s,;]*", raw), 500)
    sample = b" ".join(word[0] for word in words)
    if len(re.sub(rb"[\0-\x7f]", b"", sample)) >= ENOUGH_BYTES:
        return chardet.detect(sample, include_encodings=USUAL_ENCODINGS)["encoding"] or ""
    return max(("utf-8", "gb18030", "cp1252"), key=lambda encoding: _plausibility(sample, encoding))


def _plausibility(sample: bytes, encoding: str) -> float:
    """The share of common characters in a few words. Of equals, the first encoding wins."""
    try:
        signs = [sign for sign in sample.decode(encoding) if not sign.isascii()]
    except UnicodeError:
        return -1
    if encoding == "utf-8":
        # Three bytes in UTF-8's pattern are no accident. Two may be a character in GBK.
        is_sure = max(signs) > "\u07ff" or len(signs) > 3
        return (
            float(is_sure or all(re.match("[\xa0-\u0177\u0300-\u0304Α-ωА-я]", s) for s in signs))
            or 0.4
        )
    if encoding == "gb18030":
        # GB 2312 has its signs and its 3,755 commonest characters first.
        common = sum(b"\xa1\xa1" <= sign.encode("gb2312", "replace") < b"\xd8" for sign in signs)
        return max(common / len(signs), 0.5 if re.search(rb"[\x80-\xff]{4}", sample) else 0.2)
    return 0.3 if all(sign not in "ŒŠŽ†‡ˆ‹›ƒ˜" for sign in signs) else 0.1
