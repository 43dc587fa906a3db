"""Homework on the server: each student's numbers, the hand-in code, and the marks."""

import base64
import csv
import html
import io
import json
import re
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ols_lab.problems import Problem
from tests.course.keys import right_form
from webapp.content.language import Translator
from webapp.course.attempt import open_step
from webapp.course.catalogue import lessons
from webapp.course.homework.assignment import Assignment
from webapp.course.homework.code import read_code

ENGLISH = Translator("en")
EVERYTHING = ",".join(lessons())
SHARED_NUMBERS = {"penalty/lasso", "penalty/validation", "assumptions/bias", "inference/anscombe"}
SHARED_NUMBERS |= {"hat/trace", "singular/repeat"}


def table_of(student, place):
    step = Assignment.of(student, [place.split("/")[0]]).own_step(place)
    return open_step(step, ENGLISH).start.state.fields.get("data", [None])[0]


def right_work(student, slugs):
    """What a browser would keep for a student who got everything right."""
    work = {}
    for place, step in Assignment.of(student, slugs.split(",")).steps.items():
        form = right_form(place, step, table_of(student, place))
        lab = {name: sent if isinstance(sent, list) else [sent] for name, sent in form.items()}
        start = open_step(step, ENGLISH).start.state.fields
        work[place] = {"lab": {**start, **lab}} if step.goal else {"typed": form["answer"]}
    return work


def hand_in(client, student, slugs, work):
    form = {"student": student, "lessons": slugs, "work": json.dumps(work)}
    return html.unescape(re.search(r">(OLS1:.*?)<", client.post("/hand-in", data=form).text)[1])


def made_by_hand(student, slugs, answers, **more):
    """A code written from docs/homework.md."""
    raw = json.dumps({"student": student, "lessons": slugs, "answers": answers, **more}).encode()
    return f"OLS1:{student}:{base64.urlsafe_b64encode(zlib.compress(raw)).decode().rstrip('=')}"


def marks(client, *codes):
    reply = client.post("/api/marks", data={"codes": "\r\n".join(codes)})
    assert reply.mimetype == "text/csv", reply.text
    return list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))


@pytest.mark.parametrize("student", ["s1024", "王小明"])
def test_answers_worked_out_independently_earn_every_mark_but_only_for_that_student(
    client, student
):
    work = right_work(student, EVERYTHING)
    own, copied = marks(client, *(hand_in(client, who, EVERYTHING, work) for who in (student, "x")))
    assert [place for place in work if own[place] != "1"] == []
    assert (own["student"], own["score"], own["out_of"]) == (student, *[str(len(work))] * 2)
    computed = [
        "exercise/b",
        "exercise/d",
        "minimum/normal-equations",
        "inference/f",
        "answer/left",
    ]
    assert {copied[place] for place in computed} == {"0"}


def test_every_step_that_computes_has_the_students_own_table():
    for place, step in Assignment.of("a", list(lessons())).steps.items():
        tables = {table_of(student, place) for student in ("a", "b", "c")}
        assert len(tables) == (1 if step.choices or place in SHARED_NUMBERS else 3), place
    assert table_of(" ＡＢ１２ ", "line/slope") == table_of("ab12", "line/slope")
    assert len({table_of(f"s{k}", "exercise/b") for k in range(60)}) > 55


@pytest.mark.parametrize("slug", lessons())
def test_no_page_gives_an_answer(client, slug):
    query, work = f"?student=s1&lessons={slug}", right_work("s1", slug)
    for place, step in Assignment.of("s1", [slug]).steps.items():
        page = client.get(f"/homework/{place}{query}")
        assert page.status_code == 200
        assert "no-reveal" in page.text
        assert not re.search('id="full-lab"|class="proof"', page.text)
        wrong = client.post(f"/homework/{place}{query}", data={"give_up": 1, "reveal": 1}).text
        assert "verdict wrong" in wrong
        assert "give" not in wrong.replace("give it", "")
        if step.blanks:
            typed = {"answer": work[place]["typed"]}
            assert "data-passed" in client.post(f"/homework/{place}{query}", data=typed).text
    assert 'class="answers"' not in client.get(f"/handouts/{slug}?student=s1").text


def test_a_code_cannot_claim_what_its_answers_do_not_earn(client):
    shortcuts = [{"reveal": ["1"]}, {"data": ["x,y\n1,1\n2,2"], "beta": ["0,1"]}, {"beta": ["a"]}]
    codes = [
        made_by_hand(f"s{k}", ["minimum"], {"minimum/by-hand": {"lab": lab}})
        for k, lab in enumerate(shortcuts)
    ]
    rows = marks(client, *codes, made_by_hand("s9", ["minimum"], {}, score=5))
    assert [row["minimum/by-hand"] for row in rows] == ["0", "0", "0", ""]
    assert [row["status"] for row in rows] == ["ok", "ok", "ok", "damaged"]


def test_damaged_and_repeated_codes_are_named(client):
    work = right_work("ann", "line")
    good, later = hand_in(client, "ann", "line", work), hand_in(client, "Ann", "line", {})
    codes = [f"Ann\t{good}\t3 May", "", good, later, good[:-9], good.replace(":ann:", ":bob:")]
    codes += ["hello", good.replace("OLS1", "OLS2"), made_by_hand("cy", ["gone"], {})]
    rows = marks(client, *codes, hand_in(client, "dee", "hat", {}))
    assert [(row["line"], row["student"], row["status"], row["score"]) for row in rows] == [
        ("1", "ann", "ok", "3"),
        ("3", "ann", "repeated", ""),
        ("4", "Ann", "again", "0"),
        ("5", "ann", "damaged", ""),
        ("6", "bob", "damaged", ""),
        ("7", "", "damaged", ""),
        ("8", "ann", "damaged", ""),
        ("9", "cy", "damaged", ""),
        ("10", "dee", "ok", "0"),
    ]
    assert all(row["note"] for row in rows[1:])


@pytest.mark.parametrize("between", ["", " ", "，李四", " code:"])
def test_no_code_is_lost_among_others_on_its_line(client, between):
    line = "".join(between + made_by_hand(name, ["line"], {}) for name in ("ann", "bo"))
    rows = marks(client, line)
    assert [(row["student"], row["status"]) for row in rows] == [("ann", "ok"), ("bo", "ok")]


def test_no_change_to_one_character_gives_other_answers(client):
    code = hand_in(client, "ann", "line", right_work("ann", "line"))
    for position in range(len(code)):
        for changed in (
            code[:position],
            code[:position] + "AB"[code[position] == "A"] + code[position + 1 :],
        ):
            try:
                assert read_code(changed) == read_code(code)
            except Problem as problem:
                assert problem.code.startswith("homework_")


@given(st.binary(max_size=40) | st.text('{}[]":,student', max_size=40).map(str.encode))
def test_any_contents_are_refused_politely(raw):
    for packed in (raw, zlib.compress(raw)):
        with pytest.raises(Problem, match="homework_damaged"):
            read_code("OLS1:a:" + base64.urlsafe_b64encode(packed).decode())


@pytest.mark.parametrize("student", ["=1+1", "+A1", "-2+A1", "@SUM(A1)", "＝1", '<b>"x",</b>'])
def test_an_id_stays_text(client, student):
    code = hand_in(client, student, "line", {})
    for row in marks(client, code, code[:-5]):
        assert row["student"][0] not in "=+-@"
    assert '<b>"' not in client.post("/marks", data={"codes": code}).text
    assert '<b>"' not in client.get("/homework/line", query_string={"student": student}).text


def test_input_past_the_limits_is_refused(client):
    assert client.post("/api/marks", data={"codes": "x\n" * 1001}).status_code == 413
    assert client.post("/api/marks", data={"codes": " "}).status_code == 422
    assert client.get("/homework/line?student=" + "x" * 41).status_code == 422
    assert client.get("/homework/line?student=a&lessons=nothing").status_code == 422
    huge = made_by_hand("a", ["line"], {"line/slope": {"typed": ["1" * 10**6]}})
    assert marks(client, huge)[0]["status"] == "damaged"


def test_a_code_of_format_1_keeps_its_marks(client):
    code = (Path(__file__).parent / "hand-in-1.txt").read_text("utf-8")
    (row,) = marks(client, code)
    assert [place for place, mark in row.items() if mark == "0"] == []
    assert row["score"] == "57"
