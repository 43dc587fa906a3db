"""A lab, or several, as one HTML file that needs no server. static/js/offline/ replays it."""

import base64
import functools
import re
import zlib
from collections.abc import Sequence
from typing import Any

from flask import render_template
from markupsafe import Markup

from ols_lab.arrays import Array
from ols_lab.problems import TooLarge
from webapp.build import VENDOR
from webapp.content.language import Translator
from webapp.drawing.panel import open_lab
from webapp.drawing.readout import to_json
from webapp.exports.positions import Grid, grid_through, moving_columns
from webapp.exports.recording import Columns, record
from webapp.routes import assets
from webapp.routes.screen import pivots, render_app
from webapp.state.page import BETA, GRID, PIVOT, PRESENT, REVEAL, SHOW
from webapp.state.sliders import tracks
from webapp.state.state import State
from webapp.views.scatter import MOVABLE

MOST_BYTES = 2_000_000
PLOTLY, KATEX, KATEX_STYLE = (
    "plotly/plotly-gl3d.min.js",
    "katex/katex.min.js",
    "katex/katex.min.css",
)
KATEX_FONTS = {
    "Main-Regular|Math-Italic|Size.-Regular": "",
    "Main-Bold": "mathbf",
    "AMS-Regular": "mathbb",
}
"""Those of KaTeX's fonts that the lab's formulas use, each with the command that calls for it."""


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
    columns = Columns()
    labs = [_screens(state, t, moving, columns) for state in states]
    pages = "".join(screen["html"] for screens in labs for screen in screens)
    libraries = {}
    if '"kind":"space"' in pages:
        libraries[PLOTLY] = _packed_script(PLOTLY)
    if "data-tex=" in pages:
        fonts = "|".join(names for names, command in KATEX_FONTS.items() if command in pages)
        libraries |= {KATEX: _packed_script(KATEX), KATEX_STYLE: _packed_style(fonts)}
    return {
        "state": states[0],
        "chrome": "file",
        "app": Markup(labs[0][0]["html"]),
        "alert": "",
        "recorded": _pack(f'{{"labs":{to_json(labs)},"columns":{columns.as_json()}}}', level=6),
        "libraries": libraries,
    }


def _screens(
    state: State, t: Translator, names: Sequence[str], columns: Columns
) -> list[dict[str, Any]]:
    """The lab as it stands and, if it can be revealed, as it is at the best fit."""
    parts = [part for part in state[SHOW] if part != "data"] or ["none"]
    state = state.without([GRID, PRESENT]).replace(SHOW, *parts).replace(MOVABLE, "0")
    lab = open_lab(state, t)
    now, best, scales = lab.trial.beta, lab.study.fit.beta, lab.study.scales
    moving, pivot = moving_columns(lab.study, names), pivots(lab)
    state = state.replace(PIVOT, str(int(pivot)))

    def screen(shown: State, beta: Array, grid: Grid) -> dict[str, Any]:
        shown = shown.replace(BETA, ",".join(map(repr, beta.tolist())))
        recording = record(open_lab(shown, t), grid, columns)
        return {"html": str(render_app(shown, t, "file")), "recording": recording}

    def grid_at(beta: Array, other: Array) -> Grid:
        ranges = tracks(scales, best, beta, pivot)
        return grid_through(beta, other, moving, ranges, scales.means * pivot)

    grid = grid_at(now, best)
    screens = [screen(state, now, grid)]
    holds_best = (grid.betas == best).all(axis=1).any()
    if "reveal" in parts and not (state[REVEAL] and holds_best):
        screens.append(
            screen(state.replace(REVEAL, "1"), best, grid if holds_best else grid_at(best, now))
        )
    return screens


def _pack(text: str, level: int) -> str:
    return base64.b64encode(zlib.compress(text.encode(), level)).decode()


@functools.cache
def _packed_script(name: str) -> str:
    return _pack(assets.read(f"vendor/{name}"), level=9)


@functools.cache
def _packed_style(fonts: str) -> str:
    """KaTeX's style sheet with the fonts that match `fonts` inside it, and without the others."""

    def with_font_inside(rule: re.Match[str]) -> str:
        name = re.search(rf"fonts/KaTeX_(?:{fonts})\.woff2", rule[0])
        if not name:
            return ""
        font = base64.b64encode((VENDOR / "katex" / name[0]).read_bytes()).decode()
        return re.sub("src:[^;}]*", f"src:url(data:font/woff2;base64,{font})", rule[0])

    sheet = assets.read(f"vendor/{KATEX_STYLE}")
    return _pack(re.sub(r"@font-face\{[^}]*\}", with_font_inside, sheet), level=9)
