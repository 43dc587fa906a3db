"""How a request finds out that it needs too much work for the process that answers ticks.

That process gives each request an allowance of CPU time. Code that is about to do something slow
calls `expect`, which raises TooHeavy if the allowance would not cover it. The server then runs the
request again in its second process, where there is no allowance, and `expect` does nothing.
"""

import math
import time
from contextvars import ContextVar

SECONDS_PER_BYTE = 2e-7
"""About how long it takes to read a table's text and fit it."""

_deadline = ContextVar("deadline", default=math.inf)


class TooHeavy(Exception):
    """The request has about `seconds` of work ahead of it. Only the server catches this."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def allow(seconds: float) -> None:
    """Give the request that this thread or task is starting so many seconds of CPU time."""
    _deadline.set(time.thread_time() + seconds if seconds else 0)


def expect(seconds: float) -> None:
    """Say that about so many seconds of work come next. A guess within a factor of three will do."""
    if time.thread_time() + seconds > _deadline.get():
        raise TooHeavy(seconds)
