"""The tables that hold rooms, and the connection to SQLite or PostgreSQL."""

import contextlib
import functools
import logging
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import platformdirs
import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from ols_lab.problems import Busy

DATA_DIR, DATABASE_URL = "OLS_LAB_DATA_DIR", "DATABASE_URL"
WAIT_SECONDS = 3
REST_SECONDS = 1
"""After a failure, requests are refused at once for this long, rather than each waiting in turn."""

SCHEMA = sql.MetaData()
# The names carry the schema's version. A room lasts less than a day, so a release that needs other
# columns makes new tables, and needs no migration.
ROOMS = sql.Table(
    "ols_lab_rooms_1",
    SCHEMA,
    sql.Column("code", sql.Text, primary_key=True),
    sql.Column("key_hash", sql.Text, nullable=False),
    sql.Column("expires", sql.BigInteger, nullable=False, index=True),
    sql.Column("question", sql.Text, nullable=False, default="guess"),
    sql.Column("subject", sql.Text, nullable=False, default=""),
    sql.Column("revealed", sql.Boolean, nullable=False, default=False),
    sql.Column("round", sql.Integer, nullable=False, default=1),
    sql.Column("received", sql.Integer, nullable=False, default=0),
    sql.Column("period", sql.BigInteger, nullable=False, default=0),
    sql.Column("in_period", sql.Integer, nullable=False, default=0),
    sql.Column("lab", sql.LargeBinary, nullable=False),
)
ANSWERS = sql.Table(
    "ols_lab_answers_1",
    SCHEMA,
    sql.Column("code", sql.ForeignKey(ROOMS.c.code, ondelete="CASCADE"), primary_key=True),
    sql.Column("topic", sql.Text, primary_key=True),
    sql.Column("who_hash", sql.Text, primary_key=True),
    sql.Column("position", sql.Integer, nullable=False),
    sql.Column("numbers", sql.JSON, nullable=False),
    sql.Column("period", sql.BigInteger, nullable=False),
    sql.Column("in_period", sql.Integer, nullable=False),
)


class Database:
    def __init__(self, url: str) -> None:
        self.url, self.rests_until, self.starting = url, 0.0, threading.Lock()

    @functools.cached_property
    def engine(self) -> sql.Engine:
        engine = _sqlite(self.url) if self.url.startswith("sqlite") else _postgresql(self.url)
        with engine.connect() as connection:
            try:
                SCHEMA.create_all(connection)
            except sql.exc.DBAPIError:
                # Another worker may have been making the same tables at the same moment.
                connection.rollback()
                SCHEMA.create_all(connection)
            connection.commit()
        return engine

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sql.Connection]:
        """Any failure of the database becomes `Busy`."""
        try:
            with self.starting:
                if time.monotonic() < self.rests_until:
                    raise Busy("rooms_unavailable")
                engine = self.engine
            with engine.begin() as connection:
                yield connection
        except (SQLAlchemyError, OSError, ValueError) as error:
            self.rests_until = time.monotonic() + REST_SECONDS
            logging.getLogger(__name__).error("Rooms are unavailable: %s", error)
            raise Busy("rooms_unavailable") from None

    def erase_deleted(self) -> None:
        """SQLite's write-ahead log would otherwise hold deleted rows until it is next overwritten."""
        if self.engine.name == "sqlite":
            with self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _sqlite(url: str) -> sql.Engine:
    Path(sql.make_url(url).database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = sql.create_engine(url, connect_args={"timeout": WAIT_SECONDS}, hide_parameters=True)

    @sql.event.listens_for(engine, "connect")
    def prepare(connection: sql.engine.interfaces.DBAPIConnection, _: object) -> None:
        # With a write-ahead log, phones that read do not wait for phones that write.
        pragmas = "journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"
        for pragma in pragmas:
            connection.cursor().execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: str) -> sql.Engine:
    """Hosts write the scheme as postgres:// or postgresql://, and name no driver."""
    return sql.create_engine(
        sql.make_url(url).set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": 1000 * WAIT_SECONDS},
        pool_size=3,
        max_overflow=1,
        pool_timeout=WAIT_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )


def configured_url() -> str:
    folder = os.environ.get(DATA_DIR) or platformdirs.user_data_dir("ols-lab", appauthor=False)
    return os.environ.get(DATABASE_URL) or f"sqlite:///{Path(folder) / 'rooms.sqlite'}"
