"""A lab, or several, as one HTML file that needs no server. static/js/offline/ replays it."""

import base64
import functools
import re
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from flask import render_template
from markupsafe import Markup

from ols_lab.problems import TooLarge
from webapp.build import VENDOR
from webapp.content.language import Translator
from webapp.drawing.panel import open_lab
from webapp.drawing.readout import to_json
from webapp.exports.positions import grid_through, moving_columns
from webapp.exports.recording import record
from webapp.routes import assets
from webapp.routes.screen import pivots, render_app
from webapp.state.page import BETA, GRID, PIVOT, PRESENT, REVEAL, SHOW
from webapp.state.sliders import tracks
from webapp.state.state import State
from webapp.views.scatter import MOVABLE

MOST_BYTES = 2_000_000
KATEX_FONTS = r"Main-(?:Regular|Bold|Italic)|Math-Italic|Size\d-Regular|AMS-Regular"


def save_lab(state: State, t: Translator, moving: Sequence[str] = ()) -> str:
    """`moving` names the two columns of X whose sliders move."""
    html = render_template("exports/lab.html", **file_values([state], t, moving))
    if len(html.encode()) > MOST_BYTES:
        raise TooLarge("file_too_large", limit=MOST_BYTES // 10**6)
    return html


def file_values(
    states: Sequence[State], t: Translator, moving: Sequence[str] = ()
) -> dict[str, Any]:
    """The variables of templates/exports/lab.html, for a file that holds these labs."""
    labs = [_screens(state, t, moving) for state in states]
    pages = "".join(screen["html"] for screens in labs for screen in screens)
    libraries = {}
    if '"kind":"space"' in pages:
        libraries["plotly/plotly-gl3d.min.js"] = _packed_library("plotly/plotly-gl3d.min.js")
    if "data-tex=" in pages:
        libraries |= {
            name: _packed_library(name) for name in ("katex/katex.min.js", "katex/katex.min.css")
        }
    return {
        "state": states[0],
        "chrome": "file",
        "app": Markup(labs[0][0]["html"]),
        "alert": "",
        "recorded": _pack(to_json(labs), level=6),
        "libraries": libraries,
    }


def _screens(state: State, t: Translator, moving: Sequence[str]) -> list[dict[str, Any]]:
    """The lab as it stands and, if it can be revealed, as it is at the best fit."""
    parts = [part for part in state[SHOW] if part != "data"] or ["none"]
    state = state.without([GRID, PRESENT]).replace(SHOW, *parts).replace(MOVABLE, "0")
    lab = open_lab(state, t)
    now, best = lab.trial.beta, lab.study.fit.beta
    columns, pivot = moving_columns(lab.study, moving), pivots(lab)
    means = lab.study.scales.means * pivot
    state = state.replace(PIVOT, str(int(pivot)))
    stands = [(state, now, best)]
    others_differ = np.delete(now != best, columns).any()
    if "reveal" in parts and (not state[REVEAL] or others_differ):
        stands.append((state.replace(REVEAL, "1"), best, now))
    screens = []
    for shown, beta, other in stands:
        shown = shown.replace(BETA, ",".join(map(repr, beta.tolist())))
        grid = grid_through(
            beta, other, columns, tracks(lab.study.scales, best, beta, pivot), means
        )
        html = str(render_app(shown, t, "file"))
        screens.append({"html": html, "recording": record(open_lab(shown, t), grid)})
    return screens


def _pack(text: str, level: int) -> str:
    return base64.b64encode(zlib.compress(text.encode(), level)).decode()


@functools.cache
def _packed_library(name: str) -> str:
    text = assets.read(f"vendor/{name}")
    if name.endswith(".css"):
        text = re.sub(r"@font-face\{[^}]*\}", _with_font_inside, text)
    return _pack(text, level=9)


def _with_font_inside(rule: re.Match[str]) -> str:
    """KaTeX has many fonts. Those that the lab's formulas use go into the file, and the rest are dropped."""
    name = re.search(rf"fonts/KaTeX_(?:{KATEX_FONTS})\.woff2", rule[0])
    if not name:
        return ""
    font = base64.b64encode((VENDOR / "katex" / name[0]).read_bytes()).decode()
    return re.sub("src:[^;}]*", f"src:url(data:font/woff2;base64,{font})", rule[0])
