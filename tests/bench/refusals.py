"""Input just within each limit and past it, against a server whose memory is capped."""

import base64
import itertools
import zlib

import psutil

from tests.bench.common import ask, fresh_table, print_table
from tests.browser.driver import Server
from tests.workbooks import as_rows, with_more_rows, xlsx

CAP = 2 * 2**30
"""Of address space, which is several times the memory that is in use."""
SMALL = xlsx(a=[["x", "y"], [1, 2], [2, 3], [3, 5]])
FAR_CELL = b'<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t>end</t></is></c></row>'


def gigabyte():
    return itertools.repeat(b" " * 2**20, 1024)


def link_bomb():
    packer = zlib.compressobj()
    packed = b"".join([*map(packer.compress, gigabyte()), packer.flush()])
    return {"packed": "1." + base64.urlsafe_b64encode(packed).decode()}


CASES = {
    "50,000 rows": lambda: {"data": fresh_table(50_000, 2)},
    "50,001 rows": lambda: {"data": fresh_table(50_001, 2)},
    "2,500 × 200": lambda: {"data": fresh_table(2500, 200)},
    "2,501 × 200": lambda: {"data": fresh_table(2501, 200)},
    "201 columns": lambda: {"data": fresh_table(2000, 201)},
    "2,501 × 200, xlsx": lambda: {"file": xlsx(a=as_rows(fresh_table(2501, 200)))},
    "50,001 rows, xlsx": lambda: {"file": xlsx(a=as_rows(fresh_table(50_001, 10)))},
    "10 MB of short rows": lambda: {"file": b"1,2\n" * (10 * 2**18)},
    "10 MB on one line": lambda: {"file": b"1," * (5 * 2**20)},
    "10 MB of brackets": lambda: {"file": b"[" * (10 * 2**20)},
    "10 MB of pairs": lambda: {"file": b"(1,2)," * (10 * 2**20 // 6)},
    "10 MB and a byte": lambda: {"file": b"1,2\n" * (10 * 2**18) + b"1"},
    "100 MB": lambda: {"file": b"1,2\n" * (100 * 2**18)},
    "A workbook that unpacks to 1 GB": lambda: {"file": with_more_rows(SMALL, gigabyte())},
    "A link that unpacks to 1 GB": link_bomb,
    "One far-off cell": lambda: {"file": with_more_rows(SMALL, [FAR_CELL])},
}


def peak_mb(process):
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def main():
    rows = {}
    with Server() as server:
        ask(server, "/api/fit", file=SMALL)  # This starts the second process.
        processes = server.process.children(recursive=True)
        for process in processes:
            process.rlimit(psutil.RLIMIT_AS, (CAP, CAP))
        for name, make in CASES.items():
            taken, status, _ = ask(server, "/api/fit", **make())
            rows[name] = [status, taken, max(map(peak_mb, processes))]
    print_table("Input", ["Status", "ms", "Peak so far, MB"], rows)
