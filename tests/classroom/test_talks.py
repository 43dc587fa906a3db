"""A talk's file and link, which are stored formats, and the talks that come with the lab."""

import base64
import io
import json
import zlib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ols_lab.problems import Problem
from tests.samples import random_table
from webapp.classroom.demonstrations import demonstrations
from webapp.classroom.talk import Slide, Talk, pack_talk, read_talk, unpack_talk
from webapp.content.language import Translator
from webapp.views import PARAMS

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILE = (FIXTURES / "talk-1.json").read_bytes()
PACKED = (FIXTURES / "talk-link-1.txt").read_text().strip().partition("#")[2]


def code_of(reply):
    return reply.status_code, reply.json["error"]["code"]


def test_version_1_opens_whole_from_a_file_and_from_a_link(client, fit):
    for form in ({"talk": (io.BytesIO(b"\xef\xbb\xbf" + FILE), "a.json")}, {"packed": PACKED}):
        assert client.post("/api/talks/read", data=form).json == json.loads(FILE)
    talk = read_talk(FILE)
    assert fit(**talk.fields_of(talk.slides[0]))["beta"] == pytest.approx([0.1, 1.5])


@given(st.text(max_size=200), st.lists(st.text(), min_size=1, max_size=3))
@settings(max_examples=30)
def test_any_text_survives_a_link(caption, tables):
    talk = Talk(title=caption, slides=[Slide({"x": tables}, 0, caption, caption)], tables=tables)
    assert unpack_talk(pack_talk(talk)) == talk


def test_a_link_that_is_cut_short_is_refused():
    for length in range(len(PACKED)):
        with pytest.raises(Problem, match="damaged_link"):
            unpack_talk(PACKED[:length])


@given(st.integers(0, len(FILE)), st.integers(0, 30), st.binary(max_size=4))
def test_a_damaged_file_is_refused_or_still_a_talk(start, cut, noise):
    try:
        talk = read_talk(FILE[:start] + noise + FILE[start + cut :])
    except Problem as problem:
        assert problem.code in ("damaged_talk", "newer_format")
    else:
        assert len([talk.fields_of(slide) for slide in talk.slides]) <= 2


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"version": 2, "slides": "of another kind"}, (422, "newer_format")),
        ({"format": "ols-lab"}, (422, "damaged_talk")),
        ({"tables": []}, (422, "damaged_talk")),
        ({"slides": [{"params": {}}] * 101}, (422, "damaged_talk")),
        ({"tables": ["1" * 2**21]}, (413, "talk_too_large")),
    ],
)
def test_refusals_are_clear(client, changes, expected):
    raw = json.dumps({**json.loads(FILE), **changes}).encode()
    packed = "1." + base64.urlsafe_b64encode(zlib.compress(raw)).decode()
    for form in ({"talk": raw.decode()}, {"packed": packed}):
        assert code_of(client.post("/api/talks/read", data=form)) == expected


def test_a_large_talk_is_told_to_travel_as_a_file(client):
    talk = msgspec.json.encode(Talk(slides=[Slide({}, 0)], tables=[random_table(4000, 5, 1)]))
    reply = client.post("/api/talks/link", data={"talk": talk.decode()})
    assert code_of(reply) == (413, "talk_too_long_for_link")


@pytest.mark.parametrize(("slug", "minutes"), [("right-angle", 15), ("question-to-answer", 50)])
def test_a_demonstration_fills_its_time_and_every_slide_applies(client, slug, minutes):
    demonstration = demonstrations()[slug]
    assert sum(stop.minutes for stop in demonstration.slides) == minutes
    assert f"/talks/{slug}" in client.get("/teachers").text
    assert demonstration.slides[-1].caption["zh"] in client.get(f"/talks/{slug}?lang=zh").text
    for slide in demonstration.talk(Translator("en")).slides:
        assert set(slide.params) <= set(PARAMS)
        reply = client.get("/", query_string=slide.params)
        assert (reply.status_code, 'class="obstacle"' in reply.text) == (200, False)


def test_a_slide_that_cannot_be_saved_is_named(client):
    talk = {**json.loads(FILE), "slides": [{"params": {}}, {"params": {"beta": ["1,2,3"]}}]}
    reply = client.post("/api/talks/html", data={"talk": json.dumps(talk)})
    assert reply.json["error"]["message"].startswith("Slide 2 cannot be saved.")
    talk["slides"] *= 13
    reply = client.post("/api/talks/html", data={"talk": json.dumps(talk)})
    assert code_of(reply) == (413, "talk_too_long_for_file")
