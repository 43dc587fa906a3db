"""Errors and notes as codes with values. `language` turns them into sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ols_lab.messages import english


@dataclass(frozen=True)
class Choice:
    """One answer to a question. Asking again with `params` added settles the question.

    Its label is the text `answer.<code>`, filled in with `values`.
    """

    code: str
    params: Mapping[str, str | Sequence[str]]
    values: Mapping[str, object] = field(default_factory=dict)
    preview: tuple[tuple[str, ...], ...] = ()
    """The names and a few rows of the table that this answer gives."""


def settings(name: str, *options: str) -> tuple[Choice, ...]:
    """The choices that each give one parameter a value, labelled `answer.<name>.<value>`."""
    return tuple(Choice(f"{name}.{option}", {name: option}) for option in options)


class Problem(Exception):
    """Input that cannot be used. Its sentence is the text `problem.<code>`.

    A problem with `choices` is a question.
    """

    status = 422

    def __init__(self, code: str, choices: tuple[Choice, ...] = (), /, **values: object) -> None:
        super().__init__(code, values)
        self.code, self.choices, self.values = code, choices, values

    def __str__(self) -> str:
        answers = (
            f"{english(f'answer.{c.code}', c.values)}: {dict(c.params)}" for c in self.choices
        )
        return "\n  ".join([english(f"problem.{self.code}", self.values), *answers])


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

    @property
    def message(self) -> str:
        return english(f"note.{self.code}", self.values)
