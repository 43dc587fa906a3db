"""Errors and notes as codes with values. `language` turns them into sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field


class Problem(Exception):
    """Input that cannot be used. Its sentence is `problem.<code>` in content/text.

    `answers` are parameter settings that settle it, offered as buttons `answer.<name>.<value>`.
    """

    status = 422

    def __init__(
        self, code: str, answers: tuple[tuple[str, str], ...] = (), /, **values: object
    ) -> None:
        super().__init__(code, values)
        self.code, self.answers, self.values = code, answers, values


class TooLarge(Problem):
    """Input past a stated limit."""

    status = 413


class TableMissing(Problem):
    """The request names a table by a hash that this worker does not hold."""

    status = 409


class Busy(Problem):
    """Too much heavy work is already waiting."""

    status = 503


@dataclass(frozen=True)
class Note:
    """Something to know about a result. Its sentence is `note.<code>` in content/text."""

    code: str
    values: Mapping[str, object] = field(default_factory=dict)
