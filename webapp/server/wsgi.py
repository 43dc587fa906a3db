"""A request as granian gives it, turned into a call of Flask, and the reply turned back."""

import io
import sys
from typing import Any

from flask import Flask, Response
from granian.rsgi.types import Scope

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
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "wsgi.url_scheme": scope.scheme,
    }


def call(app: Flask, environ: Environ, body: bytes = b"") -> Reply:
    streams = {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    whole = {**environ, **streams, "CONTENT_LENGTH": str(len(body))}
    response = Response.from_app(app, whole, buffered=True)
    return response.status_code, response.headers.to_wsgi_list(), response.get_data()


def visit(app: Flask, query: str = "") -> None:
    """Render the lab for nobody, so that its templates are compiled before anyone waits for them."""
    address = {"SERVER_NAME": "localhost", "SERVER_PORT": "80", "wsgi.url_scheme": "http"}
    call(app, {**address, "REQUEST_METHOD": "GET", "PATH_INFO": "/", "QUERY_STRING": query})
