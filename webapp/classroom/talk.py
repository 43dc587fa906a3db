"""A talk, which is a stored format: a file, and a link that holds the same JSON, compressed.

docs/classroom.md describes both. Every later release must open every version.
"""

import base64
import zlib
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from webapp.state.reading import DATA
from webapp.state.state import Fields

VERSION = 1
MOST_SLIDES, LONGEST_TITLE, LONGEST_CAPTION, LONGEST_NOTES = 100, 200, 500, 5000
MOST_BYTES = limits.LINK_BYTES
LONGEST_LINK = 60_000
MOST_SLIDES_SAVED = 25
"""The most slides in a talk saved as one HTML file. Each takes about half a second to record."""


class Slide(Struct, frozen=True):
    params: dict[str, list[str]]
    """The lab's parameters, without its table."""
    table: Annotated[int, Meta(ge=0)] | None = None
    """Its index in the talk's `tables`, if the slide does not use an example."""
    caption: Annotated[str, Meta(max_length=LONGEST_CAPTION)] = ""
    notes: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""
    reveal: bool = False
    """Whether a click reveals the best fit before the next slide."""


class Talk(Struct, frozen=True, kw_only=True):
    format: Literal["ols-talk"] = "ols-talk"
    version: int = VERSION
    title: Annotated[str, Meta(max_length=LONGEST_TITLE)] = ""
    slides: Annotated[list[Slide], Meta(max_length=MOST_SLIDES)]
    tables: list[str] = []
    """Slides often share a table, so each is held once."""

    def __post_init__(self) -> None:
        if any(
            slide.table is not None and slide.table >= len(self.tables) for slide in self.slides
        ):
            raise ValueError("A slide names a table that the talk does not have")

    def fields_of(self, slide: Slide) -> Fields:
        table = {} if slide.table is None else {DATA.name: [self.tables[slide.table]]}
        return {**slide.params, **table}


class _Heading(Struct):
    """This is read first, since a newer version may differ in everything else."""

    format: Literal["ols-talk"]
    version: int


def read_talk(raw: bytes) -> Talk:
    if len(raw) > MOST_BYTES:
        raise TooLarge("talk_too_large", megabytes=MOST_BYTES >> 20)
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    try:
        _check_version(msgspec.json.decode(raw, type=_Heading).version)
        return msgspec.json.decode(raw, type=Talk)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Problem("damaged_talk", slides=MOST_SLIDES) from None


def _check_version(version: int | str) -> None:
    if str(version) != str(VERSION):
        raise Problem("newer_format", version=str(version))


def pack_talk(talk: Talk) -> str:
    """`VERSION.base64url(deflate(JSON))`, for the fragment of a link."""
    body = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(talk), 9))
    if len(body) > LONGEST_LINK:
        raise TooLarge("talk_too_long_for_link")
    return f"{VERSION}.{body.decode().rstrip('=')}"


def unpack_talk(packed: str) -> Talk:
    version, dot, body = packed.partition(".")
    if not (dot and version.isdigit()):
        raise Problem("damaged_link")
    _check_version(version)
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(base64.urlsafe_b64decode(body + "=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        raise Problem("damaged_link") from None
    if not inflater.eof and len(raw) <= MOST_BYTES:
        raise Problem("damaged_link")
    return read_talk(raw)
