"""A room: 300 phones answer within two seconds, while they all poll and the projector does too.

With DATABASE_URL set it measures that database, and otherwise a temporary SQLite file.
"""

import asyncio
import json
import os
import random
import re
import tempfile
import time
from urllib.parse import urlencode

import numpy as np

from tests.bench.common import ask, print_table
from tests.browser.driver import Server

PHONES, SECONDS = 300, 2
PHONE_POLL, PROJECTOR_POLL = 1.5, 0.6
QUESTIONS = {
    "guess:": lambda: {"height0": random.gauss(2, 1), "height1": random.gauss(6, 1)},
    "sample:1": dict,
    "vote:projection/which-angle": lambda: {"choice": random.randrange(3)},
}


async def request(server, method, path, key="", **form):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(
        f"{method} {path}?{urlencode(form)} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
        f"Authorization: Bearer {key}\r\nContent-Length: 0\r\n\r\n".encode()
    )
    reply = (await reader.read()).decode()
    writer.close()
    assert reply[9:12] in ("200", "204"), reply
    return reply


async def poll(server, path, seen, pause, key="", **form):
    """Poll as a page does. `seen` holds the last reply's phase, its text and when it came."""
    await asyncio.sleep(random.uniform(0, pause))
    while True:
        began = time.perf_counter()
        text = await request(server, "GET", path, key, seen=seen.get("phase", ""), **form)
        if found := re.search('name="seen" value="(.*?)"', text):
            seen.update(phase=found[1], text=text, at=time.perf_counter())
        await asyncio.sleep(pause - (time.perf_counter() - began))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


async def lecture(server, code, key):
    api, phones, board, columns = f"/api/rooms/{code}", [{} for _ in range(PHONES)], {}, []
    polls = [
        poll(server, f"/r/{code}/question", s, PHONE_POLL, who=k) for k, s in enumerate(phones)
    ]
    polling = asyncio.gather(
        *polls, poll(server, f"/rooms/{code}/board", board, PROJECTOR_POLL, key)
    )

    async def steer(action, phase, **form):
        """The milliseconds until every phone shows the change."""
        began = time.perf_counter()
        await request(server, "POST", f"{api}/{action}", key, **form)
        await until(lambda: all(phone.get("phase") == phase for phone in phones))
        return 1000 * (time.perf_counter() - began)

    async def answer(who, form):
        await asyncio.sleep(SECONDS * who / PHONES)
        began = time.perf_counter()
        await request(server, "POST", f"{api}/answers", who=who, **form)
        waited = 1000 * (time.perf_counter() - began)
        if not form:  # A phone that has drawn a sample asks for its picture.
            await request(server, "GET", f"/r/{code}/question", who=who)
        return waited

    for number, (topic, form) in enumerate(QUESTIONS.items(), 2):
        asked = await steer("question", f"{number}.0", topic=topic)
        last_sent = time.perf_counter() + SECONDS
        waits = await asyncio.gather(*(answer(who, form()) for who in range(PHONES)))
        await until(lambda: f'data-count="{PHONES}"' in board["text"])
        columns.append(
            {
                "Answers on the projector": int(re.search(r'data-count="(\d+)"', board["text"])[1]),
                "An answer, median": np.median(waits),
                "An answer, slowest": max(waits),
                "From the last answer to the projector": 1000 * (board["at"] - last_sent),
                "From asking to the last phone": asked,
                "From revealing to the last phone": await steer("reveal", f"{number}.1"),
            }
        )
    polling.cancel()
    await asyncio.gather(polling, return_exceptions=True)
    return {name: [column[name] for column in columns] for name in columns[0]}


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OLS_LAB_DATA_DIR"] = folder
        with Server(workers=2) as server:
            room = json.loads(ask(server, "/api/rooms", lang="en")[2])
            rows = asyncio.run(lecture(server, room["code"], room["key"]))
    print_table(f"{PHONES} phones, in ms", ["Guess", "Sample", "Vote"], rows)
