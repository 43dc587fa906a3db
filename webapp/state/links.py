"""The two stored formats, packed links and lab files. docs/sharing.md describes them.

The page writes both (static/js/address.js). Every later release must open every version.
"""

import base64
import zlib
from urllib.parse import parse_qs

import orjson

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from webapp.state.state import Fields

VERSION = 1
LAB_FORMAT = "ols-lab"
MOST_FIELDS = 2000
HELD = "held"
"""The fragment of an address whose table is too large for a link."""


def check_version(version: object) -> None:
    if str(version) != str(VERSION):
        raise Problem("newer_format", version=str(version))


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
        return parse_qs(query.decode(), keep_blank_values=True, max_num_fields=MOST_FIELDS)
    except (ValueError, zlib.error):
        raise Problem("damaged_link") from None


def is_lab_file(raw: bytes) -> bool:
    head = b"".join(raw[:200].split())
    return b'{"format":"%s"' % LAB_FORMAT.encode() in head[:40]


def read_lab_file(raw: bytes) -> Fields:
    """From `{"format": "ols-lab", "version": VERSION, "params": {name: [text, …]}}`."""
    try:
        if raw.count(b"[") + raw.count(b"{") > limits.CELLS:
            raise Problem("damaged_lab_file")
        saved = orjson.loads(raw.removeprefix(b"\xef\xbb\xbf"))
        check_version(saved["version"])
        fields: Fields = saved["params"]
        if all(
            isinstance(sent, list) and all(isinstance(v, str) for v in sent)
            for sent in fields.values()
        ):
            return fields
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise Problem("damaged_lab_file")
