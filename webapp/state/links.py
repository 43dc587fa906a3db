"""The two stored formats, packed links and lab files. docs/sharing.md describes them.

The page writes both (static/js/store/address.js). Every later release must open every version.
"""

import base64
import re
import zlib
from urllib.parse import parse_qs

import msgspec

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from webapp.state.migrations import from_version_1
from webapp.state.reading import DATA
from webapp.state.state import Fields

VERSION = 2
LAB_FORMAT = "ols-lab"
MOST_FIELDS = 2000
HELD = "held"
"""The fragment of an address whose table is too large for a link."""


def check_version(version: object) -> None:
    if str(version) not in map(str, range(1, VERSION + 1)):
        raise Problem("newer_format", version=str(version))


def brought_forward(fields: Fields, version: object) -> Fields:
    """The parameters that ask today for what these asked for in their own version."""
    check_version(version)
    return from_version_1(fields) if str(version) == "1" else fields


def check_whole(fields: Fields, query: bytes) -> None:
    """A query link states its table's `size` in bytes ahead of the table, so that a cut shows."""
    stated, text = fields.get("size", [""])[-1], fields.get(DATA.name, [""])[-1]
    if not re.fullmatch("[0-9]{1,9}", stated):
        return
    # What is left of a character that was cut through stays as escapes, which are longer than it was.
    ends_midway = re.search("%[89A-F][0-9A-F]$", text[-3:]) or b"%" in query[-2:]
    if ends_midway or len(text.encode(errors="replace")) < int(stated):
        raise Problem("link_cut_short")


def unpack_link(packed: str) -> Fields:
    """From `VERSION.base64url(deflate(query string))`."""
    if packed == HELD:
        raise Problem("table_not_in_link")
    version, dot, body = packed.partition(".")
    if not (dot and version.isdigit()):
        raise Problem("damaged_link")
    check_version(version)
    inflater = zlib.decompressobj()
    try:
        query = inflater.decompress(base64.urlsafe_b64decode(body + "=="), limits.LINK_BYTES + 1)
        if len(query) > limits.LINK_BYTES:
            raise TooLarge("link_unpacked", limit=limits.LINK_BYTES >> 20)
        if not inflater.eof:
            raise Problem("damaged_link")
        fields = parse_qs(query.decode(), keep_blank_values=True, max_num_fields=MOST_FIELDS)
    except (ValueError, zlib.error):
        raise Problem("damaged_link") from None
    return brought_forward(fields, version)


def is_lab_file(raw: bytes) -> bool:
    head = b"".join(raw[:200].split())
    return b'{"format":"%s"' % LAB_FORMAT.encode() in head[:40]


def read_lab_file(raw: bytes) -> Fields:
    """From `{"format": "ols-lab", "version": VERSION, "params": {name: [text, …]}}`."""
    try:
        if raw.count(b"[") + raw.count(b"{") > limits.CELLS:
            raise Problem("damaged_lab_file")
        saved = msgspec.json.decode(raw.removeprefix(b"\xef\xbb\xbf"))
        check_version(saved["version"])
        fields: Fields = saved["params"]
        if all(
            isinstance(sent, list) and all(isinstance(v, str) for v in sent)
            for sent in fields.values()
        ):
            return brought_forward(fields, saved["version"])
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise Problem("damaged_lab_file")
