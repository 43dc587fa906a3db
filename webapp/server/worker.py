"""What granian runs in each worker: ticks on the event loop, everything else in Flask on threads.

A body is read here before any thread is taken, so slow and idle connections hold up nobody. Heavy
requests go to a second process, one at a time; when too many wait, they are told to try again.
"""

import asyncio
import functools
import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from granian.rsgi.types import RSGIProtocolClosed, RSGIReadError, Scope

from ols_lab import limits
from ols_lab.problems import Busy, Problem, TooLarge
from ols_lab.tables.workbooks import ZIP, unpacked_size
from webapp.app import HEADERS, create_app
from webapp.routes import tick
from webapp.routes.asking import REFUSAL
from webapp.server.heavy import Heavy
from webapp.server.wsgi import Environ, Reply, call, environ_of
from webapp.views import VIEWS

LIGHT_BYTES = 128 * 1024
MOST_HELD_BYTES = 2 * limits.REQUEST_BYTES
"""Of large bodies, whether arriving or waiting for their turn."""
BODY_SECONDS = 120
TICK_HEADERS = [("content-type", "text/html; charset=utf-8"), *HEADERS.items()]
FORM = "application/x-www-form-urlencoded"


class Lane:
    """Threads that `answer` requests, with a bounded queue."""

    def __init__(
        self, answer: Callable[[Environ, bytes], Reply | None], threads: int, most_waiting: int
    ) -> None:
        self.answer, self.pool = answer, ThreadPoolExecutor(threads)
        self.room = threads + most_waiting

    async def ask(self, environ: Environ, body: bytes) -> Reply | None:
        self.room -= 1
        try:
            return await asyncio.wrap_future(self.pool.submit(self.answer, environ, body))
        finally:
            self.room += 1


class Worker:
    def __init__(self) -> None:
        self.flask = create_app()
        self.light = Lane(functools.partial(call, self.flask), 3, 2000)
        self.heavy = Lane(Heavy().call, 1, 6)
        self.held = 0
        # A tick gives up the interpreter lock at each matrix product. This bounds its wait to get it back.
        sys.setswitchinterval(0.00005)
        threading.Thread(target=self._warm_up, daemon=True).start()

    def _warm_up(self) -> None:
        """Compile the templates and import the solvers before anyone has to wait for them."""
        for view in VIEWS:
            self.flask.test_client().get("/", query_string={"view": view})
        # The collector stops all threads. It need not visit the libraries, nor a table so often.
        gc.freeze()
        gc.set_threshold(20_000)

    async def __rsgi__(self, scope: Scope, protocol: Any) -> None:
        chunks: list[bytes] = []
        try:
            refusal = await self._read(scope, protocol, chunks) if scope.method == "POST" else None
            small = not refusal and len(chunks) == 1 and len(chunks[0]) <= tick.LONGEST_QUICK
            is_form = scope.headers.get("content-type", "").startswith(FORM)
            if (
                small
                and is_form
                and scope.path == "/tick"
                and (html := tick.quick_answer(chunks[0]))
            ):
                protocol.write_str(200, TICK_HEADERS, html)
            else:
                protocol.write_bytes(*await self._pass_on(scope, chunks, refusal))
        except (RSGIProtocolClosed, RSGIReadError, TimeoutError):
            pass  # the client has gone, or is too slow to wait for
        finally:
            self._release(chunks)

    async def _read(self, scope: Scope, protocol: Any, chunks: list[bytes]) -> Problem | None:
        """Fill `chunks`. A body that is refused is still drained, so that the reply is heard."""
        declared = scope.headers.get("content-length", "")
        if declared.isdigit() and int(declared) <= tick.LONGEST_QUICK:
            chunks.append(await protocol.read())
            self.held += len(chunks[0])
            return None
        refusal: Problem | None = None
        size = 0
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in protocol.reader():
                size += len(chunk)
                if size > limits.REQUEST_BYTES:
                    refusal = TooLarge("too_many_bytes", limit=limits.BYTES >> 20)
                elif size > LIGHT_BYTES and self.held > MOST_HELD_BYTES:
                    refusal = Busy("busy")
                if size > 8 * limits.REQUEST_BYTES:
                    break
                chunks.append(chunk)
                self.held += len(chunk)
                if refusal:
                    self._release(chunks)
        return refusal

    def _release(self, chunks: list[bytes]) -> None:
        self.held -= sum(map(len, chunks))
        chunks.clear()

    async def _pass_on(self, scope: Scope, chunks: list[bytes], refusal: Problem | None) -> Reply:
        environ, body = environ_of(scope), b"".join(chunks)
        if scope.path.startswith(("/static/", "/healthz")):
            return call(self.flask, environ, b"")
        if not refusal:
            lane = self.heavy if _is_heavy(scope.path, body) else self.light
            if not lane.room:
                refusal = Busy("busy")
            elif reply := await lane.ask(environ, body):
                return reply
        return call(self.flask, {**environ, REFUSAL: refusal or TooLarge("no_memory")}, b"")


def _is_heavy(path: str, body: bytes) -> bool:
    if path == "/api/simulate" or len(body) > LIGHT_BYTES:
        return True
    if b'name="packed"' in body:  # a link unpacks to several times its size
        return len(body) > LIGHT_BYTES / 4
    return ZIP in body and unpacked_size(body) > 2 * LIGHT_BYTES
