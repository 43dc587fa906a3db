"""The hand-in code, which is a stored format: `OLS1:label:contents`.

The contents are JSON, compressed by zlib, in URL-safe base64. zlib's checksum finds damage. The
label repeats the ID, so that a teacher can tell whose code it is even when it is damaged.
"""

import base64
import re
import zlib

import msgspec

from ols_lab.problems import Problem, TooLarge
from webapp.course.homework.assignment import Answer

VERSION = "1"
MOST_BYTES = 64_000
CODE = re.compile(
    r"OLS(?P<version>\d{1,4}):(?P<label>[\w.@-]*):?(?P<contents>(?:(?!OLS\d{1,4}:)[A-Za-z0-9_-])*)"
)
"""The contents end where another code begins, so two that are pasted end to end are both found."""


class HandIn(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    student: str
    lessons: tuple[str, ...]
    answers: dict[str, Answer]
    """By `slug/step`. It holds no marks: those are worked out whenever the code is read."""


def _label(student: str) -> str:
    return re.sub(r"[^\w.@-]", "_", student)


def write_code(work: HandIn) -> str:
    if len(raw := msgspec.json.encode(work)) > MOST_BYTES:
        raise TooLarge("homework_too_long")
    contents = base64.urlsafe_b64encode(zlib.compress(raw, 9)).decode().rstrip("=")
    return f"OLS{VERSION}:{_label(work.student)}:{contents}"


def label_in(line: str) -> str:
    """The ID with which a code begins, whatever has become of the rest."""
    return found["label"] if (found := CODE.search(line)) else ""


def read_code(line: str) -> HandIn:
    """The code may stand among other text, as in a row that is pasted from a spreadsheet."""
    if not (found := CODE.search(line)):
        raise Problem("homework_no_code")
    if found["version"] != VERSION:
        raise Problem("homework_version")
    reader = zlib.decompressobj()
    try:
        raw = reader.decompress(base64.urlsafe_b64decode(found["contents"] + "=="), MOST_BYTES + 1)
        work = msgspec.json.decode(raw, type=HandIn)
    except (ValueError, RecursionError, zlib.error, msgspec.DecodeError):
        raise Problem("homework_damaged") from None
    if not reader.eof or _label(work.student) != found["label"]:
        raise Problem("homework_damaged")
    return work
