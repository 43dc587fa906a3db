"""Rectangles of raw cells, written as a spreadsheet writes them: A3:D20, A3:D, A:D or 3:20."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ols_lab.problems import Problem

RANGE = re.compile(r"([A-Z]{0,4})([1-9]\d{0,6})?:([A-Z]{0,4})([1-9]\d{0,6})?", re.ASCII)
MOST_BLOCKS = 5000


@dataclass(frozen=True)
class Block:
    """The bounds are those of a slice: they count from 0, and None reaches to the end."""

    top: int = 0
    bottom: int | None = None
    left: int = 0
    right: int | None = None

    def turned(self, turn: bool | None = True) -> "Block":
        return Block(self.left, self.right, self.top, self.bottom) if turn else self

    def holds(self, i: int, j: int) -> bool:
        rows = self.top <= i and (self.bottom is None or i < self.bottom)
        return rows and self.left <= j and (self.right is None or j < self.right)

    def __str__(self) -> str:
        left = letters(self.left) if self.left or self.right else ""
        right = letters(self.right - 1) if self.right else ""
        return f"{left}{self.top + 1}:{right}{self.bottom or ''}"


Blocks = tuple[Block, ...]


def letters(j: int) -> str:
    """A column's letters: A for 0, AA for 26."""
    return (letters(j // 26 - 1) if j >= 26 else "") + chr(ord("A") + j % 26)


def column_count(name: str) -> int:
    """How many columns there are up to this one: 1 for A, 27 for AA."""
    return sum((ord(letter) - ord("A") + 1) * 26**k for k, letter in enumerate(reversed(name)))


def parse_blocks(text: str) -> Blocks:
    """From ranges with commas between them."""
    blocks: list[Block] = []
    for part in filter(None, text.upper().replace(" ", "").split(",")):
        if not (found := RANGE.fullmatch(part)) or len(blocks) == MOST_BLOCKS:
            raise Problem("bad_block", text=part)
        left, top, right, bottom = found.groups("")
        rows = int(top or 1) - 1, int(bottom or 0) or None
        blocks.append(Block(*rows, max(column_count(left) - 1, 0), column_count(right) or None))
    return tuple(blocks)


def spell_blocks(blocks: Blocks) -> str:
    return ",".join(map(str, blocks))


def without_lines(blocks: Blocks, lines: Iterable[int], turn: bool | None) -> Blocks:
    """The blocks less some rows of the raw cells, or some columns if the table is turned."""
    kept, unwanted = [], sorted(lines)
    for block in (block.turned(turn) for block in blocks):
        for line in unwanted:
            if block.holds(line, block.left):
                kept.append(replace(block, bottom=line))
                block = replace(block, top=line + 1)
        kept.append(block)
    return tuple(block.turned(turn) for block in kept if block.top != block.bottom)


def toggled(blocks: Blocks, line: int, turn: bool | None) -> Blocks:
    """The blocks without a line that they hold, or with one that they do not."""
    if (fewer := without_lines(blocks, [line], turn)) != blocks:
        return fewer
    upright = [block.turned(turn) for block in blocks]
    merged: list[Block] = []
    for block in sorted(
        [*upright, replace(upright[0], top=line, bottom=line + 1)], key=lambda b: (b.left, b.top)
    ):
        if merged and (merged[-1].bottom, merged[-1].left, merged[-1].right) == (
            block.top,
            block.left,
            block.right,
        ):
            block = replace(block, top=merged.pop().top)
        merged.append(block)
    return tuple(block.turned(turn) for block in merged)


def shifted(blocks: Blocks, line: int, by: int, turn: bool | None) -> Blocks:
    """The blocks once a line is put after `line` (by 1), or `line` is taken out (by -1)."""

    def moved(block: Block) -> Block:
        bottom = block.bottom and block.bottom + by * (block.bottom > line)
        return replace(block, top=block.top + by * (block.top > line), bottom=bottom)

    after = (moved(block.turned(turn)) for block in blocks)
    return tuple(block.turned(turn) for block in after if block.top != block.bottom)
