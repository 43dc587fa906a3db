"""Static files, compressed once and served from memory under a path that changes with them."""

import functools
import hashlib
import mimetypes
import posixpath
import re
from pathlib import Path

import brotli
from flask import Blueprint, Response, abort, request

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
"""A wheel holds templates/ and static/ inside the package; a checkout has them beside it."""

FILES = {
    path.relative_to(ROOT / "static").as_posix(): path
    for path in sorted((ROOT / "static").rglob("*"))
    if path.is_file()
}
VERSION = hashlib.sha256(
    b"".join(
        path.read_bytes()
        for name, path in FILES.items()
        if not name.startswith("vendor/") or name == "vendor/stamp.txt"
    )
).hexdigest()[:10]
IMPORT = re.compile(r'^(?:import|export) (?:[^";]* from )?"(\.[^"]+)";', re.MULTILINE)
TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}

blueprint = Blueprint("assets", __name__)


@functools.cache
def imported_by(entry: str) -> list[str]:
    """The modules that a script imports, directly or not, so that a page can ask for all at once."""
    found = [entry]
    for name in found:
        for target in IMPORT.findall(FILES[name].read_text("utf-8")):
            if (module := posixpath.normpath(f"{name}/../{target}")) not in found:
                found.append(module)
    return found[1:]


@functools.cache
def _content(name: str, compressed: bool) -> bytes:
    if not compressed:
        return FILES[name].read_bytes()
    ready = FILES.get(name + ".br")
    return (
        ready.read_bytes() if ready else bytes(brotli.compress(FILES[name].read_bytes(), quality=9))
    )


@blueprint.get("/static/<version>/<path:name>")
def asset(version: str, name: str) -> Response:
    if name not in FILES:
        abort(404)
    suffix = FILES[name].suffix
    compressed = suffix in (".js", ".css") and request.accept_encodings["br"] > 0
    response = Response(
        _content(name, compressed),
        mimetype=TYPES.get(suffix) or mimetypes.guess_type(name)[0] or "text/plain",
    )
    if compressed:
        response.content_encoding = "br"
    response.headers["Vary"] = "Accept-Encoding"
    response.headers["Cache-Control"] = (
        "max-age=31536000, immutable" if version == VERSION else "no-cache"
    )
    return response
