"""What the benchmarks share: fresh tables, a client, and Markdown tables."""

import asyncio
import http.client
import io
import re
import secrets
import time
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from tests.samples import random_table

SIZES = [(5, 2), (60, 5), (1000, 10), (10_000, 10), (50_000, 10), (60, 150)]
"""Rows and columns, y included."""
HEADINGS = [f"{n:,} × {p}" for n, p in SIZES]


def fresh_table(rows, columns):
    return random_table(rows, columns - 1, secrets.randbits(32))


def encode(form):
    """The content type and the body, as the page would send them. Bytes are an upload."""
    if not ({"data", "file"} & set(form)):
        return "application/x-www-form-urlencoded", urlencode(form, doseq=True).encode()
    fields = MultiDict(form)
    if "file" in form:
        fields["file"] = FileStorage(io.BytesIO(form["file"]), "table")
    boundary, body = encode_multipart(fields)
    return f"multipart/form-data; boundary={boundary}", body


def ask(server, path, **form):
    """The milliseconds that a request took, its status and its text. Without a form it is a GET."""
    kind, body = encode(form)
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    began = time.perf_counter()
    connection.request("POST" if form else "GET", path, body or None, {"Content-Type": kind})
    reply = connection.getresponse()
    text = reply.read()
    return 1000 * (time.perf_counter() - began), reply.status, text.decode()


class Connection:
    """Just enough of HTTP/1.1 to leave the two cores to the server."""

    @classmethod
    async def to(cls, server):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", server.port)
        return self

    async def send(self, path, kind="", body=b"", more=""):
        head = f"{'POST' if kind else 'GET'} {path} HTTP/1.1\r\nHost: lab\r\n{more}"
        head += f"Content-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
        self.writer.write(head.encode() + body)
        self.head = await self.reader.readuntil(b"\r\n\r\n")
        return int(self.head[9:12]), await self.reader.readexactly(self.number(b"content-length"))

    def number(self, header):
        """The value of a header of the last reply, or 0."""
        found = re.search(header + rb": (\d+)", self.head)
        return int(found[1]) if found else 0


def processes(server):
    return [server.process, *server.process.children(recursive=True)]


def memory_mb(server):
    """Of all the server's processes, with each shared page counted once (PSS)."""
    return sum(process.memory_full_info().pss for process in processes(server)) / 2**20


def cpu_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in processes(server))


def rested(server):
    """Wait until the server has finished warming up."""
    before = -1
    while before < (now := cpu_seconds(server)) - 0.015:
        before = now
        time.sleep(0.5)
    return server


def report(title, figures):
    print_table(title, [""], {name: [value] for name, value in figures.items()})


def key_in(page):
    """The hash by which later requests name the table."""
    return re.search(r'"table":\[?"([0-9a-f]{32})"', page)[1]


def print_table(title, headings, rows):
    """`rows` maps a name to its figures."""
    print(f"\n| {title} | {' | '.join(headings)} |\n|---|{'--:|' * len(headings)}")
    for name, figures in rows.items():
        cells = (
            "" if v is None else f"{v:,.{int(0 < v < 9.95) + int(0 < v < 0.995)}f}" for v in figures
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def print_sizes(title, columns):
    """`columns` holds, for each size, the figures by name."""
    names = dict.fromkeys(name for column in columns for name in column)
    print_table(title, HEADINGS, {name: [column.get(name) for column in columns] for name in names})
