"""What granian runs in each worker. It sends each request to the cheapest place that can answer it.

1. A tick whose fit is in the cache is answered at once, on the event loop.
2. Other requests go to Flask on a few threads, with a small allowance of work (state/work.py).
3. Those that need more go to the second process (heavy.py), or are told when to try again.

A body is read before any thread is taken, so slow and idle connections hold up nobody.
"""

import asyncio
import gc
import math
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any

from flask import Response, request
from granian.rsgi.types import RSGIProtocolClosed, RSGIReadError, Scope

from ols_lab import limits
from ols_lab.problems import Busy, Problem, TooLarge
from webapp.app import HEADERS, RETRY_AFTER, create_app
from webapp.routes import tick
from webapp.routes.asking import REFUSAL
from webapp.routes.upload import BOOK
from webapp.server.crowding import Crowding
from webapp.server.heavy import HeavyQueue, Job
from webapp.server.uploads import Uploads, discard, too_large
from webapp.server.wsgi import Environ, Reply, call, environ_of, visit
from webapp.state import work
from webapp.state.reading import TABLE
from webapp.state.study import entries_of
from webapp.views import VIEWS

LIGHT_SECONDS = 0.1
LIGHT_BYTES = 128 * 1024
LONGEST_WAIT = 25
"""Seconds in the queue of heavy work. Some hosts' routers give up on a request after 30."""
SMALL_BODY_SECONDS = 120
TICK_HEADERS = [("content-type", "text/html; charset=utf-8"), *HEADERS.items()]
FORM = "application/x-www-form-urlencoded"
ROOM_PATHS = ("/r/", "/rooms", "/api/rooms")
HEAVY_PATHS = {"/api/export/html": 2.0, "/api/simulate": 0.5}
"""With the seconds that each usually takes."""
HAND_OVER = "ols_lab.hand_over"
"""The WSGI key of a Job that Flask fills in if the request turns out to be heavy."""


class Threads:
    """A few threads with a bounded queue."""

    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(3)
        self.places = asyncio.Semaphore(2000)


class Worker:
    def __init__(self) -> None:
        self.flask = create_app()
        self.flask.register_error_handler(work.TooHeavy, _hand_over)
        self.flask.before_request(_expect_by_path)
        # Rooms wait on a database. With threads of their own, a slow one does not hold up the lab.
        self.lab_threads, self.room_threads = Threads(), Threads()
        self.heavy, self.uploads, self.crowding = HeavyQueue(), Uploads(), Crowding()
        # A tick lets go of the interpreter lock at each matrix product, and must soon get it back.
        sys.setswitchinterval(0.00005)
        threading.Thread(target=self._warm_up, daemon=True).start()

    def _warm_up(self) -> None:
        for query in ("", *(f"view={view}" for view in VIEWS)):
            visit(self.flask, query)
        # The collector stops all threads. It need not visit the libraries, nor a table so often.
        gc.freeze()
        gc.set_threshold(20_000)

    def __rsgi_del__(self) -> None:
        self.heavy.stop()

    async def __rsgi__(self, scope: Scope, protocol: Any) -> None:
        headers = scope.headers
        size = int(headers.get("content-length", 0))
        try:
            if size > LIGHT_BYTES or "transfer-encoding" in headers:
                await self._take_upload(scope, protocol, size)
                return
            if size > tick.LONGEST_QUICK:
                body = await asyncio.wait_for(protocol.read(), SMALL_BODY_SECONDS)
            else:
                body = await protocol.read() if size else b""
                is_tick = scope.path == "/tick" and headers.get("content-type", "").startswith(FORM)
                if is_tick and size and (html := _quick_answer(body)):
                    more = self.crowding.headers() if tick.POINT_FIELD in body else []
                    protocol.write_str(200, TICK_HEADERS + more, html)
                    return
            protocol.write_bytes(*await self._answer(environ_of(scope), body, protocol))
        except (RSGIProtocolClosed, RSGIReadError, TimeoutError):
            pass  # The client has gone, or is too slow to wait for.

    async def _take_upload(self, scope: Scope, protocol: Any, size: int) -> None:
        environ, reader = environ_of(scope), protocol.reader()
        is_sending = "expect" not in scope.headers
        try:
            if size > limits.REQUEST_BYTES:
                raise too_large()
            if size and not self.uploads.use_booking() and self._is_full():
                raise Busy("busy")
            is_sending = True
            async with self.uploads.read(reader, size) as body:
                protocol.write_bytes(*await self._answer(environ, body, protocol))
        except Problem as refusal:
            protocol.write_bytes(*self._refuse(environ, refusal))
            if is_sending:
                await discard(reader)

    async def _answer(self, environ: Environ, body: bytes, protocol: Any) -> Reply:
        path = environ["PATH_INFO"]
        if path.startswith(("/static/", "/healthz")):
            return call(self.flask, environ)
        if path == "/upload":
            return self._book(environ)
        job = Job(environ, body, _known_work(path, body))
        if not job.seconds:
            threads = self.room_threads if path.startswith(ROOM_PATHS) else self.lab_threads
            if threads.places.locked():
                return self._refuse(environ, Busy("busy"))
            async with threads.places:
                reply = await asyncio.wrap_future(threads.pool.submit(self._try_here, job))
            if not job.seconds:
                return reply
        # A large body was let in before it was read, and is not made to come again.
        if len(body) <= LIGHT_BYTES and self._is_full():
            return self._refuse(environ, Busy("busy"))
        return await self._ask_heavy(job, protocol) or self._refuse(environ, TooLarge("no_memory"))

    def _try_here(self, job: Job) -> Reply:
        # A request that has written to a room must not be run again from its start.
        work.allow(math.inf if job.environ["PATH_INFO"].startswith(ROOM_PATHS) else LIGHT_SECONDS)
        return call(self.flask, {**job.environ, HAND_OVER: job}, job.body)

    async def _ask_heavy(self, job: Job, protocol: Any) -> Reply | None:
        asked = asyncio.create_task(self.heavy.ask(job))
        gone = asyncio.ensure_future(protocol.watch())
        await asyncio.wait([asked, gone], return_when=asyncio.FIRST_COMPLETED)
        gone.cancel()
        if asked.cancel():
            raise RSGIProtocolClosed
        return asked.result()

    def _wait(self) -> float:
        """About how many seconds of heavy work there are, counting the uploads on their way."""
        return self.heavy.pace * (self.heavy.seconds + self.uploads.coming * work.SECONDS_PER_BYTE)

    def _is_full(self) -> bool:
        return self._wait() > LONGEST_WAIT

    def _book(self, environ: Environ) -> Reply:
        """A page asks here before it sends a large body: see routes/upload.py."""
        book = None if self._is_full() else self.uploads.book
        reply = call(self.flask, {**environ, BOOK: book, RETRY_AFTER: self._seconds_until_room()})
        if reply[0] == HTTPStatus.NO_CONTENT:
            self.heavy.start_early()
        return reply

    def _seconds_until_room(self) -> int:
        return max(2, math.ceil(self._wait() - 0.8 * LONGEST_WAIT))

    def _refuse(self, environ: Environ, refusal: Problem) -> Reply:
        """Flask words the refusal, in the language of the address."""
        seconds = self._seconds_until_room()
        return call(self.flask, {**environ, REFUSAL: refusal, RETRY_AFTER: seconds})


def _quick_answer(body: bytes) -> str | None:
    """Nothing may be made on the event loop, since every other request would wait for it."""
    work.allow(0)
    try:
        return tick.quick_answer(body)
    except work.TooHeavy:
        return None


def _known_work(path: str, body: bytes) -> float:
    """The seconds that a request needs if it is plainly heavy, or else 0."""
    if b"\0" in body:  # This is a workbook or another binary file, which may unpack to far more.
        return min(5, LIGHT_SECONDS + 5 * work.SECONDS_PER_BYTE * len(body))
    return work.SECONDS_PER_BYTE * len(body) if len(body) > LIGHT_BYTES else 0


def _expect_by_path() -> None:
    if request.path in HEAVY_PATHS:
        work.expect(HEAVY_PATHS[request.path])


def _hand_over(heavy: work.TooHeavy) -> Response:
    job = request.environ[HAND_OVER]
    # A request that has used up its allowance bit by bit has not said how much is left.
    job.seconds = heavy.seconds if heavy.seconds > LIGHT_SECONDS / 2 else 0.5
    job.entries = entries_of(request.values.get(TABLE.name, ""))
    return Response()
