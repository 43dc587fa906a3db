"""Where a cell stands in the user's text, so that an edit can change it and nothing else."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Self

Row = list[str]
UNSEEN = re.compile(
    "[\ufeff\u200b-\u200f\u202a-\u202e\u2060\x1a]|^\ufeff?```[^\n]*|\r(?=\n)", re.MULTILINE
)
LINE_END = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")


class Cell(str):
    """A cell's text, with the span that it takes up in the cleaned text, quotation marks included.

    Only a reading for an edit makes these. Every other reading works on plain strings.
    """

    start: int
    end: int

    @classmethod
    def at(cls, text: str, start: int, end: int) -> Self:
        cell = cls(text)
        cell.start, cell.end = start, end
        return cell


def joined(cells: Sequence[str]) -> str:
    """Neighbouring words as one cell."""
    first, last, text = cells[0], cells[-1], " ".join(cells)
    placed = isinstance(first, Cell) and isinstance(last, Cell)
    return Cell.at(text, first.start, last.end) if placed else text  # type: ignore[attr-defined]


def clean(text: str) -> str:
    """The text without invisible characters and code fences, and with one kind of line end."""
    if text.isascii() and not any(mark in text for mark in "\r\x0b\x0c\x1a`"):
        return text
    return LINE_END.sub("\n", UNSEEN.sub("", text))


def original_place(text: str) -> Callable[[int], int]:
    """A function from a place in `clean(text)` to the same place in `text`."""
    places, shifts = [], [0]
    for found in UNSEEN.finditer(text):
        # A place at the end of a line stays before its \r, and any other goes after what is unseen.
        places.append(found.start() - shifts[-1] + (found[0] == "\r"))
        shifts.append(shifts[-1] + len(found[0]))
    return lambda place: place + shifts[bisect_right(places, place)]


def mask(text: str, pattern: str, by: str = "") -> str:
    """Replace each match by `by`, padded with spaces so that every other character keeps its place."""
    return re.sub(
        pattern, lambda found: found.expand(by).ljust(len(found[0])), text, flags=re.MULTILINE
    )
