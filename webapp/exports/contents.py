"""What a download is made from, and what the two scripts need to know about it."""

from dataclasses import dataclass

import numpy as np

from ols_lab.arrays import Array
from ols_lab.estimate.penalty import PenalisedFit
from ols_lab.geometry.collinearity import condition_number
from ols_lab.result import Result
from ols_lab.tables.table import Table
from webapp.content.language import Translator

WELL_CONDITIONED = 1e6
"""Below this condition number, a plain QR solve agrees with the lab to about ten digits."""


@dataclass(frozen=True, eq=False)
class Contents:
    table: Table
    result: Result
    penalised: PenalisedFit | None = None

    @property
    def independent(self) -> list[int]:
        """The indices of a basis among the columns of X."""
        return sorted(self.result.fit.qr.basis.tolist())

    @property
    def made_from(self) -> dict[int, list[int]]:
        """For each dependent column, the independent ones of which it is a combination."""
        independent, null = self.independent, self.result.fit.qr.null
        dependent = [j for j in range(len(null)) if j not in independent]
        return {d: [j for j in independent if null[j, k]] for k, d in enumerate(dependent)}

    @property
    def is_easy(self) -> bool:
        """Whether a plain QR solve is enough: X has full rank and is well conditioned."""
        qr = self.result.fit.qr
        return not qr.null.size and condition_number(qr.R) < WELL_CONDITIONED

    def heading(self, t: Translator) -> str:
        lines = [t("export.heading")]
        if exclude := self.result.model.exclude:
            lines.append(t("export.excluded", rows=exclude))
        return "".join(f"# {line}\n" for line in lines)


def listed(values: Array, indent: str) -> str:
    """A list of numbers that both Python and R can read, eight to a line."""
    texts = [
        repr(value).removesuffix(".0") if abs(value) < 1e15 else repr(value)
        for value in np.asarray(values, dtype=float).tolist()
    ]
    return f",\n{indent}".join(", ".join(texts[i : i + 8]) for i in range(0, len(texts), 8))
