"""Opening, reading, steering and closing rooms: the same statements for either database."""

import contextlib
import dataclasses
import secrets
import threading
import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sql

from ols_lab.problems import Busy
from webapp.classroom import room as limits
from webapp.classroom.database import ANSWERS, ROOMS, Database, configured_url
from webapp.classroom.room import NoRoom, Room, TooLate, TooMany, digest

SWEEP_SECONDS = 600
_ROOM = [ROOMS.c[field.name] for field in dataclasses.fields(Room)]
_COUNT = sql.select(sql.func.count())


def _counted(table: sql.Table) -> dict[str, Any]:
    """New values that count one more answer in the present period of `RATE_SECONDS`."""
    now = sql.bindparam("now", type_=sql.BigInteger)
    return {
        "period": now,
        "in_period": sql.case((table.c.period == now, table.c.in_period + 1), else_=1),
    }


# A class sends these hundreds of times a second, so they are built once.
_IS_ROOM = ROOMS.c.code == sql.bindparam("room")
_IS_TOPIC = (ANSWERS.c.code == sql.bindparam("room")) & (ANSWERS.c.topic == sql.bindparam("about"))
_IS_PHONE = _IS_TOPIC & (ANSWERS.c.who_hash == sql.bindparam("who"))
_FIND = sql.select(*_ROOM).where(_IS_ROOM)
_FIND_WITH_LAB = _FIND.add_columns(ROOMS.c.lab)
_RECEIVE = (
    ROOMS.update()
    .where(_IS_ROOM)
    .values(received=ROOMS.c.received + 1, **_counted(ROOMS))
    .returning(ROOMS.c.round, ROOMS.c.revealed, ROOMS.c.received, ROOMS.c.in_period)
)
_REPLACE = (
    ANSWERS.update().where(_IS_PHONE).values(**_counted(ANSWERS)).returning(ANSWERS.c.in_period)
)
_KEPT = sql.select(sql.func.count(), sql.func.count().filter(_IS_TOPIC)).where(
    ANSWERS.c.code == sql.bindparam("room")
)


class Store:
    def __init__(self) -> None:
        self.database = Database(configured_url())
        threading.Thread(target=self._keep_sweeping, daemon=True).start()

    def open_room(self, lab: bytes) -> tuple[str, str]:
        """The new room's code and key. Only the key's hash is kept."""
        code = "".join(secrets.choice(limits.CODE_LETTERS) for _ in range(limits.CODE_LENGTH))
        key, expires = secrets.token_urlsafe(24), int(time.time()) + 3600 * limits.HOURS
        with self.database.transaction() as db:
            self._delete_expired(db)
            recent = db.scalar(_COUNT.where(ROOMS.c.expires > expires - 60)) or 0
            if recent >= limits.MOST_OPENED_A_MINUTE:
                raise TooMany("rooms_too_fast", limit=limits.MOST_OPENED_A_MINUTE)
            if (db.scalar(_COUNT.select_from(ROOMS)) or 0) >= limits.MOST_ROOMS:
                old = ROOMS.c.expires < expires - 60 * limits.UNUSED_MINUTES
                unused = sql.select(ROOMS.c.code).where(old, ROOMS.c.received == 0)
                if not (oldest := db.scalar(unused.order_by(ROOMS.c.expires).limit(1))):
                    raise TooMany("too_many_rooms", limit=limits.MOST_ROOMS)
                db.execute(ROOMS.delete().where(ROOMS.c.code == oldest))
            db.execute(
                ROOMS.insert().values(code=code, key_hash=digest(key), expires=expires, lab=lab)
            )
        return code, key

    def find(self, code: str) -> Room:
        return Room(*self._row(_FIND, code))

    def find_with_lab(self, code: str) -> tuple[Room, bytes]:
        *room, lab = self._row(_FIND_WITH_LAB, code)
        return Room(*room), lab

    def _row(self, query: sql.Executable, code: str) -> Any:
        """A code may be typed in either case. One that cannot be a code never reaches the database."""
        code, row = code.strip().upper(), None
        if len(code) == limits.CODE_LENGTH and set(code) <= set(limits.CODE_LETTERS):
            with self.database.transaction() as db:
                row = db.execute(query, {"room": code}).first()
        if row is None or row.expires <= time.time():
            raise NoRoom("no_room", hours=limits.HOURS)
        return row

    def ask(self, room: Room, question: str, subject: str) -> None:
        with self.database.transaction() as db:
            self._begin_round(db, room, question=question, subject=subject)

    def ask_again(self, room: Room) -> None:
        """Forget the answers to the present question."""
        with self.database.transaction() as db:
            self._begin_round(db, room)
            db.execute(ANSWERS.delete().where(_IS_TOPIC), {"room": room.code, "about": room.topic})

    def change_lab(self, room: Room, lab: bytes) -> None:
        """The phones stay joined. The answers go, since they were about the other lab."""
        with self.database.transaction() as db:
            self._begin_round(db, room, lab=lab, question="guess", subject="")
            db.execute(ANSWERS.delete().where(ANSWERS.c.code == room.code))

    def _begin_round(self, db: sql.Connection, room: Room, **values: object) -> None:
        changes = ROOMS.update().values(round=ROOMS.c.round + 1, revealed=False, **values)
        db.execute(changes.where(ROOMS.c.code == room.code))

    def reveal(self, room: Room, revealed: bool) -> None:
        with self.database.transaction() as db:
            db.execute(ROOMS.update().where(ROOMS.c.code == room.code).values(revealed=revealed))

    def close(self, room: Room) -> None:
        with self.database.transaction() as db:
            db.execute(ROOMS.delete().where(ROOMS.c.code == room.code))
        self.database.erase_deleted()

    def answer(self, room: Room, who: str, numbers: Sequence[float]) -> None:
        """Keep a phone's answer, in place of its earlier one. A refusal undoes the transaction."""
        phone = {"room": room.code, "about": room.topic, "who": digest(who)}
        period = int(time.time()) // limits.RATE_SECONDS
        with self.database.transaction() as db:
            # Writing the room's row first locks it, so answers take turns and the limits are exact.
            now = db.execute(_RECEIVE, {"room": room.code, "now": period}).first()
            if now is None:
                raise NoRoom("no_room", hours=limits.HOURS)
            if now.round != room.round or now.revealed:
                raise TooLate("question_over")
            if now.in_period > limits.ROOM_RATE:
                raise TooMany("room_too_fast", limit=limits.ROOM_RATE, seconds=limits.RATE_SECONDS)
            if sent := db.scalar(_REPLACE, {**phone, "now": period, "numbers": numbers}):
                if sent > limits.PHONE_RATE:
                    raise TooMany(
                        "phone_too_fast", limit=limits.PHONE_RATE, seconds=limits.RATE_SECONDS
                    )
                return
            in_room, on_topic = db.execute(_KEPT, phone).one()
            if on_topic >= limits.MOST_PHONES:
                raise TooMany("room_full", limit=limits.MOST_PHONES)
            if in_room >= limits.MOST_ANSWERS:
                raise TooMany("too_many_answers", limit=limits.MOST_ANSWERS)
            row = {
                "code": room.code,
                "topic": room.topic,
                "who_hash": phone["who"],
                "numbers": numbers,
            }
            db.execute(
                ANSWERS.insert(),
                {**row, "position": now.received, "period": period, "in_period": 1},
            )

    def answers(self, room: Room) -> list[list[float]]:
        """To the present question, in the order in which the phones first answered."""
        query = sql.select(ANSWERS.c.numbers).where(_IS_TOPIC).order_by(ANSWERS.c.position)
        with self.database.transaction() as db:
            return list(db.scalars(query, {"room": room.code, "about": room.topic}))

    def answer_of(self, room: Room, who: str) -> list[float] | None:
        phone = {"room": room.code, "about": room.topic, "who": digest(who)}
        with self.database.transaction() as db:
            own: list[float] | None = db.scalar(
                sql.select(ANSWERS.c.numbers).where(_IS_PHONE), phone
            )
        return own

    def _delete_expired(self, db: sql.Connection) -> int:
        return db.execute(ROOMS.delete().where(ROOMS.c.expires <= int(time.time()))).rowcount

    def _keep_sweeping(self) -> None:
        """Delete expired rooms, even if nobody opens another."""
        while True:
            with contextlib.suppress(Busy):
                with self.database.transaction() as db:
                    deleted = self._delete_expired(db)
                if deleted:
                    self.database.erase_deleted()
            time.sleep(SWEEP_SECONDS)
