"""Rooms on SQLite: the rules that hold in either database, and the three questions."""

import html
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import segno
from scipy import stats

from tests.classroom.rules import *  # noqa: F403
from tests.classroom.rules import TABLE, VOTE, Presenter, X, Y, figures_in, refusal
from tests.samples import random_table
from webapp import settings
from webapp.classroom import vote
from webapp.content.language import Translator
from webapp.course.attempt import open_step
from webapp.routes.rooms import store


@pytest.fixture(scope="module")
def database_url(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('rooms')}/new folder/rooms.sqlite"


def named(figure, name):
    return [mark for mark in figure["marks"] if mark.get("name") == name]


def test_an_idle_server_does_not_import_sqlalchemy():
    check = "from webapp.app import create_app as c; import sys; c().test_client().get('/')"
    subprocess.run(
        [sys.executable, "-c", f"{check}; assert 'sqlalchemy' not in sys.modules"], check=True
    )


def test_the_lab_works_when_the_database_does_not(client, monkeypatch, tmp_path):
    (tmp_path / "rooms.sqlite").write_text("This is not a database. " * 100)
    for url in (f"sqlite:///{tmp_path}/rooms.sqlite", "not an address"):
        monkeypatch.setenv("DATABASE_URL", url)
        store.cache_clear()
        assert refusal(client.post("/api/rooms")) == (503, "rooms_unavailable")
        assert [client.get(path).status_code for path in ("/r/BCDFGH", "/")] == [503, 200]


@pytest.mark.parametrize("shape", [(2001, 1), (30, 20), (1500, 12)])
def test_a_large_lab_is_refused(client, shape):
    form = {"data": random_table(*shape, 1)}
    assert refusal(client.post("/api/rooms", data=form)) == (413, "room_too_large")


@pytest.mark.parametrize("beta", ["", "1", "1,2,3", "a,b", "nan,1", "inf,1", "1e200,1e200"])
def test_an_answer_must_be_numbers_that_fit_the_model(room, beta):
    assert room.send("a", beta=beta).status_code == 422
    assert room.answers == []


def test_an_answer_needs_a_token(room):
    assert [refusal(room.send(who, beta="1,1"))[1] for who in ("", "x" * 201)] == ["room_who"] * 2


def test_a_code_can_be_typed_in_any_case(client, room):
    typed = f" {room.code[:3]} {room.code[3:]}".lower()
    assert room.code in client.get("/r", query_string={"code": typed}, follow_redirects=True).text
    assert client.get(f"/r/{room.code.lower()}").status_code == 200


def test_a_phone_is_sent_the_points_and_nothing_of_the_answer(client):
    """Two tables with the same range and different best lines differ only in their points."""
    pages = []
    for middle in (1.25, 3.75):
        room = Presenter(client, data=f"x,y\n1,1\n2,{middle}\n3,5\n4,4", reveal=1)
        pages.append(room.phone("a").text.replace(room.code, "").replace(str(middle), ""))
    assert "height0" in pages[0]
    assert pages[0] == pages[1]


def test_a_poll_is_empty_until_something_changes(room):
    assert (room.phone("a", seen="1.0").status_code, room.board(seen="1.0/0").status_code) == (
        204,
        204,
    )
    room.send("b", beta="1,1")
    assert (room.phone("a", seen="1.0").status_code, room.board(seen="1.0/0").status_code) == (
        204,
        200,
    )


def test_each_dot_on_the_floor_is_as_far_from_y_as_its_rss_says(room):
    for k, beta in enumerate(np.random.default_rng(1).normal(1, 0.3, (8, 2))):
        room.send(k, beta=",".join(map(str, beta)))
    hidden = figures_in(room.board())
    assert named(hidden["class-lines"], "best") == named(hidden["class-floor"], "y_hat") == []
    room.steer("/reveal")
    lines, floor = figures_in(room.board()).values()
    y, y_hat = (np.array(named(floor, name)[0]["p"][-1]) for name in ("y", "y_hat"))
    squared = ((np.array(named(floor, "guesses")[0]["p"]) - y) ** 2).sum(axis=1)
    assert squared == pytest.approx([answer["rss"] for answer in room.answers])
    assert ((y - y_hat) ** 2).sum() == pytest.approx(np.polyfit(X, Y, 1, full=True)[1][0])
    assert len(named(lines, "guess")) == 8
    assert "number 1 of 8" in room.phone(int(squared.argmin())).text
    assert "number 8 of 8" in room.phone(int(squared.argmax())).text


@pytest.mark.parametrize(
    "lab",
    [
        {"data": TABLE},
        {"data": TABLE, "intercept": 0},
        {"data": "year,y\n2018,12\n2019,15\n2020,14\n2021,19"},
        {"data": "x,y\n1,2\n2,4"},
        {"data": "x,y\n1,0\n2,0\n3,0"},
    ],
)
def test_a_dragged_line_is_drawn_where_it_was_left(client, lab):
    room = Presenter(client, **lab)
    room.send("a", height0=3, height1=7)
    heights = re.findall(r'name="height\d".* value="(.*?)"', room.phone("a").text)
    assert list(map(float, heights)) == pytest.approx([3, 7][: 1 + lab.get("intercept", 1)])
    room.steer("/reveal")
    assert set(figures_in(room.board())) == {"class-lines", "class-floor"}
    assert "number 1 of 1" in room.phone("a").text


def test_a_model_that_is_not_one_line_offers_one_predictor_at_a_time(client, fit):
    room = Presenter(client, dataset="stack-loss")
    room.send("a", beta="-40,1,1,0")
    assert room.answers[0]["rss"] > fit(dataset="stack-loss")["rss"]
    assert "not one line" in room.board().text
    assert figures_in(room.phone("a")) == {}
    room.steer("/question", question="guess", subject=1)
    simple = fit(dataset="stack-loss", x="air_flow")
    room.send("a", beta=",".join(map(str, simple["beta"])))
    assert room.answers[0]["rss"] == pytest.approx(simple["rss"])
    for subject in ("0", "4", "x"):
        assert refusal(room.steer("/question", subject=subject)) == (422, "no_such_question")


def test_a_sample_s_interval_is_that_of_the_points_that_the_phone_shows(room):
    room.steer("/question", question="sample")
    for who in ("a", "a", "b"):
        room.send(who)
    first, second = room.answers
    assert first != second
    x, y = np.transpose(named(figures_in(room.phone("a"))["own"], "points")[0]["p"])
    line = stats.linregress(x, y)
    margin = stats.t.ppf(0.975, 6) * line.stderr
    expected = [line.slope - margin, line.slope, line.slope + margin]
    assert [first["low"], first["estimate"], first["high"]] == pytest.approx(expected)


def test_intervals_cover_95_in_100_and_those_that_missed_are_told(client, monkeypatch):
    monkeypatch.setattr("secrets.token_urlsafe", lambda _: "a fixed key seeds the samples")
    room = Presenter(client, data=TABLE, truth="1,2")
    room.steer("/question", question="sample")
    for who in range(300):
        room.send(who)
    covers = [answer["low"] <= 2 <= answer["high"] for answer in room.answers]
    assert 275 <= sum(covers) <= 295
    assert "missed" not in room.phone(covers.index(False)).text
    room.steer("/reveal")
    assert "Your interval missed" in room.phone(covers.index(False)).text
    assert "Your interval holds" in room.phone(covers.index(True)).text
    assert f"{sum(covers)} of 300 intervals" in room.board().text


def test_every_question_of_every_lesson_can_be_voted_on(room):
    assert VOTE in vote.subjects()
    for subject, asked in vote.subjects().items():
        step = vote.with_choices(asked)
        right = [choice.right for choice in step.choices].index(True)
        room.steer("/question", question="vote", subject=subject)
        assert room.send("a", choice=len(step.choices)).status_code == 422
        room.send("a", choice=right)
        assert 'class="right"' not in room.phone("a").text + room.board().text
        room.steer("/reveal")
        assert room.answers == [{"choice": right, "right": True}]
        assert "答对了" in room.phone("a", lang="zh").text
        board = room.board().text
        assert board.count('class="right"') == 1 and f'"vote:{subject}" selected' in board


def test_a_vote_on_numbers_offers_the_right_ones_among_known_mistakes():
    offered = {}
    for subject, asked in vote.subjects().items():
        attempt = open_step(step := vote.with_choices(asked), Translator("en"))
        texts = [attempt.prose(choice.text, True) for choice in step.choices]
        assert len(set(texts)) == len(texts) > 1, subject
        offered[subject] = {
            tuple(re.findall(r"=\s([\d.]+)", text)): choice.right
            for text, choice in zip(texts, step.choices, strict=True)
        }
    assert offered["line/slope"] == {("10", "9"): True, ("55", "69"): False, ("2.5", "2.25"): False}


def test_the_reveal_of_a_vote_shows_the_lab_that_its_explanation_describes(room):
    room.steer("/question", question="vote", subject="inference/f")
    after = vote.subjects()["inference/f"].after.split("&")[0]
    assert after not in room.board().text
    room.steer("/reveal")
    assert after in room.board().text


def test_a_json_body_is_refused_and_not_taken_for_the_default_table(client):
    assert refusal(client.post("/api/rooms", json={"data": TABLE})) == (422, "room_not_a_form")


def test_the_qr_code_holds_the_address_on_the_network(client, room, monkeypatch):
    assert "--host 0.0.0.0" in client.get(f"/rooms/{room.code}").text
    monkeypatch.setenv(settings.ROOM_URL, "http://192.0.2.7:8000/")
    page = html.unescape(client.get(f"/rooms/{room.code}").text)
    qr = segno.make(f"http://192.0.2.7:8000/r/{room.code}", error="m", micro=False)
    assert qr.svg_data_uri(light="white", border=2, omitsize=True) in page
    assert "--host 0.0.0.0" not in page


def test_the_dialog_says_when_the_server_will_store_a_table(client):
    assert "stores your table" in client.post("/rooms", data={"data": TABLE}).text
    assert "stores your table" not in client.post("/rooms", data={"dataset": "trend"}).text


def test_a_table_that_is_named_by_its_hash_is_asked_for_whole(client):
    table = re.search(r'"table":"(\w+)"', client.post("/lab", data={"data": TABLE}).text)[1]
    assert refusal(client.post("/api/rooms", data={"table": table})) == (409, "table_missing")


def test_column_names_stay_text(client):
    room = Presenter(client, data="<b>x</b>,<i>y\n1,1\n2,3\n3,2")
    for question in ("guess", "sample"):
        room.steer("/question", question=question)
        room.send("a", beta="1,1")
        pages = room.phone("a").text + room.board().text
        assert "x</b>" not in pages
        assert "003ci>y" in pages


def test_a_closed_room_leaves_nothing_in_the_files(client, database_url):
    def on_disk():
        folder = Path(database_url.removeprefix("sqlite:///")).parent
        return b"".join(path.read_bytes() for path in folder.iterdir())

    room = Presenter(client, data="salary,y\n1,1\n2,3\n3,2")
    assert b"salary" in on_disk()
    room.steer("", "DELETE")
    assert b"salary" not in on_disk()
