"""The production server: quick ticks, slow clients, large bodies and a proxy's headers."""

import http.client
import json
import re
import socket
from urllib.parse import urlencode

import pytest

from ols_lab import limits
from tests.bench.common import key_in
from tests.browser.driver import Server
from tests.samples import random_table
from webapp.views import VIEWS

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture(scope="module")
def server():
    with Server("--behind-proxy") as running:
        yield running


def ask(server, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, FORM | headers)
    reply = connection.getresponse()
    return reply.status, reply.read().decode(), reply.headers


def test_a_tick_names_its_table_and_is_told_when_the_worker_lacks_it(server, client):
    table = {"data": "x,y\n1,1\n2,4\n3,8", "lang": "en"}
    key = key_in(client.post("/lab", data=table).text)
    tick = urlencode({"table": key, "lang": "en", "beta": "1e+0,-2"})
    assert ask(server, "/tick", tick)[0] == 409
    carried = ask(server, "/tick", urlencode(table | {"beta": "1,-2"}))[1]
    assert float(re.search(r'data-value="(.*?)"', carried)[1]) == pytest.approx(4 + 49 + 169)
    assert ask(server, "/tick", tick)[1] == carried


def test_idle_and_slow_connections_hold_up_nobody(server):
    held = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(100)]
    for connection in held[:50]:
        connection.send(b"POST /api/fit HTTP/1.1\r\nHost: a\r\nContent-Length: 900000\r\n\r\ndata=")
    assert ask(server, "/api/fit", "")[0] == 200
    for connection in held:
        connection.close()


def test_a_body_past_the_limit_is_refused_in_the_language_of_the_address(server):
    status, text, _ = ask(server, "/api/fit?lang=zh", b"data=" + b"1" * limits.REQUEST_BYTES)
    assert status == 413
    assert re.search("10 MB.*。", json.loads(text)["error"]["message"])


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        head = b"POST /lab HTTP/1.1\r\nHost: a\r\nContent-Length: 200000000\r\n\r\n"
        connection.send(head)
        assert connection.recv(12) == b"HTTP/1.1 413"
    status, text, _ = ask(server, "/upload?bytes=20000000&lang=en")
    assert status == 413 and "10 MB" in text and "<html" not in text


def test_a_body_may_come_in_chunks(server):
    assert json.loads(ask(server, "/api/fit", iter([b"data=1,2%0A", b"2,3%0A3,5"]))[1])["n"] == 3


def second_processes(server):
    (worker,) = [p for p in server.process.children() if "resource_tracker" not in str(p.cmdline())]
    return [p for p in worker.children() if "spawn_main" in str(p.cmdline())]


def test_every_view_of_a_large_table_comes_back_from_the_second_process(server):
    table = {"data": random_table(6000, 3), "lang": "en"}
    for view in VIEWS:
        status, page, _ = ask(server, "/lab", urlencode(table | {"view": view}))
        assert status == 200, view
        tick = {"table": key_in(page), "lang": "en", "view": view, "beta": "1,2,3,4"}
        assert ask(server, "/tick", urlencode(tick))[0] == 200, view


def test_a_large_table_outlives_the_process_that_read_it(server):
    table = {"data": random_table(9000, 2) + "\n1,2o,3", "x": "x1", "lang": "en"}
    key = key_in(ask(server, "/lab", urlencode(table))[1])
    (heavy,) = second_processes(server)
    heavy.kill()
    assert ask(server, "/tick", urlencode({"table": key, "x": "x1", "beta": "1,2"}))[0] == 200
    status, text, _ = ask(server, "/tick", urlencode({"table": key, "x": "x2"}))
    assert status == 422 and "2o" in text
    simulated = ask(server, "/api/simulate", urlencode({"table": key, "x": "x1", "reps": 5}))
    assert json.loads(simulated[1])["n"] == 9001


def test_a_full_queue_says_when_to_come_back(server):
    replies = [ask(server, "/upload?bytes=30000000&lab_file=1&lang=en") for _ in range(200)]
    assert replies[0][0] == 204
    status, text, headers = replies[-1]
    assert status == 503 and "busy" in text
    assert int(headers["Retry-After"]) >= 2


@pytest.mark.parametrize("path", ["/", "/embed", "/lessons", "/lessons/line", "/teachers"])
def test_under_a_prefix_every_address_keeps_it_and_no_script_is_inline(server, path):
    _, page, headers = ask(server, path, **{"X-Forwarded-Prefix": "/ols"})
    addresses = re.findall(r'(?:href|src|hx-post|data-address|data-root)="([^"#?][^"]*)"', page)
    assert addresses
    assert [address for address in addresses if not address.startswith("/ols/")] == []
    assert all("src=" in tag for tag in re.findall("<script[^>]*>", page))
    assert headers["Content-Security-Policy"].startswith("default-src 'self'; style-src")
    assert "Set-Cookie" not in headers
