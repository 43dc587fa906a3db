"""Where a worker sends each request, and what it keeps. The worker runs here, without a socket."""

import asyncio
import multiprocessing
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.bench.common import encode, key_in
from tests.samples import random_table
from tests.workbooks import xlsx
from webapp.routes import assets
from webapp.server import crowding, heavy, uploads, worker
from webapp.server.wsgi import environ_of
from webapp.state import cache


def run_apart(coroutine):
    """Run it on a thread of its own, since Playwright may have an event loop going on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


class Client:
    """One request, with what the worker uses of granian's protocol."""

    def __init__(self, path, **form):
        kind, self.body = encode(form)
        self.scope = SimpleNamespace(
            server="lab:80",
            client="student:1",
            scheme="http",
            http_version="1.1",
            method="POST",
            path=path,
            query_string="",
            headers={"content-type": kind, "content-length": str(len(self.body))},
        )
        self.gone, self.was_read = asyncio.Event(), False
        self.watch = self.gone.wait

    async def read(self):
        self.was_read = True
        return self.body

    def reader(self):
        async def read():
            return await self.read(), True

        return SimpleNamespace(read=read)

    def write_str(self, status, headers, text):
        self.headers = dict(headers)
        self.status, self.text, self.quick = status, text, True

    def write_bytes(self, status, _, body):
        self.status, self.text, self.quick = status, body.decode(), False

    async def send(self, lab):
        await lab.__rsgi__(self.scope, self)
        return self


@pytest.fixture
def lab(monkeypatch):
    """A worker whose second process only records its jobs, and ends each when `may_end` is set."""

    async def run(_, job):
        made.jobs.append(job)
        await made.may_end.wait()
        return 200, [], b"heavy"

    monkeypatch.setattr(worker.Worker, "_warm_up", lambda _: None)
    monkeypatch.setattr(worker.sys, "setswitchinterval", lambda _: None)
    monkeypatch.setattr(heavy.HeavyQueue, "_run", run)
    made = worker.Worker()
    made.heavy.start_early = lambda: None
    made.jobs, made.may_end = [], asyncio.Event()
    made.may_end.set()
    return made


def send(lab, path, **form):
    return run_apart(Client(path, **form).send(lab))


def test_ticks_after_the_first_are_answered_without_flask_and_alike(lab, client, monkeypatch):
    monkeypatch.setattr(worker, "LIGHT_SECONDS", 60)
    monkeypatch.setattr("webapp.routes.tick.QUICK_SECONDS", 60)
    send(lab, "/tick", lang="en", beta="0,0")
    tick = send(lab, "/tick", lang="en", beta="1,2")
    assert tick.quick
    assert tick.text == client.post("/tick", data={"lang": "en", "beta": "1,2"}).text
    cache.clear()
    again = send(lab, "/tick", lang="en", beta="1,2")
    assert not again.quick and again.text == tick.text


def test_a_points_ticks_say_when_the_event_loop_is_behind_and_when_it_has_caught_up(
    lab, monkeypatch
):
    monkeypatch.setattr(worker, "LIGHT_SECONDS", 60)
    monkeypatch.setattr("webapp.routes.tick.QUICK_SECONDS", 60)
    monkeypatch.setattr(crowding, "LONGEST_WAIT", 0.5)

    form = {"lang": "en", "beta": "0,0", "point": '{"row": 1, "cells": {"y": 3}}'}

    async def is_crowded_after(stall):
        await Client("/tick", **form).send(lab)
        time.sleep(stall)
        await asyncio.sleep(2 * crowding.PAUSE)
        return "lab-crowded" in (await Client("/tick", **form).send(lab)).headers

    async def scenario():
        return [await is_crowded_after(stall) for stall in (0, 0.7, 0)]

    assert run_apart(scenario()) == [False, True, False]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/lab", {"view": "sampling", "n": 50_000, "reps": 600, "errors": "heavy", "ar": 0.9}),
        ("/lab", {"view": "sampling", "dataset": "simulated-1000x5", "reps": 30_000}),
        ("/lab", {"data": random_table(9000, 2)}),
        ("/lab", {"file": xlsx(a=[["x", "y"], [1, 2], [2, 3]])}),
        ("/api/export/html", {"lang": "en"}),
    ],
    ids=["large samples", "many samples", "large table", "workbook", "one-file figure"],
)
def test_heavy_work_leaves_the_process_that_answers_ticks(lab, path, form):
    assert send(lab, path, **form).text == "heavy"


def test_short_jobs_go_first_and_a_cancelled_one_is_never_run(lab):
    tables = [random_table(n, 2) for n in (9000, 40_000, 30_000, 10_000)]
    first, long, cancelled, short = clients = [Client("/lab", data=data) for data in tables]

    async def scenario():
        lab.may_end.clear()
        tasks = [asyncio.create_task(first.send(lab))]
        while not lab.jobs:
            await asyncio.sleep(0)
        tasks += [asyncio.create_task(client.send(lab)) for client in clients[1:]]
        await asyncio.sleep(0.01)
        cancelled.gone.set()
        await tasks[2]
        lab.may_end.set()
        await asyncio.gather(*tasks)

    run_apart(scenario())
    assert [job.body for job in lab.jobs] == [first.body, short.body, long.body]


def test_a_body_is_left_unread_until_there_is_room_for_it(lab, monkeypatch):
    clients = [Client("/lab", data=random_table(9000, 2, seed)) for seed in range(4)]
    monkeypatch.setattr(uploads, "ROOM", 2.5 * len(clients[0].body))

    async def scenario():
        lab.may_end.clear()
        everyone = asyncio.gather(*(client.send(lab) for client in clients))
        await asyncio.sleep(0.1)
        assert [client.was_read for client in clients] == [True, True, False, False]
        lab.may_end.set()
        await everyone

    run_apart(scenario())
    assert [client.status for client in clients] == [200] * 4


def test_the_second_process_is_replaced_when_stuck_and_stops_when_idle(monkeypatch):
    job = heavy.Job(environ_of(Client("/api/fit").scope), b"", 1)
    monkeypatch.setattr(heavy, "IDLE_SECONDS", 0.01)

    async def scenario():
        queue = heavy.HeavyQueue()
        with monkeypatch.context() as hurry:
            hurry.setattr(heavy, "LONGEST_SECONDS", 0.01)
            assert await queue.ask(job) is None
        status, _, body = await queue.ask(job)
        assert status == 200 and b'"rss"' in body
        async with asyncio.timeout(60):
            while multiprocessing.active_children():
                await asyncio.sleep(0.05)

    run_apart(scenario())


def test_a_process_that_is_started_early_stops_if_no_job_comes(monkeypatch):
    monkeypatch.setattr(heavy, "IDLE_SECONDS", 0.01)

    async def scenario():
        heavy.HeavyQueue().start_early()
        assert len(multiprocessing.active_children()) == 1
        async with asyncio.timeout(60):
            while multiprocessing.active_children():
                await asyncio.sleep(0.05)

    run_apart(scenario())


def test_ticks_go_on_when_large_tables_have_pushed_each_other_out(client, monkeypatch):
    monkeypatch.setattr(cache, "CAPACITY", 6 * 2**20)
    cache.clear()
    tick = {"lang": "en", "beta": "1,2,3,4,5,6"}
    tables = [random_table(6000, 5, seed) for seed in range(5)]
    key = key_in(client.post("/lab", data={"data": tables[0]}).text)
    expected = client.post("/tick", data={"table": key, **tick}).text
    for data in tables[1:]:
        client.post("/api/fit", data={"data": data})
    assert client.post("/lab", data={"table": key}).status_code == 409
    assert client.post("/tick", data={"table": key, **tick}).text == expected
    assert client.post("/tick", data={"table": key, "view": "hat"}).status_code == 409


def test_an_upload_never_touches_the_disk(client, monkeypatch):
    def refuse(*_, **__):
        raise AssertionError("a temporary file was opened")

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    kind, body = encode({"file": random_table(30_000, 2).encode()})
    assert len(body) > 600_000
    assert client.post("/api/fit", data=body, content_type=kind).json["n"] == 30_000


@pytest.mark.parametrize("name", ["bundle.js", "js/dom.js", "vendor/plotly/plotly-gl3d.min.js"])
def test_a_page_from_an_earlier_build_can_still_fetch_scripts(client, name):
    now, old = (client.get(f"/static/{version}/{name}") for version in (assets.VERSION, "0123"))
    assert now.status_code == old.status_code == 200 and now.data == old.data
    assert now.mimetype == "text/javascript"
    assert "immutable" in now.headers["Cache-Control"]
    assert old.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("encoding", ["br", "gzip"])
def test_the_bundle_is_sent_compressed(client, encoding):
    reply = client.get("/static/any/bundle.js", headers={"Accept-Encoding": encoding})
    assert reply.content_encoding == encoding
    assert reply.data == (assets.FOLDER / f"bundle.js.{encoding[:2]}").read_bytes()


@pytest.mark.parametrize("name", ["package.json", "node_modules/katex/LICENSE", "../../js/dom.js"])
def test_only_built_files_are_served(client, name):
    assert client.get(f"/static/any/{name}").status_code == 404
