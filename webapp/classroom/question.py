"""What the three kinds of question have in common, and the lab that a room keeps for them."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import msgspec

from ols_lab.problems import TableMissing, TooLarge
from webapp.classroom.room import MOST_COEFFICIENTS, MOST_KILOBYTES, MOST_ROWS
from webapp.drawing.panel import Panel
from webapp.state.page import BETA, REVEAL
from webapp.state.reading import DATA, TABLE
from webapp.state.state import State
from webapp.state.study import open_study
from webapp.views import PARAMS

Answer = Sequence[float]


class Question(Protocol):
    """A Panel's values are the variables of templates/classroom/<question>.html."""

    def take(self, form: Mapping[str, str], seed: int) -> Answer:
        """The numbers to keep for a phone's form. `seed` is the same each time that it is sent."""

    def report(self, answer: Answer) -> dict[str, Any]:
        """An answer as the API gives it to the presenter."""

    def projector(self, answers: Sequence[Answer], revealed: bool) -> Panel: ...

    def phone(self, mine: Answer | None, answers: Sequence[Answer], revealed: bool) -> Panel:
        """Until the reveal, the Panel holds nothing that gives the answer away. `answers` is empty
        except for a revealed guess, which is ranked among them."""


def pack_lab(state: State) -> bytes:
    """The lab as a room stores it, if it is within a room's limits."""
    packed = msgspec.json.encode(dict(state.without([BETA, REVEAL, TABLE]).fields))
    design = len(packed) <= 1024 * MOST_KILOBYTES and open_study(state).design
    if not design or design.n > MOST_ROWS or design.p > MOST_COEFFICIENTS:
        raise TooLarge(
            "room_too_large", kilobytes=MOST_KILOBYTES, rows=MOST_ROWS, p=MOST_COEFFICIENTS
        )
    if state[TABLE] and DATA.name not in state.fields:
        # A hash names the table only in this worker's cache, so the page must send the text.
        raise TableMissing("table_missing")
    return packed


def unpack_lab(packed: bytes) -> State:
    return State.parse(msgspec.json.decode(packed), PARAMS)
