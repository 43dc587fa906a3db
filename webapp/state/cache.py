"""The one cache of a worker: tables, fits and what views derive from them, bounded in bytes.

It only saves time. Any entry can be made again from the request.
"""

import contextlib
import dataclasses
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache

T = TypeVar("T")
CAPACITY = 96 * 1024 * 1024
ENTRY_OVERHEAD = 2048


def weigh(value: object) -> int:
    """About how many bytes `value` keeps alive. Arrays that entries share count in each."""
    if isinstance(value, np.ndarray):
        return value.nbytes + 128
    if dataclasses.is_dataclass(value):
        return weigh([getattr(value, field.name) for field in dataclasses.fields(value)])
    if isinstance(value, dict):
        return sys.getsizeof(value) + sum(map(weigh, value.values()))
    if isinstance(value, list | tuple):
        return sys.getsizeof(value) + sum(map(weigh, value))
    return sys.getsizeof(value)


_entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(CAPACITY, getsizeof=lambda pair: pair[1])
_lock = threading.Lock()
_hurried: set[int] = set()
_scratch: dict[int, dict[Hashable, Any]] = {}


class Miss(Exception):
    """Something would have to be made, and this thread may not take the time."""


def without_making(function: Callable[..., T], *arguments: object) -> T:
    """Call `function`, but raise Miss rather than make anything that is not in the cache."""
    _hurried.add(thread := threading.get_ident())
    try:
        return function(*arguments)
    finally:
        _hurried.remove(thread)


@contextlib.contextmanager
def without_keeping() -> Iterator[None]:
    """What this thread makes in the block lasts no longer, and so pushes nothing out."""
    _scratch[thread := threading.get_ident()] = {}
    try:
        yield
    finally:
        del _scratch[thread]


def find(key: Hashable) -> Any | None:
    """The value kept under `key`, or None. Finding it counts as a use, so it is kept longer."""
    with _lock:
        entry = _entries.get(key)
    return entry and entry[0]


def recall(key: Hashable, make: Callable[[], T]) -> T:
    """The value kept under `key`, made now if it is absent."""
    with _lock:
        try:
            return cast("T", _entries[key][0])
        except KeyError:
            if threading.get_ident() in _hurried:
                raise Miss from None
    if (scratch := _scratch.get(threading.get_ident())) is not None:
        return cast("T", scratch[key] if key in scratch else scratch.setdefault(key, make()))
    value = make()
    keep(key, value, weigh(value) + weigh(key) + ENTRY_OVERHEAD)
    return value


def keep(key: Hashable, value: object, size: int) -> None:
    if size <= CAPACITY:
        with _lock:
            _entries[key] = value, size


def entries(*kinds: type) -> list[tuple[Hashable, object, int]]:
    """Those whose values are of these kinds, as `keep` takes them."""
    with _lock:
        return [
            (key, *entry) for key, entry in list(_entries.items()) if isinstance(entry[0], kinds)
        ]


def clear() -> None:
    with _lock:
        _entries.clear()
