"""A request as granian gives it to Flask, and back."""

import io
import sys
from typing import Any

from flask import Flask
from granian.rsgi.types import Scope
from werkzeug.test import run_wsgi_app

Environ = dict[str, Any]
Reply = tuple[int, list[tuple[str, str]], bytes]


def environ_of(scope: Scope) -> Environ:
    """All but the body, as plain values that can be sent to another process."""
    host, _, port = scope.server.rpartition(":")
    headers = {
        "HTTP_" + name.upper().replace("-", "_"): value for name, value in scope.headers.items()
    }
    headers.pop("HTTP_TRANSFER_ENCODING", None)
    return {
        **headers,
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "wsgi.url_scheme": scope.scheme,
    }


def call(app: Flask, environ: Environ, body: bytes) -> Reply:
    streams = {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    whole = {**environ, **streams, "CONTENT_LENGTH": str(len(body))}
    chunks, status, headers = run_wsgi_app(app, whole, buffered=True)
    return int(status[:3]), headers.to_wsgi_list(), b"".join(chunks)
