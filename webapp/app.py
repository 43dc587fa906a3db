"""The application factory: limits, headers, routes and what templates may call."""

import importlib
import io
import os
import pkgutil
from typing import Any

from flask import Flask, Request, Response, request
from flask_compress import Compress
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.formparser import FormDataParser
from werkzeug.middleware.proxy_fix import ProxyFix

from ols_lab import limits
from webapp import routes, settings
from webapp.build import ROOT
from webapp.content import datasets, language, numerals
from webapp.drawing.readout import to_json
from webapp.routes import assets
from webapp.routes.asking import REFUSAL, made, translator
from webapp.views import PARAMS, VIEWS

HEADERS = {
    # No frame-ancestors: any site may embed the lab, a page opened from disk too.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'"
    ),
    # Safe, since there are no cookies or logins; a sandboxed iframe has no origin of its own.
    "Access-Control-Allow-Origin": "*",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
RETRY_AFTER = "ols_lab.retry_after"
"""The WSGI key of the seconds after which a busy server expects to have room."""


class InMemoryRequest(Request):
    """An upload stays in memory, where Werkzeug would spool a large one to a temporary file."""

    def make_form_data_parser(self) -> FormDataParser:
        parser = super().make_form_data_parser()
        parser.stream_factory = lambda *_, **__: io.BytesIO()
        return parser


def create_app() -> Flask:
    app = Flask(__name__, template_folder=ROOT / "templates", static_folder=None)
    app.request_class = InMemoryRequest
    app.config.update(
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.REQUEST_BYTES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_BR_LEVEL=3,
    )
    Compress(app)
    for found in pkgutil.iter_modules(routes.__path__, "webapp.routes."):
        if blueprint := getattr(importlib.import_module(found.name), "blueprint", None):
            app.register_blueprint(blueprint)
    app.add_url_rule("/healthz", "health", lambda: "ok")
    app.before_request(_refuse_if_told)
    app.after_request(_add_headers)
    if os.environ.get(settings.BEHIND_PROXY):
        app.wsgi_app = ProxyFix(app.wsgi_app, x_proto=1, x_host=1, x_prefix=1)  # type: ignore[method-assign]
    _equip_templates(app)
    return app


def _refuse_if_told() -> None:
    if refusal := request.environ.get(REFUSAL):
        raise refusal


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if "Cache-Control" not in response.headers:
        response.headers["Cache-Control"] = "no-store"
    if response.status_code == 503:
        response.headers.setdefault("Retry-After", str(request.environ.get(RETRY_AFTER, 2)))
        response.headers["Access-Control-Expose-Headers"] = "Retry-After"
    return response


def _equip_templates(app: Flask) -> None:
    def text(key: str, /, **values: object) -> Markup:
        return translator().html(key, **values)

    shared: dict[str, Any] = {
        "t": text,
        "translator": translator,
        "made": made,
        "tex": language.formula,
        "tex_text": language.tex_text,
        "asset": assets.address,
        "script": assets.script,
        "style": assets.style,
        "assets": assets.FILES,
        "SYMBOLS": language.SYMBOLS,
        "PARAMS": PARAMS,
        "VIEWS": VIEWS,
        "DATASETS": datasets.CATALOGUE,
    }
    app.jinja_env.globals.update(shared)
    app.jinja_env.filters.update(
        show=numerals.show,
        show_tex=numerals.show_tex,
        shorten=language.shorten,
        close_up=language.close_up,
        json=to_json,
    )
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
