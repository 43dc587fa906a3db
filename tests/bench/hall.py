"""300 clients, each with a table of its own, open the page and drag at 10 ticks a second."""

import asyncio
import collections
import itertools
import random
import re
import time
from urllib.parse import urlencode

import numpy as np

from tests.bench.common import Connection, ask, encode, fresh_table, key_in, print_table
from tests.browser.driver import Server
from tests.workbooks import as_rows, xlsx

CLIENTS, ARRIVAL_SECONDS, DRAG_SECONDS, TICKS_A_SECOND = 300, 10, 20, 10


async def student(server, assets, start, record):
    data = fresh_table(random.choice([5, 30, 60, 200, 1000]), p := random.choice([2, 3, 5]))
    table = np.array(as_rows(data)[1:])
    await asyncio.sleep(random.uniform(0, ARRIVAL_SECONDS))
    began, connection = time.monotonic(), await Connection.to(server)
    for path in ("/", *assets):
        await connection.send(path, more="Accept-Encoding: br\r\n")
    _, page = await connection.send("/lab", *encode({"data": data}))
    record["open"].append(time.monotonic() - began)
    form, phase = {"table": key_in(page.decode()), "lang": "en"}, random.random()
    for k in range(DRAG_SECONDS * TICKS_A_SECOND):
        # Time is counted from when a tick is due, so that a stall delays all those behind it.
        due = start + (k + phase) / TICKS_A_SECOND
        await asyncio.sleep(due - time.monotonic())
        beta = [round(random.random(), 3) for _ in range(p)]
        asked = {"beta": ",".join(map(str, beta))}
        status, html = await connection.send("/tick", *encode(form | asked))
        if status == 409:
            status, html = await connection.send("/tick", *encode({"data": data} | asked))
        record["tick"].append(time.monotonic() - due)
        rss = np.sum((table[:, -1] - beta[0] - table[:, :-1] @ beta[1:]) ** 2)
        shown = status == 200 and float(re.search(rb'data-value="(.*?)"', html)[1])
        record["wrong"].append(abs(shown - rss) > 1e-9 * rss)
    connection.writer.close()


async def heavy(server, path, bodies, record):
    connection = await Connection.to(server)
    for kind, body in itertools.cycle(bodies):
        status, _ = await connection.send(path, kind, body)
        record[status].append(path)
        await asyncio.sleep(0.1 if status == 200 else 1)


async def slow(server, talks):
    connection = await Connection.to(server)
    if talks:
        connection.writer.write(b"POST /lab HTTP/1.1\r\nHost: lab\r\nContent-Length: 99999\r\n\r\n")
    while True:
        await asyncio.sleep(1)
        connection.writer.write(b"x" * talks)


def largest_worker_mb(server):
    return max(worker.memory_info().rss for worker in server.process.children(True)) / 2**20


def assets_of(server):
    page = ask(server, "/")[2]
    paths = re.findall(r'"(/static/[^"]+)"', page)
    folder = re.search(r"/static/\w+/", page)[0]
    return [*dict.fromkeys(paths), folder + "vendor/plotly/plotly-gl3d.min.js"]


async def lecture(server, disturbed):
    record, others, peak = collections.defaultdict(list), [], 0
    if disturbed:
        uploads = [encode({"file": fresh_table(50_000, 10).encode()}) for _ in range(6)]
        uploads.append(encode({"file": xlsx(a=as_rows(fresh_table(50_000, 10)))}))
        largest = urlencode({"dataset": "simulated-1000x5", "reps": 30_000}).encode()
        others += [
            heavy(server, "/lab", uploads[k::-1] + uploads[:k:-1], record) for k in (0, 3, 6)
        ]
        others += [heavy(server, "/api/simulate", [(encode({})[0], largest)], record) for _ in "12"]
        others += [slow(server, k % 2) for k in range(200)]
    assets, start = assets_of(server), time.monotonic() + ARRIVAL_SECONDS + 2
    others = [asyncio.create_task(other) for other in others]
    hall = asyncio.gather(*(student(server, assets, start, record) for _ in range(CLIENTS)))
    while not hall.done():
        await asyncio.sleep(0.25)
        peak = max(peak, largest_worker_mb(server))
    hall.result()
    for other in others:
        other.cancel()
    return {
        "Page, files and own table, p99, ms": 1000 * np.percentile(record["open"], 99),
        **{f"Tick, p{p}, ms": 1000 * np.percentile(record["tick"], p) for p in (50, 99, 100)},
        "Failed or wrong ticks": sum(record["wrong"]),
        "Heavy requests answered": len(record[200]),
        "Heavy requests told to retry": len(record[503]),
        "Largest process, MB": peak,
    }


def main():
    results = []
    for disturbed in (False, True):
        with Server(workers=2) as server:
            time.sleep(4)
            results.append(asyncio.run(lecture(server, disturbed)))
    rows = {name: [result[name] for result in results] for name in results[0]}
    print_table("A hall of 300", ["Alone", "Beside heavy and slow clients"], rows)
