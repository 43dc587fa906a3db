"""The one cache of a process: tables, fits and what views derive from them, bounded in bytes.

It only saves time, since any entry can be made again from the request. Large entries give way
first, so that a few large tables cannot push out what the ticks of a whole class need.
"""

import dataclasses
import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache

T = TypeVar("T")
CAPACITY = 96 * 1024 * 1024
LARGE = 512 * 1024
ENTRY_OVERHEAD = 2048

Entry = tuple[Any, int]
"""A value and its size."""
_small: LRUCache[Hashable, Entry] = LRUCache(CAPACITY, getsizeof=lambda entry: entry[1])
_large: LRUCache[Hashable, Entry] = LRUCache(CAPACITY, getsizeof=lambda entry: entry[1])
_lock = threading.Lock()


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


def _entry(key: Hashable) -> Entry | None:
    with _lock:
        try:
            return _small[key]
        except KeyError:
            return _large.get(key)


def find(key: Hashable) -> Any | None:
    """The value kept under `key`, or None. Finding it counts as a use, so it is kept longer."""
    entry = _entry(key)
    return entry and entry[0]


def recall(key: Hashable, make: Callable[[], T]) -> T:
    """The value kept under `key`, made now if it is absent."""
    if entry := _entry(key):
        return cast("T", entry[0])
    value = make()
    keep(key, value)
    return value


def keep(key: Hashable, value: object) -> None:
    size = weigh(value) + weigh(key) + ENTRY_OVERHEAD
    if size > CAPACITY:
        return
    with _lock:
        home, other = (_large, _small) if size > LARGE else (_small, _large)
        other.pop(key, None)
        home[key] = value, size
        while _small.currsize + _large.currsize > CAPACITY:
            large_gives_way = _large.currsize > CAPACITY / 2 and len(_large) > 1
            (_large if large_gives_way or not _small else _small).popitem()


def list_keys() -> list[Hashable]:
    with _lock:
        return [*_small, *_large]


def clear() -> None:
    with _lock:
        _small.clear()
        _large.clear()
