"""The sentence for each coded error and note, and the English that Python users are given."""

import functools
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

Texts = dict[str, dict[str, str]]
"""By dotted key, then by language."""
MOST_LISTED = 12


def read_texts(folder: Path = Path(__file__).parent) -> Texts:
    """Every text in a folder's TOML files."""
    trees = (tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.toml")))
    return {key: text for tree in trees for key, text in _flatten(tree, "")}


def _flatten(tree: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, str]]]:
    for key, value in tree.items():
        if isinstance(value.get("en"), str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


_own_texts = functools.cache(read_texts)


def english(key: str, values: Mapping[str, object]) -> str:
    """The library's sentence for `key`. One that only the web app has is given as its key."""
    if key not in _own_texts():
        return f"{key} {dict(values)}"
    return _own_texts()[key]["en"].format_map({name: _spell(v) for name, v in values.items()})


def _spell(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join([*map(_spell, value[:MOST_LISTED]), *"…" * (len(value) > MOST_LISTED)])
    return f"{value:.6g}" if isinstance(value, float) else str(value)
