"""Each worker's second process, for large tables and simulations.

A thread would share the interpreter lock with the ticks and slow them a hundredfold. The process
keeps nothing: the tables and fits that it makes go to the worker's cache, where ticks find them.
"""

import contextlib
import ctypes
import gc
import os
import pickle
import platform
import signal
import subprocess
import sys
from typing import cast

from ols_lab.tables.table import Table
from webapp.app import create_app
from webapp.server.wsgi import Environ, Reply, call
from webapp.state import cache
from webapp.state.study import Study


def _return_free_memory() -> None:
    """glibc keeps the gaps that large tables leave, so a process would grow for hours."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


class Heavy:
    """The worker's end of the pipe, for one thread at a time."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def call(self, environ: Environ, body: bytes) -> Reply | None:
        """A process that has died is replaced. None if the new one dies of the request too."""
        for _ in range(2):
            try:
                return self._ask(environ, body)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.process.kill()
                self._start()
        return None

    def _ask(self, environ: Environ, body: bytes) -> Reply:
        assert self.process.stdin and self.process.stdout
        pickle.dump((environ, body), self.process.stdin)
        self.process.stdin.flush()
        reply, entries = pickle.load(self.process.stdout)
        for entry in entries:
            cache.keep(*entry)
        _return_free_memory()
        return cast("Reply", reply)


def serve() -> None:
    """Answer requests until the worker has gone."""
    requests, replies, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    app = create_app()
    app.test_client().get("/")
    # A table is millions of objects with no cycles among them: one collection after each is enough.
    gc.freeze()
    gc.disable()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            cache.clear()
            gc.collect()
            _return_free_memory()
            environ, body = pickle.load(requests)
            reply = call(app, environ, body)
            ticks_follow = not environ["PATH_INFO"].startswith("/api/")
            pickle.dump((reply, cache.entries(Table, Study) if ticks_follow else []), replies, 5)
            replies.flush()


if __name__ == "__main__":
    serve()
