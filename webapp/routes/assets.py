"""The built files: how a template refers to them, and the route that hands them to WhiteNoise."""

import functools
from pathlib import Path
from typing import cast

from flask import Blueprint, Response, abort, request
from markupsafe import Markup
from whitenoise import WhiteNoise

from webapp import settings
from webapp.build import VENDOR, build

FOLDER = settings.folder(settings.BUILD) or build()
VERSION = FOLDER.name
FILES = {path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*")}

blueprint = Blueprint("assets", __name__)
_whitenoise = WhiteNoise(lambda *_: abort(404), FOLDER)
_whitenoise.add_files(VENDOR, "vendor")


@blueprint.get("/static/<version>/<path:name>")
def asset(version: str, name: str) -> Response:
    """A page that was opened before a new build asks under its old version, and is answered too."""
    environ = {**request.environ, "PATH_INFO": f"/{name}"}
    response = cast("Response", Response.from_app(_whitenoise, environ, buffered=True))
    response.headers["Cache-Control"] = (
        "max-age=31536000, immutable" if version == VERSION else "no-cache"
    )
    return response


def address(name: str) -> str:
    return f"{request.script_root}/static/{VERSION}/{name}"


@functools.cache
def read(name: str) -> str:
    """The text of a built file, such as "bundle.js", "css/lab.css" or "vendor/katex/katex.min.js"."""
    return Path(VENDOR.parent if name.startswith("vendor/") else FOLDER, name).read_text("utf-8")


def script(name: str) -> Markup:
    """Start a module of static/js. However many tags a page has, the bundle is loaded once."""
    tag = Markup('<script type="module" src="{}" data-start="{}"></script>')
    return tag.format(address("bundle.js"), name)


def style(*names: str) -> Markup:
    """Put sheets of static/css in the page itself, which saves a round trip before it is drawn."""
    return Markup(f"<style>{''.join(read(f'css/{name}') for name in names)}</style>")
