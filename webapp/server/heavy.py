"""A worker's second process, for large tables, long simulations and exports.

A thread would share the interpreter lock with the ticks, and slow them a hundredfold. The process
starts when it is needed and stops when it has been idle for a while. It keeps nothing: what a
request makes there goes back to the worker's cache, where ticks find it.
"""

import asyncio
import contextlib
import ctypes
import functools
import gc
import multiprocessing
import os
import platform
import signal
import sys
import threading
import time
from collections.abc import Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field

from flask import Flask

from webapp.app import create_app
from webapp.server.wsgi import Environ, Reply, call
from webapp.state import cache

IDLE_SECONDS = 120
LONGEST_SECONDS = 120
"""No job within the limits takes nearly so long, so one that does is stuck."""
PATIENCE = 4
"""A job lets shorter ones go first for this many times its own length."""

Entries = dict[Hashable, object]


@dataclass(eq=False)
class Job:
    environ: Environ
    body: bytes
    seconds: float
    """An estimate of its work."""
    entries: Entries = field(default_factory=dict)
    """What it needs from the worker's cache."""


class HeavyQueue:
    """The jobs that wait for the second process. Short ones go first, but none waits for ever."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: dict[Job, tuple[float, asyncio.Future[Reply | None]]] = {}
        self._arrived = asyncio.Event()
        self._server: asyncio.Task[None] | None = None
        self._taken = self._estimated = 10.0

    @property
    def pace(self) -> float:
        """How many times longer than their estimates the latest jobs took on this machine."""
        return self._taken / self._estimated

    @property
    def seconds(self) -> float:
        """The sum of the estimates of the jobs that are waiting or running."""
        return sum(job.seconds for job in self._waiting)

    async def ask(self, job: Job) -> Reply | None:
        """None means that the process could not finish it. A job that is cancelled leaves the queue."""
        reply: asyncio.Future[Reply | None] = asyncio.Future()
        self._waiting[job] = time.monotonic() + PATIENCE * job.seconds, reply
        self._wake()
        try:
            return await reply
        finally:
            self._waiting.pop(job, None)

    def start_early(self) -> None:
        """Start the process for a job that is still on its way. Starting takes about a second."""
        if not self._pool:
            self._open_pool().submit(int)
            self._wake()

    def _wake(self) -> None:
        self._arrived.set()
        self._server = self._server or asyncio.create_task(self._serve())

    def _open_pool(self) -> ProcessPoolExecutor:
        spawn = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(1, spawn, _prepare)
        return self._pool

    async def _serve(self) -> None:
        while True:
            while self._waiting:
                await self._run_next()
            self._arrived.clear()
            try:
                await asyncio.wait_for(self._arrived.wait(), IDLE_SECONDS)
            except TimeoutError:
                self.stop()

    async def _run_next(self) -> None:
        job = min(self._waiting, key=lambda job: self._waiting[job][0])
        reply = self._waiting[job][1]
        with contextlib.suppress(asyncio.InvalidStateError):  # The client has gone meanwhile.
            try:
                reply.set_result(await self._run(job))
            except Exception as error:
                reply.set_exception(error)
        self._waiting.pop(job, None)

    async def _run(self, job: Job) -> Reply | None:
        """A process that has died is replaced once, since something else may have killed it."""
        for _ in range(2):
            pool = self._open_pool()
            try:
                async with asyncio.timeout(LONGEST_SECONDS):
                    reply, made, taken = await asyncio.wrap_future(pool.submit(_answer, job))
            except TimeoutError:
                self.stop()
                return None
            except BrokenProcessPool:
                self.stop()
                continue
            self._taken = 0.9 * self._taken + taken
            self._estimated = 0.9 * self._estimated + job.seconds
            await asyncio.to_thread(_keep, made)
            return reply
        return None

    def stop(self) -> None:
        """End the process at once, whatever it is doing. The next job starts another."""
        for process in multiprocessing.active_children():
            process.kill()
        if self._pool:
            self._pool.shutdown()
        self._pool = None


def _keep(entries: Entries) -> None:
    for key, value in entries.items():
        cache.keep(key, value)
    if platform.libc_ver()[0] == "glibc":
        # glibc keeps the gaps that large tables leave, so the process would grow for hours.
        ctypes.CDLL(None).malloc_trim(0)


# The rest runs in the second process.


@functools.cache
def _app() -> Flask:
    return create_app()


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_end_with_worker, daemon=True).start()
    _app()
    # A table is millions of objects with no cycles among them, so one collection a job is enough.
    gc.freeze()
    gc.disable()


def _end_with_worker() -> None:
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(0)


def _answer(job: Job) -> tuple[Reply, Entries, float]:
    """The reply, what was cached on the way to it, and the seconds that it took."""
    began = time.monotonic()
    _keep(job.entries)
    reply = call(_app(), job.environ, job.body)
    ticks_follow = not job.environ["PATH_INFO"].startswith("/api/")
    new = [key for key in cache.list_keys() if ticks_follow and key not in job.entries]
    made = {key: cache.find(key) for key in new}
    cache.clear()
    gc.collect()
    return reply, made, time.monotonic() - began
