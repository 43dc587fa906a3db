"""What a room is, its stated limits, and the ways in which it refuses."""

import hashlib
import hmac
from dataclasses import dataclass

from ols_lab.problems import Problem

HOURS = 12
"""How long a room lasts."""
MOST_ROOMS = 1000
MOST_OPENED_A_MINUTE = 60
UNUSED_MINUTES = 30
"""On a full server, a room that is this old and has had no answer gives way to a new one."""

MOST_KILOBYTES, MOST_ROWS, MOST_COEFFICIENTS = 100, 2000, 20
MOST_PHONES = 1000
"""The most phones that can answer one question."""
MOST_ANSWERS = 10_000
"""The most answers that a room keeps, over all its questions."""

# A whole class shares one network address, so rates are counted by phone and by room instead.
RATE_SECONDS = 10
PHONE_RATE, ROOM_RATE = 30, 3000
"""The most answers from one phone, and to one room, in each period of RATE_SECONDS."""
LONGEST_WHO = 200
"""The most characters in the random token by which a phone is known."""

CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ23456789", 6
"""There are no vowels, so a code spells no word, and no two signs look alike."""


class NoRoom(Problem):
    """The room never was, has expired or has been closed."""

    status = 404


class NoKey(Problem):
    status = 401


class WrongKey(Problem):
    status = 403


class TooLate(Problem):
    """The answer is to a question that is no longer open."""

    status = 409


class TooMany(Problem):
    """A limit on number or rate has been reached."""

    status = 429


@dataclass(frozen=True)
class Room:
    code: str
    key_hash: str
    expires: int
    """When the room ends, in seconds since 1970."""
    question: str
    """"guess", "sample" or "vote"."""
    subject: str
    """The column of X that a guess or a sample is about, or the lesson's step for a vote."""
    revealed: bool
    round: int
    """Counts the questions asked, so that a late answer is not taken for the next question's."""
    received: int
    """Counts the answers received, so that the projector can ask whether there are new ones."""

    @property
    def topic(self) -> str:
        """Answers are kept by topic, so going back to a question finds them again."""
        return f"{self.question}:{self.subject}"

    @property
    def phase(self) -> str:
        """This changes whenever a phone has something new to show."""
        return f"{self.round}.{self.revealed:d}"

    def check_key(self, key: str) -> None:
        if not key:
            raise NoKey("room_key")
        if not hmac.compare_digest(digest(key), self.key_hash):
            raise WrongKey("room_key")


def digest(secret: str) -> str:
    """Keys and phones' tokens are long and random, so a fast hash is enough to hide them."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
