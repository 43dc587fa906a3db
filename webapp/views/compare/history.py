"""The models tried, as the address holds them.

Each `tried` is one model: its terms as a line of CSV. After a leading `.,` they are added to the
model before, and after `-,` taken from it.
"""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ols_lab import limits
from ols_lab.inference.comparison import Terms
from ols_lab.model.candidates import is_noise
from ols_lab.problems import Problem
from webapp.state.params import Param

MOST_MODELS = 30
MOST_FIRST_MODELS = 21
"""The most models in the list that is made up when nothing has been tried yet."""
LONGEST_MODEL = 20_000
"""The most characters in one value of `tried`."""
MORE, LESS = ".,", "-,"


def _read(given: Sequence[str]) -> tuple[Terms, ...]:
    if len(given) > MOST_MODELS:
        raise Problem("tried_too_many", count=len(given), limit=MOST_MODELS)
    models: list[Terms] = [()]
    for text in given:
        prefix = text[:2] if text.startswith((MORE, LESS)) else ""
        terms = _split(text.removeprefix(prefix)) if len(text) <= LONGEST_MODEL else ()
        if prefix:
            terms = models[-1] + terms if prefix == MORE else _without(models[-1], terms)
        if len(terms) > limits.COLUMNS or len(text) > LONGEST_MODEL:
            raise Problem("tried_too_long", value=text, limit=limits.COLUMNS, most=LONGEST_MODEL)
        models.append(terms)
    return tuple(models[1:])


TRIED: Param[tuple[Terms, ...]] = Param("tried", (), _read, "table")


def _split(line: str) -> Terms:
    try:
        return tuple(filter(None, next(csv.reader([line], strict=True))))
    except csv.Error:
        raise Problem("tried_unreadable", value=line) from None


def _join(terms: Terms) -> str:
    """Write terms as a line of CSV, quoted if the first could be mistaken for a prefix."""
    line, risky = io.StringIO(), bool(terms) and f"{terms[0]}," in (MORE, LESS)
    csv.writer(line, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(terms)
    return line.getvalue().removesuffix("\r\n")


def _without(model: Terms, terms: Terms) -> Terms:
    gone = set(terms)
    return tuple(term for term in model if term not in gone)


def trimmed(models: Sequence[Terms], current: Terms) -> list[Terms]:
    """Drop models until at most MOST_MODELS remain. The oldest with noise go first, so that the
    model without noise stays for the others to be judged against."""
    others = [k for k, model in enumerate(models) if model != current]
    others.sort(key=lambda k: not any(map(is_noise, models[k])))
    dropped = others[: max(0, len(models) - MOST_MODELS)]
    return [model for k, model in enumerate(models) if k not in dropped]


def spell(models: Sequence[Terms]) -> list[str]:
    """The shortest values of `tried` for these models."""
    texts: list[str] = []
    before: Terms = ()
    for model in models:
        ways, removed = [_join(model)], _without(before, model)
        if model[: len(before)] == before:
            ways.append(MORE + _join(model[len(before) :]))
        elif _without(before, removed) == model:
            ways.append(LESS + _join(removed))
        if len(text := min(ways, key=len)) <= LONGEST_MODEL:
            texts.append(text)
            before = model
    return texts


def with_current(tried: Sequence[Terms], current: Terms) -> tuple[Terms, ...]:
    """Each model once, whatever the order of its terms, and `current` among them.

    With nothing tried yet, the list builds `current` up from no terms. However long its steps, it
    stops at the last model before any noise.
    """
    if not tried:
        counts = np.linspace(0, len(current), min(len(current) + 1, MOST_FIRST_MODELS))
        before_noise = next((k for k, term in enumerate(current) if is_noise(term)), 0)
        tried = [current[:count] for count in sorted({before_noise, *map(round, counts)})]
    models = list({tuple(sorted(model)): model for model in [*tried, current]}.values())
    return tuple(trimmed(models, current))


@dataclass(frozen=True)
class Step:
    """How a model differs from the earlier one that it is most like, if it is like any."""

    parent: int | None
    """The index of that earlier model in the list."""
    added: Terms
    removed: Terms


def steps(models: Sequence[Terms]) -> list[Step]:
    """Compare each model with the earlier one that differs from it by the fewest terms."""
    counts, sets, found = list(map(Counter, models)), list(map(set, models)), []
    for k, own in enumerate(counts):
        related = [i for i in range(k) if sets[i] & sets[k] or not (sets[i] and sets[k])]
        distances = {i: len(sets[i] ^ sets[k]) for i in reversed(related)}
        parent = min(distances, key=distances.__getitem__, default=None)
        other: Counter[str] = Counter() if parent is None else counts[parent]
        found.append(Step(parent, tuple((own - other).elements()), tuple((other - own).elements())))
    return found
