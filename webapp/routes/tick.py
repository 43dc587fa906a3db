"""A tick: something has been dragged, and RSS and all else that moves come back as HTML.

`answer` does the work. Flask calls it for `POST /tick`, and the server's event loop calls it through
`quick_answer` for the ticks that follow in the same drag.
"""

import threading
import time
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote_plus

import msgspec
from cachetools import LRUCache
from flask import Blueprint, request

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.result import fit_table
from ols_lab.tables.edit import with_numbers
from webapp.content.language import Translator
from webapp.drawing.figure import Figure, Space
from webapp.drawing.panel import Lab, open_lab
from webapp.drawing.readout import fit_values, fragment, live_values
from webapp.routes.asking import asked_state, translator
from webapp.routes.screen import figures_of, render_panels, show_view
from webapp.state import params
from webapp.state.page import BETA, CAMERA, LANG, VIEW
from webapp.state.reading import DATA
from webapp.state.state import State
from webapp.state.study import make_study, open_study, open_table, trial_of
from webapp.views import VIEWS

LONGEST_QUICK = 8192
"""In bytes, the longest form that the event loop will look at."""
QUICK_SECONDS = 0.004
"""A tick that took longer than this to work out would hold up the event loop."""

GRAB = params.choice("grab", [name for name, view in VIEWS.items() if view.grab], "")
TO = params.numbers("to", limits.COEFFICIENT)
POINT = params.text("point")
POINT_FIELD = b"&point="
MOVING = {param.name: param for param in (BETA, GRAB, TO, POINT)}
"""What changes during a drag. The page sends these last, starting with β."""

blueprint = Blueprint("tick", __name__)


@dataclass(frozen=True)
class Point:
    """A row of the table, with new values for some of its columns."""

    row: int
    cells: dict[str, float]


def answer(state: State, t: Translator) -> str:
    """The state's β is the sliders', unless `grab` names a view that finds β from the place `to`.
    With `point`, the table is fitted again with that point moved, and nothing is kept."""
    views = [VIEWS[name] for name in state[VIEW]]
    if not state[POINT]:
        lab = open_lab(state, t)
        if (grab := state[GRAB] and VIEWS[state[GRAB]].grab) and (place := state[TO]):
            lab = lab.at(grab(lab, place))
        return fragment(lab, live_values(lab, views))
    lab = _with_point_moved(state, t)
    shown = [show_view(view, lab) for view in views]
    live = live_values(lab, views)
    live.text.update(fit_values(lab))
    others = [view for view in shown if not VIEWS[view.name].pictures_only]
    panels = render_panels(lab, others, live) if others else ""
    figures = {name: _as_seen(figure, state[CAMERA]) for name, figure in figures_of(shown).items()}
    return fragment(lab, live, figures) + panels


def _as_seen(figure: Figure, camera: str) -> Figure:
    """Without the cameras that are not in use, which would be a third of the reply."""
    if not isinstance(figure, Space):
        return figure
    cameras = {"auto": figure.cameras.get(camera, figure.cameras["auto"])}
    return Space(figure.marks, cameras, figure.units)


def _with_point_moved(state: State, t: Translator) -> Lab:
    try:
        point = msgspec.json.decode(state[POINT], type=Point)
    except msgspec.DecodeError:
        raise Problem("bad_edit") from None
    table = with_numbers(open_table(state), point.row, point.cells)
    study = make_study(fit_table(table, open_study(state).model))
    return Lab(state, study, trial_of(state, study), t, moved=table)


_quick: LRUCache[tuple[bytes, bool], tuple[State, Translator]] = LRUCache(2048)
"""The drags that have proved cheap in this process, by all that stays the same in their forms."""
_lock = threading.Lock()


def _split(form: bytes) -> tuple[tuple[bytes, bool], bytes]:
    """A form's key in `_quick`, and the rest of it."""
    fixed, _, moving = form.rpartition(b"&beta=")
    return (fixed, POINT_FIELD in moving), b"beta=" + moving


def _with_moving(state: State, moving: dict[str, list[str]]) -> State:
    moved = State.parse(moving, MOVING)
    return State({**state.fields, **moved.fields}, {**state.values, **moved.values})


@blueprint.post("/tick")
def move() -> str:
    """The sliders' form in templates/lab/sliders.html posts here."""
    is_small = (request.content_length or 0) <= LONGEST_QUICK
    form = request.get_data() if is_small and not request.mimetype.startswith("multipart") else b""
    state, t = _with_moving(asked_state(), request.form.to_dict(flat=False)), translator()
    began = time.thread_time()
    html = answer(state, t)
    key, moving = _split(form)
    if time.thread_time() - began < QUICK_SECONDS and _can_be_quick(state, key[0], moving):
        with _lock:
            _quick[key] = state.without(MOVING.values()), t
    return html


def _can_be_quick(state: State, fixed: bytes, moving: bytes) -> bool:
    """Whether a form is laid out as the page sends it, and its reply needs nothing of Flask's."""
    fixed_names, moving_names = (
        {name for name, _ in parse_qsl(part.decode(errors="replace"), keep_blank_values=True)}
        for part in (fixed, moving)
    )
    return (
        LANG.name in fixed_names
        and bool(state[LANG])
        and fixed_names.isdisjoint([*MOVING, DATA.name])
        and moving_names.issubset(MOVING)
        and not request.args
        and (not state[POINT] or all(VIEWS[name].pictures_only for name in state[VIEW]))
    )


def quick_answer(form: bytes) -> str | None:
    """`answer` without Flask, or None if this drag is not known to be cheap or needs a message."""
    key, moving = _split(form)
    with _lock:
        known = _quick.get(key)
    if not known:
        return None
    try:
        pairs = (field.split("=") for field in moving.decode().split("&"))
        fields = {MOVING[name].name: [unquote_plus(value)] for name, value in pairs}
        return answer(_with_moving(known[0], fields), known[1])
    except (Problem, KeyError, ValueError):
        return None
