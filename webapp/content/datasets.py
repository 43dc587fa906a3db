"""The example tables: bundled files, seeded simulations, and a teacher's own."""

import re
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from ols_lab.problems import Problem
from ols_lab.tables.files import read_file
from webapp import settings
from webapp.content.files import CONTENT, ContentError, decode, files_in
from webapp.content.language import Translator
from webapp.content.simulated import TABLES

DEFAULT = "five-points"
SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls")


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """What a folder's index.toml may say of a table."""

    title: dict[Literal["en", "zh"], str] | None = None
    about: dict[Literal["en", "zh"], str] | None = None
    source: dict[Literal["en", "zh"], str] | None = None
    y: str = ""
    x: tuple[str, ...] | None = None
    row: dict[Literal["en", "zh"], str] | None = None
    """What one row is, such as a day."""
    labels: dict[Literal["en", "zh"], dict[str, str]] = {}
    """By language, what to show for the names of columns and categories."""


class Index(Struct, forbid_unknown_fields=True):
    format: Literal[1]
    tables: dict[str, Entry]


class Dataset(Entry, frozen=True, kw_only=True):
    name: str
    text: str

    def label(self, text: str, lang: str) -> str:
        """A column's name or a term, to be shown in that language. Parameters keep the name."""
        labels = next((names for key, names in self.labels.items() if key == lang), None)
        if not labels:
            return text
        return labels.get(text) or re.sub(r"\w+", lambda word: labels.get(word[0], word[0]), text)


def _read(path: Path) -> str:
    try:
        return read_file(path.read_bytes(), "", "").text
    except Problem as problem:
        raise ContentError(path, Translator("en").problem(problem)) from None


def _described(folder: Path, texts: dict[str, str]) -> dict[str, Dataset]:
    index = folder / "index.toml"
    entries = decode(index, Index).tables if index.exists() else {}
    if unknown := [name for name in entries if name not in texts]:
        raise ContentError(index, f"there is no file for `tables.{unknown[0]}`")
    entries |= {name: Entry() for name in texts if name not in entries}
    return {
        name: Dataset(**asdict(entry), name=name, text=texts[name])
        for name, entry in entries.items()
    }


def _catalogue() -> dict[str, Dataset]:
    folder = CONTENT / "datasets"
    texts = {path.stem: path.read_text("utf-8") for path in files_in(folder, SUFFIXES)}
    found = _described(folder, texts | {name: simulate() for name, simulate in TABLES.items()})
    if own := settings.folder(settings.DATASETS):
        paths = files_in(own, SUFFIXES)
        for i, path in enumerate(paths):
            if path.stem in found or path.stem in (other.stem for other in paths[:i]):
                raise ContentError(path, f"there is already a table called `{path.stem}`")
        found |= _described(own, {path.stem: _read(path) for path in paths})
    return found


CATALOGUE = _catalogue()


def find(name: str) -> Dataset:
    if name not in CATALOGUE:
        raise Problem("unknown_dataset", name=name, names=list(CATALOGUE))
    return CATALOGUE[name]
