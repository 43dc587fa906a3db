"""The command line: check the teacher's files, say where the lab is, and start the server."""

import argparse
import contextlib
import os
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path

import ifaddr
import segno
from granian import Granian
from granian.constants import HTTPModes
from granian.log import LogLevels

from webapp import settings
from webapp.build import build
from webapp.content.files import ContentError

EVERYWHERE = ("0.0.0.0", "::")
OPEN_FILES = 10_240
"""The most that macOS grants."""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ols-lab", description="See why least squares works.")
    add = parser.add_argument
    # A host's WEB_CONCURRENCY counts the processes that fit its memory. A busy worker has two.
    workers = max(1, int(os.environ.get("WEB_CONCURRENCY") or 0) // 2)
    add(
        "--host", default="127.0.0.1", help="0.0.0.0 opens the lab to the room (default: 127.0.0.1)"
    )
    add("--port", type=int, default=8000, help="default: 8000")
    add("--workers", type=int, default=workers, help="default: 1, or half of $WEB_CONCURRENCY")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--datasets", type=Path, metavar="DIR", help="add the tables in DIR to the examples")
    add("--lessons", type=Path, metavar="DIR", help="add the lessons in DIR to the course")
    add("--behind-proxy", action="store_true", help="trust X-Forwarded-Proto, -Host and -Prefix")
    return parser.parse_args()


def addresses(host: str, port: int) -> list[str]:
    """Where the lab is reached: from this computer, and then from the room if it is open to it."""
    hosts = [host]
    if host in EVERYWHERE:
        own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
        hosts = [
            "127.0.0.1",
            *(ip for ip in own if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))),
        ]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]


def announce(here: str, *room: str) -> None:
    print(f"OLS Lab is at {here}  (Ctrl+C stops it)")
    for url in room:
        print(f"For the room: {url}")
    if room:
        segno.make(room[0]).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
    sys.stdout.flush()


def is_listening(host: str, port: int) -> bool:
    with contextlib.suppress(OSError):
        socket.create_connection(("127.0.0.1" if host in EVERYWHERE else host, port), 1).close()
        return True
    return False


def open_browser(host: str, port: int, url: str) -> None:
    while not is_listening(host, port):
        time.sleep(0.1)
    webbrowser.open(url)


def check_files() -> None:
    try:
        from webapp.course.proofread import proofread

        proofread()
    except ContentError as error:
        sys.exit(str(error))


def allow_many_connections() -> None:
    """A browser opens up to six, and macOS starts a program with leave to open only 256 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def main() -> None:
    options = parse_arguments()
    # Requests are served side by side, so each gets one thread of BLAS. This must precede numpy.
    for name in (
        "OPENBLAS_NUM_THREADS",
        "OMP_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
    ):
        os.environ.setdefault(name, "1")
    for name, folder in (
        (settings.DATASETS, options.datasets),
        (settings.LESSONS, options.lessons),
    ):
        if folder:
            os.environ[name] = str(folder.resolve())
    if options.behind_proxy:
        os.environ[settings.BEHIND_PROXY] = "1"
    if options.datasets or options.lessons:
        check_files()
    # Workers share their port, so a second lab would start without complaint and take half the visits.
    if is_listening(options.host, options.port):
        sys.exit(f"Port {options.port} is in use. Choose another with --port.")

    allow_many_connections()
    os.environ[settings.BUILD] = str(build())
    urls = addresses(options.host, options.port)
    if urls[1:]:
        os.environ[settings.ROOM_URL] = urls[1]
    announce(*urls)
    if not options.no_browser:
        threading.Thread(
            target=open_browser, args=(options.host, options.port, urls[0]), daemon=True
        ).start()
    Granian(
        "webapp.server.worker:Worker",
        factory=True,
        address="127.0.0.1" if options.host == "localhost" else options.host,
        port=options.port,
        workers=options.workers,
        http=HTTPModes.http1,
        websockets=False,
        backlog=4096,
        backpressure=8192,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    ).serve()


if __name__ == "__main__":
    main()
