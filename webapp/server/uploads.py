"""Large bodies: how many may be in memory at once, and how they are read.

A body for which there is no room yet is simply not read. TCP then holds it back at the sender, so
nothing has to be sent twice.
"""

import asyncio
import collections
import contextlib
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from ols_lab import limits
from ols_lab.problems import Busy, TooLarge

ROOM = limits.REQUEST_BYTES
"""A body is read once its declared size fits into this many bytes beside the others."""
MOST_HELD = 2 * ROOM
"""Slow bodies let others in ahead of them. If they then add up to this, some are refused."""
SLOW_SECONDS = 2
"""After this long, a body that is still arriving holds only the room that it has filled."""
SILENT_SECONDS, LONGEST_SECONDS = 60, 900
"""A body is given up when it has paused, or lasted, so long."""
BOOKING_SECONDS = 3


@dataclass(eq=False)
class Upload:
    declared: int
    received: int = 0
    admitted: float | None = None
    """When the server began to read it."""
    complete: bool = False

    @property
    def room(self) -> int:
        prompt = self.admitted and time.monotonic() < self.admitted + SLOW_SECONDS
        return max(self.declared, self.received) if prompt else self.received


class Uploads:
    def __init__(self) -> None:
        self._all: set[Upload] = set()
        self._booked: collections.deque[tuple[float, int]] = collections.deque()
        self._door = asyncio.Lock()

    @property
    def coming(self) -> int:
        """The bytes that are booked, waiting or arriving promptly."""
        while self._booked and self._booked[0][0] < time.monotonic():
            self._booked.popleft()
        arriving = (u.room if u.admitted else u.declared for u in self._all if not u.complete)
        return sum(size for _, size in self._booked) + sum(arriving)

    def book(self, size: int) -> None:
        """Count on a body that a page has announced, until it comes or some seconds have passed."""
        self._booked.append((time.monotonic() + BOOKING_SECONDS, size))

    def use_booking(self) -> bool:
        return bool(self.coming and self._booked and self._booked.popleft())

    @contextlib.asynccontextmanager
    async def read(self, reader: Any, declared: int) -> AsyncIterator[bytes]:
        """Wait for room and read the body, which holds that room until the block ends."""
        self._all.add(upload := Upload(declared))
        try:
            async with self._door:
                # The largest bodies would otherwise wait, with all behind them, for an empty server.
                while sum(other.room for other in self._all) + min(declared, ROOM / 2) > ROOM:
                    await asyncio.sleep(0.02)
                upload.admitted = time.monotonic()
            yield await asyncio.wait_for(self._receive(reader, upload), LONGEST_SECONDS)
        finally:
            self._all.remove(upload)

    async def _receive(self, reader: Any, upload: Upload) -> bytes:
        chunks = []
        async for chunk in chunks_of(reader):
            chunks.append(chunk)
            upload.received += len(chunk)
            if upload.received > limits.REQUEST_BYTES:
                raise too_large()
            if sum(other.received for other in self._all) > MOST_HELD:
                raise Busy("busy")
        upload.complete = True
        return b"".join(chunks)


def too_large() -> TooLarge:
    return TooLarge("too_many_bytes", limit=limits.BYTES >> 20)


async def chunks_of(reader: Any) -> AsyncIterator[bytes]:
    ended = False
    while not ended:
        async with asyncio.timeout(SILENT_SECONDS):
            chunk, ended = await reader.read()
        yield chunk


async def discard(reader: Any) -> None:
    """Read a refused body and drop it, since most clients hear no reply until they have sent all."""
    size = 0
    async for chunk in chunks_of(reader):
        if (size := size + len(chunk)) > 8 * limits.REQUEST_BYTES:
            break
