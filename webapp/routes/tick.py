"""A tick: β in, RSS and the new positions out."""

import functools
from urllib.parse import parse_qs

from ols_lab.problems import Problem
from webapp.content.language import Translator
from webapp.drawing.panel import open_lab
from webapp.drawing.readout import fragment, live_values
from webapp.state import cache
from webapp.state.page import BETA, LANG, VIEW
from webapp.state.reading import DATA
from webapp.state.state import State
from webapp.views import PARAMS, VIEWS

LONGEST_QUICK = 8192


def answer(state: State, t: Translator) -> str:
    lab = open_lab(state, t)
    return fragment(lab, live_values(lab, [VIEWS[name] for name in state[VIEW]]))


@functools.lru_cache(maxsize=1024)
def _context(form: bytes) -> tuple[State, Translator]:
    """All but β stays the same through a drag, so it is read once."""
    state = State.parse(parse_qs(form.decode(), keep_blank_values=True), PARAMS)
    if DATA.name in state.fields or not state[LANG]:
        raise ValueError("not as the page sends it")
    return state, Translator(state[LANG])


def quick_answer(form: bytes) -> str | None:
    """`answer` for a URL-encoded tick as the page sends it, without Flask. None if it needs a fit
    that is not in the cache, or an error message: the ordinary route then takes it."""
    rest, _, beta = form.rpartition(b"&beta=")
    try:
        state, t = _context(rest)
        values = beta.decode().replace("%2C", ",").replace("%2B", "+")
        return cache.without_making(answer, state.replace(BETA, values), t)
    except (Problem, ValueError, cache.Miss):
        return None
