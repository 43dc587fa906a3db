"""The production server: quick ticks, slow clients, large bodies and a proxy's headers."""

import http.client
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

from ols_lab import limits
from tests.browser.driver import Server
from tests.samples import random_table
from tests.workbooks import with_more_rows, xlsx
from webapp.server.worker import _is_heavy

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
    key = re.search(r'"table":\["(\w+)"', client.post("/lab", data=table).text)[1]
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


def test_a_large_table_outlives_the_process_that_read_it(server):
    table = {"data": random_table(9000, 2) + "\n1,2o,3", "x": "x1", "lang": "en"}
    key = re.search(r'"table":\["(\w+)"', ask(server, "/lab", urlencode(table))[1])[1]
    (heavy,) = [p for p in server.process.children(True) if "webapp.server.heavy" in p.cmdline()]
    heavy.kill()
    assert ask(server, "/tick", urlencode({"table": key, "x": "x1", "beta": "1,2"}))[0] == 200
    status, text, _ = ask(server, "/tick", urlencode({"table": key, "x": "x2"}))
    assert status == 422 and "2o" in text
    assert json.loads(ask(server, "/api/fit", urlencode(table))[1])["n"] == 9001


def test_heavy_work_waits_or_is_told_to_try_again(server):
    form = urlencode({"dataset": "simulated-1000x5", "reps": 20_000})
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda _: ask(server, "/api/simulate", form), range(12)))
    assert {status for status, *_ in replies} == {200, 503}
    assert all('"busy"' in text for status, text, _ in replies if status == 503)


@pytest.mark.parametrize("path", ["/", "/embed", "/lessons", "/lessons/line", "/teachers"])
def test_under_a_prefix_every_address_keeps_it_and_no_script_is_inline(server, path):
    _, page, headers = ask(server, path, **{"X-Forwarded-Prefix": "/ols"})
    addresses = re.findall(r'(?:href|src|hx-post|data-address|data-root)="([^"#?][^"]*)"', page)
    assert addresses
    assert [address for address in addresses if not address.startswith("/ols/")] == []
    assert all("src=" in tag for tag in re.findall("<script[^>]*>", page))
    assert headers["Content-Security-Policy"].startswith("default-src 'self'; style-src")
    assert "Set-Cookie" not in headers


def test_a_workbook_is_heavy_by_what_it_unpacks_to():
    small = xlsx(a=[["x", "y"], [1, 2], [2, 3]])
    padded = with_more_rows(small, [b" " * 2**20])
    assert len(padded) < 10_000
    forms = [b"--edge\r\n\r\n" + raw + b"\r\n--edge--" for raw in (small, padded, small[:-30])]
    assert [_is_heavy("/lab", form) for form in forms] == [False, True, False]
