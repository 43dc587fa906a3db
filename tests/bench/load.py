"""The server under a class: its idle size, ticks, dragged points, large tables and heavy links."""

import asyncio
import itertools
import json
import random
import re
import subprocess
import tempfile
import time

import numpy as np

from tests.bench.common import (
    Connection,
    ask,
    cpu_seconds,
    encode,
    fresh_table,
    key_in,
    memory_mb,
    print_table,
    processes,
    report,
    rested,
)
from tests.browser.driver import Server
from webapp.views import VIEWS

WORKERS = ["1 worker", "2 workers"]
HEAVY_LINK = "/?view=sampling&n=50000&reps=600&errors=heavy&ar=.9&unequal=1&sampling=rivals&seed={}"
WRK_SCRIPT = """
local i, headers = 0, {["Content-Type"] = "application/x-www-form-urlencoded"}
request = function()
  i = i % 200 + 1
  return wrk.format("POST", "/tick", headers, "lang=en&beta=" .. i / 100 .. "%2C0.5")
end
"""


def for_each_size(title, measure):
    results = []
    for workers in (1, 2):
        with Server(workers=workers) as server:
            results.append(measure(rested(server)))
    print_table(title, WORKERS, {name: [result[name] for result in results] for name in results[0]})


def idle():
    def measure(server):
        return {"Processes": len(processes(server)), "Memory (PSS), MB": memory_mb(server)}

    for_each_size("An idle server", measure)


def ticks(seconds=5):
    """This needs wrk."""

    def measure(server):
        with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
            print(WRK_SCRIPT, file=script, flush=True)
            before = cpu_seconds(server)
            command = [
                "wrk",
                "-t1",
                "-c300",
                f"-d{seconds}s",
                "--timeout",
                "10s",
                "-s",
                script.name,
            ]
            said = subprocess.check_output([*command, server.url], text=True)
        assert "Non-2xx" not in said and "Socket errors" not in said, said
        count = int(re.search(r"(\d+) requests in", said)[1])
        taken = cpu_seconds(server) - before
        return {"Ticks a second": count / seconds, "CPU for each, µs": 1e6 * taken / count}

    for_each_size("300 clients move a slider", measure)


class Student:
    """A page with a table of its own, which books room and backs off as the real one does."""

    def __init__(self, server, data):
        self.server, self.data, self.sent, self.refusals = server, data, 0, 0

    async def open(self):
        self.connection = await Connection.to(self.server)
        self.key = key_in((await self.send_table("/lab", {"lang": "en"}, self.connection)).decode())
        return self

    async def send_table(self, path, form, connection):
        while True:
            status = 204
            if len(self.data) > 128 * 1024:
                status, _ = await connection.send(f"/upload?bytes={len(self.data)}")
            if status == 204:
                self.sent += len(self.data)
                status, html = await connection.send(path, *encode(form | {"data": self.data}))
                if status == 200:
                    return html
            assert status == 503, status
            self.refusals += 1
            await asyncio.sleep(connection.number(b"retry-after") * random.uniform(1, 1.5))

    async def drag(self, moving, seconds, rate, lanes=1):
        """Send at most `rate` ticks a second, in up to `lanes` at once, and in fewer while the server
        is crowded. Return how long each reply took."""
        free = [self.connection, *[await Connection.to(self.server) for _ in range(lanes - 1)]]
        waits, spared, end, freed = [], 0, time.monotonic() + seconds, asyncio.Event()

        async def tick(connection):
            nonlocal spared
            form, began = {"lang": "en", "details": 0, **moving()}, time.monotonic()
            status, html = await connection.send("/tick", *encode({"table": self.key} | form))
            if status == 409:
                status, html = 200, await self.send_table("/tick", form, connection)
            assert status == 200, html
            waits.append(time.monotonic() - began)
            spared = max(0, min(spared + (connection.number(b"lab-crowded") or -1), lanes - 1))
            free.append(connection)
            freed.set()

        await asyncio.sleep(random.random() / rate)
        async with asyncio.TaskGroup() as ticks:
            while time.monotonic() < end:
                if len(free) > spared:
                    ticks.create_task(tick(free.pop()))
                    await asyncio.sleep(1 / rate)
                else:
                    freed.clear()
                    await freed.wait()
        return waits


def points(students=300, seconds=20):
    def moving():
        point = {"row": 2, "cells": {"y": round(random.uniform(-2, 2), 3)}}
        return {"reveal": 1, "beta": "1,0.5", "point": json.dumps(point)}

    async def lecture(server):
        hall = [await Student(server, fresh_table(8, 2)).open() for _ in range(students)]
        before, began = cpu_seconds(server), time.monotonic()
        waits = await asyncio.gather(*(student.drag(moving, seconds, 60, 5) for student in hall))
        count = sum(map(len, waits))
        return {
            "Updates a second each": count / students / (time.monotonic() - began),
            "Wait for each, median, ms": 1000 * np.median(np.concatenate(waits)),
            "CPU for each, ms": 1000 * (cpu_seconds(server) - before) / count,
        }

    for_each_size(f"{students} students drag a point", lambda server: asyncio.run(lecture(server)))


def tables(students=100, seconds=10):
    """Each student opens a table of 16,000 × 10 at the same moment, and then all drag a slider."""

    def moving():
        return {"beta": ",".join(f"{random.random():.3f}" for _ in range(10))}

    async def watch(server, peaks):
        while True:
            peaks.append(await asyncio.to_thread(memory_mb, server))
            await asyncio.sleep(0.5)

    async def lecture(server):
        text, peaks = fresh_table(16_000, 10), []
        hall = [Student(server, f"{text}\n{','.join([str(k)] * 10)}") for k in range(students)]
        watching, began = asyncio.create_task(watch(server, peaks)), time.monotonic()
        await asyncio.gather(*(student.open() for student in hall))
        opened = time.monotonic() - began
        waits = await asyncio.gather(*(student.drag(moving, seconds, 10) for student in hall))
        watching.cancel()
        return {
            "All are open after, s": opened,
            "Longest freeze in the drag, s": max(map(max, waits)),
            "Tables sent, MB": sum(student.sent for student in hall) / 1e6,
            "Told to wait": sum(student.refusals for student in hall),
            "Peak memory of all processes, MB": max(peaks),
        }

    with Server() as server:
        report(f"{students} students with 1 MB tables", asyncio.run(lecture(rested(server))))


def heavy(links=8, seconds=10):
    async def follow_links(server, seeds, done):
        connection = await Connection.to(server)
        while True:
            done.append((await connection.send(HEAVY_LINK.format(next(seeds))))[0])

    async def lecture(server):
        seeds, done, waits = itertools.count(2), [], []
        others = [asyncio.create_task(follow_links(server, seeds, done)) for _ in range(links)]
        connection, end = await Connection.to(server), time.monotonic() + seconds
        for view in itertools.takewhile(lambda _: time.monotonic() < end, itertools.cycle(VIEWS)):
            began = time.monotonic()
            status, _ = await connection.send("/lab", *encode({"view": view, "lang": "en"}))
            assert status == 200
            waits.append(time.monotonic() - began)
            await asyncio.sleep(0.05)
        for other in others:
            other.cancel()
        return {
            "A view switch, median, ms": 1000 * np.median(waits),
            "A view switch, slowest, ms": 1000 * max(waits),
            "Heavy links answered": done.count(200),
        }

    with Server() as server:
        report(f"While {links} heavy links run", asyncio.run(lecture(rested(server))))


def saving():
    """The first file includes starting the second process."""
    with Server() as server:
        rested(server)
        rows = {}
        for dataset in ("five-points", "simulated-1000x5"):
            taken, status, html = ask(server, "/api/export/html", dataset=dataset)
            assert status == 200, html
            rows[dataset] = [taken, len(html.encode()) / 1000]
    print_table("Saving as one file", ["ms", "kB"], rows)
