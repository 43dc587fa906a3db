"""What must hold of rooms in either database. test_rooms.py and thorough/ each import all of it,
and supply the fixture `database_url`."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sqlalchemy as sql

from webapp.classroom import room as limits
from webapp.classroom.database import ANSWERS, ROOMS
from webapp.routes.rooms import store

X, Y = np.array([1, 2, 3, 4.5, 5, 6.5, 8, 9]), np.array([2.3, 2.9, 4.8, 5.1, 7.2, 7.4, 10.3, 10.1])
TABLE = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True))
VOTE = "projection/which-angle"


class Presenter:
    def __init__(self, client, **lab):
        reply = client.post("/api/rooms", data=lab or {"data": TABLE})
        assert reply.status_code == 200, reply.text
        self.client, self.code, self.key = client, reply.json["code"], reply.json["key"]
        self.path, self.headers = f"/api/rooms/{self.code}", {"Authorization": f"Bearer {self.key}"}

    def steer(self, what, method="POST", **form):
        return self.client.open(self.path + what, method=method, data=form, headers=self.headers)

    def send(self, who, **form):
        return self.client.post(f"{self.path}/answers", data={"who": who, **form})

    def phone(self, who, **query):
        return self.client.get(f"/r/{self.code}/question", query_string={"who": who, **query})

    def board(self, **query):
        path = f"/rooms/{self.code}/board"
        return self.client.get(path, query_string=query, headers=self.headers)

    @property
    def answers(self):
        return self.steer("", "GET").json["answers"]


def refusal(reply):
    return reply.status_code, reply.json["error"]["code"]


def figures_in(reply):
    assert reply.status_code == 200, reply.text
    return json.loads(re.search('id="figures" hidden>(.*?)</data>', reply.text)[1])


def rows_of(table):
    with store().database.transaction() as db:
        return db.execute(sql.select(table)).all()


@pytest.fixture(autouse=True)
def empty_database(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    store.cache_clear()
    with store().database.transaction() as db:
        db.execute(ROOMS.delete())
    engine = store().database.engine
    yield
    engine.dispose()
    store.cache_clear()


@pytest.fixture
def room(client):
    return Presenter(client)


@pytest.fixture
def clock(monkeypatch):
    """The time stands still, until a test adds to `clock[0]`."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def test_a_second_answer_replaces_the_first_and_the_rss_is_right(room):
    for who, beta in [("a", "0,0"), ("b", "1,1.5"), ("a", "0.5,1")]:
        assert room.send(who, beta=beta).json == {"received": True}
    assert room.answers == [
        {"beta": [a, b], "rss": pytest.approx(((Y - a - b * X) ** 2).sum())}
        for a, b in [(0.5, 1), (1, 1.5)]
    ]


def test_a_room_outlives_its_server(room):
    room.send("a", beta="1,1")
    store.cache_clear()
    assert [answer["beta"] for answer in room.answers] == [[1, 1]]


def test_only_the_key_reads_or_steers(client, room):
    other = Presenter(client)
    requests = [("GET", room.path), ("DELETE", room.path), ("DELETE", f"{room.path}/answers")]
    requests += [("POST", f"{room.path}/{what}") for what in ("question", "reveal", "lab")]
    for method, path in [*requests, ("GET", f"/rooms/{room.code}/board")]:
        assert client.open(path, method=method).status_code == 401
        assert client.open(path, method=method, headers=other.headers).status_code == 403
    assert room.key not in client.get(f"/rooms/{room.code}").text + room.board().text


def test_neither_the_key_nor_a_token_nor_free_text_is_stored(room):
    room.send("Wang Xiaoming", beta="1,1", note="hello")
    stored = repr(rows_of(ROOMS) + rows_of(ANSWERS))
    assert room.code in stored
    assert [text for text in (room.key, "Wang", "hello") if text in stored] == []


def test_closing_deletes_everything_at_once(client, room):
    room.send("a", beta="1,1")
    assert room.steer("", "DELETE").status_code == 204
    assert rows_of(ROOMS) == rows_of(ANSWERS) == []
    assert refusal(room.send("a", beta="1,1")) == (404, "no_room")
    assert client.get(f"/r/{room.code}").status_code == 404
    assert room.phone("a", seen="1.0").status_code == 410


def test_a_room_expires_within_a_day(client, clock, room):
    room.send("a", beta="1,1")
    clock[0] += 24 * 3600
    assert refusal(room.steer("", "GET")) == (404, "no_room")
    Presenter(client)
    assert (len(rows_of(ROOMS)), rows_of(ANSWERS)) == (1, [])


def test_rooms_are_limited_in_rate_and_number(client, clock, monkeypatch):
    monkeypatch.setattr(limits, "MOST_OPENED_A_MINUTE", 2)
    monkeypatch.setattr(limits, "MOST_ROOMS", 3)
    used, unused = Presenter(client), Presenter(client)
    used.send("a", beta="1,1")
    assert refusal(client.post("/api/rooms")) == (429, "rooms_too_fast")
    clock[0] += 61
    Presenter(client)
    assert refusal(client.post("/api/rooms")) == (429, "too_many_rooms")
    clock[0] += 60 * limits.UNUSED_MINUTES
    Presenter(client)
    assert [room.steer("", "GET").status_code for room in (used, unused)] == [200, 404]


def test_answers_are_limited_in_rate(room, clock, monkeypatch):
    monkeypatch.setattr(limits, "PHONE_RATE", 2)
    monkeypatch.setattr(limits, "ROOM_RATE", 3)
    assert [room.send("a", beta=f"{k},1").status_code for k in range(2)] == [200, 200]
    assert refusal(room.send("a", beta="9,9")) == (429, "phone_too_fast")
    assert room.send("b", beta="2,2").status_code == 200
    assert refusal(room.send("c", beta="3,3")) == (429, "room_too_fast")
    assert [answer["beta"] for answer in room.answers] == [[1, 1], [2, 2]]
    clock[0] += limits.RATE_SECONDS
    assert room.send("a", beta="9,9").status_code == 200


def test_a_full_room_takes_exactly_its_limit_from_phones_that_answer_at_once(room, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PHONES", 25)
    monkeypatch.setattr(limits, "MOST_ANSWERS", 26)

    def send(k):
        form = {"who": f"phone {k % 30}", "beta": f"{k % 30},1"}
        return room.client.application.test_client().post(f"{room.path}/answers", data=form)

    with ThreadPoolExecutor(4) as pool:
        statuses = [reply.status_code for reply in pool.map(send, range(60))]
    assert (statuses.count(200), statuses.count(429), len(room.answers)) == (50, 10, 25)
    room.steer("/question", question="sample")
    assert room.send("a").status_code == 200
    assert refusal(room.send("b")) == (429, "too_many_answers")


def test_a_late_answer_is_refused_and_earlier_answers_are_kept(room):
    room.send("a", beta="1,1", round=1)
    room.steer("/reveal")
    assert refusal(room.send("b", beta="1,1")) == (409, "question_over")
    room.steer("/question", question="vote", subject=VOTE)
    assert refusal(room.send("b", choice=0, round=1)) == (409, "question_over")
    assert room.answers == []
    room.steer("/question", question="guess")
    assert len(room.answers) == 1
    room.steer("/answers", "DELETE")
    assert room.answers == []


def test_a_room_can_move_to_another_lab(room):
    room.send("a", beta="1,1")
    room.steer("/lab", data="x,y\n1,1\n2,3\n3,2")
    room.send("b", beta="0,1")
    assert room.answers == [{"beta": [0, 1], "rss": pytest.approx(2)}]
