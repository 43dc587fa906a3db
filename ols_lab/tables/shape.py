"""What the bulk of a table's rows look like, and so whether a row is data, names or a remark."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from ols_lab import limits
from ols_lab.tables.columns import holds_values, is_quantity, is_value
from ols_lab.tables.numbers import is_missing, is_number
from ols_lab.tables.places import Row

REMARK = re.compile(
    r"(#(?![A-Z])|//|\*|\[\d+ rows|(sources?|notes?)\b\s*[:：]|(备?注|说明|(资料|数据)?来源)\s*[:：])",
    re.IGNORECASE,
)
SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Shape:
    width: int
    numeric: list[int]
    loose: bool
    """Split on spaces, so that an empty cell leaves no trace."""

    def tally(self, row: Row) -> tuple[int, int]:
        """How many values, and how many words, stand where values belong."""
        cells = [row[j] for j in self.numeric if j < len(row) and not is_missing(row[j])]
        values = sum(is_quantity(cell) for cell in cells)
        return values, len(cells) - values

    def is_data(self, row: Row) -> bool:
        values, words = self.tally(row)
        return (
            values > 0
            and not words
            and 2 * values >= len(self.numeric)
            and not (self.loose and len(row) != self.width)
        )

    def is_header(self, row: Row) -> bool:
        """Mostly words where values belong, and about as many names as there are columns."""
        values, words = self.tally(row)
        if self.loose:
            return not is_number(row[0]) and words >= values and 0 <= self.width - len(row) <= 1
        if words == values:  # as in "x, 2020", but not "Rows:, 5" or a first row with a typo
            return words > 0 and not re.search(r"\d|[:：]$", row[0]) and bool(row[0])
        return words > values and (count_filled(row) > 1 or not row[0] or self.width == 1)

    def is_remark(self, row: Row) -> bool:
        """A title, heading or note, rather than an observation with a typo or with gaps."""
        values, words = self.tally(row)
        first = next(filter(None, row))
        if REMARK.match(first) and not self.is_data(row):
            return True
        if is_value(first) or is_missing(first):
            return False
        if self.loose and len(row) != self.width:
            return words > 0 or not any(map(is_value, row))
        is_label = len(row) == self.width and not re.search(r"[:：。]|\s.*\s", first)
        return not values and (words > 0 or (count_filled(row) == 1 and not is_label))


def count_filled(row: Row) -> int:
    return len(row) - row.count("")


def shape_of(rows: list[Row], loose: bool) -> Shape:
    some = [row[: 2 * limits.COLUMNS] for row in rows[:: len(rows) // SAMPLE_ROWS + 1]]
    data = [row for row in some if any(is_quantity(cell) for cell in row)] or some
    width = (
        Counter(map(len, reversed(data))).most_common(1)[0][0] if len(data) > 2 else len(data[-1])
    )
    alike = [row for row in data if len(row) == width or not loose]
    columns = zip_longest(*alike, fillvalue="")
    numeric = [
        j
        for j, cells in enumerate(columns)
        if 4 * count_filled(list(cells)) > len(cells) and holds_values(cells)
    ]
    return Shape(width, numeric, loose)
