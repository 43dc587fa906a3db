"""Rooms on a real PostgreSQL, in a cluster that is made for these tests and thrown away."""

import os
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.bench.common import ask
from tests.browser.classroom import lecture
from tests.browser.driver import Server, free_port
from tests.classroom.rules import *  # noqa: F403
from tests.classroom.rules import refusal
from webapp.classroom.database import ROOMS
from webapp.routes.rooms import store


class Cluster:
    """PostgreSQL refuses to run as root, so root runs it as the user that its package made."""

    def __init__(self, folder):
        found = [shutil.which("pg_ctl"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))]
        self.pg_ctl = next(filter(None, found), None)
        assert self.pg_ctl, "Install PostgreSQL: apt-get install postgresql"
        self.folder, self.port = Path(folder), free_port()
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        # This is the form that Heroku gives, which SQLAlchemy itself does not take.
        self.url = f"postgres://lab@127.0.0.1:{self.port}/postgres"
        self.run("init", "-o", "--username=lab --auth=trust --no-sync --encoding=UTF8")

    def run(self, *arguments):
        command = [self.pg_ctl, "--silent", "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True)

    def start(self):
        self.run("start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self.folder}")

    def stop(self):
        self.run("stop", "-m", "fast")


@pytest.fixture(scope="module")
def cluster():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(folder)
        cluster.start()
        yield cluster
        cluster.stop()


@pytest.fixture
def database_url(cluster):
    return cluster.url


def test_rooms_come_back_with_the_database(client, cluster, room):
    room.send("a", beta="1,1")
    cluster.stop()
    try:
        assert refusal(room.send("b", beta="2,2")) == (503, "rooms_unavailable")
        assert client.get("/").status_code == 200
    finally:
        cluster.start()
    deadline = time.monotonic() + 10
    while room.send("b", beta="2,2").status_code != 200:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert [answer["beta"] for answer in room.answers] == [[1, 1], [2, 2]]


def test_the_lab_answers_while_rooms_wait_for_the_database(room):
    """A lock that this test holds keeps every request for a room waiting."""
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with Server() as running, ThreadPoolExecutor(8) as pool:
        assert ask(running, f"/r/{room.code}")[1] == 200
        with store().database.transaction() as db:
            db.exec_driver_sql(f"LOCK TABLE {ROOMS.name}")
            phones = [pool.submit(ask, running, f"/r/{room.code}") for _ in range(8)]
            deadline = time.monotonic() + 30
            while db.exec_driver_sql(waiting).scalar() < 3:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            assert [ask(running, path)[1] for path in ("/", "/lessons/line")] == [200, 200]
            assert not any(phone.done() for phone in phones)
        assert [phone.result()[1] for phone in phones] == [200] * 8


def test_a_lecture_runs_across_two_servers(new_lab):
    with Server() as first, Server() as second:
        lecture(new_lab, [first, second])
