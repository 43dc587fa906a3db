"""Whether ticks are waiting in a queue for the event loop.

A page overlaps its ticks to hide a slow network. When the server is what is slow, that brings no
more updates and only makes everyone wait longer. A page cannot tell the two apart, so it is told.
Only those who drag a point are told, since any other tick is a tenth of the work.
"""

import asyncio
import time

PAUSE = 0.05
LONGEST_WAIT = 0.05
HEADERS = [("lab-crowded", "1"), ("access-control-expose-headers", "lab-crowded")]


class Crowding:
    """While ticks come, it sets a timer again and again, and sees how late the loop runs it."""

    def __init__(self) -> None:
        self._is_crowded = self._is_timing = False

    def headers(self) -> list[tuple[str, str]]:
        """What to add to the reply to a point's tick."""
        if not self._is_timing:
            self._is_timing = True
            asyncio.get_running_loop().call_later(PAUSE, self._judge, time.monotonic() + PAUSE)
        return HEADERS if self._is_crowded else []

    def _judge(self, due: float) -> None:
        self._is_crowded, self._is_timing = time.monotonic() - due > LONGEST_WAIT, False
