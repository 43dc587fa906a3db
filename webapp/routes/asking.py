"""A Flask request to a State, and the language to answer in."""

from dataclasses import dataclass, replace

from flask import g, request

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables.files import Upload, is_binary_table, read_file
from ols_lab.tables.read import least_reading
from ols_lab.tables.table import Reading
from webapp.content.language import Translator, choose_language
from webapp.state import links, work
from webapp.state.page import LANG, NOTATION
from webapp.state.reading import DATA, DATASET, ENCODING, SHEET, TABLE, reading_of, with_reading
from webapp.state.state import Fields, State
from webapp.views import PARAMS

REFUSAL = "ols_lab.refusal"
"""The WSGI key of a Problem that the server met before Flask did."""


@dataclass(frozen=True)
class Lines:
    """A change to the page's text: `new` replaces its lines from `start` up to `end`, from 0."""

    start: int
    end: int
    new: list[str]


@dataclass
class Made:
    """What the server made of this request that the page does not have yet. It is sent with an
    error too, so that a bad upload can be mended in the paste box."""

    data: str | None = None
    lines: Lines | None = None
    """After an edit, this stands for `data`, so that a large table does not travel back."""
    file: Upload | None = None


def made() -> Made:
    record: Made = g.setdefault("made", Made())
    return record


def translator() -> Translator:
    """By the address alone until the form has been read, which a request too large never is."""
    if "translator" not in g:
        _choose_translator(request.args.get(LANG.name, ""))
    chosen: Translator = g.translator
    return chosen


def _choose_translator(asked: str) -> None:
    g.translator = Translator(choose_language(asked, request.headers.get("Accept-Language", "")))


def asked_state() -> State:
    """A packed link or a lab file stands for all the parameters, and any other file for `data`."""
    sent: Fields = request.values.to_dict(flat=False)
    _choose_translator(request.values.get(LANG.name, ""))
    if request.is_json and request.get_json(silent=True):
        raise Problem("json_body")  # Ignoring it would answer with the default example's numbers.
    if "v" in sent:
        links.check_whole(sent, request.query_string)
        sent = links.brought_forward(sent, sent["v"][-1])
    upload = request.files.get("file")
    raw = upload.read() if upload is not None and upload.filename else None
    stored = None
    if raw is not None and links.is_lab_file(raw):
        stored, raw = links.read_lab_file(raw), None
    elif "packed" in request.values:
        stored = links.unpack_link(request.values["packed"])
    state = State.parse(sent if stored is None else stored, PARAMS)
    if state[LANG]:
        _choose_translator(state[LANG])
    g.translator = replace(translator(), notation=state[NOTATION])
    if raw is not None:
        made().file = Upload("", state[ENCODING])
        work.expect(1.0 if is_binary_table(raw) else len(raw) * work.SECONDS_PER_BYTE)
        contents = read_file(raw, state[SHEET], state[ENCODING])
        made().file = replace(contents, text="")
        state = state.without([SHEET, ENCODING]).replace(DATA, contents.text)
    elif len(state[DATA].encode(errors="replace")) > limits.BYTES:
        raise TooLarge("too_many_bytes", limit=limits.BYTES >> 20)
    if DATA.name in state.fields:
        state = with_data(state, state[DATA])
        if raw is not None or stored is not None or request.method == "GET":
            made().data = state[DATA]
        if (stored is not None or "v" in request.values) and reading_of(state) != Reading():
            work.expect(3 * len(state[DATA]) * work.SECONDS_PER_BYTE)
            state = with_reading(state, least_reading(state[DATA], reading_of(state)))
    return state


def with_data(state: State, text: str) -> State:
    """Browsers rewrite line ends in forms, so one spelling is kept and the hash stays the same."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return state.without([DATASET, TABLE]).replace(DATA, text)
